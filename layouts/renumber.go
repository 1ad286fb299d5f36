package layouts

import (
	"cmp"
	"fmt"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/byframe"
)

// checkFrameNumbers tests keys that count a file's frames, since renumber would
// quietly drop a frame that the file lacks.
func checkFrameNumbers(spec *anim.Spec, count int) error {
	for direction, shapes := range spec.ByDirection {
		if err := checkShapes(shapes, count); err != nil {
			return fmt.Errorf("by_direction %q: %w", direction, err)
		}
	}
	return cmp.Or(
		checkListedFrames("marker", spec.Markers, count),
		checkListedFrames("window", spec.Windows, count),
		checkShapes(commonShapes(spec), count),
	)
}

func checkListedFrames(what string, named map[string][]int, count int) error {
	for name, frames := range named {
		for _, frame := range frames {
			if frame < 0 || frame >= count {
				return noSuchFrame(what, name, frame, count)
			}
		}
	}
	return nil
}

func checkShapes(shapes anim.Shapes, count int) error {
	return cmp.Or(
		checkShapeFrames("the key", map[string]map[int]anim.Point{"pivot": shapes.Pivot}, count),
		checkShapeFrames("box", shapes.Boxes, count),
		checkShapeFrames("point", shapes.Points, count),
		checkShapeFrames("angle", shapes.Angles, count),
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
// The directions are those of asked.
func (l *load) renumber(spec, asked *anim.Spec, all *selection, count int) error {
	picked := all.numbersIn(0, count)
	if err := l.SpendEntries(len(picked)*countShapes(spec) + countMarkers(spec.Markers) + countMarkers(spec.Windows)); err != nil {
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
	spec.Windows = renumberMarkers(spec.Windows, picked)
	changeShapes(spec, asked, func(shapes anim.Shapes, stored view) anim.Shapes {
		numbers := all.numbersIn(stored.variation, count)
		return anim.Shapes{
			Pivot:  byframe.Renumber(shapes.Pivot, numbers),
			Boxes:  renumberNamed(shapes.Boxes, numbers),
			Points: renumberNamed(shapes.Points, numbers),
			Angles: renumberNamed(shapes.Angles, numbers),
		}
	})
	return nil
}

// numbersIn returns the numbers that keys know a variation's frames by. Each
// variation of a grid has count frames, numbered from 0.
func (s *selection) numbersIn(variation, count int) []int {
	numbers := make([]int, len(s.frames)/s.variations)
	for i := range numbers {
		numbers[i] = s.frames[variation*len(numbers)+i] % count
	}
	return numbers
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
		renumbered := byframe.Renumber(byFrame, picked)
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
