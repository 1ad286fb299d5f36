// Package stroke draws chains of coloured lines that add their light, with
// smooth edges and mitred joins.
package stroke

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/vector"
)

// A Vertex is a point of a chain. Colours blend from each to the next.
type Vertex struct {
	Point
	Colour color.NRGBA
}

// pieceLength is the most of a segment that is rasterised at once, in pixels.
// The work for a piece is the area of its box, which for a whole diagonal would be the frame.
const pieceLength = 24

// A Pen draws on one image at a time, and keeps its buffers for the next.
type Pen struct {
	// Width is that of a line, in pixels.
	Width float64

	target     *image.RGBA
	inked      image.Rectangle
	segments   []segment
	rasterizer vector.Rasterizer
	mask       image.Alpha
}

// Reach returns how far from its vertices a line of this width may go.
func Reach(width float64) float64 { return maxReach * width / 2 }

// Begin makes target the image that is drawn on.
func (p *Pen) Begin(target *image.RGBA) {
	p.target = target
	p.inked = image.Rectangle{}
}

// Inked returns the smallest area that holds all that has been drawn since [Pen.Begin].
func (p *Pen) Inked() image.Rectangle { return p.inked }

// Chain draws a line through the vertices. One that ends where it began is joined there too.
func (p *Pen) Chain(vertices []Vertex) {
	p.segments = p.segments[:0]
	for i := 1; i < len(vertices); i++ {
		from, to := vertices[i-1], vertices[i]
		step := to.sub(from.Point)
		length := step.length()
		if length > tiny {
			p.segments = append(p.segments, segment{from, to, step.times(1 / length), length})
		}
	}
	if len(p.segments) == 0 {
		return
	}
	first, last := &p.segments[0], &p.segments[len(p.segments)-1]
	var closing join
	if first != last && last.to.sub(first.from.Point).length() <= tiny {
		closing = newJoin(last, first, p.Width/2)
	}
	start := closing
	for i := range p.segments {
		end := closing
		if i+1 < len(p.segments) {
			end = newJoin(&p.segments[i], &p.segments[i+1], p.Width/2)
		}
		p.drawSegment(&p.segments[i], &start, &end)
		start = end
	}
}

// drawSegment goes piece by piece. A piece also ends where a join's cut does.
func (p *Pen) drawSegment(s *segment, start, end *join) {
	if s.from.Colour.A == 0 && s.to.Colour.A == 0 {
		return
	}
	near, finish := -start.tip, s.length+end.tip
	for near < finish {
		far := min(near+max(pieceLength, p.Width), finish)
		if near < start.depth {
			far = min(far, start.depth)
		}
		if near < s.length-end.depth {
			far = min(far, s.length-end.depth)
		}
		outline := s.outline(near, far, p.Width/2, start, end)
		box := p.cover(outline.corners[:outline.count])
		p.addLight(s, box)
		near = far
	}
}

// cover fills the mask with how much of each pixel a polygon covers, and returns the mask's place.
func (p *Pen) cover(corners []Point) image.Rectangle {
	if len(corners) < 3 {
		return image.Rectangle{}
	}
	low, high := corners[0], corners[0]
	for _, c := range corners[1:] {
		low = Point{min(low.X, c.X), min(low.Y, c.Y)}
		high = Point{max(high.X, c.X), max(high.Y, c.Y)}
	}
	box := Box(low, high)
	if box.Empty() {
		return box
	}
	size := box.Size()
	p.rasterizer.Reset(size.X, size.Y)
	p.rasterizer.DrawOp = draw.Src
	corner := Point{float64(box.Min.X), float64(box.Min.Y)}
	last := corners[len(corners)-1].sub(corner)
	p.rasterizer.MoveTo(float32(last.X), float32(last.Y))
	for _, c := range corners {
		c = c.sub(corner)
		p.rasterizer.LineTo(float32(c.X), float32(c.Y))
	}
	pixels := size.X * size.Y
	if cap(p.mask.Pix) < pixels {
		p.mask.Pix = make([]byte, 2*pixels)
	}
	p.mask = image.Alpha{Pix: p.mask.Pix[:pixels], Stride: size.X, Rect: image.Rectangle{Max: size}}
	p.rasterizer.Draw(&p.mask, p.mask.Rect, image.Opaque, image.Point{})
	return box
}

// Box returns the pixels that the area between two corners touches.
func Box(low, high Point) image.Rectangle {
	return image.Rect(int(math.Floor(low.X)), int(math.Floor(low.Y)), int(math.Ceil(high.X)), int(math.Ceil(high.Y)))
}

// addLight adds a segment's colours to the target, through the mask that lies at box.
func (p *Pen) addLight(s *segment, box image.Rectangle) {
	// faintest is the least coverage that counts, out of 255. Less is the rasteriser's rounding.
	const faintest = 2
	area := box.Intersect(p.target.Rect)
	perPixel := s.direction.times(1 / s.length)
	from, to := s.from.Colour, s.to.Colour
	for y := area.Min.Y; y < area.Max.Y; y++ {
		coverage := p.mask.Pix[p.mask.PixOffset(area.Min.X-box.Min.X, y-box.Min.Y):][:area.Dx()]
		row := p.target.Pix[p.target.PixOffset(area.Min.X, y):]
		rowStart := Point{float64(area.Min.X) + 0.5, float64(y) + 0.5}.sub(s.from.Point).dot(perPixel)
		left, right := len(coverage), 0
		for x, covered := range coverage {
			if covered < faintest {
				continue
			}
			colour := from
			if from != to {
				colour = blend(from, to, rowStart+float64(x)*perPixel.X)
			}
			alpha := scale(colour.A, covered)
			if alpha == 0 {
				continue
			}
			pixel := (*[4]byte)(row[4*x:])
			pixel[0] = addClamped(pixel[0], scale(colour.R, alpha))
			pixel[1] = addClamped(pixel[1], scale(colour.G, alpha))
			pixel[2] = addClamped(pixel[2], scale(colour.B, alpha))
			pixel[3] = addClamped(pixel[3], alpha)
			left = min(left, x)
			right = x + 1
		}
		if left < right {
			p.inked = p.inked.Union(image.Rect(area.Min.X+left, y, area.Min.X+right, y+1))
		}
	}
}

// blend returns the colour that is a share of the way from one to the other.
func blend(from, to color.NRGBA, share float64) color.NRGBA {
	const whole = 1 << 12
	weight := min(max(int(share*whole), 0), whole)
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(whole-weight) + int(b)*weight + whole/2) / whole) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}

// scale multiplies two values for which 255 stands for 1.
func scale(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }

func addClamped(a, b uint8) uint8 { return uint8(min(uint32(a)+uint32(b), 255)) }
