package naming

import (
	"regexp"
	"slices"
	"strings"
)

// cutShort matches what is left of a count or a size when its last number is taken for a frame's.
var cutShort = regexp.MustCompile(`(?i)(strip|\d+ ?[x×]|w\d+[ _-]?h)$`)

// WithoutBlendMark returns "laser" for Endless Sky's "laser+".
func WithoutBlendMark(bare string) string {
	if len(bare) > 1 && strings.ContainsAny(bare[len(bare)-1:], "+~^=") {
		return bare[:len(bare)-1]
	}
	return bare
}

// Successors lists what a clip may be called now, if a stored type file
// knows it by a name that still has a mark, a size or a frame's number
// in it: "laser+", "run_strip", "run_0@2x" or "walk_0_left".
func Successors(former string) []string {
	names := []string{WithoutBlendMark(former), withoutCells(former)}
	if at := cutShort.FindStringIndex(former); at != nil {
		names = append(names, joinAround(former[:at[0]], ""))
	}
	for _, inner := range slices.Backward(innerNumbers(former)) {
		title := joinAround(inner.before, inner.after)
		names = append(names, title, Title(Original(title)))
	}
	names = append(names, WithoutBlendMark(Original(former)))
	return slices.DeleteFunc(names, func(name string) bool { return name == former || name == "" })
}
