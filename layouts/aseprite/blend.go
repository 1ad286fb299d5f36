package aseprite

import "math"

// A pixel is straight RGBA.
type pixel [4]uint8

// The blend modes, by their number in a file.
const (
	normal = iota
	multiply
	screen
	overlay
	darken
	lighten
	colourDodge
	colourBurn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	colour
	luminosity
	addition
	subtract
	divide
)

// Aseprite blends in 8-bit integers, and matching its exports means rounding where it does.

// mul returns a × b / 255.
func mul(a, b int) int {
	t := a*b + 128
	return (t>>8 + t) >> 8
}

// ratio returns 255 × a / b, up to 255.
func ratio(a, b int) int {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return 255
	}
	return (a*255 + b/2) / b
}

// blendRow puts the pixels of src on those of dst.
func blendRow(dst, src []byte, mode int, opacity uint8) {
	for ; len(src) >= 4; dst, src = dst[4:], src[4:] {
		below, top := (*pixel)(dst), pixel(src)
		switch cover := mul(int(top[3]), int(opacity)); {
		case cover == 0:
		case below[3] == 0 || mode == normal && cover == 255:
			*below = top
			below[3] = uint8(cover)
		case mode == normal:
			*below = over(*below, top, cover)
		default:
			// The mode takes effect as far as there is something below to act on.
			blended := over(*below, blend(mode, *below, top), cover)
			*below = towards(towards(over(*below, top, cover), blended, int(below[3])), blended, mul(int(below[3]), cover))
		}
	}
}

// over lays the colour of top, with the given alpha, on below.
func over(below, top pixel, cover int) pixel {
	alpha := cover + int(below[3]) - mul(int(below[3]), cover)
	for i := range 3 {
		below[i] += uint8((int(top[i]) - int(below[i])) * cover / alpha)
	}
	below[3] = uint8(alpha)
	return below
}

func towards(from, to pixel, amount int) pixel {
	for i := range from {
		from[i] += uint8(mul(int(to[i])-int(from[i]), amount))
	}
	return from
}

// blend returns the colour that a mode makes of two opaque ones, as the W3C's
// Compositing and Blending defines it.
func blend(mode int, below, top pixel) (result pixel) {
	if mode < hue || mode > luminosity {
		for i := range 3 {
			result[i] = uint8(channel(mode, int(below[i]), int(top[i])))
		}
		return result
	}
	b, t := toRGB(below), toRGB(top)
	switch mode {
	case hue:
		t = t.withSaturation(b.saturation()).withLuminosity(b.luminosity())
	case saturation:
		t = b.withSaturation(t.saturation()).withLuminosity(b.luminosity())
	case colour:
		t = t.withLuminosity(b.luminosity())
	default:
		t = b.withLuminosity(t.luminosity())
	}
	for i, v := range t {
		result[i] = uint8(255 * max(0, min(v, 1)))
	}
	return result
}

func channel(mode, b, t int) int {
	switch mode {
	case multiply:
		return mul(b, t)
	case screen:
		return b + t - mul(b, t)
	case overlay:
		return channel(hardLight, t, b)
	case darken:
		return min(b, t)
	case lighten:
		return max(b, t)
	case colourDodge:
		return ratio(b, 255-t)
	case colourBurn:
		return 255 - ratio(255-b, t)
	case hardLight:
		if t < 128 {
			return mul(b, 2*t)
		}
		return channel(screen, b, 2*t-255)
	case softLight:
		return int(255*soften(float64(b)/255, float64(t)/255) + 0.5)
	case difference:
		return max(b-t, t-b)
	case exclusion:
		return b + t - 2*mul(b, t)
	case addition:
		return min(b+t, 255)
	case subtract:
		return max(b-t, 0)
	}
	return ratio(b, t)
}

func soften(b, t float64) float64 {
	switch {
	case t <= 0.5:
		return b - (1-2*t)*b*(1-b)
	case b <= 0.25:
		return b + (2*t-1)*(((16*b-12)*b+4)*b-b)
	}
	return b + (2*t-1)*(math.Sqrt(b)-b)
}

type rgb [3]float64

func toRGB(p pixel) rgb { return rgb{float64(p[0]) / 255, float64(p[1]) / 255, float64(p[2]) / 255} }

func (c rgb) luminosity() float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c rgb) least() float64      { return min(c[0], c[1], c[2]) }
func (c rgb) most() float64       { return max(c[0], c[1], c[2]) }
func (c rgb) saturation() float64 { return c.most() - c.least() }

// stretched moves the value from to to, and scales the channels' distances from it.
func (c rgb) stretched(from, to, scale float64) rgb {
	return rgb{to + (c[0]-from)*scale, to + (c[1]-from)*scale, to + (c[2]-from)*scale}
}

func (c rgb) withSaturation(s float64) rgb {
	if c.saturation() == 0 {
		return rgb{}
	}
	return c.stretched(c.least(), 0, s/c.saturation())
}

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
