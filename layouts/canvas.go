package layouts

import (
	"image"
	"maps"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
)

// A shape is a value that measures from a frame's corner.
type shape interface{ anim.Point | anim.Rect }

// arrange centres the picked frames on one canvas, to the whole pixel. They have no cells yet.
func arrange(picked []int, all []Frame) (size image.Point, frames []art.Frame) {
	for _, number := range picked {
		size.X = max(size.X, all[number].Size.X)
		size.Y = max(size.Y, all[number].Size.Y)
	}
	frames = make([]art.Frame, len(picked))
	for i, number := range picked {
		frame := &all[number]
		corner := size.Sub(frame.Size).Div(2)
		frames[i] = art.Frame{At: corner.Add(frame.Offset), Canvas: image.Rectangle{corner, corner.Add(frame.Size)}, Number: number}
	}
	return size, frames
}

// alignVariations gives the variations of each frame that has a pivot the same
// corner on the canvas. A spec has one pivot for all of them, which is then the
// same distance from the corner of each.
func alignVariations(frames []art.Frame, perVariation int, pivots map[int]anim.Point) {
	for first := range perVariation {
		if _, ok := shapeOn(pivots, first); !ok {
			continue
		}
		corner := frames[first].Canvas.Min
		for i := first; i < len(frames); i += perVariation {
			corner.X = min(corner.X, frames[i].Canvas.Min.X)
			corner.Y = min(corner.Y, frames[i].Canvas.Min.Y)
		}
		for i := first; i < len(frames); i += perVariation {
			frame := &frames[i]
			shift := corner.Sub(frame.Canvas.Min)
			frame.At = frame.At.Add(shift)
			frame.Canvas = frame.Canvas.Add(shift)
		}
	}
}

func shapeOn[T shape](byFrame map[int]T, frame int) (T, bool) {
	value, ok := byFrame[frame]
	if !ok {
		value, ok = byFrame[anim.EveryFrame]
	}
	return value, ok
}

// moveShapesOntoCanvas makes a spec's pivot, boxes and points, which measure from
// each frame's own corner, measure from the canvas that one variation's frames are on.
//
// A frame of 4 px has its corner at (4, 4) on a canvas of 12, so the point [0, 0]
// becomes (4, 4) there. If that point is for every frame, it stays (0, 0) for
// those that fill the canvas, and the small frame gets one of its own.
func (l *load) moveShapesOntoCanvas(spec *anim.Spec, frames []art.Frame) error {
	shifts := cornersOf(frames)
	if err := l.SpendEntries(len(shifts) * (len(spec.Boxes) + len(spec.Points))); err != nil {
		return err
	}
	moveShapes(spec, shifts)
	return nil
}

// moveShapesOffCanvas is the way back.
func moveShapesOffCanvas(spec *anim.Spec, frames []art.Frame) {
	shifts := cornersOf(frames)
	for frame, corner := range shifts {
		shifts[frame] = corner.Mul(-1)
	}
	moveShapes(spec, shifts)
}

// cornersOf returns the corners that are not the canvas's, by frame.
func cornersOf(frames []art.Frame) map[int]image.Point {
	corners := map[int]image.Point{}
	for i, frame := range frames {
		if frame.Canvas.Min != (image.Point{}) {
			corners[i] = frame.Canvas.Min
		}
	}
	return corners
}

func moveShapes(spec *anim.Spec, shifts map[int]image.Point) {
	if len(shifts) == 0 {
		return
	}
	spec.Pivot = moveShape(spec.Pivot, shifts, movePoint)
	spec.Points = moveNamed(spec.Points, shifts, movePoint)
	spec.Boxes = moveNamed(spec.Boxes, shifts, moveRect)
}

func movePoint(p anim.Point, by image.Point) anim.Point {
	return anim.Point{X: p.X + float64(by.X), Y: p.Y + float64(by.Y)}
}

func moveRect(r anim.Rect, by image.Point) anim.Rect {
	return anim.Rect{X: r.X + float64(by.X), Y: r.Y + float64(by.Y), W: r.W, H: r.H}
}

func moveNamed[T shape](named map[string]map[int]T, shifts map[int]image.Point, move func(T, image.Point) T) map[string]map[int]T {
	moved := maps.Clone(named)
	for name, byFrame := range named {
		moved[name] = moveShape(byFrame, shifts, move)
	}
	return moved
}

// moveShape returns a copy, because byFrame may be the game's, or another clip's too.
func moveShape[T shape](byFrame map[int]T, shifts map[int]image.Point, move func(T, image.Point) T) map[int]T {
	moved := maps.Clone(byFrame)
	for frame, shift := range shifts {
		if value, ok := shapeOn(byFrame, frame); ok {
			moved[frame] = move(value, shift)
		}
	}
	return moved
}
