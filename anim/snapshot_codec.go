package anim

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
)

// snapshotVersion is the format that is written. Every released version must
// stay readable; testdata/snapshot-v1.* hold one of each form.
const snapshotVersion = 1

type snapshotJSON struct {
	Version int `json:"version"`
	saved
	Check uint32 `json:"check"`
}

// MarshalJSON encodes the snapshot as a JSON object.
func (s Snapshot) MarshalJSON() ([]byte, error) {
	return json.Marshal(snapshotJSON{snapshotVersion, s.saved, crc32.ChecksumIEEE(s.saved.body())})
}

// UnmarshalJSON decodes what MarshalJSON wrote. After an error s is unchanged.
func (s *Snapshot) UnmarshalJSON(data []byte) error {
	var v snapshotJSON
	if err := json.Unmarshal(data, &v); err != nil {
		return fmt.Errorf("anim: %w: %w", errDamaged, err)
	}
	if err := verify(v.Version, v.Check, v.body()); err != nil {
		return err
	}
	s.saved = v.saved
	return nil
}

// MarshalBinary encodes the snapshot in about 20 bytes plus its types' names.
func (s Snapshot) MarshalBinary() ([]byte, error) {
	body := s.saved.body()
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body)), nil
}

// UnmarshalBinary decodes what MarshalBinary wrote. After an error s is unchanged.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	end := len(data) - 4
	if end < 1 {
		return fmt.Errorf("anim: %w: it has only %d bytes", errDamaged, len(data))
	}
	if err := verify(int(data[0]), binary.LittleEndian.Uint32(data[end:]), data[:end]); err != nil {
		return err
	}
	var v saved
	c := codec{data: data[1:end], reading: true}
	if v.code(&c, true); c.bad || len(c.data) > 0 {
		return fmt.Errorf("anim: %w", errDamaged)
	}
	s.saved = v
	return nil
}

func verify(version int, check uint32, body []byte) error {
	if version != snapshotVersion {
		return fmt.Errorf("anim: the snapshot has format version %d; this release reads version %d", version, snapshotVersion)
	}
	if check != crc32.ChecksumIEEE(body) {
		return fmt.Errorf("anim: %w: its checksum does not match", errDamaged)
	}
	return nil
}

// body is the binary form without its checksum, which the JSON form carries too.
func (v saved) body() []byte {
	c := codec{data: append(make([]byte, 0, 96), snapshotVersion)}
	v.code(&c, true)
	return c.data
}

// code lists the fields once, for both reading and writing.
func (v *saved) code(c *codec, mayFade bool) {
	if optional(c, &v.Type) {
		v.Type.code(c)
	}
	for _, n := range [...]*int64{&v.At, &v.Part, &v.Speed, &v.Look, &v.Seed, &v.Flags} {
		c.number(n)
	}
	for i := range list(c, &v.Passed) {
		c.text(&v.Passed[i])
	}
	for i := range list(c, &v.Queue) {
		v.Queue[i].code(c)
	}
	if mayFade && optional(c, &v.Fade) {
		v.Fade.From.code(c, false)
		c.number(&v.Fade.Length)
		c.number(&v.Fade.Gone)
	}
}

func (r *typeRef) code(c *codec) {
	c.text(&r.File)
	c.text(&r.Name)
	c.number(&r.Print)
}

type codec struct {
	data         []byte
	reading, bad bool
}

func (c *codec) number(n *int64) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, *n)
		return
	}
	v, size := binary.Varint(c.data)
	if size <= 0 {
		c.bad = true
		return
	}
	*n, c.data = v, c.data[size:]
}

// count codes a length, which cannot exceed the bytes that are left.
func (c *codec) count(length int) int {
	n := int64(length)
	if c.number(&n); c.reading && (n < 0 || n > int64(len(c.data))) {
		c.bad = true
		return 0
	}
	return int(n)
}

func (c *codec) text(s *string) {
	if n := c.count(len(*s)); c.reading {
		*s, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *s...)
	}
}

func list[T string | typeRef](c *codec, items *[]T) int {
	n := c.count(len(*items))
	if c.reading && n > 0 {
		*items = make([]T, n)
	}
	return n
}

func optional[T typeRef | savedFade](c *codec, p **T) bool {
	n := 0
	if *p != nil {
		n = 1
	}
	if c.count(n) > 0 && c.reading {
		*p = new(T)
	}
	return *p != nil
}
