package layouts

import (
	"fmt"
	"image"
	"iter"
	"maps"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/source"
)

// arrange centres the picked frames on one canvas, to the whole pixel.
func arrange(picked []int, frames []source.Frame) (size image.Point, pictures art.Pictures) {
	for _, i := range picked {
		size = image.Pt(max(size.X, frames[i].Size.X), max(size.Y, frames[i].Size.Y))
	}
	pictures = make(art.Pictures, len(picked))
	for n, i := range picked {
		f := &frames[i]
		corner := size.Sub(f.Size).Div(2)
		pictures[n] = art.Picture{At: corner.Add(f.Offset), Canvas: image.Rectangle{corner, corner.Add(f.Size)}}
	}
	return size, pictures
}

// checkPerFrame tests keys that count a file's frames, since renumber would
// quietly drop a frame that the file lacks.
func checkPerFrame(s *anim.Spec, count int) (err error) {
	check := func(what, name string, frames iter.Seq[int]) {
		for frame := range frames {
			if frame >= count {
				err = fmt.Errorf("%s %q is on frame %d, but the frames run from 0 to %d", what, name, frame, count-1)
			}
		}
	}
	check("the key", "pivot", maps.Keys(s.Pivot))
	for name, frames := range s.Markers {
		check("marker", name, slices.Values(frames))
	}
	for name, byFrame := range s.Boxes {
		check("box", name, maps.Keys(byFrame))
	}
	for name, byFrame := range s.Points {
		check("point", name, maps.Keys(byFrame))
	}
	return err
}

// renumber makes a spec's per-frame keys, which count a file's frames, count
// the picked ones, and measure from their common canvas.
func (l *load) renumber(s *anim.Spec, picked []int, count int, pictures art.Pictures) error {
	if err := l.SpendEntries(len(picked)*(len(s.Boxes)+len(s.Points)) + countMarkers(s.Markers)); err != nil {
		return err
	}
	if all := s.Durations; len(all) == count {
		s.Durations = make([]anim.Time, len(picked))
		for i, frame := range picked {
			s.Durations[i] = all[frame]
		}
	}
	s.Markers = renumberMarkers(s.Markers, picked)
	movePoint := func(p anim.Point, by image.Point) anim.Point {
		return anim.Point{X: p.X + float64(by.X), Y: p.Y + float64(by.Y)}
	}
	moveRect := func(r anim.Rect, by image.Point) anim.Rect {
		return anim.Rect{X: r.X + float64(by.X), Y: r.Y + float64(by.Y), W: r.W, H: r.H}
	}
	s.Pivot = renumberShape(s.Pivot, picked, pictures, movePoint)
	s.Points = renumberShapes(s.Points, picked, pictures, movePoint)
	s.Boxes = renumberShapes(s.Boxes, picked, pictures, moveRect)
	return nil
}

func countMarkers(markers map[string][]int) (n int) {
	for _, frames := range markers {
		n += len(frames)
	}
	return n
}

func renumberMarkers(markers map[string][]int, picked []int) map[string][]int {
	if len(markers) == 0 {
		return nil
	}
	places, kept := map[int][]int{}, map[string][]int{}
	for i, frame := range picked {
		places[frame] = append(places[frame], i)
	}
	for name, frames := range markers {
		seen := map[int]bool{}
		for _, frame := range frames {
			if at := places[frame]; at != nil && !seen[frame] {
				kept[name], seen[frame] = append(kept[name], at...), true
			}
		}
	}
	return kept
}

func renumberShapes[T anim.Point | anim.Rect](all map[string]map[int]T, picked []int, pictures art.Pictures, move func(T, image.Point) T) (kept map[string]map[int]T) {
	for name, byFrame := range all {
		if shape := renumberShape(byFrame, picked, pictures, move); len(shape) > 0 {
			if kept == nil {
				kept = map[string]map[int]T{}
			}
			kept[name] = shape
		}
	}
	return kept
}

func renumberShape[T anim.Point | anim.Rect](byFrame map[int]T, picked []int, pictures art.Pictures, move func(T, image.Point) T) map[int]T {
	if len(byFrame) == 0 {
		return nil
	}
	kept := map[int]T{}
	if v, ok := byFrame[anim.EveryFrame]; ok {
		kept[anim.EveryFrame] = v
	}
	for i, frame := range picked {
		if v, ok := byFrame[frame]; ok {
			kept[i] = move(v, pictures[i].Canvas.Min)
		}
	}
	return kept
}

// finish gives the pictures their cells, and the spec its pictures.
func (l *load) finish(s anim.Spec, f *frameSet, picked []int, variations int, size image.Point, pictures art.Pictures) (anim.Spec, error) {
	work := frameCost*len(picked) + len(s.Actions) + len(s.Durations) + len(s.Data)/64 + countMarkers(s.Markers)
	if err := l.SpendEntries(work); err != nil {
		return s, err
	}

	outline, pad := image.Rectangle{}, false
	if !s.NoTween {
		outline, pad = f.outline(picked, pictures)
	}
	for n, i := range picked {
		sheet, cut := f.Frames[i].Sheet, f.Frames[i].Cut()
		if sheet.Cells == nil {
			sheet.Cells = map[art.Cut]*art.Cell{}
		}
		cell := sheet.Cells[cut]
		if cell == nil {
			if cell = (&art.Cell{Cut: cut, Box: image.Rectangle{Max: cut.Size()}}); pad {
				cell.Box = outline.Sub(pictures[n].At)
			}
			if err := l.SpendCell(source.Area(cut.Size())); err != nil {
				return s, err
			}
			sheet.Cells[cut] = cell
		}
		pictures[n].Cell = cell
	}
	s.Art, s.FrameSize, s.FrameAmount, s.VariationAmount = pictures, size, len(picked)/variations, variations
	s.Clip, s.Rows, s.Columns, s.Frames = "", nil, nil, nil
	return s, nil
}

// outline returns the area that a clip's trimmed frames cover between them, and
// whether to pad each to it. Two frames with one outline fade in a single quad,
// but a large source's pages must stay within twice its pixels.
func (f *frameSet) outline(picked []int, pictures art.Pictures) (outline image.Rectangle, pad bool) {
	const megapixel = 1 << 20
	ink := int64(0)
	for n, i := range picked {
		cut := f.Frames[i].Cut().Size()
		outline, ink = outline.Union(image.Rectangle{Max: cut}.Add(pictures[n].At)), ink+source.Area(cut)
	}
	growth := float64(source.Area(outline.Inset(-1).Size())*int64(len(picked))) / float64(max(ink, 1))
	return outline, source.CheckFrameSize(outline.Size()) == nil && (growth <= 1.5 || growth <= 5 && f.pixels < megapixel/2)
}
