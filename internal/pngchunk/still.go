package pngchunk

import (
	"bytes"
	"io"
)

// Still returns a reader of an image file, for package image to decode. Of a PNG
// it gives only the chunks that the pixels depend on, and then an end chunk, so
// that damage elsewhere does no harm. It keeps no copy, and leaves image/png to
// check the critical chunks. Any other file is read as it is.
func Still(file []byte) io.Reader {
	chunks, isPNG := bytes.CutPrefix(file, []byte(signature))
	if !isPNG {
		return bytes.NewReader(file)
	}
	return &stillReader{ready: file[:len(signature)], rest: chunks}
}

type stillReader struct {
	ready []byte // what Read gives next
	rest  []byte // the chunks after that
	ended bool   // nothing follows ready

	lostCRC []byte // of the last chunk, if the file ends within that CRC
}

func (r *stillReader) Read(p []byte) (int, error) {
	for len(r.ready) == 0 {
		if r.ended {
			return 0, io.EOF
		}
		r.advance()
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}

// advance takes one chunk, and makes it ready if it is needed.
func (r *stillReader) advance() {
	c, ok := nextChunk(&r.rest)
	switch {
	case !ok:
		r.ready = append(r.lostCRC, endChunk...)
		r.ended = true
	case !c.affectsStill():
	case c.cutShort:
		r.ready = c.stored
		r.ended = true
	case len(c.storedCRC()) < crcBytes:
		crc := c.rightCRC()
		r.ready = c.withoutCRC()
		r.lostCRC = bytes.Clone(crc[:])
	default:
		r.ready = c.stored
	}
}

func (c chunk) affectsStill() bool {
	switch string(c.kind()) {
	case "IHDR", "PLTE", "IDAT":
		return true
	case "tRNS":
		return c.intact() // it is ancillary, so a damaged one is dropped
	}
	return false
}
