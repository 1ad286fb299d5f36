package art

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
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

// A Workspace is memory in which reductions are painted, one after another.
type Workspace struct {
	texels, pixels image.RGBA
	line           []sum
}

// blank makes img a clear image of an area, in the memory that it has if that is enough.
func blank(img *image.RGBA, area image.Rectangle) *image.RGBA {
	img.Rect = area
	img.Stride = 4 * area.Dx()
	img.Pix = append(img.Pix[:0], make([]byte, img.Stride*area.Dy())...)
	return img
}

// Paint returns some texels, premultiplied, which are good until w is next used.
// They must cover the ink, and one more on each hard side.
func (r *Reduction) Paint(texels image.Rectangle, w *Workspace) *image.RGBA {
	dst := blank(&w.texels, texels)
	if r.Cell.Ink.Empty() {
		return dst
	}
	if r.Level == 0 {
		r.Cell.Cut.PaintPremultiplied(dst, r.At)
	} else {
		r.average(dst, w)
	}
	extrude(dst, r.Texels(r.Ink()), r.Hard)
	return dst
}

// A footprint is the pixels of one texel along one axis, and the share of each in its average.
type footprint struct {
	first  int      // counted from the ink's start
	shares []uint64 // of wholeShare
}

const (
	shareBits  = 12
	wholeShare = 1 << shareBits
)

// A sum is a pixel's four channels, two to a word so that one multiplication serves
// both. Each has 32 bits: 8 of its own, and shareBits for each axis.
type sum struct{ redGreen, blueAlpha uint64 }

// footprints returns those of the texels that touch the pixels from start to end.
func footprints(start, end int, side float64, hardStart, hardEnd bool) []footprint {
	firstTexel, beyond := texelSpan(start, end, side)
	all := make([]footprint, 0, beyond-firstTexel)
	shares := make([]uint64, 0, 2*(end-start)+2)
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
		// Shares are steps between rounded totals, so that together they are exact.
		totalAt := func(edge float64) uint64 { return uint64((edge-from)/(to-from)*wholeShare + 0.5) }
		total := totalAt(max(float64(first), from))
		for pixel := first; pixel < end && float64(pixel) < to; pixel++ {
			next := totalAt(min(float64(pixel+1), to))
			shares = append(shares, next-total)
			total = next
		}
		all = append(all, footprint{first - start, shares[before:]})
	}
	return all
}

func (r *Reduction) average(dst *image.RGBA, w *Workspace) {
	ink := r.Ink()
	full := blank(&w.pixels, ink)
	r.Cell.Cut.PaintPremultiplied(full, r.At)

	columns := footprints(ink.Min.X, ink.Max.X, r.TexelSide(), r.Hard&Left != 0, r.Hard&Right != 0)
	rows := footprints(ink.Min.Y, ink.Max.Y, r.TexelSide(), r.Hard&Top != 0, r.Hard&Bottom != 0)
	corner := r.Texels(ink).Min
	w.line = slices.Grow(w.line[:0], ink.Dx())
	line := w.line[:ink.Dx()] // one row of texels, averaged only downwards
	for y, row := range rows {
		clear(line)
		for i, share := range row.shares {
			addRow(line, full.Pix[(row.first+i)*full.Stride:], share)
		}
		averageAcross(dst.Pix[dst.PixOffset(corner.X, corner.Y+y):], line, columns)
	}
}

func addRow(line []sum, row []byte, share uint64) {
	const lowBytes = 0xff<<32 | 0xff
	for x := range line {
		pixel := uint64(binary.LittleEndian.Uint32(row[4*x : 4*x+4]))
		spread := pixel | pixel<<24 // green is now 32 bits above red, and alpha above blue
		line[x].redGreen += spread & lowBytes * share
		line[x].blueAlpha += spread >> 16 & lowBytes * share
	}
}

func averageAcross(texels []byte, line []sum, columns []footprint) {
	const halves = 1<<55 | 1<<23 // so that dropping the low bits rounds
	for x, column := range columns {
		redGreen, blueAlpha := uint64(halves), uint64(halves)
		pixels := line[column.first:][:len(column.shares)]
		for i, share := range column.shares {
			redGreen += share * pixels[i].redGreen
			blueAlpha += share * pixels[i].blueAlpha
		}
		texel := texels[4*x : 4*x+4]
		texel[0], texel[1] = uint8(redGreen>>24), uint8(redGreen>>56)
		texel[2], texel[3] = uint8(blueAlpha>>24), uint8(blueAlpha>>56)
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
