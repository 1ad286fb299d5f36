package aseprite

// An rgb is a colour with channels from 0 to 1, for the modes that mix channels.
type rgb [3]float64

func toRGB(p pixel) rgb { return rgb{float64(p[0]) / 255, float64(p[1]) / 255, float64(p[2]) / 255} }

func (c rgb) luminosity() float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c rgb) least() float64      { return min(c[0], c[1], c[2]) }
func (c rgb) most() float64       { return max(c[0], c[1], c[2]) }
func (c rgb) saturation() float64 { return c.most() - c.least() }

// stretched moves one value to another, and scales the channels' distances from it.
// From 0.2 to 0 at a scale of 2, {0.2, 0.3, 0.6} becomes {0, 0.2, 0.8}.
func (c rgb) stretched(from, to, scale float64) rgb {
	return rgb{to + (c[0]-from)*scale, to + (c[1]-from)*scale, to + (c[2]-from)*scale}
}

func (c rgb) withSaturation(s float64) rgb {
	if c.saturation() == 0 {
		return rgb{}
	}
	return c.stretched(c.least(), 0, s/c.saturation())
}

// withLuminosity shifts c to luminosity l, then draws it towards grey until each channel is in range.
func (c rgb) withLuminosity(l float64) rgb {
	c = c.stretched(c.luminosity(), l, 1)
	least, most := c.least(), c.most()
	if least < 0 {
		c = c.stretched(l, l, l/(l-least))
	}
	if most > 1 {
		c = c.stretched(l, l, (1-l)/(most-l))
	}
	return c
}
