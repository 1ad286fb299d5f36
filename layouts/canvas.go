package layouts

import (
	"image"
	"maps"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/byframe"
	"github.com/parapara/parapara/internal/keys"
)

// arrange lines up the picked frames by an anchor on one canvas, to the whole pixel. They have no cells yet.
func arrange(picked []int, all []Frame, anchor anim.Anchor) (size image.Point, frames []art.Frame) {
	for _, number := range picked {
		size.X = max(size.X, all[number].Size.X)
		size.Y = max(size.Y, all[number].Size.Y)
	}
	frames = make([]art.Frame, len(picked))
	for i, number := range picked {
		frame := &all[number]
		x, y := keys.AnchorIn(string(anchor), size.Sub(frame.Size))
		corner := image.Pt(int(x), int(y))
		frames[i] = art.Frame{At: corner.Add(frame.Offset), Canvas: image.Rectangle{corner, corner.Add(frame.Size)}, Number: number}
	}
	return size, frames
}

// alignVariations gives the variations of each frame that has a pivot the same
// corner on the canvas. A spec has one pivot for all of them, which is then the
// same distance from the corner of each.
func alignVariations(frames []art.Frame, perVariation int, pivots map[int]anim.Point) {
	for first := range perVariation {
		if _, ok := byframe.On(pivots, first); !ok {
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

// moveShapesOntoCanvas makes a spec's pivot, boxes and points, which measure from
// each frame's own corner, measure from the canvas that all the frames are on.
//
// A frame of 4 px has its corner at (4, 4) on a canvas of 12, so the point [0, 0]
// becomes (4, 4) there. If that point is for every frame, it stays (0, 0) for
// those that fill the canvas, and the small frame gets one of its own.
func (l *load) moveShapesOntoCanvas(spec *anim.Spec, c canvas) error {
	moved := len(c.corners(view{}))
	for direction := range spec.ByDirection {
		stored, _ := viewOf(spec, direction)
		moved = max(moved, len(c.corners(stored)))
	}
	if err := l.SpendEntries(moved * countShapes(spec)); err != nil {
		return err
	}
	changeShapes(spec, spec, func(shapes anim.Shapes, stored view) anim.Shapes {
		return moveShapes(shapes, c.corners(stored))
	})
	return nil
}

// moveShapesOffCanvas is the way back, for frames that faced as in facing.
// The shapes of any other direction were added since, and stay as they are.
func moveShapesOffCanvas(spec, facing *anim.Spec, c canvas) {
	before := spec.ByDirection
	changeShapes(spec, facing, func(shapes anim.Shapes, stored view) anim.Shapes {
		shifts := c.corners(stored)
		for frame, corner := range shifts {
			shifts[frame] = corner.Mul(-1)
		}
		return moveShapes(shapes, shifts)
	})
	all := maps.Clone(before)
	maps.Copy(all, spec.ByDirection)
	spec.ByDirection = all
}

// A canvas is a clip's arranged frames, one variation after another.
type canvas struct {
	frames       []art.Frame
	perVariation int
	width        int
}

// corners returns the corners of a view's frames that are not the canvas's, by frame.
func (c canvas) corners(of view) map[int]image.Point {
	corners := map[int]image.Point{}
	for i, frame := range c.frames[of.variation*c.perVariation:][:c.perVariation] {
		corner := frame.Canvas.Min
		if of.mirrored {
			corner.X = c.width - frame.Canvas.Max.X
		}
		if corner != (image.Point{}) {
			corners[i] = corner
		}
	}
	return corners
}

func moveShapes(shapes anim.Shapes, shifts map[int]image.Point) anim.Shapes {
	if len(shifts) == 0 {
		return shapes
	}
	shapes.Pivot = moveShape(shapes.Pivot, shifts, movePoint)
	shapes.Points = moveNamed(shapes.Points, shifts, movePoint)
	shapes.Boxes = moveNamed(shapes.Boxes, shifts, moveRect)
	return shapes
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
		if value, ok := byframe.On(byFrame, frame); ok {
			moved[frame] = move(value, shift)
		}
	}
	return moved
}
