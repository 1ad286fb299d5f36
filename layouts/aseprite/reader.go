package aseprite

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// A reader takes little-endian values off the front of data. After a fault it
// gives zeros, so a chunk is read straight through and checked once.
type reader struct {
	data  []byte
	at    int    // in the file
	fault *error // shared with its parts
}

func (r *reader) fail(err error) {
	if *r.fault == nil {
		*r.fault = fmt.Errorf("byte %d: %w", r.at, err)
	}
}

func (r *reader) take(n int64) []byte {
	if n < 0 || n > int64(len(r.data)) {
		r.fail(fmt.Errorf("damaged or cut short: %d bytes are called for, and %d are left", n, len(r.data)))
		r.data = nil
		return make([]byte, 4)
	}
	taken := r.data[:n]
	r.data, r.at = r.data[n:], r.at+int(n)
	return taken
}

func (r *reader) part(n int64) *reader {
	at := r.at
	return &reader{r.take(n), at, r.fault}
}

// sized returns the rest of a frame or chunk, which starts with its own length.
func (r *reader) sized() *reader { return r.part(int64(r.dword()) - 4) }

func (r *reader) skip(n int64)  { r.take(n) }
func (r *reader) byte() uint8   { return r.take(1)[0] }
func (r *reader) word() int     { return int(binary.LittleEndian.Uint16(r.take(2))) }
func (r *reader) short() int    { return int(int16(r.word())) }
func (r *reader) dword() uint32 { return binary.LittleEndian.Uint32(r.take(4)) }

func (r *reader) text() string { return strings.ToValidUTF8(string(r.take(int64(r.word()))), "\uFFFD") }
