package systems

import (
	"image"
	"math"

	"github.com/parapara/parapara/internal/art"
)

// A scratch page makes a cross-fade between two tweening clips exact. That is
// four frames, and a vertex has room for two, so each clip's pair is first mixed
// into a frame here. All of a draw's pairs take one more command between them.
type scratch struct {
	page  *art.Page
	mixes []premix
}

// A premix is one side of a cross-fade, and the frame that takes its place.
type premix struct {
	pair  *art.Pair
	frame art.Frame
	cell  art.Cell
}

const leastScratch, mostScratch = 256, 4096

// resolve leaves each side of each cross-fade a single frame, which lasts until release.
func (s *scratch) resolve(extras []extra, b *batch) {
	for i := range extras {
		if e := &extras[i]; e.fromShare > 0 {
			s.plan(&e.to, &e.from)
		}
	}
	if len(s.mixes) == 0 {
		return
	}
	s.reserve()
	dst, plain := texture(s.page), plainStyle(false)
	dst.Clear()
	b.begin(dst, fadeLevel, nil)
	for i := range s.mixes {
		m := &s.mixes[i]
		if m.cell.Page == nil { // past sixteen million pixels, the nearer frame stands in
			if m.pair.Fade > 0.5 {
				m.pair.A = m.pair.B
			}
			continue
		}
		sp := sprite{x: m.cell.Area.X0 - m.frame.Rect.X0, y: m.cell.Area.Y0 - m.frame.Rect.Y0, ux: 1, vy: 1}
		sp.show(*m.pair)
		b.fit(&sp, &plain)
		m.frame.Cell, m.pair.A = &m.cell, &m.frame
	}
	b.end()
}

func (s *scratch) release() {
	clear(s.mixes)
	s.mixes = s.mixes[:0]
}

// plan lists the sides of a cross-fade that are between two frames.
func (s *scratch) plan(to, from *art.Pair) {
	first := len(s.mixes)
	for _, pair := range [...]*art.Pair{to, from} {
		if pair.Fade > 0 {
			r := pair.A.Rect.Union(pair.B.Rect)
			r.X1, r.Y1 = r.X0+ceil(r.X1-r.X0), r.Y0+ceil(r.Y1-r.Y0)
			s.mixes = append(s.mixes, premix{})
			m := &s.mixes[len(s.mixes)-1]
			m.pair, m.frame.Rect = pair, r
		}
	}
	if len(s.mixes) < first+2 {
		return
	}
	// With one outline they draw as one quad, not nine. Their pixels must line up, and the padding be modest.
	a, b := &s.mixes[first].frame.Rect, &s.mixes[first+1].frame.Rect
	both, dx, dy := a.Union(*b), a.X0-b.X0, a.Y0-b.Y0
	if dx == ceil(dx) && dy == ceil(dy) && area(both) <= 2*min(area(*a), area(*b)) {
		*a, *b = both, both
	}
}

func ceil(v float32) float32 { return float32(math.Ceil(float64(v))) }

func area(r art.Rect) float32 { return (r.X1 - r.X0) * (r.Y1 - r.Y0) }

// size is that of an area whose sides are whole, but for rounding.
func size(r art.Rect) image.Point { return image.Pt(int(r.X1-r.X0+0.5), int(r.Y1-r.Y0+0.5)) }

// reserve finds the mixes their places, on a larger page if need be.
func (s *scratch) reserve() {
	if s.page == nil {
		s.page = art.NewPage(image.Pt(leastScratch, leastScratch))
	}
	for {
		s.page.Clear()
		full := false
		for i := range s.mixes {
			m := &s.mixes[i]
			m.cell.Page, m.cell.Box.Max = nil, size(m.frame.Rect)
			full = !s.page.Reserve(&m.cell) || full
		}
		if !full || s.page.Size.X >= mostScratch {
			return
		}
		if s.page.Texture != nil {
			texture(s.page).Deallocate()
		}
		s.page = art.NewPage(s.page.Size.Mul(2))
	}
}
