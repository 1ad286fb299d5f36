// Package art holds the pixels of animation types, between package layouts,
// which cuts them out, and package pages, which puts them on the GPU. Nothing
// here changes once it is made, and it links no graphics code.
//
//	Cut     a rectangle of a decoded image
//	Cell    a cut that frames share, so that it is on the GPU only once
//	Frame   a cell at its place on a type's canvas
//	Clip    a type's frames, and how it shows them: the anim.Art of that type
package art

import (
	"image"
	"sync"
	"sync/atomic"
)

// A Cell is a cut, and what is known of its pixels.
type Cell struct {
	Cut    Cut
	Ink    image.Rectangle // the part that is drawn, measured from the upright cut's corner
	Smooth bool            // it is large and has little fine detail, so a coarser mip level is as true

	mirror    atomic.Pointer[Cell] // once a clip has needed it
	solid     Sides
	solidOnce sync.Once
}

// A Frame is a stored frame on its type's canvas, which is of the type's size.
type Frame struct {
	Cell   *Cell
	At     image.Point     // of the cut's corner
	Canvas image.Rectangle // the frame's own untrimmed area
	Number int             // among the frames of the sheet that it was picked from
	Double *Cell           // the same cut with twice the pixels each way, or nil
}

// Doubled returns the frame's @2x copy, on a canvas of twice the size.
func (f *Frame) Doubled() Frame {
	return Frame{Cell: f.Double, At: f.At.Mul(2), Canvas: doubled(f.Canvas)}
}

func doubled(r image.Rectangle) image.Rectangle { return image.Rectangle{r.Min.Mul(2), r.Max.Mul(2)} }

// Ink returns the part of the canvas that is drawn.
func (f *Frame) Ink() image.Rectangle { return f.Cell.Ink.Add(f.At) }

// Image returns the frame upright and untrimmed.
func (f *Frame) Image() *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: f.Canvas.Size()})
	f.Cell.Cut.paint(img, f.At.Sub(f.Canvas.Min))
	return img
}

// Premultiplied returns an area of the canvas, in the GPU's kind of colour.
func (f *Frame) Premultiplied(area image.Rectangle) *image.RGBA {
	img := image.NewRGBA(area)
	f.Cell.Cut.PaintPremultiplied(img, f.At)
	return img
}

// Area counts pixels, without overflow on a 32-bit platform.
func Area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
