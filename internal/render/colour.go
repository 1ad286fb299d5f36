package render

// A colour multiplies a sprite's pixels. It is premultiplied, so adding light in
// place of covering is only a matter of leaving out the alpha.
type colour struct {
	r, g, b, a float32
	param      float32 // for the effect
}

var plainColour = colour{r: 1, g: 1, b: 1, a: 1}

func (r *Row) isColoured() bool {
	look := r.Look
	plain := look == &PlainLook || look.Tint.A == 0 && !look.Additive && look.Param == 0 && look.Transparency == 0
	return !plain || r.flashes()
}

func (r *Row) flashes() bool { return r.Flash != nil && r.Flash.For > 0 }

// colour gives a sprite a colour of its own. additive is its art's, from 0 to 1.
func (l *List) colour(sp *sprite, r *Row, additive float32) {
	look := r.Look
	alpha := float32(look.Alpha())
	strength := alpha * float32(look.Tint.A) * (1.0 / (255 * 255))
	c := colour{
		r:     alpha - strength*float32(255-look.Tint.R),
		g:     alpha - strength*float32(255-look.Tint.G),
		b:     alpha - strength*float32(255-look.Tint.B),
		a:     alpha * (1 - additive),
		param: look.Param,
	}
	if look.Additive {
		c.a = 0
	}
	if r.flashes() {
		l.flash(sp, r, &c, alpha)
	}
	l.needs |= tints
	l.colours = append(l.colours, c)
	sp.colour = uint32(len(l.colours))
}

// flash dims a sprite's own colours, and gives it a second quad that adds the flash's.
func (l *List) flash(sp *sprite, r *Row, own *colour, alpha float32) {
	flash := r.Flash.Color
	strength := float32(flash.A) / 255
	if strength == 0 {
		return
	}
	own.r *= 1 - strength
	own.g *= 1 - strength
	own.b *= 1 - strength
	light := alpha * strength / 255
	l.extraOf(sp).flash = colour{
		r:     light * float32(flash.R),
		g:     light * float32(flash.G),
		b:     light * float32(flash.B),
		a:     shapeOnly,
		param: own.param,
	}
}

func (l *List) colourOf(sp *sprite) *colour {
	if sp.colour == 0 {
		return &plainColour
	}
	return &l.colours[sp.colour-1]
}
