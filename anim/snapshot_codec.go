package anim

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
)

// snapshotVersion is the format of new snapshots. Every released version must
// stay readable; testdata holds files of each. One that was read in version 1
// is written in it again, since only its types could supply what that lacks.
const snapshotVersion = 2

const checkBytes = 4

func (s *Snapshot) version() int {
	if s.version1 {
		return 1
	}
	return snapshotVersion
}

// MarshalBinary encodes the snapshot in about 50 bytes plus its types' names.
func (s Snapshot) MarshalBinary() ([]byte, error) {
	body := s.body()
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body)), nil
}

// UnmarshalBinary decodes what MarshalBinary wrote. After an error s is unchanged.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	if len(data) <= checkBytes {
		return fmt.Errorf("anim: %w: it has only %d bytes", ErrDamaged, len(data))
	}
	body, check := data[:len(data)-checkBytes], data[len(data)-checkBytes:]
	if err := checkSum(binary.LittleEndian.Uint32(check), body); err != nil {
		return err
	}
	if err := checkVersion(int(body[0])); err != nil {
		return err
	}
	c := codec{data: body[1:], reading: true, version1: body[0] == 1}
	decoded := Snapshot{version1: c.version1}
	c.state(&decoded.saved, true)
	if c.failed || len(c.data) > 0 {
		return fmt.Errorf("anim: %w", ErrDamaged)
	}
	*s = decoded
	return nil
}

func checkVersion(version int) error {
	if version < 1 {
		return fmt.Errorf("anim: %w: it has no format version", ErrDamaged)
	}
	if version > snapshotVersion {
		return fmt.Errorf("anim: the snapshot has format version %d; this release reads up to version %d", version, snapshotVersion)
	}
	return nil
}

func checkSum(check uint32, body []byte) error {
	if check != crc32.ChecksumIEEE(body) {
		return fmt.Errorf("anim: %w: its checksum does not match", ErrDamaged)
	}
	return nil
}

// body is the binary form without its checksum, which the JSON form carries too.
func (s *Snapshot) body() []byte {
	c := codec{data: make([]byte, 0, 96), version1: s.version1}
	c.data = append(c.data, byte(s.version()))
	c.state(&s.saved, true)
	return c.data
}

// A codec reads or writes the binary form, so that the fields are listed only once.
type codec struct {
	data     []byte
	reading  bool
	version1 bool
	failed   bool
}

func (c *codec) state(v *savedState, mayFade bool) {
	if optional(c, &v.Type) {
		c.ref(v.Type)
	}
	c.numbers(&v.At, &v.Part, &v.Speed)
	if c.version1 {
		c.numbers(&v.Look)
	}
	c.numbers(&v.Seed, &v.Flags)
	for i := range list(c, &v.Passed) {
		c.text(&v.Passed[i])
	}
	for i := range list(c, &v.Queue) {
		c.ref(&v.Queue[i])
	}
	if mayFade && optional(c, &v.Fade) {
		c.state(&v.Fade.From, false)
		c.numbers(&v.Fade.Length, &v.Fade.Gone)
	}
	if c.version1 {
		return
	}
	c.numbers(&v.Variation, &v.Spare, &v.Facing, &v.Order)
	c.bookmark(&v.Near)
	if optional(c, &v.Requested) {
		c.ref(v.Requested)
	}
}

func (c *codec) bookmark(b *bookmark) {
	c.numbers(&b.Action, &b.Nth, &b.Before, &b.Beats, &b.Gone, &b.Length)
}

func (c *codec) ref(r *typeRef) {
	c.text(&r.File)
	c.text(&r.Name)
	if c.version1 {
		c.sumOfVersion1(&r.Fingerprint)
		return
	}
	c.sum(&r.Fingerprint)
	c.sum(&r.Picks)
	c.sum(&r.Looks)
}

func (c *codec) numbers(all ...*int64) {
	if c.reading {
		c.readNumbers(all)
		return
	}
	data := c.data
	for _, n := range all {
		data = binary.AppendVarint(data, *n)
	}
	c.data = data
}

func (c *codec) readNumbers(all []*int64) {
	data := c.data
	for _, n := range all {
		if len(data) > 0 && data[0] == 0 { // as most are
			*n = 0
			data = data[1:]
			continue
		}
		value, size := binary.Varint(data)
		if size <= 0 {
			c.failed = true
			return
		}
		*n = value
		data = data[size:]
	}
	c.data = data
}

// sum codes a CRC-32, which as a number would mostly take five bytes.
func (c *codec) sum(n *uint32) {
	switch {
	case !c.reading:
		c.data = binary.LittleEndian.AppendUint32(c.data, *n)
	case len(c.data) < crc32.Size:
		c.failed = true
	default:
		*n = binary.LittleEndian.Uint32(c.data)
		c.data = c.data[crc32.Size:]
	}
}

// count codes a length, which cannot exceed the bytes that are left.
func (c *codec) count(length int) int {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(length))
		return length
	}
	n, size := binary.Varint(c.data)
	if size <= 0 || n < 0 || n > int64(len(c.data)-size) {
		c.failed = true
		return 0
	}
	c.data = c.data[size:]
	return int(n)
}

func (c *codec) text(s *string) {
	n := c.count(len(*s))
	if !c.reading {
		c.data = append(c.data, *s...)
		return
	}
	*s = string(c.data[:n])
	c.data = c.data[n:]
}

// list codes a list's length, and returns it.
func list[T string | typeRef](c *codec, items *[]T) int {
	n := c.count(len(*items))
	if c.reading && n > 0 {
		*items = make([]T, n)
	}
	return n
}

// optional codes whether a value is there, and reports it.
func optional[T typeRef | savedFade](c *codec, p **T) bool {
	n := 0
	if *p != nil {
		n = 1
	}
	n = c.count(n)
	if c.reading && n > 0 {
		*p = new(T)
	}
	return *p != nil
}
