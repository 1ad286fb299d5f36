package systems

import (
	"cmp"
	"image"
	"math"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/art"
)

// An extra is what a sprite has while it cross-fades or flashes.
type extra struct {
	to, from  art.Pair
	fromShare float32
	additive  float32 // of the whole mix

	flash    float32 // its strength
	r, g, b  float32 // the light that the flash adds
	premixed [2]struct {
		frame art.Frame
		cell  art.Cell
	}
}

// extra returns a style's extra, which it makes if need be.
func (s *scene) extra(st *style) *extra {
	if st.extra == 0 {
		s.extras = append(s.extras, extra{})
		st.extra = int32(len(s.extras))
	}
	return &s.extras[st.extra-1]
}

// crossFade leaves the sprite a frame whose clip gives the filter.
func (s *scene) crossFade(sp *sprite, pose *art.Pose) {
	sp.first = cmp.Or(pose.A, pose.From.A)
	e := s.extra(s.own(sp))
	e.to, e.from, e.fromShare, e.additive = pose.Pair, pose.From, pose.FromShare, sp.first.Clip.Additive
	if from := pose.From.A; from != nil {
		s.require(from.Clip)
		e.additive += (from.Clip.Additive - e.additive) * e.fromShare
	}
	s.needs = max(s.needs, fadeLevel)
}

func (s *scene) flash(st *style, flash *components.FlashData, alpha float32) {
	e, c := s.extra(st), flash.Color
	e.flash = float32(c.A) / 255
	k := alpha * e.flash / 255
	e.r, e.g, e.b = k*float32(c.R), k*float32(c.G), k*float32(c.B)
}

func (e *extra) draw(b *batch, sp *sprite, st *style) {
	switch {
	case e.fromShare == 0:
	case e.to.A == nil:
		sp.show(art.Pair{A: e.from.A, Fade: 1 - e.fromShare})
	default:
		sp.show(art.Pair{A: e.to.A, B: e.from.A, Fade: e.fromShare})
	}
	keep := 1 - e.flash
	st.r, st.g, st.b = st.r*keep, st.g*keep, st.b*keep
	if b.fit(sp, st); e.flash > 0 {
		// The flash is a second, additive quad of the sprite's shape, which the negative alpha asks for.
		st.r, st.g, st.b, st.a = e.r, e.g, e.b, -1
		b.fit(sp, st)
	}
}

// A scratch page makes a cross-fade between two tweening clips exact. That is
// four frames, and a vertex has room for two, so each clip's pair is first mixed
// into a frame here. All of a draw's pairs take one more command between them.
type scratch struct{ page *art.Page }

const leastScratch, mostScratch = 256, 4096

// resolve leaves each side of each cross-fade a single frame.
func (s *scratch) resolve(extras []extra, b *batch) {
	if !s.reserve(extras) {
		return
	}
	dst := texture(s.page)
	dst.Clear()
	b.begin(dst, fadeLevel, nil)
	plain := plainStyle(false)
	eachPair(extras, func(pair *art.Pair, frame *art.Frame, cell *art.Cell) {
		if cell.Page == nil { // past sixteen million pixels, the nearer frame stands in
			if pair.Fade > 0.5 {
				pair.A = pair.B
			}
			return
		}
		sp := sprite{x: cell.Area.X0 - frame.Rect.X0, y: cell.Area.Y0 - frame.Rect.Y0, ux: 1, vy: 1}
		sp.show(*pair)
		b.fit(&sp, &plain)
		pair.A = frame
	})
	b.end()
}

// reserve finds the pairs their places, and reports whether there are any.
func (s *scratch) reserve(extras []extra) (found bool) {
	for {
		full := false
		if s.page != nil {
			s.page.Clear()
		}
		eachPair(extras, func(pair *art.Pair, frame *art.Frame, cell *art.Cell) {
			r := pair.A.Rect.Union(pair.B.Rect)
			size := image.Pt(int(math.Ceil(float64(r.X1-r.X0))), int(math.Ceil(float64(r.Y1-r.Y0))))
			r.X1, r.Y1 = r.X0+float32(size.X), r.Y0+float32(size.Y)
			*frame, *cell = art.Frame{Cell: cell, Rect: r}, art.Cell{Box: image.Rectangle{Max: size}}
			found, full = true, s.page == nil || !s.page.Reserve(cell) || full
		})
		side := leastScratch
		if s.page != nil {
			side = 2 * s.page.Size.X
		}
		if !full || side > mostScratch {
			return found
		}
		if s.page != nil && s.page.Texture != nil {
			texture(s.page).Deallocate()
		}
		s.page = art.NewPage(image.Pt(side, side))
	}
}

// eachPair visits the sides of cross-fades that are between two frames.
func eachPair(extras []extra, visit func(*art.Pair, *art.Frame, *art.Cell)) {
	for i := range extras {
		e := &extras[i]
		for side, pair := range [...]*art.Pair{&e.to, &e.from} {
			if e.fromShare > 0 && pair.Fade > 0 {
				visit(pair, &e.premixed[side].frame, &e.premixed[side].cell)
			}
		}
	}
}
