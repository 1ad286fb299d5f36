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
	cut := c.Cut.asStored()
	img := image.NewNRGBA(image.Rectangle{Max: cut.Size()})
	cut.paint(img, image.Point{})
	for row := range slices.Chunk(img.Pix, max(img.Stride, 1)) {
		for left, right := 0, len(row)-4; left < right; left, right = left+4, right-4 {
			a, b := (*[4]byte)(row[left:]), (*[4]byte)(row[right:])
			*a, *b = *b, *a
		}
	}
	c.mirror.CompareAndSwap(nil, NewCell(Cut{Source: img, Rect: img.Rect, Premultiplied: cut.Premultiplied}))
	return c.mirror.Load()
}
