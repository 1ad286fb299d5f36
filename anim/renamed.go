package anim

import (
	"path"
	"strings"
	"unicode"
)

// A snapshot in format version 1 names imported clips as the importers then did,
// and some go by other names now. This file finds such a clip in the same file:
//
//	saved         now         because
//	run1          run01       the names differ only in zeros
//	walk_2_left   walk_left   they have the same letters
//	run_strip     run         the letters of one begin the other
//	idle          jump        the file has no other clip
//	hero          idle        it was named after its file, and this is the first clip

// How well a clip stands in for a name that is gone, from worst to best.
const (
	unrelated = iota
	standsForFile
	sameBeginning
	sameLetters
	sameButForZeros
)

// findRenamed returns the clip that stands in for the one that r names, or nil.
// Of two that are equally close, it takes one with r's timeline, or else the first.
func (r *typeRef) findRenamed(types []*Type) *Type {
	var best *Type
	bestCloseness := unrelated
	seen := map[*family]bool{}
	for _, given := range types {
		if given == nil || seen[given.family] {
			continue
		}
		seen[given.family] = true
		for _, t := range given.family.types {
			closeness := r.closeness(t)
			winsTie := best != nil && closeness == bestCloseness && r.sameTimeline(t) && !r.sameTimeline(best)
			if closeness > bestCloseness || winsTie {
				best = t
				bestCloseness = closeness
			}
		}
	}
	return best
}

func (r *typeRef) closeness(t *Type) int {
	spec := &t.contents.spec
	if r.File == "" || spec.File != r.File {
		return unrelated
	}
	saved, now := letters(r.Name), letters(spec.Name)
	file := letters(path.Base(r.File))
	imported := spec.Clip == spec.Name
	bothNamedAfterFile := strings.HasPrefix(file, saved) && strings.HasPrefix(file, now)
	switch {
	case !imported && !bothNamedAfterFile:
		return unrelated // the user chose the name
	case strings.ReplaceAll(r.Name, "0", "") == strings.ReplaceAll(spec.Name, "0", ""):
		return sameButForZeros
	case saved == now:
		return sameLetters
	case saved != "" && now != "" && (strings.HasPrefix(saved, now) || strings.HasPrefix(now, saved)):
		return sameBeginning
	case len(t.family.types) == 1 || strings.HasPrefix(file, saved):
		return standsForFile
	}
	return unrelated
}

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, name)
}
