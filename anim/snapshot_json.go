package anim

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
)

type snapshotJSON struct {
	Version int `json:"version"`
	savedState
	Check uint32 `json:"check"`
}

// MarshalJSON encodes the snapshot as a JSON object.
func (s Snapshot) MarshalJSON() ([]byte, error) {
	w := jsonWriter{make([]byte, 0, 256)}
	w.data = append(w.data, '{')
	w.number("version", int64(s.version()))
	w.state(&s.saved)
	w.number("check", int64(crc32.ChecksumIEEE(s.body())))
	return append(w.data, '}'), nil
}

// UnmarshalJSON decodes what MarshalJSON wrote. After an error s is unchanged.
func (s *Snapshot) UnmarshalJSON(data []byte) error {
	var v snapshotJSON
	if err := json.Unmarshal(data, &v); err != nil {
		return fmt.Errorf("anim: %w: %w", ErrDamaged, err)
	}
	if err := checkVersion(v.Version); err != nil {
		return err
	}
	decoded := Snapshot{v.savedState, v.Version == 1}
	if err := checkSum(v.Check, decoded.body()); err != nil {
		return err
	}
	*s = decoded
	return nil
}

// MarshalText gives the bookmark's binary form in base 64. JSON is slow to
// read six named numbers, and they would tell a person little.
func (b *bookmark) MarshalText() ([]byte, error) { return b.appendText(nil), nil }

func (b *bookmark) appendText(text []byte) []byte {
	c := codec{data: make([]byte, 0, 64)}
	c.bookmark(b)
	return base64.RawStdEncoding.AppendEncode(text, c.data)
}

// UnmarshalText decodes what MarshalText wrote.
func (b *bookmark) UnmarshalText(text []byte) error {
	data, err := base64.RawStdEncoding.AppendDecode(make([]byte, 0, 64), text)
	c := codec{data: data, reading: true}
	c.bookmark(b)
	if err != nil || c.failed || len(c.data) > 0 {
		return errors.New(`"near" is not a place in a clip`)
	}
	return nil
}

// A jsonWriter writes what json.Marshal does for a snapshotJSON, without looking through every field. A test holds the two equal.
type jsonWriter struct{ data []byte }

func (w *jsonWriter) state(v *savedState) {
	w.optionalRef("type", v.Type)
	w.unlessZero("at", v.At)
	w.unlessZero("part", v.Part)
	w.unlessZero("speed", v.Speed)
	w.unlessZero("look", v.Look)
	w.unlessZero("seed", v.Seed)
	w.unlessZero("flags", v.Flags)
	if len(v.Passed) > 0 {
		writeValue(w, "passed", v.Passed)
	}
	if len(v.Queue) > 0 {
		writeValue(w, "queue", v.Queue)
	}
	if v.Fade != nil {
		writeValue(w, "fade", v.Fade)
	}
	w.unlessZero("variation", v.Variation)
	w.unlessZero("spare", v.Spare)
	w.unlessZero("facing", v.Facing)
	w.unlessZero("order", v.Order)
	if v.Near != (bookmark{}) {
		w.key("near")
		w.data = append(w.data, '"')
		w.data = v.Near.appendText(w.data)
		w.data = append(w.data, '"')
	}
	w.optionalRef("requested", v.Requested)
}

func (w *jsonWriter) optionalRef(key string, r *typeRef) {
	if r != nil {
		writeValue(w, key, r)
	}
}

// key begins a member of the object.
func (w *jsonWriter) key(name string) {
	if len(w.data) > 1 {
		w.data = append(w.data, ',')
	}
	w.data = append(w.data, '"')
	w.data = append(w.data, name...)
	w.data = append(w.data, '"', ':')
}

func (w *jsonWriter) number(key string, n int64) {
	w.key(key)
	w.data = strconv.AppendInt(w.data, n, 10)
}

func (w *jsonWriter) unlessZero(key string, n int64) {
	if n != 0 {
		w.number(key, n)
	}
}

func writeValue[T *typeRef | []typeRef | []string | *savedFade](w *jsonWriter, key string, value T) {
	encoded, _ := json.Marshal(value) // none of these types can fail
	w.key(key)
	w.data = append(w.data, encoded...)
}
