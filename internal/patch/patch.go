// Package patch builds whole frames for formats that store only the area that
// changes, as GIF and animated PNG do.
package patch

import (
	"image"
	"slices"
)

// A Disposal says what becomes of a patch's area before the next is painted.
type Disposal byte

// The disposals have the numbers that animated PNG gives them.
const (
	Keep    Disposal = iota
	Clear            // to transparent, not to a background colour
	Restore          // to what was there before the patch
)

// A Canvas is what the next patch is painted over.
type Canvas struct{ under *image.NRGBA }

// NewCanvas returns a transparent canvas.
func NewCanvas(size image.Point) Canvas {
	return Canvas{image.NewNRGBA(image.Rectangle{Max: size})}
}

// NewFrame returns a copy of the canvas, for a patch to be painted on.
func (c Canvas) NewFrame() *image.NRGBA {
	return &image.NRGBA{Pix: slices.Clone(c.under.Pix), Stride: c.under.Stride, Rect: c.under.Rect}
}

// Dispose leaves on the canvas what stays of the area that was painted on frame.
func (c Canvas) Dispose(frame *image.NRGBA, area image.Rectangle, disposal Disposal) {
	if disposal == Restore {
		return
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		start := c.under.PixOffset(area.Min.X, y)
		row := c.under.Pix[start:][:4*area.Dx()]
		if disposal == Clear {
			clear(row)
		} else {
			copy(row, frame.Pix[start:])
		}
	}
}
