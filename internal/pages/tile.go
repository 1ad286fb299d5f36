package pages

import (
	"image"
	"slices"
	"sync"

	"github.com/parapara/parapara/internal/art"
)

// A tile is a cell's texels on a page, inside a clear border of one texel. With
// its neighbour's border, a read up to two texels outside it is clear.
type tile struct {
	art.Reduction
	box        image.Rectangle // the texels of its ink and padding
	outer      image.Rectangle // with what repeats its hard sides, and the border
	size       image.Point     // of outer
	borderless bool

	page    *Page
	corner  image.Point
	written bool
	users   int // frames
}

const border = 1

func newTile(l *layout) *tile {
	t := &tile{Reduction: l.Reduction, box: l.box}
	t.outer = l.Hard.Grown(l.box, 1).Inset(-border)
	// A border must not cost the largest frames a page of four times their size.
	if max(t.outer.Dx(), t.outer.Dy()) > min(commonSide, LargestSide())-BlankSide {
		t.borderless = true
	}
	if t.borderless || l.bare {
		t.outer = l.box
	}
	t.size = t.outer.Size()
	return t
}

// area returns where the tile is on its page, border included.
func (t *tile) area() image.Rectangle { return image.Rectangle{t.corner, t.corner.Add(t.size)} }

// paint returns the tile's texels. It reads nothing that changes, so it needs no lock.
func (t *tile) paint(w *art.Workspace) *image.RGBA {
	reduction := t.Reduction
	if t.borderless {
		reduction.Hard = 0
	}
	return reduction.Paint(t.outer, w)
}

// mostPaddings bounds the memory of a cell that many clips pad differently.
const mostPaddings = 4

// useTile returns a tile for a layout, which covers its box if that can be had.
func (s *store) useTile(l *layout) *tile {
	tiles := s.tiles[l.Cell]
	paddings := 0
	for _, t := range tiles {
		if t.Reduction != l.Reduction {
			continue
		}
		paddings++
		if l.box.In(t.box) || paddings == mostPaddings {
			t.users++
			return t
		}
	}
	if len(tiles) == 0 {
		s.artPixels += art.Area(l.Cell.Cut.Size())
	}
	t := newTile(l)
	t.users = 1
	s.place(t)
	s.tiles[l.Cell] = append(tiles, t)
	return t
}

// dropTile undoes useTile.
func (s *store) dropTile(t *tile) {
	t.users--
	if t.users > 0 {
		return
	}
	s.release(t)
	s.tiles[t.Cell] = slices.DeleteFunc(s.tiles[t.Cell], func(other *tile) bool { return other == t })
	if len(s.tiles[t.Cell]) == 0 {
		delete(s.tiles, t.Cell)
		s.artPixels -= art.Area(t.Cell.Cut.Size())
	}
}

// stripBytes is about how much is written at a time, so that a preload never holds the lock for long.
const stripBytes = 1 << 20

var workspaces = sync.Pool{New: func() any { return new(art.Workspace) }}

// fill writes a tile's pixels to its page.
func (t *tile) fill(aside aside) {
	if t.written {
		return
	}
	w, _ := workspaces.Get().(*art.Workspace)
	defer workspaces.Put(w)
	var pixels *image.RGBA
	aside(func() { pixels = t.paint(w) })
	rows := max(1, stripBytes/pixels.Stride)
	for top := 0; top < t.size.Y; top += rows {
		bottom := min(top+rows, t.size.Y)
		strip := image.Rect(0, top, t.size.X, bottom).Add(t.corner)
		t.page.write(strip, pixels.Pix[top*pixels.Stride:bottom*pixels.Stride])
		aside(func() {})
	}
	t.written = true
}
