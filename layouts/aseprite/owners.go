package aseprite

import (
	"errors"
	"slices"

	"github.com/parapara/parapara/layouts"
)

// A sheet of several sprites lists all their tags together. This file finds whose each is.
//
// A sprite's tags are listed by their first frames, outer ones first, so a new
// sprite starts where that order breaks. Tags 0-1, 2-5, 0-2 are thus two groups,
// which need 6 and 3 frames. Among sprites of 2, 6 and 3 frames they fit in one
// way only: the second sprite and the third.

// placeBySprite shares the tags out among the sprites, in order, and repeats them for each layer.
func (s *sprite) placeBySprite(file *layouts.File, all []series) error {
	layersOf, lengths := s.splitSprites(all)
	if len(lengths) > 1 {
		// Nothing says which sprite a cel or a slice belongs to.
		s.celTexts = nil
		s.slices = slices.DeleteFunc(s.slices, slice.mayPlaceSprite)
	}
	owners, err := findOwners(s.tags, lengths)
	if err != nil {
		return err
	}
	var placed []tag
	for i, t := range s.tags {
		layers := layersOf[owners[i]]
		for _, r := range layers {
			onLayer := t
			onLayer.frames = s.framesOf(t, r)
			if len(layers) > 1 {
				onLayer.name += r.layer
			}
			if err := file.SpendEntries(len(onLayer.frames)); err != nil {
				return err
			}
			placed = append(placed, onLayer)
		}
	}
	s.tags = placed
	return nil
}

// splitSprites returns each sprite's series, one to a layer, and how many frames it has in the editor.
func (s *sprite) splitSprites(all []series) (layersOf [][]series, lengths []int) {
	for i, r := range all {
		if i == 0 || r.title != all[i-1].title {
			layersOf = append(layersOf, nil)
			lengths = append(lengths, 0)
		}
		last := len(lengths) - 1
		layersOf[last] = append(layersOf[last], r)
		lengths[last] = max(lengths[last], s.numbers[r.end-1]+1)
	}
	return layersOf, lengths
}

// findOwners returns the sprite of each tag.
func findOwners(tags []tag, lengths []int) ([]int, error) {
	owners := make([]int, len(tags))
	if len(lengths) == 1 || len(tags) == 0 {
		return owners, nil
	}
	// Two tags that start together may belong to two sprites, or may be nested.
	for _, mayNest := range []bool{false, true} {
		groupOf, needs := groupTags(tags, mayNest)
		spriteOf := onlyFit(needs, lengths, fitsWithin)
		if spriteOf == nil {
			// Sprites without tags leave a choice. Tags that reach their sprite's last frame settle most.
			spriteOf = onlyFit(needs, lengths, fitsExactly)
		}
		if spriteOf == nil {
			continue
		}
		for i, group := range groupOf {
			owners[i] = spriteOf[group]
		}
		return owners, nil
	}
	return nil, errors.New("the sheet holds several sprites, and nothing says which one each tag belongs to; " +
		`export it with {tag} in the item filename, as in "{title} {tag} {frame}"`)
}

// groupTags returns each tag's group, and how many frames each group needs.
func groupTags(tags []tag, mayNest bool) (groupOf, needs []int) {
	for i, t := range tags {
		if i == 0 || !canFollow(tags[i-1], t, mayNest) {
			needs = append(needs, 0)
		}
		group := len(needs) - 1
		groupOf = append(groupOf, group)
		needs[group] = max(needs[group], t.to+1)
	}
	return groupOf, needs
}

// canFollow reports whether one sprite can list t straight after previous.
func canFollow(previous, t tag, mayNest bool) bool {
	if t.from == previous.from {
		return mayNest && t.to < previous.to
	}
	return t.from > previous.from
}

func fitsWithin(need, length int) bool  { return need <= length }
func fitsExactly(need, length int) bool { return need == length }

// onlyFit matches groups to sprites in order, if there is exactly one way. There
// is, when the earliest sprite that each group can take is also the latest.
func onlyFit(needs, lengths []int, fits func(need, length int) bool) []int {
	spriteOf := make([]int, len(needs))
	earliest := 0
	for group, need := range needs {
		for earliest < len(lengths) && !fits(need, lengths[earliest]) {
			earliest++
		}
		if earliest == len(lengths) {
			return nil
		}
		spriteOf[group] = earliest
		earliest++
	}
	latest := len(lengths) - 1
	for group, need := range slices.Backward(needs) {
		for !fits(need, lengths[latest]) {
			latest--
		}
		if spriteOf[group] != latest {
			return nil
		}
		latest--
	}
	return spriteOf
}
