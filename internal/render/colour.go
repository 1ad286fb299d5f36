package render

import (
	"image/color"
	"math"

	"github.com/parapara/parapara/components"
)

// A colour multiplies a sprite's pixels. It is premultiplied, so adding light in
// place of covering is only a matter of leaving out the alpha.
type colour struct {
	rgba          // apart, as the compiler keeps no struct of five fields in registers
	param float32 // for the effect
}

type rgba struct{ r, g, b, a float32 }

var plainColour = colour{rgba: rgba{1, 1, 1, 1}}

func (r *Row) isColoured() bool {
	look := r.Look
	plain := look == &PlainLook || look.Tint.A == 0 && !look.Additive && math.Float32bits(look.Param)|math.Float32bits(look.Transparency)|math.Float32bits(look.Brighten) == 0
	return !plain || r.flashes()
}

func (r *Row) flashes() bool { return r.Flash != nil && r.Flash.For > 0 }

// tinted returns the colour for a tint, at some brightness.
func tinted(tint color.NRGBA, brightness float32) rgba {
	strength := brightness * float32(tint.A) * (1.0 / (255 * 255))
	return rgba{
		r: brightness - strength*float32(255-tint.R),
		g: brightness - strength*float32(255-tint.G),
		b: brightness - strength*float32(255-tint.B),
		a: 1,
	}
}

func brightnessOf(look *components.SpriteData) float32 {
	if look.Brighten > -1 {
		return 1 + look.Brighten
	}
	return 0
}

// colour gives a sprite a colour of its own. additive is its art's, from 0 to 1.
func (l *List) colour(sp *sprite, r *Row, additive float32) {
	look := r.Look
	alpha := float32(look.Alpha())
	c := tinted(look.Tint, alpha*brightnessOf(look))
	c.a = alpha * (1 - additive)
	if look.Additive {
		c.a = 0
	}
	if r.flashes() {
		c = l.flash(sp, r, c, alpha)
	}
	l.needs |= tints
	sp.colour = uint32(len(l.colours))
	l.colours = append(l.colours, colour{c, look.Param})
}

// flash gives a sprite a second quad that adds the flash's colour, and returns its own, dimmed.
func (l *List) flash(sp *sprite, r *Row, own rgba, alpha float32) rgba {
	flash := r.Flash.Color
	if flash.A == 0 {
		return own
	}
	strength := float32(flash.A) / 255
	light := alpha * strength / 255
	added := rgba{light * float32(flash.R), light * float32(flash.G), light * float32(flash.B), shapeOnly}
	l.extraOf(sp).flash = colour{added, r.Look.Param}
	return own.scaled(1-strength, own.a)
}

func (c rgba) times(o rgba) rgba { return rgba{c.r * o.r, c.g * o.g, c.b * o.b, c.a * o.a} }

// scaled returns c at some brightness, with another alpha.
func (c rgba) scaled(brightness, alpha float32) rgba {
	return rgba{c.r * brightness, c.g * brightness, c.b * brightness, alpha}
}

func (l *List) colourOf(number uint32) *colour {
	if number == 0 {
		return &plainColour
	}
	return &l.colours[number]
}
