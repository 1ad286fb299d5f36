package art

import (
	"image"
	"slices"
)

// withMirrors returns the clip's frames, and then some variations' again, mirrored on a canvas of some width.
func (c *Clip) withMirrors(variations []int, framesPerVariation, width int) []Frame {
	frames := slices.Clip(c.Frames)
	for _, variation := range variations {
		for _, f := range c.Frames[variation*framesPerVariation:][:framesPerVariation] {
			frames = append(frames, f.mirrored(width))
		}
	}
	return frames
}

func (f Frame) mirrored(width int) Frame {
	f.At.X = width - f.At.X - f.Cell.Cut.Size().X
	f.Canvas = image.Rect(width-f.Canvas.Max.X, f.Canvas.Min.Y, width-f.Canvas.Min.X, f.Canvas.Max.Y)
	f.Cell = f.Cell.mirrored()
	if f.Double != nil {
		f.Double = f.Double.mirrored()
	}
	return f
}

// mirrored returns the same cell each time, so that clips share it on the GPU.
func (c *Cell) mirrored() *Cell {
	if known := c.mirror.Load(); known != nil {
		return known
	}
	from := c.Cut.upright()
	to := image.NewNRGBA(from.Rect)
	for y := range from.Rect.Dy() {
		row, out := from.row(y), to.Pix[y*to.Stride:]
		for x := 0; x < len(row); x += 4 {
			copy(out[len(row)-4-x:], row[x:x+4])
		}
	}
	c.mirror.CompareAndSwap(nil, NewCell(Cut{Source: to, Rect: to.Rect, Premultiplied: c.Cut.asStored().Premultiplied}))
	return c.mirror.Load()
}
