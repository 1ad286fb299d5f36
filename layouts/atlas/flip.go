package atlas

import (
	"image"

	"github.com/parapara/parapara/layouts"
)

// A flipping is an area of an XML atlas's image, and the ways in which it is mirrored there.
type flipping struct {
	area image.Rectangle
	x, y bool
}

// flip mirrors a frame, with its trimmed margins. Entries that repeat a pose share one image.
func (a *xmlAtlas) flip(frame *layouts.Frame, x, y bool) error {
	if !x && !y || frame.Rect.Empty() {
		return nil
	}
	upright := cutOf(frame).Size()
	if x {
		frame.Offset.X = frame.Size.X - frame.Offset.X - upright.X
	}
	if y {
		frame.Offset.Y = frame.Size.Y - frame.Offset.Y - upright.Y
	}
	how := flipping{frame.Rect, x, y}
	if frame.Rotated {
		how = flipping{frame.Rect, y, x}
	}
	if a.flipped[how] == nil {
		stored, err := storedPixels(a.file, frame)
		if err != nil {
			return err
		}
		a.flipped[how] = how.apply(stored)
	}
	frame.Image = a.flipped[how]
	frame.Rect = frame.Image.Bounds()
	return nil
}

func (f flipping) apply(src *image.NRGBA) *image.NRGBA {
	dst := image.NewNRGBA(src.Rect)
	size := src.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			from := image.Pt(x, y)
			if f.x {
				from.X = size.X - 1 - x
			}
			if f.y {
				from.Y = size.Y - 1 - y
			}
			dst.SetNRGBA(x, y, src.NRGBAAt(from.X, from.Y))
		}
	}
	return dst
}
