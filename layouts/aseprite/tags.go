package aseprite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/parapara/parapara/internal/source"
)

// A tag in a JSON sheet holds its sprite's frame numbers. They are positions on
// the sheet only if one sprite was exported whole. Several sprites, split layers
// and dropped frames show nowhere but in the frames' names, which this file reads.

const maxTags = 4096

// A series is frames in a row whose names differ only in a number, which does not repeat.
type series struct {
	prefix     string
	title      string // the prefix without its layer
	layer      string // " (name)", for a sheet of split layers
	start, end int
}

func (r series) frames() []int { return source.Span(r.start, r.end) }

// placeTags finds the frames of each tag, the number of each frame, and the whole sprites.
func (s *sprite) placeTags(l *source.Loader, name string) error {
	names := make([]source.Numbered, len(s.frames))
	for i, f := range s.frames {
		names[i] = source.SplitNumber(f.Name)
	}
	all := splitSeries(names)
	work := len(s.tags) * len(all)
	for _, t := range s.tags {
		work += min(t.to-t.from+1, len(s.frames))
	}
	if err := l.SpendEntries(work); err != nil {
		return err
	}
	s.numbers = source.Span(0, len(s.frames))
	whole := series{prefix: name, end: len(s.frames)}

	found, moved := s.placeByName(names, all)
	switch {
	case moved:
		s.numberByTags(all)
	case found > 0 && !layered(all):
		all = []series{whole} // the names differ only because they hold the tags
		s.numberByTags(all)
	case len(all) == 1 || !s.severalSprites(all, names):
		if len(all) == 1 {
			s.numberByNames(all[0], names)
		}
		all = []series{whole}
	default:
		for _, r := range all {
			s.numberByNames(r, names)
		}
		if err := s.placeBySprite(l, all); err != nil {
			return err
		}
	}
	for i, t := range s.tags {
		if t.frames == nil && (len(all) == 1 || moved) {
			s.tags[i].frames = s.within(whole, t)
		}
	}
	for _, r := range all {
		s.untagged = append(s.untagged, source.Clip{Name: strings.TrimSpace(source.Title(r.prefix)), Frames: r.frames()})
	}
	if len(s.tags) > 0 && !slices.ContainsFunc(s.tags, func(t tag) bool { return t.frames != nil }) {
		t := s.tags[0]
		return fmt.Errorf("tag %q is on frames %d to %d, and the sheet's %d frames include none of any tag", t.name, t.from, t.to, len(s.frames))
	}
	return nil
}

func splitSeries(names []source.Numbered) (all []series) {
	lastAt := map[int]int{} // where each number last stood
	for i, n := range names {
		before, repeats := lastAt[n.Number]
		if lastAt[n.Number] = i; i > 0 && n.Prefix == names[i-1].Prefix && (n.Number < 0 || !repeats || before < all[len(all)-1].start) {
			all[len(all)-1].end++
			continue
		}
		r := series{prefix: n.Prefix, title: source.Title(n.Prefix), start: i, end: i + 1}
		if open, end := strings.Index(n.Prefix, " ("), strings.LastIndexByte(n.Prefix, ')'); open >= 0 && end > open {
			r.title, r.layer = n.Prefix[:open], n.Prefix[open:end+1]
		}
		all = append(all, r)
	}
	return all
}

func layered(all []series) bool {
	return slices.ContainsFunc(all, func(r series) bool { return r.layer != all[0].layer })
}

// mentions reports whether word stands by itself in name.
func mentions(name, word string) bool {
	part := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; word != ""; {
		i := strings.Index(name[from:], word)
		if i < 0 {
			break
		}
		i += from
		before, after := name[:i], name[i+len(word):]
		if strings.TrimRightFunc(before, part) == before && strings.TrimLeftFunc(after, part) == after {
			return true
		}
		from = i + 1
	}
	return false
}

// placeByName places the tags that the frames' names hold. It reports how many
// there were, and whether any is not at its own numbers.
func (s *sprite) placeByName(names []source.Numbered, all []series) (found int, moved bool) {
	type claim struct {
		tag   string
		start int
	}
	if layered(all) {
		return 0, false
	}
	claimed := map[claim]bool{}
	for i, t := range s.tags {
		start := t.from
		stray := func(n source.Numbered) bool { return !mentions(n.Prefix, t.name) }
		if t.to >= len(names) || claimed[claim{t.name, start}] || slices.ContainsFunc(names[t.from:t.to+1], stray) {
			j := slices.IndexFunc(all, func(r series) bool {
				return r.end-r.start == t.to-t.from+1 && !claimed[claim{t.name, r.start}] && mentions(r.prefix, t.name)
			})
			if j < 0 {
				continue
			}
			start = all[j].start
		}
		s.tags[i].frames, claimed[claim{t.name, start}] = source.Span(start, start+t.to-t.from+1), true
		found, moved = found+1, moved || start != t.from
	}
	// A title can be a tag's name too. With default names, that alone proves nothing.
	if found < len(s.tags) && slices.ContainsFunc(s.frames, isDefaultName) && !strings.Contains(s.frames[0].Name, "#") {
		for i := range s.tags {
			s.tags[i].frames = nil
		}
		return 0, false
	}
	return found, moved
}

func isDefaultName(f source.Frame) bool { return strings.HasPrefix(source.Ext(f.Name), ".ase") }

func (s *sprite) numberByTags(all []series) {
	for _, r := range all {
		for i := r.start; i < r.end; i++ {
			s.numbers[i] = i - r.start
		}
	}
	for _, t := range s.tags {
		for j, frame := range t.frames {
			s.numbers[frame] = t.from + j
		}
	}
}

// numberByNames numbers a series from 0, unless its names show that frames were dropped.
func (s *sprite) numberByNames(r series, names []source.Numbered) {
	first, count := names[r.start].Number, r.end-r.start
	gaps := first >= 0 && names[r.end-1].Number-first >= count
	beyond := slices.ContainsFunc(s.tags, func(t tag) bool { return t.to >= count })
	late := first > 0 && (beyond && r.end-r.start == len(names) || isDefaultName(s.frames[r.start]) && count > 1 && first > 1)
	rising := slices.IsSortedFunc(names[r.start:r.end], func(a, b source.Numbered) int { return a.Number - b.Number })
	for i := r.start; i < r.end; i++ {
		if s.numbers[i] = i - r.start; rising && (gaps || late) {
			s.numbers[i] = names[i].Number
		}
	}
}

// severalSprites reports whether the series are sprites or layers, and not just frames with names of their own.
func (s *sprite) severalSprites(all []series, names []source.Numbered) bool {
	longest := slices.MaxFunc(all, func(a, b series) int { return a.end - a.start - (b.end - b.start) })
	if !layered(all) && !isDefaultName(s.frames[0]) && slices.ContainsFunc(s.tags, func(t tag) bool { return t.to >= longest.end-longest.start }) {
		return false // that tag fits only the sheet as a whole
	}
	return slices.ContainsFunc(all[1:], func(r series) bool {
		before, f := s.frames[r.start-1], s.frames[r.start]
		restarts := names[r.start].Number >= 0 && names[r.start].Number < names[r.start-1].Number
		return restarts || r.layer != "" || f.Size != before.Size || isDefaultName(f) && f.Name != before.Name
	})
}

// within returns the frames of r that a tag covers.
func (s *sprite) within(r series, t tag) (frames []int) {
	numbers := s.numbers[r.start:r.end]
	from, _ := slices.BinarySearch(numbers, t.from)
	for i := from; i < len(numbers) && numbers[i] <= t.to; i++ {
		frames = append(frames, r.start+i)
	}
	return frames
}

// placeBySprite shares the tags out among the sprites, in order, and repeats them for each layer.
func (s *sprite) placeBySprite(l *source.Loader, all []series) error {
	var sprites [][]series
	var lengths []int
	for i, r := range all {
		if i == 0 || r.title != all[i-1].title {
			sprites, lengths = append(sprites, nil), append(lengths, 0)
		}
		last := len(sprites) - 1
		sprites[last], lengths[last] = append(sprites[last], r), max(lengths[last], s.numbers[r.end-1]+1)
	}
	if len(sprites) > 1 {
		// Nothing says which sprite a cel or a slice belongs to.
		s.notes, s.slices = nil, slices.DeleteFunc(s.slices, func(sl slice) bool { return pivotName.MatchString(sl.name) || defaultName.MatchString(sl.name) })
	}
	owners, err := assign(s.tags, lengths)
	if err != nil {
		return err
	}
	var placed []tag
	for i, t := range s.tags {
		for _, r := range sprites[owners[i]] {
			own := t
			if own.frames = s.within(r, t); len(sprites[owners[i]]) > 1 {
				own.name += r.layer
			}
			if err := l.SpendEntries(len(own.frames)); err != nil {
				return err
			}
			placed = append(placed, own)
		}
	}
	s.tags = placed
	return nil
}

// assign returns the sprite of each tag. A sprite's tags are listed by their
// first frames, outer ones first, so a new sprite starts where that order breaks.
func assign(tags []tag, lengths []int) ([]int, error) {
	if len(lengths) == 1 || len(tags) == 0 {
		return make([]int, len(tags)), nil
	}
	// Two tags that start together may be nested, or may belong to two sprites.
	for _, nested := range []bool{false, true} {
		var groups, needs []int // each tag's group, and each group's frames
		for i, t := range tags {
			if i == 0 || t.from < tags[i-1].from || t.from == tags[i-1].from && (!nested || t.to >= tags[i-1].to) {
				needs = append(needs, 0)
			}
			groups, needs[len(needs)-1] = append(groups, len(needs)-1), max(needs[len(needs)-1], t.to+1)
		}
		// Sprites without tags leave a choice. Tags that reach their sprite's last frame settle most.
		for _, fits := range []func(need, length int) bool{
			func(need, length int) bool { return need <= length },
			func(need, length int) bool { return need == length },
		} {
			if owners := onlyFit(needs, lengths, fits); owners != nil {
				for i, g := range groups {
					groups[i] = owners[g]
				}
				return groups, nil
			}
		}
	}
	return nil, errors.New("the sheet holds several sprites, and nothing says which one each tag belongs to; " +
		`export it with {tag} in the item filename, as in "{title} {tag} {frame}"`)
}

// onlyFit matches groups to sprites in order, if there is exactly one way.
func onlyFit(needs, lengths []int, fits func(need, length int) bool) []int {
	owners := make([]int, len(needs))
	next := 0
	for g, need := range needs {
		for next < len(lengths) && !fits(need, lengths[next]) {
			next++
		}
		if owners[g], next = next, next+1; next > len(lengths) {
			return nil
		}
	}
	next = len(lengths) - 1
	for g, need := range slices.Backward(needs) {
		for !fits(need, lengths[next]) {
			next--
		}
		if owners[g] != next {
			return nil
		}
		next--
	}
	return owners
}
