package aseprite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts"
)

// A tag in a JSON sheet holds its sprite's frame numbers. They are positions on
// the sheet only if one sprite was exported whole. Several sprites, split layers
// and dropped frames show nowhere but in the frames' names, which this file reads.
//
// Take a tag "run" from 1 to 2:
//
//	frames' names                      its frames   because
//	bat 0, bat 1, bat 2                1 2          the sprite is whole
//	bat 0, bat 2, bat 3                1            number 1 was dropped
//	bat run 0, bat run 1, bat idle 0   0 1          the names hold the tag
//	egg 0, egg 1, bat 0, bat 1, bat 2  3 4          only the bat is long enough

// placeTags finds the frames of each tag, the number of each frame, and the whole sprites.
func (s *sprite) placeTags(file *layouts.File, sheetName string) error {
	names := make([]naming.Numbered, len(s.frames))
	for i, f := range s.frames {
		names[i] = naming.SplitNumber(f.Name)
	}
	all := splitSeries(names)
	entries := len(s.tags) * len(all)
	for _, t := range s.tags {
		entries += min(t.length(), len(s.frames))
	}
	if err := file.SpendEntries(entries); err != nil {
		return err
	}
	s.numbers = source.Span(0, len(s.frames))
	whole := series{prefix: sheetName, end: len(s.frames)}

	found, moved := s.placeByName(names, all)
	switch {
	case moved:
		s.numberByTags(all)
	case found > 0: // the names differ only because they hold the tags
		all = []series{whole}
		s.numberByTags(all)
	case len(all) == 1:
		s.numberByNames(all[0], names)
		if err := s.findExportedTag(all); err != nil {
			return err
		}
		all = []series{whole}
	case !s.hasSeveralSprites(all, names):
		all = []series{whole}
	default:
		for _, r := range all {
			s.numberByNames(r, names)
		}
		if err := s.findExportedTag(all); err != nil {
			return err
		}
		if err := s.placeBySprite(file, all); err != nil {
			return err
		}
	}
	if len(all) == 1 || moved {
		s.placeByNumber(whole)
	}
	for _, r := range all {
		title := strings.TrimSpace(naming.Title(r.prefix))
		s.untagged = append(s.untagged, layouts.Clip{Name: title, Frames: r.frames()})
	}

	isPlaced := func(t tag) bool { return t.frames != nil }
	if len(s.tags) > 0 && !slices.ContainsFunc(s.tags, isPlaced) {
		t := s.tags[0]
		return fmt.Errorf("tag %q is on frames %d to %d, and the sheet's %d frames include none of any tag", t.name, t.from, t.to, len(s.frames))
	}
	return nil
}

// A claim is the place on the sheet that a tag has taken. Two tags of one name cannot share it.
type claim struct {
	tag   string
	start int
}

// placeByName places the tags that the frames' names hold. It reports how many
// there were, and whether any is not at its own numbers.
func (s *sprite) placeByName(names []naming.Numbered, all []series) (found int, moved bool) {
	if hasSplitLayers(all) {
		return 0, false
	}
	claimed := map[claim]bool{}
	for i, t := range s.tags {
		start, ok := findByName(t, names, all, claimed)
		if !ok {
			continue
		}
		claimed[claim{t.name, start}] = true
		s.tags[i].frames = source.Span(start, start+t.length())
		found++
		moved = moved || start != t.from
	}
	// A title can be a tag's name too. With default names, that alone proves nothing,
	// unless they have the "#" that Aseprite puts before a tag.
	if found < len(s.tags) && slices.ContainsFunc(s.frames, hasDefaultName) && !strings.Contains(s.frames[0].Name, "#") {
		for i := range s.tags {
			s.tags[i].frames = nil
		}
		return 0, false
	}
	return found, moved
}

// findByName returns where the frames that mention a tag start: at its own
// numbers, or else at the first unclaimed series of its length.
func findByName(t tag, names []naming.Numbered, all []series, claimed map[claim]bool) (start int, ok bool) {
	lacksTag := func(name naming.Numbered) bool { return !mentions(name.Prefix, t.name) }
	ownPlaceIsFree := t.to < len(names) && !claimed[claim{t.name, t.from}]
	if ownPlaceIsFree && !slices.ContainsFunc(names[t.from:t.to+1], lacksTag) {
		return t.from, true
	}
	for _, r := range all {
		if r.length() == t.length() && !claimed[claim{t.name, r.start}] && mentions(r.prefix, t.name) {
			return r.start, true
		}
	}
	return 0, false
}

// placeByNumber places the tags that have no frames yet.
func (s *sprite) placeByNumber(whole series) {
	for i, t := range s.tags {
		if t.frames == nil {
			s.tags[i].frames = s.framesOf(t, whole)
		}
	}
}

// framesOf returns the frames of r whose numbers a tag covers.
func (s *sprite) framesOf(t tag, r series) (frames []int) {
	numbers := s.numbers[r.start:r.end]
	first, _ := slices.BinarySearch(numbers, t.from)
	for i := first; i < len(numbers) && numbers[i] <= t.to; i++ {
		frames = append(frames, r.start+i)
	}
	return frames
}

func (s *sprite) numberFromZero(r series) {
	for frame := r.start; frame < r.end; frame++ {
		s.numbers[frame] = frame - r.start
	}
}

// numberByTags gives the frames of placed tags their tags' numbers, and counts the rest from 0 in each series.
func (s *sprite) numberByTags(all []series) {
	for _, r := range all {
		s.numberFromZero(r)
	}
	for _, t := range s.tags {
		for i, frame := range t.frames {
			s.numbers[frame] = t.from + i
		}
	}
}

// numberByNames numbers a series from 0, unless its names show that frames were dropped.
func (s *sprite) numberByNames(r series, names []naming.Numbered) {
	if !s.hasDroppedFrames(r, names) {
		s.numberFromZero(r)
		return
	}
	for frame := r.start; frame < r.end; frame++ {
		s.numbers[frame] = names[frame].Number
	}
}

// hasDroppedFrames reports whether the export left frames out of a series.
// Names 0, 2, 3 have a gap. Names 1, 2, 3 may only count from 1, so a late start needs more proof.
func (s *sprite) hasDroppedFrames(r series, names []naming.Numbered) bool {
	byNumber := func(a, b naming.Numbered) int { return a.Number - b.Number }
	if !slices.IsSortedFunc(names[r.start:r.end], byNumber) {
		return false
	}
	first, last := names[r.start].Number, names[r.end-1].Number
	hasGap := first >= 0 && last-first >= r.length()
	tagsShowLateStart := first > 0 && r.length() == len(names) && s.hasTagPast(r.length())
	namesShowLateStart := first > 1 && r.length() > 1 && hasDefaultName(s.frames[r.start])
	return hasGap || tagsShowLateStart || namesShowLateStart
}

// hasTagPast reports whether some tag does not fit in so many frames.
func (s *sprite) hasTagPast(frameCount int) bool {
	return slices.ContainsFunc(s.tags, func(t tag) bool { return t.to >= frameCount })
}

// hasSeveralSprites reports whether the series are sprites or layers, and not just frames with names of their own.
func (s *sprite) hasSeveralSprites(all []series, names []naming.Numbered) bool {
	longest := slices.MaxFunc(all, func(a, b series) int { return a.length() - b.length() })
	if !hasSplitLayers(all) && !hasDefaultName(s.frames[0]) && s.hasTagPast(longest.length()) {
		return false // that tag fits only the sheet as a whole
	}
	startsSprite := func(r series) bool {
		previous, first := s.frames[r.start-1], s.frames[r.start]
		number := names[r.start].Number
		countsAgain := number >= 0 && number < names[r.start-1].Number
		isOtherFile := hasDefaultName(first) && first.Name != previous.Name
		return countsAgain || isOtherFile || r.layer != "" || first.Size != previous.Size
	}
	return slices.ContainsFunc(all[1:], startsSprite)
}
