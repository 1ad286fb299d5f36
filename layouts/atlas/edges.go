package atlas

import (
	"image"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/layouts"
)

// clipToSheet drops the part of a frame's area that is past the right or bottom
// of its image. An area that is wholly off it is left to be refused, since the
// image is then probably the wrong one.
func clipToSheet(frame *layouts.Frame) {
	onSheet := frame.Rect.Intersect(frame.Image.Bounds())
	if onSheet.Empty() {
		return
	}
	if frame.Rotated { // the stored right is the upright top
		frame.Offset.Y += frame.Rect.Max.X - onSheet.Max.X
	}
	frame.Rect = onSheet
}

// margins are lengths in pixels beyond each side of a frame.
type margins struct{ left, top, right, bottom int }

func (m margins) union(other margins) margins {
	return margins{max(m.left, other.left), max(m.top, other.top), max(m.right, other.right), max(m.bottom, other.bottom)}
}

// growToFitInk enlarges the frames of each clip in which some ink is outside the
// stated frame, as Animate writes it. The pivot stays on the same point of the art.
//
// A 2 × 2 area at (0, -1) in a 2 × 2 frame makes that 2 × 3, and moves its pivot
// from the centre, (1, 1), to (1, 2).
func growToFitInk(file *layouts.File, sheet *layouts.Sheet) error {
	overhangs, err := measureOverhangs(file, sheet.Frames)
	if err != nil {
		return err
	}
	growth := make([]margins, len(sheet.Frames))
	for _, clip := range sheet.Clips {
		var needed margins
		for _, i := range clip.Frames {
			needed = needed.union(overhangs[i])
		}
		for _, i := range clip.Frames {
			growth[i] = growth[i].union(needed)
		}
	}
	for i, by := range growth {
		if by == (margins{}) {
			continue
		}
		frame := &sheet.Frames[i]
		pivot, ok := sheet.Pivot[i]
		if !ok {
			pivot = anim.Point{X: float64(frame.Size.X) / 2, Y: float64(frame.Size.Y) / 2}
		}
		sheet.Pivot[i] = anim.Point{X: pivot.X + float64(by.left), Y: pivot.Y + float64(by.top)}
		frame.Offset = frame.Offset.Add(image.Pt(by.left, by.top))
		frame.Size = frame.Size.Add(image.Pt(by.left+by.right, by.top+by.bottom))
	}
	return nil
}

// measureOverhangs returns how far each frame's ink reaches outside it. Clear padding does not count.
func measureOverhangs(file *layouts.File, frames []layouts.Frame) ([]margins, error) {
	overhangs := make([]margins, len(frames))
	inkOf := map[art.Cut]image.Rectangle{}
	for i, frame := range frames {
		cut := cutOf(&frame)
		area := image.Rectangle{Max: cut.Size()}.Add(frame.Offset)
		if area.In(image.Rectangle{Max: frame.Size}) {
			continue
		}
		if _, ok := inkOf[cut]; !ok {
			if err := file.SpendPixels(art.Area(cut.Size())); err != nil {
				return nil, err
			}
			inkOf[cut] = art.NewCell(cut).Ink
		}
		ink := inkOf[cut].Add(frame.Offset)
		if !ink.Empty() {
			overhangs[i] = margins{}.union(margins{-ink.Min.X, -ink.Min.Y, ink.Max.X - frame.Size.X, ink.Max.Y - frame.Size.Y})
		}
	}
	return overhangs, nil
}

func cutOf(frame *layouts.Frame) art.Cut {
	return art.Cut{Source: frame.Image, Rect: frame.Rect, Rotated: frame.Rotated}
}

// storedPixels returns a copy of a frame's area as it lies on the sheet, with its corner at (0, 0).
func storedPixels(file *layouts.File, frame *layouts.Frame) (*image.NRGBA, error) {
	size := frame.Rect.Size()
	if err := file.SpendPixels(art.Area(size)); err != nil {
		return nil, err
	}
	area := art.Frame{Cell: art.NewCell(art.Cut{Source: frame.Image, Rect: frame.Rect}), Canvas: image.Rectangle{Max: size}}
	return area.Image(), nil
}
