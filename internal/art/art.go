// Package art holds the pixels of animation types, between package layouts,
// which cuts them out, and package systems, which draws them. It uses only the
// standard library, so loading links no graphics code.
package art

import (
	"image"
	"image/draw"
	"math"
	"sync/atomic"
)

// MaxSide is the most pixels along one side of a frame.
const MaxSide = 4096

// Reloads counts the types replaced so far, so that a system can notice a hot
// reload with one comparison a tick.
var Reloads atomic.Uint64

// Preload sends clips to the GPU. Package systems sets it; in a program
// without that package nothing can be drawn, and so nothing needs sending.
var Preload = func([]*Clip) {}

// A Cut is a rectangle of a decoded image.
type Cut struct {
	Source        image.Image
	Rect          image.Rectangle
	Rotated       bool // stored a quarter turn clockwise
	Premultiplied bool // the file's colours are already multiplied by alpha
}

// Size returns the upright size.
func (c Cut) Size() image.Point {
	if c.Rotated {
		return image.Pt(c.Rect.Dy(), c.Rect.Dx())
	}
	return c.Rect.Size()
}

// paint writes the cut, upright and with straight alpha, at a point of dst.
func (c Cut) paint(dst *image.NRGBA, at image.Point) {
	src, ok := c.Source.(*image.NRGBA)
	if !ok {
		src = image.NewNRGBA(c.Rect)
		draw.Draw(src, c.Rect, c.Source, c.Rect.Min, draw.Src)
	}
	area := image.Rectangle{at, at.Add(c.Size())}.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()]
		u, v := area.Min.X-at.X, y-at.Y
		if !c.Rotated {
			copy(row, src.Pix[src.PixOffset(c.Rect.Min.X+u, c.Rect.Min.Y+v):])
			continue
		}
		from := src.PixOffset(c.Rect.Max.X-1-v, c.Rect.Min.Y+u)
		for i := 0; i < len(row); i, from = i+4, from+src.Stride {
			copy(row[i:i+4], src.Pix[from:])
		}
	}
}

// paintPremultiplied is paint for the GPU's kind of colour.
func (c Cut) paintPremultiplied(dst *image.RGBA, at image.Point) {
	area := image.Rectangle{at, at.Add(c.Size())}.Intersect(dst.Rect)
	raw := &image.NRGBA{Pix: dst.Pix, Stride: dst.Stride, Rect: dst.Rect}
	if src, ok := c.Source.(*image.RGBA); ok {
		c.Source, c.Premultiplied = &image.NRGBA{Pix: src.Pix, Stride: src.Stride, Rect: src.Rect}, true
	}
	c.paint(raw, at)
	if c.Premultiplied {
		return
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for p := raw.Pix[raw.PixOffset(area.Min.X, y):][:4*area.Dx()]; len(p) >= 4; p = p[4:] {
			if a := uint32(p[3]); a != 255 {
				p[0] = uint8((uint32(p[0])*a + 127) / 255)
				p[1] = uint8((uint32(p[1])*a + 127) / 255)
				p[2] = uint8((uint32(p[2])*a + 127) / 255)
			}
		}
	}
}

// A Cell is a cut with a place on a page. Frames with the same pixels share one.
type Cell struct {
	Page *Page // nil until the cell is first drawn
	Area Rect  // where Box is on the page

	// Box is the area kept on the page, measured from the cut's corner. It is
	// larger than the cut where clear padding gives a clip's frames one outline.
	Box image.Rectangle
	Cut Cut
}

// Corner returns where the cut's corner is on the page.
func (c *Cell) Corner() image.Point { return image.Pt(int(c.Area.X0), int(c.Area.Y0)).Sub(c.Box.Min) }

// A Picture is a stored frame on its type's canvas.
type Picture struct {
	Cell   *Cell
	At     image.Point     // of the cut's corner
	Canvas image.Rectangle // the frame's own untrimmed area

	SourceIndex int // among the frames of the sheet, folder or export that it was picked from
}

// Pictures lists a type's stored frames, one variation after another.
type Pictures []Picture

// Image returns the picture upright and untrimmed.
func (p Picture) Image() *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: p.Canvas.Size()})
	p.Cell.Cut.paint(img, p.At.Sub(p.Canvas.Min))
	return img
}

// Premultiplied returns the picture on a canvas of the given size.
func (p Picture) Premultiplied(size image.Point) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	p.Cell.Cut.paintPremultiplied(img, p.At)
	return img
}

// A Rect is an area in pixels, measured from a pivot or from the corner of a page.
type Rect struct{ X0, Y0, X1, Y1 float32 }

// Union returns the smallest area that holds r and o.
func (r Rect) Union(o Rect) Rect {
	return Rect{min(r.X0, o.X0), min(r.Y0, o.Y0), max(r.X1, o.X1), max(r.Y1, o.Y1)}
}

// Grown returns r with a margin all round.
func (r Rect) Grown(by float32) Rect { return Rect{r.X0 - by, r.Y0 - by, r.X1 + by, r.Y1 + by} }

// In reports whether r lies within o.
func (r Rect) In(o Rect) bool { return r.X0 >= o.X0 && r.Y0 >= o.Y0 && r.X1 <= o.X1 && r.Y1 <= o.Y1 }

// A Frame is a picture ready to draw.
type Frame struct {
	Cell  *Cell
	Clip  *Clip
	Rect  Rect  // the cell's Box
	Index int32 // in Clip.Frames
}

// A Clip is the drawable side of one animation type.
type Clip struct {
	Frames   []Frame
	Pictures Pictures
	Size     image.Point
	Reach    float64 // from a pivot to the farthest corner of any frame
	Additive float32
	Nearest  bool // the type asks for this filter, whatever the renderer's default
	Linear   bool
	Sent     bool    // every cell has its page
	Plain    []Plain // by frame; made on demand
}

// A Plain is a frame as an image by itself.
type Plain struct {
	Texture Texture
	Page    *Page // that it is part of, if it is not a copy
}

// Add appends a picture whose pivot is at (x, y) on the canvas.
func (c *Clip) Add(p Picture, x, y float64) {
	box := p.Cell.Box.Add(p.At)
	x0, y0, x1, y1 := float64(box.Min.X)-x, float64(box.Min.Y)-y, float64(box.Max.X)-x, float64(box.Max.Y)-y
	c.Reach = max(c.Reach, math.Hypot(max(-x0, x1), max(-y0, y1)))
	c.Frames = append(c.Frames, Frame{Cell: p.Cell, Clip: c, Index: int32(len(c.Frames)), Rect: Rect{float32(x0), float32(y0), float32(x1), float32(y1)}})
}

// Ink returns the part of Rect that is not padding.
func (f *Frame) Ink() Rect {
	x, y := f.Rect.X0-float32(f.Cell.Box.Min.X), f.Rect.Y0-float32(f.Cell.Box.Min.Y)
	size := f.Cell.Cut.Size()
	return Rect{x, y, x + float32(size.X), y + float32(size.Y)}
}

// A Pair is two frames and the second one's share of their mix. Both are nil
// while nothing is drawn, and they are equal when the share is 0.
type Pair struct {
	A, B *Frame
	Fade float32
}

// A Pose is all that a state shows.
type Pose struct {
	Pair
	Order     uint64  // rises with the time at which the state first played
	FromShare float32 // of From in the mix; 0 outside a cross-fade
	From      Pair    // set only while FromShare is not 0
}
