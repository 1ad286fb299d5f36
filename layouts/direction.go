package layouts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
	"github.com/parapara/parapara/layouts/tree"
)

// directionNamed reads a name that stands at n.
func directionNamed(name string, n *tree.Node) anim.Direction {
	i, ok := keys.DirectionSpellings[strings.ToLower(name)]
	if !ok {
		n.Fail(fmt.Errorf(`unknown direction %.80q; the choices are %s, or words such as "north" and "down-left"`, name, suggest.List(keys.Directions.Words)))
	}
	return anim.East << i
}

func readDirections(key *keys.Key, n *tree.Node) []anim.Direction {
	return readEach(key, n.Elements(key.MaxItems), func(_ *keys.Key, item *tree.Node) anim.Direction {
		return directionNamed(item.Text(), item)
	})
}

func readByDirection(key *keys.Key, n *tree.Node) map[anim.Direction]anim.Shapes {
	all := map[anim.Direction]anim.Shapes{}
	for _, member := range n.Members(key.MaxItems) {
		direction := directionNamed(member.Key, &member)
		if _, ok := all[direction]; ok {
			member.Fail(fmt.Errorf("the direction %q is given twice", direction))
		}
		all[direction] = readShapes(&member)
	}
	return all
}

func readShapes(n *tree.Node) anim.Shapes {
	var shapes anim.Shapes
	for _, member := range distinctMembers(n, keys.MaxNames) {
		switch member.Key {
		case keys.Pivot.Name:
			shapes.Pivot = byFrame(readPoint)(keys.Pivot, &member)
		case keys.Boxes.Name:
			shapes.Boxes = named(byFrame(readRect))(keys.Boxes, &member)
		case keys.Points.Name:
			shapes.Points = named(byFrame(readPoint))(keys.Points, &member)
		case keys.Angles.Name:
			shapes.Angles = named(byFrame(readNumber))(keys.Angles, &member)
		default:
			member.Fail(fmt.Errorf("unknown key %.80q in by_direction; %s", member.Key, suggest.Hint(member.Key, keys.ByDirection.Words)))
		}
	}
	return shapes
}

// combineByDirection adds to each direction's shapes as a clip adds to those that it inherits.
func combineByDirection(before, added map[anim.Direction]anim.Shapes) map[anim.Direction]anim.Shapes {
	all := map[anim.Direction]anim.Shapes{}
	maps.Copy(all, before)
	for direction, top := range added {
		shapes := all[direction]
		if top.Pivot != nil {
			shapes.Pivot = top.Pivot
		}
		shapes.Boxes = combineNamed(shapes.Boxes, top.Boxes)
		shapes.Points = combineNamed(shapes.Points, top.Points)
		shapes.Angles = combineNamed(shapes.Angles, top.Angles)
		all[direction] = shapes
	}
	return all
}

// rowsAreDirections reports whether each row that a spec picks is a variation.
func rowsAreDirections(spec *anim.Spec) bool {
	return len(spec.Directions) > 0 && spec.Rows != nil && spec.Template == anim.SingleFile
}

// variationsInArt returns how many variations a spec's art is divided into; 0 is the default.
func variationsInArt(spec *anim.Spec) int {
	if rowsAreDirections(spec) {
		return 1
	}
	return cmp.Or(spec.VariationAmount, len(spec.Directions))
}

// splitIntoRows makes a variation of each row that was picked.
func (set *frameSet) splitIntoRows(picked *selection, asked *draft) error {
	picked.variations = len(asked.Directions)
	if len(asked.Rows) != picked.variations {
		return fmt.Errorf(`rows picks %d, but directions names %d, and each needs one row; for a clip that faces no way, give "directions": []`,
			len(asked.Rows), picked.variations)
	}
	if len(picked.frames) == 0 {
		return source.CheckFrameCount(0)
	}
	width := set.grid.columns
	lengthOf := func(row int) int { return min(width, len(set.Frames)-row*width) }
	for _, row := range asked.Rows {
		first := asked.Rows[0]
		if asked.Columns == nil && lengthOf(row) != lengthOf(first) {
			return fmt.Errorf("row %d has %d frames, but row %d has %d; every direction needs as many", row, lengthOf(row), first, lengthOf(first))
		}
	}
	return nil
}

// A view is where a direction's frames are stored.
type view struct {
	variation int
	mirrored  bool
}

// viewOf reports false for a direction that the spec lacks.
func viewOf(spec *anim.Spec, direction anim.Direction) (view, bool) {
	stored := slices.Index(spec.Directions, direction)
	if stored >= 0 {
		return view{variation: stored}, true
	}
	x, y := direction.Vector()
	opposite := slices.IndexFunc(spec.Directions, func(other anim.Direction) bool {
		otherX, otherY := other.Vector()
		return otherX == -x && otherY == y
	})
	return view{variation: opposite, mirrored: true}, spec.Mirror && opposite >= 0
}

// checkVariations tests that the directions, if any, name all the variations, if their number is given.
func checkVariations(directions, variations int) error {
	if directions == 0 || variations == 0 || variations == directions {
		return nil
	}
	return fmt.Errorf(`directions names %d variations, but variation_amount is %d; for a clip that faces no way, give "directions": []`, directions, variations)
}

// checkDirectionsUsed tests that one of the clips, at least, has each direction that is given shapes.
func checkDirectionsUsed(given map[anim.Direction]anim.Shapes, clips ...anim.Spec) error {
	if len(given) == 0 {
		return nil
	}
	var choices []string
	for i := range keys.Directions.Words {
		direction := anim.East << i
		for clip := range clips {
			if _, ok := viewOf(&clips[clip], direction); ok {
				choices = append(choices, direction.String())
				break
			}
		}
	}
	for _, direction := range slices.Sorted(maps.Keys(given)) {
		if choices == nil {
			return fmt.Errorf("by_direction has %q, but there are no directions", direction)
		}
		if !slices.Contains(choices, direction.String()) {
			return fmt.Errorf("by_direction has %q, but the directions are %s", direction, suggest.List(choices))
		}
	}
	return nil
}
