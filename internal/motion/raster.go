package motion

import "image"

// A colour is premultiplied, from 0 to 255. Alpha counts as the others do: it carries the outline.
type colour struct{ r, g, b, a float32 }

func (c colour) plus(o colour) colour   { return colour{c.r + o.r, c.g + o.g, c.b + o.b, c.a + o.a} }
func (c colour) minus(o colour) colour  { return colour{c.r - o.r, c.g - o.g, c.b - o.b, c.a - o.a} }
func (c colour) times(k float32) colour { return colour{k * c.r, k * c.g, k * c.b, k * c.a} }
func (c colour) dot(o colour) float32   { return c.r*o.r + c.g*o.g + c.b*o.b + c.a*o.a }

// A raster is an image inside a clear border of one pixel, so that a read needs no test.
type raster struct {
	width, height int
	stride        int
	limit         vector // of reads, counted from the border
	pixels        []colour
	inked         []bool // by a place's index, whether any of its four pixels shows
}

// reset makes the raster clear at a size, in the memory that it has if that is enough.
func (r *raster) reset(width, height int) {
	r.width, r.height = width, height
	r.stride = width + 2
	r.limit = vector{float32(width + 1), float32(height + 1)}
	r.pixels = zeroed(r.pixels, r.stride*(height+2))
}

// zeroed returns n zeros, in the old slice's memory if that is enough.
func zeroed[T any](old []T, n int) []T { return append(old[:0], make([]T, n)...) }

func (r *raster) row(y int) []colour { return r.pixels[(y+1)*r.stride+1:][:r.width] }

func (r *raster) setTo(img *image.RGBA) {
	r.reset(img.Rect.Dx(), img.Rect.Dy())
	for y := range r.height {
		row, bytes := r.row(y), img.Pix[y*img.Stride:]
		for x := range row {
			p := bytes[4*x:][:4]
			row[x] = colour{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
		}
	}
}

// halveInto makes the next level of a pyramid, smoothed with the weights 1 3 3 1.
func (r *raster) halveInto(half *raster) {
	half.reset((r.width+1)/2, (r.height+1)/2)
	line := make([]colour, r.stride+1)
	bordered := func(y int) []colour { return r.pixels[min(y+1, r.height+1)*r.stride:][:r.stride] }
	for y := range half.height {
		above, upper := bordered(2*y-1), bordered(2*y)
		lower, below := bordered(2*y+1), bordered(2*y+2)
		for x := range above {
			line[x] = smooth(above[x], upper[x], lower[x], below[x])
		}
		row := half.row(y)
		for x := range row {
			row[x] = smooth(line[2*x], line[2*x+1], line[2*x+2], line[2*x+3])
		}
	}
}

func smooth(a, b, c, d colour) colour { return a.plus(d).times(0.125).plus(b.plus(c).times(0.375)) }

// markInk fills in r.inked.
func (r *raster) markInk() {
	r.inked = zeroed(r.inked, len(r.pixels))
	for i := r.stride + 1; i < len(r.pixels); i++ {
		if p := &r.pixels[i]; p.r+p.g+p.b+p.a > 0 {
			r.inked[i] = true
			r.inked[i-1] = true
			r.inked[i-r.stride] = true
			r.inked[i-r.stride-1] = true
		}
	}
}

// A place is the upper left of four pixels, and a share of the way to the others. The zero place reads as clear.
type place struct {
	index       int
	right, down float32
}

// placeOf returns where a read falls. Pixel 0 has its middle at 0.
func (r *raster) placeOf(x, y float32) place {
	x, y = x+1, y+1 // past the border
	if x > 0 && y > 0 && x < r.limit.x && y < r.limit.y {
		return place{int(y)*r.stride + int(x), x - float32(int(x)), y - float32(int(y))}
	}
	return place{}
}

// read returns the colour at a place, filtered as the shader does.
func (r *raster) read(at place) colour {
	p := r.pixels[at.index:]
	q := p[r.stride:][:2]
	top := p[0].plus(p[1].minus(p[0]).times(at.right))
	bottom := q[0].plus(q[1].minus(q[0]).times(at.right))
	return top.plus(bottom.minus(top).times(at.down))
}

func (r *raster) at(x, y float32) colour { return r.read(r.placeOf(x, y)) }
