package art

import (
	"image"
	"math"
)

// A Reduction is a cell at one mip level. Its texels are this many pixels across:
//
//	level   0    1     2     3    4     5
//	side    1   1.7   2.83   4   5.66   8   …
//
// With the usual 1, 2, 4, no level is within 30 dB of the true picture at some
// zooms. Together these take 0.6 times the memory of level 0.
//
// A texel is the average of the pixels in and just round it. They are laid out from
// the corner of the type's canvas, so that all its frames blur alike. At level 3:
//
//	canvas   0   1   2   3 | 4   5   6   7 | 8   9  10  11
//	cut                  ● | ●   ●   ●   ● | ●   ●            at x = 3
//	texels         0       |       1       |       2
//
// On a hard side the art is taken to go on, as a tile's does, and not to be clear.
type Reduction struct {
	Cell  *Cell
	Level int
	At    image.Point // of the cut's corner on the canvas
	Hard  Sides
}

// TexelSide returns the pixels across one texel.
func (r *Reduction) TexelSide() float64 {
	return TexelSide(r.Level)
}

// TexelSide returns the pixels across one texel of a level.
func TexelSide(level int) float64 {
	switch {
	case level <= 0:
		return 1
	case level == 1:
		return 1.7
	case level%2 == 0:
		return math.Ldexp(math.Sqrt2, level/2)
	}
	return math.Ldexp(1, (level+1)/2)
}

// Texels returns the texels that an area of the canvas touches.
func (r *Reduction) Texels(area image.Rectangle) image.Rectangle {
	if area.Empty() {
		return image.Rectangle{}
	}
	if r.Level == 0 {
		return area
	}
	left, right := texelSpan(area.Min.X, area.Max.X, r.TexelSide())
	top, bottom := texelSpan(area.Min.Y, area.Max.Y, r.TexelSide())
	return image.Rect(left, top, right, bottom)
}

// overhang is how far, in texels, an average reaches beyond its own. With the
// linear filter's blur, that comes to about the pixel which a level is drawn on.
const overhang = 0.125

// texelSpan returns the texels whose averages take in any of the pixels from start to end.
func texelSpan(start, end int, side float64) (first, beyond int) {
	return int(math.Floor(float64(start)/side - overhang)), int(math.Ceil(float64(end)/side + overhang))
}

// Ink returns the part of the canvas that is drawn.
func (r *Reduction) Ink() image.Rectangle { return r.Cell.Ink.Add(r.At) }

// Paint returns some texels, premultiplied. They must cover the ink, and one more on each hard side.
func (r *Reduction) Paint(texels image.Rectangle) *image.RGBA {
	dst := image.NewRGBA(texels)
	if r.Cell.Ink.Empty() {
		return dst
	}
	if r.Level == 0 {
		r.Cell.Cut.PaintPremultiplied(dst, r.At)
	} else {
		r.average(dst)
	}
	extrude(dst, r.Texels(r.Ink()), r.Hard)
	return dst
}

// A footprint is the pixels of one texel along one axis, and the share of each in its average.
type footprint struct {
	first  int // counted from the ink's start
	shares []float32
}

// footprints returns those of the texels that touch the pixels from start to end.
func footprints(start, end int, side float64, hardStart, hardEnd bool) []footprint {
	var all []footprint
	shares := make([]float32, 0, 2*(end-start)+2)
	firstTexel, beyond := texelSpan(start, end, side)
	for texel := firstTexel; texel < beyond; texel++ {
		from, to := (float64(texel)-overhang)*side, (float64(texel)+1+overhang)*side
		if hardStart {
			from = max(from, float64(start))
		}
		if hardEnd {
			to = min(to, float64(end))
		}
		first := max(int(math.Floor(from)), start)
		before := len(shares)
		for pixel := first; pixel < end && float64(pixel) < to; pixel++ {
			covered := min(float64(pixel+1), to) - max(float64(pixel), from)
			shares = append(shares, float32(covered/(to-from)))
		}
		all = append(all, footprint{first - start, shares[before:]})
	}
	return all
}

func (r *Reduction) average(dst *image.RGBA) {
	ink := r.Ink()
	full := image.NewRGBA(ink)
	r.Cell.Cut.PaintPremultiplied(full, r.At)

	columns := footprints(ink.Min.X, ink.Max.X, r.TexelSide(), r.Hard&Left != 0, r.Hard&Right != 0)
	rows := footprints(ink.Min.Y, ink.Max.Y, r.TexelSide(), r.Hard&Top != 0, r.Hard&Bottom != 0)
	corner := r.Texels(ink).Min
	line := make([]float32, full.Stride) // one row of texels, averaged only downwards
	for y, row := range rows {
		clear(line)
		for i, share := range row.shares {
			for j, value := range full.Pix[(row.first+i)*full.Stride:][:len(line)] {
				line[j] += share * float32(value)
			}
		}
		averageAcross(dst.Pix[dst.PixOffset(corner.X, corner.Y+y):], line, columns)
	}
}

func averageAcross(texels []byte, line []float32, columns []footprint) {
	for x, column := range columns {
		var r, g, b, a float32
		for i, share := range column.shares {
			pixel := line[4*(column.first+i):][:4]
			r += share * pixel[0]
			g += share * pixel[1]
			b += share * pixel[2]
			a += share * pixel[3]
		}
		*(*[4]byte)(texels[4*x:]) = [4]byte{uint8(r + 0.5), uint8(g + 0.5), uint8(b + 0.5), uint8(a + 0.5)}
	}
}

// extrude repeats an area's outermost texels once, on some sides.
func extrude(img *image.RGBA, area image.Rectangle, sides Sides) {
	if sides == 0 {
		return
	}
	grown := sides.Grown(area, 1)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		img.SetRGBA(grown.Min.X, y, img.RGBAAt(area.Min.X, y))
		img.SetRGBA(grown.Max.X-1, y, img.RGBAAt(area.Max.X-1, y))
	}
	row := func(y int) []byte { return img.Pix[img.PixOffset(grown.Min.X, y):][:4*grown.Dx()] }
	copy(row(grown.Min.Y), row(area.Min.Y))
	copy(row(grown.Max.Y-1), row(area.Max.Y-1))
}
