package naming

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Numbered is a frame's name, split at the number that ends it.
type Numbered struct {
	Prefix string
	Number int // -1 if there is none
}

// SplitNumber splits "walk_012.png" into "walk_" and 12. Windows' "walk (12).png" counts too.
func SplitNumber(name string) Numbered {
	name = Bare(name)
	body := name
	if endsInBracketedNumber(name) {
		body = strings.TrimSuffix(name, ")")
	}
	prefix := strings.TrimRight(body, "0123456789")
	number, err := strconv.ParseInt(body[len(prefix):], 10, 32)
	if err != nil {
		return Numbered{name, -1}
	}
	return Numbered{prefix, int(number)}
}

func endsInBracketedNumber(name string) bool {
	open := strings.LastIndexByte(name, '(')
	return open >= 0 && strings.HasSuffix(name, ")") && strings.Trim(name[open:], "()0123456789") == ""
}

// Title returns a prefix without the marks that set it off from the number.
func Title(prefix string) string { return strings.TrimRight(prefix, " _-+~^=.:#(/") }

// A Series is the frames that share a name apart from its number, in numeric order.
type Series struct {
	Name   string
	Frames []int
}

// Group sorts some frames, which index names, into series. A frame with no
// number is a series by itself. Series come in the order of their first frames,
// and one with no name takes the fallback.
//
// "walk_2", "logo" and "walk1" give walk: 2 0, and logo: 1.
func Group(frames []int, names []Numbered, fallback string) []Series {
	names = NumberFromMiddle(frames, names)
	ambiguous := ambiguousTitles(frames, names)
	var all []Series
	indexOf := map[string]int{}
	for _, frame := range frames {
		name := names[frame]
		if name.Number < 0 {
			all = append(all, Series{Name: cmp.Or(name.Prefix, fallback), Frames: []int{frame}})
			continue
		}
		title := Title(name.Prefix)
		group := title
		if ambiguous[title] {
			group = name.Prefix
		}
		i, ok := indexOf[group]
		if !ok {
			i = len(all)
			indexOf[group] = i
			all = append(all, Series{Name: cmp.Or(title, fallback)})
		}
		all[i].Frames = append(all[i].Frames, frame)
	}
	for _, series := range all {
		slices.SortStableFunc(series.Frames, func(a, b int) int { return cmp.Compare(names[a].Number, names[b].Number) })
	}
	return all
}

// ambiguousTitles finds the titles that stand for two series. "walk_1" and
// "walk2" go together, but "walk_1" and "walk1" cannot.
func ambiguousTitles(frames []int, names []Numbered) map[string]bool {
	type place struct {
		title  string
		number int
	}
	prefixAt := map[place]string{}
	ambiguous := map[string]bool{}
	for _, frame := range frames {
		name := names[frame]
		at := place{Title(name.Prefix), name.Number}
		if other, ok := prefixAt[at]; ok && other != name.Prefix {
			ambiguous[at.title] = true
		}
		prefixAt[at] = name.Prefix
	}
	return ambiguous
}

// SetApart renames the items that share a name: the second "fall" becomes "fall#2".
func SetApart[T any](items []T, nameOf func(*T) *string) {
	taken := map[string]bool{}
	for i := range items {
		taken[*nameOf(&items[i])] = true
	}
	lastNumber := map[string]int{}
	for i := range items {
		name := nameOf(&items[i])
		shared := *name
		if lastNumber[shared] == 0 {
			lastNumber[shared] = 1
			continue
		}
		for taken[*name] {
			lastNumber[shared]++
			*name = fmt.Sprintf("%s#%d", shared, lastNumber[shared])
		}
		taken[*name] = true
	}
}
