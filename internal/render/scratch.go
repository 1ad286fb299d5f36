package render

import (
	"image"
	"math"

	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/pages"
)

// The scratch page holds frames that are drawn for one draw: each is the mix of
// a pair. All of them together take one clear and one command. If the page fills,
// the sprites so far are drawn, and it is used again for the rest.
type scratch struct {
	page   *pages.Page
	mixes  []mix
	cursor image.Point // frames go left to right, in rows
	bottom int         // of the lowest row
}

// A mix is a pair, and the frame that takes its place.
type mix struct {
	pair  *pair
	frame pages.Frame
}

const (
	leastScratchSide = 256
	mostScratchSide  = 4096
	scratchBorder    = 1
)

// begin empties the page.
func (s *scratch) begin() {
	if s.page == nil {
		s.page = pages.NewScratch(image.Pt(leastScratchSide, leastScratchSide))
	}
	clear(s.mixes)
	s.mixes = s.mixes[:0]
	s.cursor = image.Pt(pages.BlankSide, 0)
	s.bottom = pages.BlankSide
}

// grow doubles the page, and reports whether it could.
func (s *scratch) grow() bool {
	size := s.page.Size()
	if size.X >= min(mostScratchSide, pages.LargestSide()) {
		return false
	}
	s.page.Free()
	s.page = pages.NewScratch(size.Mul(2))
	return true
}

// reserve finds room for the sides of a cross-fade that are between two frames.
// If there is none, it reserves nothing.
func (s *scratch) reserve(f *crossFade) (ok bool) {
	toInk, fromInk := f.to.ink(), f.from.ink()
	toBox, fromBox := toInk, fromInk

	// Padded to cover each other, they draw as one quad and not nine.
	both := toInk.Union(fromInk)
	if both.Area() <= 2*min(toInk.Area(), fromInk.Area()) {
		toBox, fromBox = both, both
	}

	before := len(s.mixes)
	ok = s.reserveSide(&f.to, toInk, toBox) && s.reserveSide(&f.from, fromInk, fromBox)
	if !ok {
		s.mixes = s.mixes[:before]
	}
	return ok
}

func (p *pair) ink() geom.Rect {
	if p.first == nil {
		return geom.Rect{}
	}
	return p.first.Ink.Union(p.second.Ink)
}

func (s *scratch) reserveSide(p *pair, ink, box geom.Rect) (ok bool) {
	if p.first == p.second {
		return true
	}
	// The box grows to whole texels of the first frame, so that those are copied as they are.
	left := floor(box.X0+p.first.X) - p.first.X
	top := floor(box.Y0+p.first.Y) - p.first.Y
	size := image.Pt(ceil(box.X1-left)+2*scratchBorder, ceil(box.Y1-top)+2*scratchBorder)
	if s.cursor.X+size.X > s.page.Size().X {
		s.cursor = image.Pt(0, s.bottom)
	}
	end := s.cursor.Add(size)
	if end.X > s.page.Size().X || end.Y > s.page.Size().Y {
		return false
	}
	s.mixes = append(s.mixes, mix{p, pages.Frame{
		Ink:  ink,
		Box:  box,
		X:    float32(s.cursor.X+scratchBorder) - left,
		Y:    float32(s.cursor.Y+scratchBorder) - top,
		Page: s.page,
	}})
	s.cursor.X = end.X
	s.bottom = max(s.bottom, end.Y)
	return true
}

// floor and ceil forgive the rounding of a float32.
func floor(v float32) float32 { return float32(math.Floor(float64(v) + 1e-3)) }
func ceil(v float32) int      { return int(math.Ceil(float64(v) - 1e-3)) }

// draw draws the mixes, and leaves each pair a single frame.
func (s *scratch) draw(b *batch) {
	if len(s.mixes) == 0 {
		return
	}
	dst, outer := b.dst, b.material
	s.page.Texture.Clear()
	b.dst = s.page.Texture
	b.material = material{features: fades}
	for i := range s.mixes {
		m := &s.mixes[i]
		sp := sprite{x: m.frame.X, y: m.frame.Y, ux: 1, vy: 1}
		sp.show(*m.pair)
		b.sprite(&sp, &plainColour)
		*m.pair = pair{&m.frame, &m.frame, 0}
	}
	b.flush()
	b.dst, b.material = dst, outer
}
