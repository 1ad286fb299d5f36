package aseprite

import (
	"fmt"
	"slices"
)

// findExportedTag allows for an export of one tag. That still lists every tag,
// though its frames count from 0. With "idle" on 0 to 3 and "jump" on 4 and 5, a
// sheet of two frames is "jump", so they are numbered 4 and 5.
func (s *sprite) findExportedTag(all []series) error {
	count := all[0].length()
	isOtherwise := func(r series) bool {
		return r.title != all[0].title || r.length() != count || s.numbers[r.end-1] != count-1
	}
	if !s.hasTagPast(count) || slices.ContainsFunc(all, isOtherwise) {
		return nil
	}
	fitting := slices.DeleteFunc(slices.Clone(s.tags), func(t tag) bool { return t.length() != count })
	if len(fitting) == 0 {
		return nil // empty frames were dropped from the end
	}
	exported := fitting[0]
	for _, other := range fitting {
		if other.from != exported.from {
			return fmt.Errorf("the sheet's %d frames are one tag's, and both %.80q and %.80q have that many; "+
				`export it with {tag} in the item filename, as in "{title} {tag} {frame}"`, count, exported.name, other.name)
		}
	}
	for frame := range s.numbers {
		s.numbers[frame] += exported.from
	}
	s.tags = slices.DeleteFunc(s.tags, func(t tag) bool { return t.from < exported.from || t.to > exported.to })
	return nil
}
