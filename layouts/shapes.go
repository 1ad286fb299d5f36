package layouts

import "github.com/parapara/parapara/anim"

// A shape is a value that may differ by frame: a point, a box or an angle.
type shape interface {
	anim.Point | anim.Rect | float64
}

// commonShapes returns those that are for every direction.
func commonShapes(spec *anim.Spec) anim.Shapes {
	return anim.Shapes{Pivot: spec.Pivot, Boxes: spec.Boxes, Points: spec.Points, Angles: spec.Angles}
}

// changeShapes replaces a spec's shapes, each set with what change makes of it.
// The common ones go by the first variation. It drops those of a direction that
// facing lacks, and changes no map that the spec came with.
func changeShapes(spec, facing *anim.Spec, change func(anim.Shapes, view) anim.Shapes) {
	common := change(commonShapes(spec), view{})
	spec.Pivot = common.Pivot
	spec.Boxes = common.Boxes
	spec.Points = common.Points
	spec.Angles = common.Angles

	var changed map[anim.Direction]anim.Shapes
	for direction, shapes := range spec.ByDirection {
		stored, ok := viewOf(facing, direction)
		if !ok {
			continue
		}
		if changed == nil {
			changed = map[anim.Direction]anim.Shapes{}
		}
		shapes = change(shapes, stored)
		if len(shapes.Pivot) == 0 {
			shapes.Pivot = nil // so that the common one holds
		}
		changed[direction] = shapes
	}
	spec.ByDirection = changed
}

// countShapes returns the number of a spec's named shapes, and of its directions' own pivots.
func countShapes(spec *anim.Spec) int {
	countNames := func(s anim.Shapes) int { return len(s.Boxes) + len(s.Points) + len(s.Angles) }
	count := countNames(commonShapes(spec))
	for _, shapes := range spec.ByDirection {
		count += countNames(shapes) + min(len(shapes.Pivot), 1)
	}
	return count
}
