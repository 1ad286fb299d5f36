// Package pngchunk reads the chunks of a PNG, and leaves their pixels to
// image/png. It finds the frames of an animated PNG, and forgives the damage
// that browsers forgive. See https://www.w3.org/TR/png-3/.
package pngchunk

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math"
)

const (
	signature = "\x89PNG\r\n\x1a\n"
	endChunk  = "\x00\x00\x00\x00IEND\xae\x42\x60\x82"

	// A chunk is the length of its data, its kind, the data, and a CRC of the kind and the data.
	lengthBytes = 4
	headBytes   = lengthBytes + 4
	crcBytes    = 4
)

// A chunk is a part of the file's own bytes. The file may end within it.
type chunk struct {
	stored, data []byte
	cutShort     bool // some data is missing, and not only the CRC
}

// nextChunk takes a chunk off the front of rest. There is none at the end chunk, nor at the file's end.
func nextChunk(rest *[]byte) (c chunk, ok bool) {
	from := *rest
	if len(from) < headBytes || string(from[lengthBytes:headBytes]) == "IEND" {
		return c, false
	}
	have := int64(len(from))
	dataEnd := headBytes + int64(binary.BigEndian.Uint32(from))
	c.data = from[headBytes:min(dataEnd, have)]
	c.stored = from[:min(dataEnd+crcBytes, have)]
	c.cutShort = dataEnd > have
	*rest = from[len(c.stored):]
	return c, true
}

func (c chunk) kind() []byte { return c.stored[lengthBytes:headBytes] }

func (c chunk) withoutCRC() []byte { return c.stored[:headBytes+len(c.data)] }

func (c chunk) storedCRC() []byte { return c.stored[headBytes+len(c.data):] }

func (c chunk) rightCRC() (crc [crcBytes]byte) {
	binary.BigEndian.PutUint32(crc[:], crc32.ChecksumIEEE(c.withoutCRC()[lengthBytes:]))
	return crc
}

// intact reports whether all the data is there, and agrees with as much of the CRC as is.
func (c chunk) intact() bool {
	right := c.rightCRC()
	return !c.cutShort && bytes.HasPrefix(right[:], c.storedCRC())
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(file, kind...)
	file = append(file, data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// IsAnimated reports whether r is a PNG with an acTL chunk before its pixels.
// It reads little further than their start.
func IsAnimated(r io.Reader) bool {
	const bufferBytes = 256
	in := bufio.NewReaderSize(r, bufferBytes)
	var head [headBytes]byte
	if _, err := io.ReadFull(in, head[:]); err != nil || string(head[:]) != signature {
		return false
	}
	for {
		if _, err := io.ReadFull(in, head[:]); err != nil {
			return false
		}
		switch string(head[lengthBytes:]) {
		case "acTL":
			return true
		case "IDAT", "IEND":
			return false
		}
		length := min(binary.BigEndian.Uint32(head[:]), math.MaxInt32-crcBytes)
		if _, err := in.Discard(int(length) + crcBytes); err != nil {
			return false
		}
	}
}
