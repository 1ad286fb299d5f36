package layouts

import (
	"image"
	"maps"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/source"
)

// arrange centres the picked frames on one canvas, to the whole pixel.
func arrange(picked []int, frames []source.Frame) (size image.Point, pictures []art.Frame) {
	for _, i := range picked {
		size = image.Pt(max(size.X, frames[i].Size.X), max(size.Y, frames[i].Size.Y))
	}
	pictures = make([]art.Frame, len(picked))
	for n, i := range picked {
		f := &frames[i]
		corner := size.Sub(f.Size).Div(2)
		pictures[n] = art.Frame{At: corner.Add(f.Offset), Canvas: image.Rectangle{corner, corner.Add(f.Size)}, Number: i}
	}
	return size, pictures
}

// alignVariations gives the variations of each frame that has a pivot the same
// corner on the canvas. A spec has one pivot for all of them, which is then the
// same distance from the corner of each.
func alignVariations(pictures []art.Frame, frames int, pivots map[int]anim.Point) {
	_, everyFrame := pivots[anim.EveryFrame]
	for frame := range frames {
		if _, ok := pivots[frame]; !ok && !everyFrame {
			continue
		}
		corner := pictures[frame].Canvas.Min
		for i := frame; i < len(pictures); i += frames {
			corner.X = min(corner.X, pictures[i].Canvas.Min.X)
			corner.Y = min(corner.Y, pictures[i].Canvas.Min.Y)
		}
		for i := frame; i < len(pictures); i += frames {
			p := &pictures[i]
			shift := corner.Sub(p.Canvas.Min)
			p.At = p.At.Add(shift)
			p.Canvas = p.Canvas.Add(shift)
		}
	}
}

// moveShapes makes a spec's pivot, boxes and points, which measure from each
// frame's own corner, measure from the canvas that one variation's pictures are on.
//
// A frame of 4 px has its corner at (4, 4) on a canvas of 12, so the point [0, 0]
// becomes (4, 4) there. If that point is for every frame, it stays (0, 0) for
// those that fill the canvas, and the small frame gets one of its own.
func (l *load) moveShapes(s *anim.Spec, pictures []art.Frame) error {
	corners := map[int]image.Point{} // by frame, where it is not the canvas's
	for frame, p := range pictures {
		if p.Canvas.Min != (image.Point{}) {
			corners[frame] = p.Canvas.Min
		}
	}
	if len(corners) == 0 {
		return nil
	}
	if err := l.SpendEntries(len(corners) * (len(s.Boxes) + len(s.Points))); err != nil {
		return err
	}
	s.Pivot = moveShape(s.Pivot, corners, movePoint)
	s.Points = moveNamed(s.Points, corners, movePoint)
	s.Boxes = moveNamed(s.Boxes, corners, moveRect)
	return nil
}

func movePoint(p anim.Point, by image.Point) anim.Point {
	return anim.Point{X: p.X + float64(by.X), Y: p.Y + float64(by.Y)}
}

func moveRect(r anim.Rect, by image.Point) anim.Rect {
	return anim.Rect{X: r.X + float64(by.X), Y: r.Y + float64(by.Y), W: r.W, H: r.H}
}

func moveNamed[T anim.Point | anim.Rect](named map[string]map[int]T, corners map[int]image.Point, move func(T, image.Point) T) map[string]map[int]T {
	moved := maps.Clone(named)
	for name, byFrame := range named {
		moved[name] = moveShape(byFrame, corners, move)
	}
	return moved
}

// moveShape returns a copy, because byFrame may be the game's, or another clip's too.
func moveShape[T anim.Point | anim.Rect](byFrame map[int]T, corners map[int]image.Point, move func(T, image.Point) T) map[int]T {
	moved := maps.Clone(byFrame)
	for frame, corner := range corners {
		v, ok := byFrame[frame]
		if !ok {
			v, ok = byFrame[anim.EveryFrame]
		}
		if ok {
			moved[frame] = move(v, corner)
		}
	}
	return moved
}

// finish gives the pictures their cells, and the spec its pictures.
func (l *load) finish(s anim.Spec, f *frameSet, picked []int, variations int, size image.Point, pictures []art.Frame) (anim.Spec, error) {
	work := frameCost*len(picked) + len(s.Actions) + len(s.Durations) + len(s.Data)/64 + countMarkers(s.Markers)
	if err := l.SpendEntries(work); err != nil {
		return s, err
	}

	for n, i := range picked {
		sheet, cut := f.Frames[i].Sheet, f.Frames[i].Cut()
		if sheet.Cells == nil {
			sheet.Cells = map[art.Cut]*art.Cell{}
		}
		cell := sheet.Cells[cut]
		if cell == nil {
			if err := l.SpendCell(source.Area(cut.Size())); err != nil {
				return s, err
			}
			cell = art.NewCell(cut)
			sheet.Cells[cut] = cell
		}
		pictures[n].Cell = cell
	}
	s.Art, s.FrameSize, s.FrameAmount, s.VariationAmount = art.New(pictures), size, len(picked)/variations, variations
	s.Clip, s.Rows, s.Columns, s.Frames = "", nil, nil, nil
	return s, nil
}
