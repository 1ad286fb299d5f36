package art

import (
	"cmp"
	"image"
	"math"
	"slices"
	"weak"
)

// Each cell has a clear border of one pixel, and each page one more, so a read
// up to two pixels outside a cell is clear. The page's top rows are clear too:
// a frame that takes no part in a mix is read from (Blank, Blank).
const (
	Blank = 1.5

	border    = 1
	pageTop   = 3
	pageSide  = 4096 // every GPU has textures this large
	leastSide = 256

	fullWithin = 16 // a shelf that refuses a cell of a sixteenth of its width is not tried again
)

// A Texture is a page's copy on the GPU.
type Texture interface{ Bounds() image.Rectangle }

// A Page is an image that holds the cells of many types, so that they draw together.
//
// Cells keep their page alive, and not the other way round. Dropping a level's
// types frees its pages, and cells that are gone are left out of a repacking.
type Page struct {
	Size    image.Point
	Texture Texture
	shelves []shelf
	open    []int // the shelves that are not full
	bottom  int
	cells   []weak.Pointer[Cell]
}

type shelf struct {
	y, height, x int
	fresh        []*Cell // placed, but not yet written
}

// NewPage returns an empty page.
func NewPage(size image.Point) *Page { return &Page{Size: size, bottom: pageTop} }

// Clear forgets every cell of the page.
func (p *Page) Clear() {
	p.shelves, p.open, p.bottom, p.cells = p.shelves[:0], p.open[:0], pageTop, nil
}

// Reserve finds c a place, and reports whether there was one.
func (p *Page) Reserve(c *Cell) bool { return p.reserve(c) != nil }

func (p *Page) reserve(c *Cell) *shelf {
	size := c.outer()
	i := -1 // the lowest shelf with room
	for at := 0; at < len(p.open); at++ {
		j := p.open[at]
		switch s := &p.shelves[j]; {
		case s.x+size.X < p.Size.X:
			if size.Y <= s.height && (i < 0 || s.height < p.shelves[i].height) {
				i = j
			}
		case size.X <= p.Size.X/fullWithin:
			p.open, at = slices.Delete(p.open, at, at+1), at-1
		}
	}
	if i < 0 && p.bottom+size.Y < p.Size.Y && border+size.X < p.Size.X {
		i, p.shelves = len(p.shelves), append(p.shelves, shelf{y: p.bottom, height: size.Y, x: border})
		p.open, p.bottom = append(p.open, i), p.bottom+size.Y
	}
	if i < 0 {
		return nil
	}
	s := &p.shelves[i]
	c.Page, c.Area = p, Rect{float32(s.x), float32(s.y), float32(s.x + size.X), float32(s.y + size.Y)}.Grown(-border)
	s.x += size.X
	return s
}

func (c *Cell) outer() image.Point { return c.Box.Size().Add(image.Pt(2*border, 2*border)) }

// fill places as many of cells as fit, and returns the others.
func (p *Page) fill(cells []*Cell) (rest []*Cell) {
	for _, c := range cells {
		if s := p.reserve(c); s != nil {
			s.fresh, p.cells = append(s.fresh, c), append(p.cells, weak.Make(c))
		} else {
			rest = append(rest, c)
		}
	}
	return rest
}

// Flush hands write the pixels of the cells placed since the last call, a strip at a time.
func (p *Page) Flush(write func(*image.RGBA)) {
	var pix []byte
	for i := range p.shelves {
		s := &p.shelves[i]
		if len(s.fresh) == 0 {
			continue
		}
		area := image.Rect(int(s.fresh[0].Area.X0)-border, s.y, s.x, s.y+s.height)
		pix = append(pix[:0], make([]byte, 4*area.Dx()*area.Dy())...)
		strip := &image.RGBA{Pix: pix, Stride: 4 * area.Dx(), Rect: area}
		for _, c := range s.fresh {
			c.Cut.paintPremultiplied(strip, c.Corner())
		}
		write(strip)
		s.fresh = nil
	}
}

// A Packer gives cells their pages.
type Packer struct{ open weak.Pointer[Page] }

// Pack places every cell of clips that has no page yet, and returns the pages
// that have something to [Page.Flush]. When the open page is too small, its
// cells move with the new ones to a larger page, until that is full size.
func (k *Packer) Pack(clips []*Clip) (changed []*Page) {
	var cells []*Cell
	seen := map[*Cell]bool{}
	for _, clip := range clips {
		if clip.Sent {
			continue
		}
		clip.Sent = true
		for _, f := range clip.Frames {
			if f.Cell.Page == nil && !seen[f.Cell] {
				seen[f.Cell], cells = true, append(cells, f.Cell)
			}
		}
	}
	tallestFirst(cells)
	if open := k.open.Value(); open != nil && len(cells) > 0 {
		if cells = open.fill(cells); len(cells) == 0 || open.Size.X*open.Size.Y > pageSide*pageSide*3/4 {
			changed = append(changed, open)
		} else {
			for _, w := range open.cells {
				if c := w.Value(); c != nil {
					cells = append(cells, c)
				}
			}
			tallestFirst(cells)
		}
	}
	for len(cells) > 0 {
		var page *Page
		page, cells = pageFor(cells)
		changed, k.open = append(changed, page), weak.Make(page)
	}
	return changed
}

func tallestFirst(cells []*Cell) {
	slices.SortStableFunc(cells, func(a, b *Cell) int { return cmp.Compare(b.Box.Dy(), a.Box.Dy()) })
}

// pageFor makes a page for as many of cells as fit, and returns the others.
func pageFor(cells []*Cell) (page *Page, rest []*Cell) {
	area, inner, most := 0.0, 0.0, image.Point{}
	for _, c := range cells {
		size := c.outer()
		area, most = area+float64(size.X*size.Y), image.Pt(max(most.X, size.X), max(most.Y, size.Y))
		inner += float64(c.Cut.Rect.Dx() * c.Cut.Rect.Dy())
	}
	// Room to grow keeps repacking rare, within twice the frames' own pixels.
	area = max(1.15*area, 1.55*inner)
	width := max(leastSide, min(int(math.Sqrt(area)), pageSide), most.X+2*border)
	page = NewPage(image.Pt(width, max(pageSide, pageTop+most.Y+border)))
	rest = page.fill(cells)

	// Cut the page down to its contents, and then leave the last one some room.
	size := image.Pt(leastSide, page.bottom+border)
	for _, s := range page.shelves {
		size.X = max(size.X, s.x+border)
	}
	if len(rest) == 0 {
		size.Y = max(size.Y, min(max(leastSide*leastSide, int(min(area, pageSide*pageSide)))/size.X, pageSide))
	}
	page.Size = size
	return page, rest
}
