package layouts

import (
	"cmp"
	"fmt"

	"github.com/parapara/parapara/anim"
)

// checkFrameNumbers tests keys that count a file's frames, since renumber would
// quietly drop a frame that the file lacks.
func checkFrameNumbers(spec *anim.Spec, count int) error {
	for name, frames := range spec.Markers {
		for _, frame := range frames {
			if frame < 0 || frame >= count {
				return noSuchFrame("marker", name, frame, count)
			}
		}
	}
	return cmp.Or(
		checkShapeFrames("the key", map[string]map[int]anim.Point{"pivot": spec.Pivot}, count),
		checkShapeFrames("box", spec.Boxes, count),
		checkShapeFrames("point", spec.Points, count),
	)
}

func checkShapeFrames[T shape](what string, named map[string]map[int]T, count int) error {
	for name, byFrame := range named {
		for frame := range byFrame {
			if frame < anim.EveryFrame || frame >= count {
				return noSuchFrame(what, name, frame, count)
			}
		}
	}
	return nil
}

func noSuchFrame(what, name string, frame, count int) error {
	return fmt.Errorf("%s %q is on frame %d, but the frames run from 0 to %d", what, name, frame, count-1)
}

// renumber makes a spec's per-frame keys, which count a file's frames, count
// the picked ones. It changes no map or slice that the spec came with.
func (l *load) renumber(spec *anim.Spec, picked []int, count int) error {
	shapes := len(spec.Boxes) + len(spec.Points)
	if err := l.SpendEntries(len(picked)*shapes + countMarkers(spec.Markers)); err != nil {
		return err
	}
	if len(spec.Durations) == count {
		kept := make([]anim.Time, len(picked))
		for i, frame := range picked {
			kept[i] = spec.Durations[frame]
		}
		spec.Durations = kept
	}
	spec.Markers = renumberMarkers(spec.Markers, picked)
	spec.Pivot = renumberShape(spec.Pivot, picked)
	spec.Points = renumberNamed(spec.Points, picked)
	spec.Boxes = renumberNamed(spec.Boxes, picked)
	return nil
}

func countMarkers(markers map[string][]int) int {
	count := 0
	for _, frames := range markers {
		count += len(frames)
	}
	return count
}

// renumberMarkers puts a marker on each use of its frame.
func renumberMarkers(markers map[string][]int, picked []int) map[string][]int {
	if len(markers) == 0 {
		return nil
	}
	uses := map[int][]int{}
	for i, frame := range picked {
		uses[frame] = append(uses[frame], i)
	}
	kept := map[string][]int{}
	for name, frames := range markers {
		seen := map[int]bool{}
		for _, frame := range frames {
			if uses[frame] != nil && !seen[frame] {
				kept[name] = append(kept[name], uses[frame]...)
				seen[frame] = true
			}
		}
	}
	return kept
}

// renumberNamed leaves out a name that is on none of the picked frames.
func renumberNamed[T shape](named map[string]map[int]T, picked []int) map[string]map[int]T {
	var kept map[string]map[int]T
	for name, byFrame := range named {
		renumbered := renumberShape(byFrame, picked)
		if len(renumbered) == 0 {
			continue
		}
		if kept == nil {
			kept = map[string]map[int]T{}
		}
		kept[name] = renumbered
	}
	return kept
}

func renumberShape[T shape](byFrame map[int]T, picked []int) map[int]T {
	if len(byFrame) == 0 {
		return nil
	}
	kept := map[int]T{}
	if value, ok := byFrame[anim.EveryFrame]; ok {
		kept[anim.EveryFrame] = value
	}
	for i, frame := range picked {
		if value, ok := byFrame[frame]; ok {
			kept[i] = value
		}
	}
	return kept
}
