package aseprite

import "math"

// A pixel is straight RGBA.
type pixel [rgbaBytes]uint8

const (
	alpha  = 3 // its index in a pixel
	opaque = 255
)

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

// mixesChannels reports whether a mode works on whole colours, and not on each channel alone.
func mixesChannels(mode int) bool { return mode >= hue && mode <= luminosity }

// Aseprite blends in 8-bit integers, and matching its exports means rounding where it does.

// mul returns a × b / 255, rounded: mul(255, 77) is 77, and mul(128, 128) is 64.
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
	for ; len(src) >= rgbaBytes; dst, src = dst[rgbaBytes:], src[rgbaBytes:] {
		below := (*pixel)(dst)
		top := pixel(src)
		topAlpha := mul(int(top[alpha]), int(opacity))
		switch {
		case topAlpha == 0: // nothing shows
		case below[alpha] == 0, mode == normal && topAlpha == opaque:
			*below = top
			below[alpha] = uint8(topAlpha)
		case mode == normal:
			*below = over(*below, top, topAlpha)
		default:
			// The mode takes effect as far as there is something below to act on.
			belowAlpha := int(below[alpha])
			plain := over(*below, top, topAlpha)
			blended := over(*below, blend(mode, *below, top), topAlpha)
			partly := towards(plain, blended, belowAlpha)
			*below = towards(partly, blended, mul(belowAlpha, topAlpha))
		}
	}
}

// over lays the colour of top, with the given alpha, on below.
func over(below, top pixel, topAlpha int) pixel {
	belowAlpha := int(below[alpha])
	jointAlpha := topAlpha + belowAlpha - mul(belowAlpha, topAlpha)
	for i := range 3 {
		below[i] += uint8((int(top[i]) - int(below[i])) * topAlpha / jointAlpha)
	}
	below[alpha] = uint8(jointAlpha)
	return below
}

// towards moves one pixel amount/255 of the way to another.
func towards(from, to pixel, amount int) pixel {
	for i := range from {
		from[i] += uint8(mul(int(to[i])-int(from[i]), amount))
	}
	return from
}

// blend returns the colour that a mode makes of two opaque ones, as the W3C's
// Compositing and Blending defines it.
func blend(mode int, below, top pixel) (result pixel) {
	if !mixesChannels(mode) {
		for i := range 3 {
			result[i] = uint8(blendChannel(mode, int(below[i]), int(top[i])))
		}
		return result
	}
	b, t := toRGB(below), toRGB(top)
	var mixed rgb
	switch mode {
	case hue:
		mixed = t.withSaturation(b.saturation()).withLuminosity(b.luminosity())
	case saturation:
		mixed = b.withSaturation(t.saturation()).withLuminosity(b.luminosity())
	case colour:
		mixed = t.withLuminosity(b.luminosity())
	case luminosity:
		mixed = b.withLuminosity(t.luminosity())
	}
	for i, v := range mixed {
		result[i] = uint8(255 * max(0, min(v, 1)))
	}
	return result
}

// blendChannel blends one channel, from 0 to 255: b is below, and t on top.
func blendChannel(mode, b, t int) int {
	switch mode {
	case multiply:
		return mul(b, t)
	case screen:
		return b + t - mul(b, t)
	case overlay:
		return blendChannel(hardLight, t, b)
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
		return blendChannel(screen, b, 2*t-255)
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
	default: // divide
		return ratio(b, t)
	}
}

// soften is the W3C's soft light, on channels from 0 to 1.
func soften(b, t float64) float64 {
	switch {
	case t <= 0.5:
		return b - (1-2*t)*b*(1-b)
	case b <= 0.25:
		return b + (2*t-1)*(((16*b-12)*b+4)*b-b)
	}
	return b + (2*t-1)*(math.Sqrt(b)-b)
}
