package pages

import (
	"image"
	"slices"

	"github.com/parapara/parapara/internal/art"
)

// A tile is a cell's pixels on a page, inside a clear border of one texel. With
// its neighbour's border, a read up to two texels outside it is clear.
type tile struct {
	cell       *art.Cell
	box        image.Rectangle // what is inside the border, measured from the cut's corner
	size       image.Point     // with the border
	borderless bool

	page    *Page
	corner  image.Point
	written bool
	users   int // frames
}

const border = 1

func newTile(cell *art.Cell, box image.Rectangle) *tile {
	t := &tile{cell: cell, box: box, size: box.Inset(-border).Size()}
	// A border must not cost the largest frames a page of four times their size.
	if max(t.size.X, t.size.Y) > commonSide-BlankSide {
		t.borderless = true
		t.size = box.Size()
	}
	return t
}

// area returns where the tile is on its page, border included.
func (t *tile) area() image.Rectangle { return image.Rectangle{t.corner, t.corner.Add(t.size)} }

// outer returns the same area, measured from the cut's corner.
func (t *tile) outer() image.Rectangle {
	if t.borderless {
		return t.box
	}
	return t.box.Inset(-border)
}

// paint returns the tile's pixels. It reads nothing that changes, so it needs no lock.
func (t *tile) paint() *image.RGBA {
	pixels := image.NewRGBA(t.outer())
	t.cell.Cut.PaintPremultiplied(pixels, image.Point{})
	return pixels
}

// mostTilesOfACell bounds the memory of a cell that many clips pad differently.
const mostTilesOfACell = 4

// useTile returns a tile of a cell, which covers box if that can be had.
func (s *store) useTile(cell *art.Cell, box image.Rectangle) *tile {
	tiles := s.tiles[cell]
	i := slices.IndexFunc(tiles, func(t *tile) bool { return box.In(t.box) })
	if i < 0 && len(tiles) == mostTilesOfACell {
		i = 0
	}
	if i >= 0 {
		tiles[i].users++
		return tiles[i]
	}
	if len(tiles) == 0 {
		s.artPixels += art.Area(cell.Cut.Size())
	}
	t := newTile(cell, box)
	t.users = 1
	s.place(t)
	s.tiles[cell] = append(tiles, t)
	return t
}

// dropTile undoes useTile.
func (s *store) dropTile(t *tile) {
	t.users--
	if t.users > 0 {
		return
	}
	s.release(t)
	s.tiles[t.cell] = slices.DeleteFunc(s.tiles[t.cell], func(other *tile) bool { return other == t })
	if len(s.tiles[t.cell]) == 0 {
		delete(s.tiles, t.cell)
		s.artPixels -= art.Area(t.cell.Cut.Size())
	}
}

// stripBytes is about how much is written at a time, so that a preload never holds the lock for long.
const stripBytes = 1 << 20

// fill writes a tile's pixels to its page.
func (t *tile) fill(aside Aside) {
	if t.written {
		return
	}
	var pixels *image.RGBA
	aside(func() { pixels = t.paint() })
	rows := max(1, stripBytes/pixels.Stride)
	for top := 0; top < t.size.Y; top += rows {
		bottom := min(top+rows, t.size.Y)
		strip := image.Rect(0, top, t.size.X, bottom).Add(t.corner)
		t.page.write(strip, pixels.Pix[top*pixels.Stride:bottom*pixels.Stride])
		aside(func() {})
	}
	t.written = true
}
