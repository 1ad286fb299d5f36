package systems

import (
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/art"
)

// A style is a sprite's colour and filter. Most sprites share a scene's first
// style, which is plain. That keeps them small, and drawing waits on memory.
type style struct {
	r, g, b, a float32 // premultiplied, and in a vertex's order
	param      float32
	extra      int32 // 1 + its index in extras
	linear     bool
}

func plainStyle(linear bool) style { return style{r: 1, g: 1, b: 1, a: 1, linear: linear} }

// own returns a style that is the sprite's alone.
func (s *scene) own(sp *sprite) *style {
	if sp.style == 0 {
		sp.style, s.styles = uint32(len(s.styles)), append(s.styles, style{})
	}
	return &s.styles[sp.style]
}

// dress gives the sprites their styles, and notes what drawing them needs.
func (s *scene) dress(rows []row, sprites []sprite) {
	for i := range rows[:len(sprites)] {
		sp, look, flash := &sprites[i], rows[i].look, rows[i].flash
		clip := sp.first.Clip
		s.require(clip)
		linear := clip.Linear || s.linear && !clip.Nearest
		if linear {
			s.needs = max(s.needs, linearLevel)
		} else if s.needs == plainLevel && sp.first != sp.second {
			s.needs = fadeLevel
		}
		if sp.style != 0 || linear != s.linear || clip.Additive != 0 || look != &plainLook && coloured(look) || flashing(flash) {
			s.colour(s.own(sp), clip, look, flash, linear)
		}
	}
}

func coloured(look *components.SpriteData) bool {
	return look.Tint.A != 0 || look.Additive || look.Param != 0 || look.Transparency != 0
}

func flashing(flash *components.FlashData) bool { return flash != nil && flash.For > 0 }

func (s *scene) colour(st *style, clip *art.Clip, look *components.SpriteData, flash *components.FlashData, linear bool) {
	alpha, additive := float32(look.Alpha()), clip.Additive
	st.r, st.g, st.b, st.param, st.linear = alpha, alpha, alpha, look.Param, linear
	if t := look.Tint; t.A != 0 {
		k := alpha * float32(t.A) * (1.0 / (255 * 255))
		st.r, st.g, st.b = alpha-k*float32(255-t.R), alpha-k*float32(255-t.G), alpha-k*float32(255-t.B)
	}
	if st.extra != 0 {
		additive = s.extras[st.extra-1].additive
	}
	// With premultiplied colour, additive is only a matter of leaving out the alpha.
	if !look.Additive {
		st.a = alpha * (1 - additive)
	}
	if flashing(flash) {
		s.flash(st, flash, alpha)
	}
}
