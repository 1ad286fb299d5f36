package aseprite

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/packed"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
)

// loadJSON loads a sheet that Aseprite exported.
func loadJSON(l *source.Loader, root *doc.Node) (*source.File, error) {
	name := root.File.Name
	meta := root.Get("meta")
	sheet, err := l.SheetImage(name, meta.Get("image").Str, true)
	if err != nil {
		return nil, err
	}
	s := newSprite()
	for _, entry := range inFrameOrder(root.Get("frames")) {
		s.frames = append(s.frames, jsonFrame(&entry, sheet))
		s.durations = append(s.durations, jsonDuration(&entry))
	}
	for _, n := range meta.Get("frameTags").Elements(maxTags) {
		s.tags = append(s.tags, jsonTag(&n))
	}
	for _, n := range meta.Get("slices").Elements(maxSlices) {
		s.addJSONSlice(&n)
	}
	for _, n := range meta.Get("layers").Elements(maxWord) {
		s.addJSONLayer(&n)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	if err := source.CheckFrameCount(len(s.frames)); err != nil {
		return nil, source.In(name, err)
	}
	if err := s.placeTags(l, source.Stem(name)); err != nil {
		return nil, source.In(name, err)
	}
	f, err := s.file(l)
	return f, source.In(name, err)
}

// inFrameOrder returns the entries in the file's order, which is frame order,
// unless a formatter has since sorted a hash's keys and so put 10 before 2.
// Then "run 1", "run 10", "run 2", "walk 1" become "run 1", "run 2", "run 10", "walk 1".
func inFrameOrder(frames *doc.Node) []doc.Node {
	byKey := func(a, b doc.Node) int { return cmp.Compare(a.Key, b.Key) }
	byNumber := func(a, b doc.Node) int { return source.SplitNumber(a.Key).Number - source.SplitNumber(b.Key).Number }

	entries := packed.Entries(frames)
	if frames.Kind != doc.Object || !slices.IsSortedFunc(entries, byKey) {
		return entries
	}
	for start := 0; start < len(entries); {
		prefix := source.SplitNumber(entries[start].Key).Prefix
		end := start + 1
		for end < len(entries) && source.SplitNumber(entries[end].Key).Prefix == prefix {
			end++
		}
		slices.SortStableFunc(entries[start:end], byNumber)
		start = end
	}
	return entries
}

func jsonFrame(entry *doc.Node, sheet *source.Sheet) source.Frame {
	f := packed.Frame(entry, sheet)
	trimmed := entry.Find("spriteSourceSize")
	if trimmed == nil || trimmed.Find("w") == nil {
		return f
	}
	// Inner padding is counted in "frame", but not in "spriteSourceSize".
	padding := f.Rect.Size().Sub(packed.Pair(trimmed, "w", "h", 0))
	if padding.X > 0 && padding.X == padding.Y && padding.X%2 == 0 {
		f.Rect = f.Rect.Inset(padding.X / 2)
	}
	return f
}

func jsonDuration(entry *doc.Node) anim.Time {
	ms := float64(defaultDurationMS)
	if duration := entry.Find("duration"); duration != nil {
		ms = max(duration.Float(0, maxWord), 1)
	}
	return anim.Seconds(ms / 1000)
}

func jsonTag(n *doc.Node) tag {
	t := tag{name: n.Get("name").Text(), text: n.Get("data").Str}
	t.from = n.Get("from").Int(0, maxWord)
	t.to = n.Get("to").Int(t.from, maxWord)
	if direction := n.Find("direction"); direction != nil {
		t.direction = slices.Index(directionNames, strings.ToLower(direction.Text()))
		if t.direction < 0 {
			direction.Fail(fmt.Errorf("unknown direction %.80q; %s", direction.Str, suggest.Hint(direction.Str, directionNames)))
		}
	}
	if repeat := n.Find("repeat"); repeat != nil {
		if count, err := strconv.ParseFloat(repeat.Str, 64); err == nil { // it is written as a string
			repeat.Kind = doc.Number
			repeat.Num = count
		}
		t.passes = repeat.Int(0, maxWord)
	}
	return t
}

func (s *sprite) addJSONSlice(n *doc.Node) {
	sl := slice{name: n.Get("name").Text()}
	keepText(s.data.Slices, sl.name, n.Get("data").Str)
	for _, key := range n.Get("keys").Elements(anim.MaxFrames) {
		sl.keys = append(sl.keys, jsonSliceKey(&key))
	}
	s.slices = append(s.slices, sl)
}

func jsonSliceKey(n *doc.Node) sliceKey {
	corner := packed.Pair(n.Get("bounds"), "x", "y", -packed.Far)
	size := packed.Pair(n.Get("bounds"), "w", "h", 0)
	key := sliceKey{
		frame:  n.Get("frame").Int(0, maxWord),
		bounds: anim.Rect{X: float64(corner.X), Y: float64(corner.Y), W: float64(size.X), H: float64(size.Y)},
	}
	if pivot := n.Find("pivot"); pivot != nil {
		at := packed.Pair(pivot, "x", "y", -packed.Far)
		key.pivot = anim.Point{X: float64(at.X), Y: float64(at.Y)}
		key.hasPivot = true
	}
	return key
}

// addJSONLayer keeps the user data of a layer and of its cels.
func (s *sprite) addJSONLayer(n *doc.Node) {
	keepText(s.data.Layers, n.Get("name").Str, n.Get("data").Str)
	for _, cel := range n.Get("cels").Elements(anim.MaxFrames) {
		number := cel.Get("frame").Int(0, maxWord)
		s.celTexts[number] = append(s.celTexts[number], cel.Get("data").Str)
	}
}
