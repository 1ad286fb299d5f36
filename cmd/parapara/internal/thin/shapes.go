package thin

import (
	"maps"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/byframe"
)

type shape interface {
	anim.Point | anim.Rect | float64
}

// neededFrames marks those with a marker, and those on either side of the coming or going of a box, a point or a window.
func neededFrames(spec *anim.Spec) []bool {
	needed := make([]bool, spec.FrameAmount)
	for _, frames := range spec.Markers {
		for _, frame := range frames {
			needed[frame] = true
		}
	}
	for _, frames := range spec.Windows {
		markChanges(needed, func(frame int) bool { return slices.Contains(frames, frame) })
	}
	markShapeChanges(needed, commonShapes(spec))
	for _, shapes := range spec.ByDirection {
		markShapeChanges(needed, shapes)
	}
	return needed
}

func commonShapes(spec *anim.Spec) anim.Shapes {
	return anim.Shapes{Pivot: spec.Pivot, Boxes: spec.Boxes, Points: spec.Points, Angles: spec.Angles}
}

func markShapeChanges(needed []bool, shapes anim.Shapes) {
	for _, byFrame := range shapes.Boxes {
		markChanges(needed, func(frame int) bool {
			box, _ := byframe.On(byFrame, frame)
			return box.W > 0 && box.H > 0
		})
	}
	for _, byFrame := range shapes.Points {
		markChanges(needed, func(frame int) bool {
			_, ok := byframe.On(byFrame, frame)
			return ok
		})
	}
}

func markChanges(needed []bool, has func(frame int) bool) {
	for frame := range needed {
		next := (frame + 1) % len(needed)
		if has(frame) != has(next) {
			needed[frame], needed[next] = true, true
		}
	}
}

// carryShapes renumbers the windows, and the shapes of every direction.
func (c *Clip) carryShapes() {
	for name, frames := range c.Spec.Windows {
		kept := []int{}
		for i, frame := range c.Sources {
			if slices.Contains(frames, frame) {
				kept = append(kept, i)
			}
		}
		c.Spec.Windows[name] = kept
	}
	c.Spec.Pivot = c.carried(commonShapes(&c.Spec)).Pivot
	for _, direction := range slices.Sorted(maps.Keys(c.Spec.ByDirection)) {
		c.Spec.ByDirection[direction] = c.carried(c.Spec.ByDirection[direction])
	}
}

// carried renumbers named shapes in place, and returns them with a new pivot.
func (c *Clip) carried(shapes anim.Shapes) anim.Shapes {
	if shapes.Pivot != nil {
		shapes.Pivot = byframe.Renumber(shapes.Pivot, c.Sources)
	}
	carryNamed(c, "box", shapes.Boxes)
	carryNamed(c, "point", shapes.Points)
	carryNamed(c, "angle", shapes.Angles)
	return shapes
}

func carryNamed[T shape](c *Clip, what string, named map[string]map[int]T) {
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if changesOnDroppedFrame(c, named[name]) {
			c.notef("%s %q loses its places on the dropped frames, and moves straight between the kept ones", what, name)
		}
		named[name] = byframe.Renumber(named[name], c.Sources)
	}
}

func changesOnDroppedFrame[T shape](c *Clip, byFrame map[int]T) bool {
	count := c.Original.Frames()
	for frame := range count {
		next := (frame + 1) % count
		here, _ := byframe.On(byFrame, frame)
		there, _ := byframe.On(byFrame, next)
		if here != there && (!c.keeps(frame) || !c.keeps(next)) {
			return true
		}
	}
	return false
}

// noteShiftedVariations warns of boxes and points that measure from another
// corner in each variation, since every frame is written at the clip's size.
func (c *Clip) noteShiftedVariations() {
	if len(c.Spec.Boxes)+len(c.Spec.Points) == 0 {
		return
	}
	frames := framesOf(c.Original, c.Kept)
	for i, frame := range frames {
		if frame.Canvas.Min != frames[i%len(c.Kept)].Canvas.Min {
			c.notef("its variations differ in size, and all now have the first one's boxes and points")
			return
		}
	}
}
