package aseprite

import (
	"fmt"
	"image"
)

// maxStripHeight bounds a tileset's image, in pixels, and so its count of tiles too.
const maxStripHeight = 1 << 24

type tileset struct {
	name     string
	tileSize image.Point
	count    int
	strip    *block // the tiles, one under another; nil if they are in another file
}

// tileMasks says which bits of a tilemap's cell mean what.
type tileMasks struct {
	id, flipX, flipY, flipDiagonal uint32
}

func (d *document) readTileset(r *reader) {
	const (
		external = 1
		embedded = 2
	)
	id := r.dword()
	flags := r.dword()
	count := r.dword()
	size := r.size()
	r.skip(16) // the first tile's number in the editor, and reserved
	t := &tileset{name: r.text(), tileSize: size, count: int(min(count, maxStripHeight))}
	if flags&external != 0 {
		r.skip(8) // which file, and which tileset in it
	}
	if size.X == 0 || size.Y == 0 || int64(size.Y)*int64(count) > maxStripHeight {
		r.fail(fmt.Errorf("tileset %q has %d tiles of %d × %d", t.name, count, size.X, size.Y))
	}
	if flags&embedded != 0 {
		dataBytes := int64(r.dword())
		t.strip = &block{
			size:       image.Pt(size.X, size.Y*t.count),
			unitBytes:  d.pixelBytes,
			data:       r.take(dataBytes),
			compressed: true,
		}
	}
	d.tilesets[id] = t
}

// readTilemap reads the rest of a tilemap's cel.
func readTilemap(r *reader) *block {
	b := &block{isTilemap: true, compressed: true}
	b.size = r.size()
	b.unitBytes = r.word() / 8
	if b.unitBytes != 1 && b.unitBytes != 2 && b.unitBytes != 4 {
		r.fail(fmt.Errorf("a tilemap has %d bytes a tile; it must have 1, 2 or 4", b.unitBytes))
	}
	b.masks = tileMasks{id: r.dword(), flipX: r.dword(), flipY: r.dword(), flipDiagonal: r.dword()}
	r.skip(10) // reserved
	b.data = r.data
	return b
}

// pixelAt returns the stored pixel at a point of a tilemap, or nil where there is no tile.
//
// With tiles of 8 × 8, point (19, 5) is pixel (3, 5) of cell (2, 0). If that cell
// holds tile 4, flipped in x, the pixel is (4, 5) of the tile, or (4, 37) of the strip.
func (t *tileset) pixelAt(tilemap *block, at image.Point) []byte {
	size := t.tileSize
	cellBytes := tilemap.from(at.X/size.X, at.Y/size.Y)[:tilemap.unitBytes]
	var cell uint32
	for i, b := range cellBytes {
		cell |= uint32(b) << (8 * i)
	}
	x, y := at.X%size.X, at.Y%size.Y
	if cell&tilemap.masks.flipX != 0 {
		x = size.X - 1 - x
	}
	if cell&tilemap.masks.flipY != 0 {
		y = size.Y - 1 - y
	}
	if cell&tilemap.masks.flipDiagonal != 0 {
		x, y = y, x
	}
	id := cell & tilemap.masks.id
	if id >= uint32(t.count) || x >= size.X || y >= size.Y {
		return nil
	}
	return t.strip.from(x, int(id)*size.Y+y)
}
