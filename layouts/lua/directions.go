package lua

import (
	"slices"
	"strings"

	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/layouts/tree"
)

// isTheGamesInCharacter is isTheGames for the keys of characters. A game's own
// directions = {'left', 'right'} looks just like ours, so the rest of the table
// decides. directed says that it has our directions, or inherits them.
func isTheGamesInCharacter(key *keys.Key, value, table *tree.Node, directed bool) bool {
	switch key {
	case keys.Directions:
		return !directed || value.Kind != tree.List
	case keys.Mirror:
		return !directed || value.Kind != tree.Bool
	case keys.ByDirection:
		return !directed || value.Kind != tree.Object
	case keys.Windows:
		return value.Kind != tree.Object || !directed && !windowsFit(value, table.Get(keys.FrameAmount.Name).Num)
	case keys.Angles:
		return value.Kind != tree.Object || !directed && !namesPoints(value, table.Get(keys.Points.Name))
	}
	return false
}

// hasDirections reports whether a table names a direction for each of its
// variations or rows, or of those of one of its clips.
func hasDirections(table *tree.Node) bool {
	directions := table.Get(keys.Directions.Name)
	if directions.Kind != tree.List || !areDistinctDirections(directions.Items) {
		return false
	}
	agrees := func(clip tree.Node) bool {
		count := len(directions.Items)
		return clip.Get(keys.VariationAmount.Name).Num == float64(count) || countIndexes(clip.Get(keys.Rows.Name)) == count
	}
	return agrees(*table) || slices.ContainsFunc(table.Get(keys.Clips.Name).Items, agrees)
}

func areDistinctDirections(names []tree.Node) bool {
	seen := map[int]bool{}
	for _, name := range names {
		direction, ok := keys.DirectionSpellings[strings.ToLower(name.Str)]
		if !ok || seen[direction] {
			return false
		}
		seen[direction] = true
	}
	return len(seen) > 0
}

// countIndexes counts the numbers in a list or range: 4 for {0, '2-4'}.
func countIndexes(n *tree.Node) int {
	if first, last, ok := keys.ParseRange(n.Str); ok {
		return max(first, last) - min(first, last) + 1
	}
	count := 0
	for i := range n.Items {
		count += max(countIndexes(&n.Items[i]), 1)
	}
	return count
}

// windowsFit reports whether every window names only frames below amount.
func windowsFit(windows *tree.Node, amount float64) bool {
	isNoFrame := func(n tree.Node) bool {
		if first, last, ok := keys.ParseRange(n.Str); ok {
			return float64(max(first, last)) >= amount
		}
		return n.Kind != tree.Number || n.Num < 0 || n.Num >= amount || n.Num != float64(int(n.Num))
	}
	return !slices.ContainsFunc(windows.Items, func(window tree.Node) bool {
		if window.Kind == tree.List {
			return slices.ContainsFunc(window.Items, isNoFrame)
		}
		return isNoFrame(window)
	})
}

func namesPoints(angles, points *tree.Node) bool {
	return len(angles.Items) <= keys.MaxNames &&
		!slices.ContainsFunc(angles.Items, func(angle tree.Node) bool { return points.Find(angle.Key) == nil })
}
