package aseprite

import (
	"regexp"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
)

const maxSlices = 1024

// The names of the slices that can place the sprite.
var (
	pivotName        = regexp.MustCompile(`(?i)^(pivot|origin|anchor)$`)
	defaultSliceName = regexp.MustCompile(`^Slice ?[0-9]*$`)
)

// A slice is a named rectangle, which can change from frame to frame.
type slice struct {
	name string
	keys []sliceKey
}

// A sliceKey holds from its frame until the next key.
type sliceKey struct {
	frame    int // in the editor's numbers
	bounds   anim.Rect
	pivot    anim.Point // from the corner of bounds
	hasPivot bool
}

// keyAt returns the key that holds on a frame, or nil where the slice is absent
// or empty. With keys on frames 2 and 5, frames 0 and 1 have none, 2 to 4 have
// the first, and the rest have the second. The keys must be sorted.
func (sl slice) keyAt(number int) *sliceKey {
	next, _ := slices.BinarySearchFunc(sl.keys, number+1, func(k sliceKey, frame int) int { return k.frame - frame })
	if next == 0 {
		return nil
	}
	key := &sl.keys[next-1]
	if key.bounds.W == 0 || key.bounds.H == 0 {
		return nil
	}
	return key
}

func (sl slice) mayPlaceSprite() bool {
	return pivotName.MatchString(sl.name) || defaultSliceName.MatchString(sl.name)
}

// addSlices turns the slices into boxes, points and the pivot.
func (s *sprite) addSlices(sheet *layouts.Sheet) {
	for _, sl := range s.slices {
		slices.SortStableFunc(sl.keys, func(a, b sliceKey) int { return a.frame - b.frame })
		namedPivot := pivotName.MatchString(sl.name)
		boxes := map[int]anim.Rect{}
		points := map[int]anim.Point{}
		for frame, number := range s.numbers {
			key := sl.keyAt(number)
			if key == nil {
				continue
			}
			box := key.bounds
			boxes[frame] = box
			switch {
			case key.hasPivot:
				points[frame] = anim.Point{X: box.X + key.pivot.X, Y: box.Y + key.pivot.Y}
			case namedPivot:
				points[frame] = anim.Point{X: box.X + box.W/2, Y: box.Y + box.H/2}
			}
		}
		sheet.Boxes[sl.name] = boxes
		sheet.Points[sl.name] = points

		standsIn := sheet.Pivot == nil && defaultSliceName.MatchString(sl.name)
		if len(points) > 0 && (namedPivot || standsIn) {
			sheet.Pivot = points
		}
	}
}
