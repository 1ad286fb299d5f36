package source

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
	if i := strings.LastIndexByte(name, '('); i >= 0 && strings.HasSuffix(name, ")") && strings.Trim(name[i:], "()0123456789") == "" {
		body = name[:len(name)-1]
	}
	prefix := strings.TrimRight(body, "0123456789")
	n, err := strconv.ParseInt(body[len(prefix):], 10, 32)
	if err != nil {
		return Numbered{name, -1}
	}
	return Numbered{prefix, int(n)}
}

// Title returns a prefix without the marks that set it off from the number.
func Title(prefix string) string { return strings.TrimRight(prefix, " _-+~^=.:#(/") }

// Sequences groups frames by prefix and orders each group by number. A frame
// with no number is a clip by itself. Clips come in the order of their first
// frames, and one with no name takes the given one.
func Sequences(frames []int, names []Numbered, fallback string) []Clip {
	// "walk_1" and "walk2" go together, unless their numbers show that they are two series.
	type key struct {
		title  string
		number int
	}
	taken, clash := map[key]string{}, map[string]bool{}
	for _, f := range frames {
		n := names[f]
		k := key{Title(n.Prefix), n.Number}
		if other, ok := taken[k]; ok && other != n.Prefix {
			clash[k.title] = true
		}
		taken[k] = n.Prefix
	}
	var clips []Clip
	index := map[string]int{}
	for _, f := range frames {
		n := names[f]
		if n.Number < 0 {
			clips = append(clips, Clip{Name: cmp.Or(n.Prefix, fallback), Frames: []int{f}})
			continue
		}
		group := Title(n.Prefix)
		if clash[group] {
			group = n.Prefix
		}
		i, ok := index[group]
		if !ok {
			i, index[group] = len(clips), len(clips)
			clips = append(clips, Clip{Name: cmp.Or(Title(n.Prefix), fallback)})
		}
		clips[i].Frames = append(clips[i].Frames, f)
	}
	for _, c := range clips {
		slices.SortStableFunc(c.Frames, func(a, b int) int { return cmp.Compare(names[a].Number, names[b].Number) })
	}
	return clips
}

// NameApart renames clips that share a name: the second "fall" becomes "fall#2".
func NameApart(clips []Clip) {
	count, taken := map[string]int{}, map[string]bool{}
	for _, c := range clips {
		taken[c.Name] = true
	}
	for i := range clips {
		name := clips[i].Name
		if count[name]++; count[name] == 1 {
			continue
		}
		for taken[clips[i].Name] {
			clips[i].Name = fmt.Sprintf("%s#%d", name, count[name])
			count[name]++
		}
		count[name]--
		taken[clips[i].Name] = true
	}
}
