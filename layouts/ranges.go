package layouts

import (
	"fmt"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts/tree"
)

// expandRange turns "3-5" into 3 4 5, and "5-3" into 5 4 3. Other text gives nil.
func expandRange(text string) []int {
	first, last, ok := keys.ParseRange(text)
	if !ok {
		return nil
	}
	numbers := source.Span(min(first, last), max(first, last)+1)
	if first > last {
		slices.Reverse(numbers)
	}
	return numbers
}

// readNumberOrRange reads 3 or "3-5".
func readNumberOrRange(key *keys.Key, n *tree.Node) []int {
	if n.Kind != tree.String {
		return []int{readWhole(key, n)}
	}
	numbers := expandRange(n.Str)
	if numbers == nil {
		n.Expect(fmt.Sprintf(`a whole number or a range such as "3-5", from 0 to %d`, anim.MaxFrames-1))
	}
	return numbers
}

// keysWithRanges have ranges that are expanded as a file is read. Those of
// "frames" wait for the art, as they may be names.
var keysWithRanges = []*keys.Key{
	keys.Rows, keys.Columns, keys.Markers, keys.Windows,
	keys.Pivot, keys.Boxes, keys.Points, keys.Angles, keys.ByDirection,
}

// spendOnRanges counts the ranges in a type file's object towards the load's
// limit. It comes before they are read, because ten bytes can name 65,536 frames.
func (l *load) spendOnRanges(object *tree.Node) error {
	for i := range object.Items {
		member := &object.Items[i]
		var err error
		switch {
		case slices.Contains(keysWithRanges, keys.Named(member.Key)):
			err = eachNode(member, l.spendOnRange)
		case member.Key == keys.Clips.Name:
			err = eachItem(member, l.spendOnRanges)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *load) spendOnRange(n *tree.Node) error {
	count := rangeLength(n.Str)
	if n.Kind == tree.Object {
		for _, member := range n.Items {
			count += rangeLength(member.Key)
		}
	}
	if err := l.SpendEntries(count); err != nil {
		return source.In(n.Where(), err)
	}
	return nil
}

func rangeLength(text string) int {
	first, last, ok := keys.ParseRange(text)
	if !ok {
		return 0
	}
	return max(first, last) - min(first, last) + 1
}

// eachNode visits a node and all below it, up to the first error.
func eachNode(n *tree.Node, visit func(*tree.Node) error) error {
	if err := visit(n); err != nil {
		return err
	}
	return eachItem(n, func(item *tree.Node) error { return eachNode(item, visit) })
}

func eachItem(n *tree.Node, visit func(*tree.Node) error) error {
	for i := range n.Items {
		if err := visit(&n.Items[i]); err != nil {
			return err
		}
	}
	return nil
}
