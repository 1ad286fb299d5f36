package systems

import (
	"cmp"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/art"
)

// An extra is what a sprite has while it cross-fades or flashes.
type extra struct {
	to, from  art.Pair
	fromShare float32
	additive  float32 // of the whole mix

	flash   float32 // its strength
	r, g, b float32 // the light that the flash adds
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
