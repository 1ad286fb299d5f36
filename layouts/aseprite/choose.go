package aseprite

import (
	"fmt"
	"slices"

	"github.com/parapara/parapara/internal/suggest"
	"github.com/parapara/parapara/layouts"
)

// chooseLayers decides which layers show, and returns the paths of all that could.
//
// With "layers": ["gear"], the group gear shows even if it is hidden in the editor,
// with those of its members that are not. "hide_layers" has the last word.
func (d *document) chooseLayers(file *layouts.File) ([]string, error) {
	only, hidden := file.Layers()
	isChosen, isHidden := setOf(only), setOf(hidden)
	known := map[string]bool{}
	var paths []string
	for _, l := range d.layers { // a group comes before its members
		group := l.parent
		if group == nil {
			group = &layer{shown: len(only) == 0}
		}
		if err := file.SpendEntries((len(group.path) + len(l.name)) / dataBytesPerEntry); err != nil {
			return nil, err
		}
		l.path = l.name
		if l.parent != nil {
			l.path = group.path + "/" + l.name
		}
		if l.reference {
			continue
		}
		paths = append(paths, l.path)
		known[l.name] = true
		known[l.path] = true
		l.leftOut = group.leftOut || isHidden[l.name] || isHidden[l.path]
		l.shown = !l.leftOut && (isChosen[l.name] || isChosen[l.path] || l.visible && group.shown)
	}
	for _, name := range slices.Concat(only, hidden) {
		if !known[name] {
			return nil, fmt.Errorf("there is no layer %.80q; %s", name, suggest.List(paths))
		}
	}
	return paths, nil
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
