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
	pixels        []colour
}

func newRaster(width, height int) *raster {
	return &raster{width, height, width + 2, make([]colour, (width+2)*(height+2))}
}

func (r *raster) row(y int) []colour { return r.pixels[(y+1)*r.stride+1:][:r.width] }

func rasterOf(img *image.RGBA) *raster {
	r := newRaster(img.Rect.Dx(), img.Rect.Dy())
	for y := range r.height {
		row, bytes := r.row(y), img.Pix[y*img.Stride:]
		for x := range row {
			p := bytes[4*x:][:4]
			row[x] = colour{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
		}
	}
	return r
}

// halved returns the next level of a pyramid, smoothed with the weights 1 3 3 1.
func (r *raster) halved() *raster {
	half := newRaster((r.width+1)/2, (r.height+1)/2)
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
	return half
}

func smooth(a, b, c, d colour) colour { return a.plus(d).times(0.125).plus(b.plus(c).times(0.375)) }

// at returns the colour at a place, filtered as the shader does. Pixel 0 has its middle at 0.
func (r *raster) at(x, y float32) colour {
	if !(x > -1 && y > -1 && x < float32(r.width) && y < float32(r.height)) {
		return colour{}
	}
	column, row := min(int(x+1), r.width), min(int(y+1), r.height)
	right, down := x+1-float32(column), y+1-float32(row)
	p := r.pixels[row*r.stride+column:]
	q := p[r.stride:][:2]
	top := p[0].plus(p[1].minus(p[0]).times(right))
	bottom := q[0].plus(q[1].minus(q[0]).times(right))
	return top.plus(bottom.minus(top).times(down))
}
