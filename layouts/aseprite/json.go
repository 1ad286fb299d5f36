package aseprite

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/packed"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

// decodeJSON loads a sheet that Aseprite exported.
func decodeJSON(file *layouts.File) (*layouts.Sheet, error) {
	root, err := file.JSON()
	if err != nil {
		return nil, err
	}
	meta := root.Get("meta")
	img, err := packed.Image(file, meta.Get("image").Str, true)
	if err != nil {
		return nil, err
	}
	s := newSprite()
	for _, entry := range inFrameOrder(root.Get("frames")) {
		s.frames = append(s.frames, jsonFrame(file, &entry, img))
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
		return nil, err
	}
	if err := s.placeTags(file, naming.Stem(file.Name())); err != nil {
		return nil, err
	}
	return s.sheet(file)
}

// inFrameOrder returns the entries in the file's order, which is frame order,
// unless a formatter has since sorted a hash's keys and so put 10 before 2.
// Then "run 1", "run 10", "run 2", "walk 1" become "run 1", "run 2", "run 10", "walk 1".
func inFrameOrder(frames *tree.Node) []tree.Node {
	byKey := func(a, b tree.Node) int { return cmp.Compare(a.Key, b.Key) }
	byNumber := func(a, b tree.Node) int { return naming.SplitNumber(a.Key).Number - naming.SplitNumber(b.Key).Number }

	entries := packed.Entries(frames)
	if frames.Kind != tree.Object || !slices.IsSortedFunc(entries, byKey) {
		return entries
	}
	for start := 0; start < len(entries); {
		prefix := naming.SplitNumber(entries[start].Key).Prefix
		end := start + 1
		for end < len(entries) && naming.SplitNumber(entries[end].Key).Prefix == prefix {
			end++
		}
		slices.SortStableFunc(entries[start:end], byNumber)
		start = end
	}
	return entries
}

func jsonFrame(file *layouts.File, entry *tree.Node, img image.Image) layouts.Frame {
	f := packed.Frame(entry, img)
	entry.Fail(file.CheckFrame(f))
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

func jsonDuration(entry *tree.Node) anim.Time {
	ms := float64(defaultDurationMS)
	if duration := entry.Find("duration"); duration != nil {
		ms = max(duration.Float(0, maxWord), 1)
	}
	return anim.Seconds(ms / 1000)
}

func jsonTag(n *tree.Node) tag {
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
			repeat.Kind = tree.Number
			repeat.Num = count
		}
		t.passes = repeat.Int(0, maxWord)
	}
	return t
}

func (s *sprite) addJSONSlice(n *tree.Node) {
	sl := slice{name: n.Get("name").Text()}
	keepText(s.data.Slices, sl.name, n.Get("data").Str)
	for _, key := range n.Get("keys").Elements(anim.MaxFrames) {
		sl.keys = append(sl.keys, jsonSliceKey(&key))
	}
	s.slices = append(s.slices, sl)
}

func jsonSliceKey(n *tree.Node) sliceKey {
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
func (s *sprite) addJSONLayer(n *tree.Node) {
	keepText(s.data.Layers, n.Get("name").Str, n.Get("data").Str)
	for _, cel := range n.Get("cels").Elements(anim.MaxFrames) {
		number := cel.Get("frame").Int(0, maxWord)
		s.celTexts[number] = append(s.celTexts[number], cel.Get("data").Str)
	}
}
