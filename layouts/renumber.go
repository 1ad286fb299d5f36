package layouts

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/parapara/parapara/anim"
)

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
// the picked ones.
func (l *load) renumber(s *anim.Spec, picked []int, count int) error {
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
	s.Pivot = renumberShape(s.Pivot, picked)
	s.Points = renumberShapes(s.Points, picked)
	s.Boxes = renumberShapes(s.Boxes, picked)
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

func renumberShapes[T anim.Point | anim.Rect](all map[string]map[int]T, picked []int) (kept map[string]map[int]T) {
	for name, byFrame := range all {
		shape := renumberShape(byFrame, picked)
		if len(shape) > 0 {
			if kept == nil {
				kept = map[string]map[int]T{}
			}
			kept[name] = shape
		}
	}
	return kept
}

func renumberShape[T anim.Point | anim.Rect](byFrame map[int]T, picked []int) map[int]T {
	if len(byFrame) == 0 {
		return nil
	}
	kept := map[int]T{}
	if v, ok := byFrame[anim.EveryFrame]; ok {
		kept[anim.EveryFrame] = v
	}
	for i, frame := range picked {
		if v, ok := byFrame[frame]; ok {
			kept[i] = v
		}
	}
	return kept
}
