package aseprite

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"image"
	"io"
)

// bestDeflateRatio is the most bytes that one compressed byte can stand for.
const bestDeflateRatio = 1032

// A block is a rectangle of pixels or tiles, which stays compressed until it is needed.
type block struct {
	size       image.Point
	unitBytes  int // of one pixel or tile
	data       []byte
	compressed bool

	isTilemap bool
	masks     tileMasks
}

// from returns an inflated block's bytes, from one pixel or tile on.
func (b *block) from(x, y int) []byte { return b.data[b.unitBytes*(y*b.size.X+x):] }

// inflate makes a block's data its plain bytes. It reads no more than the size calls for.
func (d *document) inflate(b *block) error {
	wantBytes := b.size.X * b.size.Y * b.unitBytes
	if !b.compressed {
		if len(b.data) < wantBytes {
			return fmt.Errorf("a cel of %d × %d has %d of its %d bytes", b.size.X, b.size.Y, len(b.data), wantBytes)
		}
		return nil
	}
	if wantBytes/bestDeflateRatio > len(b.data) {
		return fmt.Errorf("a cel of %d × %d has only %d compressed bytes", b.size.X, b.size.Y, len(b.data))
	}
	plain, err := d.decompress(b.data, wantBytes)
	if err != nil {
		return fmt.Errorf("a cel of %d × %d is damaged: %w", b.size.X, b.size.Y, err)
	}
	b.data = plain
	b.compressed = false
	return nil
}

// decompress returns what data holds, which must be exactly wantBytes long.
func (d *document) decompress(data []byte, wantBytes int) ([]byte, error) {
	if err := d.startZlib(data); err != nil {
		return nil, err
	}
	plain := make([]byte, wantBytes+1)
	if _, err := io.ReadFull(d.zlib, plain[:wantBytes]); err != nil {
		return nil, err
	}
	// Asking for one byte more finds the end, and has the checksum checked.
	_, err := io.ReadFull(d.zlib, plain[wantBytes:])
	if err == nil {
		return nil, fmt.Errorf("it inflates to more than its %d bytes", wantBytes)
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return plain[:wantBytes], nil
}

// startZlib starts on compressed data. Making a decompressor costs more than a small cel does, so one is reused.
func (d *document) startZlib(data []byte) (err error) {
	if z, ok := d.zlib.(zlib.Resetter); ok {
		return z.Reset(bytes.NewReader(data), nil)
	}
	d.zlib, err = zlib.NewReader(bytes.NewReader(data))
	return err
}
