package aseprite

import (
	"encoding/binary"
	"fmt"
	"image"
	"strings"
)

const dwordBytes = 4

// A reader takes little-endian values off the front of data. After a fault it
// gives zeros, so a chunk is read straight through and checked once.
type reader struct {
	data   []byte
	offset int    // of data in the file, in bytes
	fault  *error // the first one, shared with the reader's parts
}

func (r *reader) fail(err error) {
	if !r.failed() {
		*r.fault = fmt.Errorf("byte %d: %w", r.offset, err)
	}
}

func (r *reader) failed() bool { return *r.fault != nil }

// take returns the next n bytes. If there are too few, it fails and returns enough zeros for any number.
func (r *reader) take(n int64) []byte {
	if n < 0 || n > int64(len(r.data)) {
		r.fail(fmt.Errorf("damaged or cut short: %d bytes are called for, and %d are left", n, len(r.data)))
		r.data = nil
		return make([]byte, dwordBytes)
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	r.offset += int(n)
	return taken
}

// part takes n bytes, and returns a reader of them alone.
func (r *reader) part(n int64) *reader {
	start := r.offset
	return &reader{data: r.take(n), offset: start, fault: r.fault}
}

// sized returns the rest of a frame or chunk, which starts with its own length.
func (r *reader) sized() *reader { return r.part(int64(r.dword()) - dwordBytes) }

func (r *reader) skip(n int64) { r.take(n) }

// The numbers have the names that the format's specification gives them.

func (r *reader) byte() uint8   { return r.take(1)[0] }
func (r *reader) word() int     { return int(binary.LittleEndian.Uint16(r.take(2))) }
func (r *reader) short() int    { return int(int16(r.word())) }
func (r *reader) dword() uint32 { return binary.LittleEndian.Uint32(r.take(dwordBytes)) }
func (r *reader) long() int32   { return int32(r.dword()) }

// size reads a width and a height.
func (r *reader) size() image.Point { return image.Pt(r.word(), r.word()) }

func (r *reader) text() string {
	length := int64(r.word())
	return strings.ToValidUTF8(string(r.take(length)), "\uFFFD")
}
