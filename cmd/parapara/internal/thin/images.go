package thin

import (
	"fmt"
	"image"
	"iter"
	"slices"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/naming"
)

// Images lists the files of the clip's folder, by name: each kept frame of each
// variation at the clip's size, and its @2x copy if it has one.
func (c *Clip) Images() iter.Seq2[string, image.Image] {
	frames := framesOf(c.Original, c.Kept)
	prefix, imageOf := "frame-", straightImage
	if slices.ContainsFunc(frames, isPremultiplied) {
		prefix, imageOf = "frame=", premultipliedImage // the loader knows such files by the =
	}
	return func(yield func(string, image.Image) bool) {
		for i, frame := range frames {
			frame.Canvas = image.Rectangle{Max: c.Original.Size()}
			name := fmt.Sprintf("%s%d.png", prefix, i+1)
			if !yield(name, imageOf(frame)) {
				return
			}
			if frame.Double != nil && !yield(naming.Double(name), imageOf(frame.Doubled())) {
				return
			}
		}
	}
}

func isPremultiplied(frame art.Frame) bool { return frame.Cell.Cut.Premultiplied }

func straightImage(frame art.Frame) image.Image { return frame.Image() }

// premultipliedImage returns bytes that a PNG encoder will store as they are.
func premultipliedImage(frame art.Frame) image.Image {
	stored := frame.Premultiplied(frame.Canvas)
	return &image.NRGBA{Pix: stored.Pix, Stride: stored.Stride, Rect: stored.Rect}
}
