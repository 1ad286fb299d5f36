package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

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

	usedAtTick int64
}

// A mix is a pair, and the frame that takes its place.
type mix struct {
	pair  *pair
	frame pages.Frame
}

const (
	leastScratchSide = 256
	usualScratchSide = 4096 // it is larger only for a cross-fade that needs it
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
	s.usedAtTick = ebiten.Tick()
}

// grow doubles the page, unless it has reached some side, and reports whether it did.
func (s *scratch) grow(mostSide int) bool {
	size := s.page.Size()
	if size.X >= min(mostSide, pages.LargestSide()) {
		return false
	}
	s.page.Free()
	s.page = pages.NewScratch(size.Mul(2))
	return true
}

// rest frees the page once it has gone unused for some seconds.
func (s *scratch) rest() {
	const mostIdleTicks = 600
	if s.page != nil && ebiten.Tick()-s.usedAtTick > mostIdleTicks {
		s.page.Free()
		s.page = nil
	}
	clear(s.mixes)
	s.mixes = s.mixes[:0]
}

// reserve finds room for the sides of a cross-fade that are between two frames.
// If there is none, it reserves nothing.
func (s *scratch) reserve(f *crossFade) (ok bool) {
	toInk, fromInk := f.to.ink(), f.from.ink()
	toBox, fromBox := toInk, fromInk

	// Padded to cover each other, they draw as one quad and not nine.
	both := toInk.Join(fromInk)
	const mostPaddedUnits = 256
	small := both.X1-both.X0 <= mostPaddedUnits && both.Y1-both.Y0 <= mostPaddedUnits
	if small && both.Area() <= 2*min(toInk.Area(), fromInk.Area()) {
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
	if m := p.first.MotionWith(p.second); m != nil {
		return m.Area
	}
	switch p.second {
	case p.first:
		return p.first.Ink
	case p.first.Next:
		return p.first.InkWithNext
	}
	return p.first.Ink.Join(p.second.Ink)
}

func (s *scratch) reserveSide(p *pair, ink, box geom.Rect) (ok bool) {
	if p.first == p.second {
		return true
	}
	s.mixes = append(s.mixes, mix{})
	added := &s.mixes[len(s.mixes)-1]
	added.pair = p
	return s.room(&added.frame, p.first, ink, box)
}

// room makes a frame one on the page. Its box grows to whole texels of another frame, so that those are copied as they are.
func (s *scratch) room(frame, like *pages.Frame, ink, box geom.Rect) (ok bool) {
	left := floor(box.X0*like.Scale+like.X) - like.X
	top := floor(box.Y0*like.Scale+like.Y) - like.Y
	size := image.Pt(ceil(box.X1*like.Scale-left), ceil(box.Y1*like.Scale-top))
	size = size.Add(image.Pt(2*scratchBorder, 2*scratchBorder))
	if s.cursor.X+size.X > s.page.Size().X {
		s.cursor = image.Pt(0, s.bottom)
	}
	end := s.cursor.Add(size)
	if end.X > s.page.Size().X || end.Y > s.page.Size().Y {
		return false
	}
	frame.Page = s.page
	frame.X = float32(s.cursor.X+scratchBorder) - left
	frame.Y = float32(s.cursor.Y+scratchBorder) - top
	frame.Scale = like.Scale
	frame.Ink, frame.Box = ink, box
	s.cursor.X = end.X
	s.bottom = max(s.bottom, end.Y)
	return true
}

// floor and ceil forgive the rounding of a float32.
func floor(v float32) float32 { return float32(math.Floor(float64(v) + 1e-3)) }
func ceil(v float32) int      { return int(math.Ceil(float64(v) - 1e-3)) }

// drawOn clears the rows that are in use, and turns a batch to it.
func (s *scratch) drawOn(b *batch, needs features) {
	used := s.page.Texture.RecyclableSubImage(image.Rect(0, 0, s.page.Size().X, s.bottom+pages.BlankSide))
	used.Clear()
	used.Recycle()
	b.dst = s.page.Texture
	b.material = material{features: fades | needs}
	if b.moves {
		b.features |= moves | fullSize
		b.fields = pages.FirstOfFields()
	}
}

// draw draws the mixes, and leaves each pair a single frame. stacks is a page that some may be on, or nil.
func (s *scratch) draw(b *batch, stacks *pages.Page) {
	if len(s.mixes) == 0 {
		return
	}
	dst, outer := b.dst, b.material
	s.drawOn(b, 0)
	if stacks != nil {
		b.bind(stacks)
	}
	var sp sprite
	for i := range s.mixes {
		m := &s.mixes[i]
		sp.x, sp.y = m.frame.X, m.frame.Y
		sp.ux, sp.vy = m.frame.Scale, m.frame.Scale
		sp.show(*m.pair)
		sp.filter = nearest
		if b.moves && sp.first.MotionWith(sp.second) != nil {
			sp.filter = linear
		}
		b.sprite(&sp, &plainColour)
		*m.pair = pair{&m.frame, &m.frame, 0}
	}
	b.flush()
	b.dst, b.material = dst, outer
}
