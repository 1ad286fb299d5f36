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

const maxWord = 1<<16 - 1 // Aseprite's own bound on durations, repeats and counts

func loadJSON(l *source.Loader, root *doc.Node) (*source.File, error) {
	name, meta := root.File.Name, root.Get("meta")
	sheet, err := l.SheetImage(name, meta.Get("image").Str, true)
	if err != nil {
		return nil, err
	}
	s := newSprite()
	for _, entry := range inFrameOrder(root.Get("frames")) {
		s.frames = append(s.frames, readFrame(&entry, sheet))
		ms := 100.0
		if d := entry.Find("duration"); d != nil {
			ms = max(d.Float(0, maxWord), 1)
		}
		s.durations = append(s.durations, anim.Seconds(ms/1000))
	}
	for _, t := range meta.Get("frameTags").Elements(maxTags) {
		s.tags = append(s.tags, readTag(&t))
	}
	for _, n := range meta.Get("slices").Elements(maxSlices) {
		sl := slice{name: n.Get("name").Text()}
		note(s.data.Slices, sl.name, n.Get("data").Str)
		for _, k := range n.Get("keys").Elements(anim.MaxFrames) {
			sl.keys = append(sl.keys, readSliceKey(&k))
		}
		s.slices = append(s.slices, sl)
	}
	for _, layer := range meta.Get("layers").Elements(maxWord) {
		note(s.data.Layers, layer.Get("name").Str, layer.Get("data").Str)
		for _, cel := range layer.Get("cels").Elements(anim.MaxFrames) {
			frame := cel.Get("frame").Int(0, maxWord)
			s.notes[frame] = append(s.notes[frame], cel.Get("data").Str)
		}
	}
	if err := cmp.Or(root.Err(), source.In(name, source.CheckFrameCount(len(s.frames)))); err != nil {
		return nil, err
	}
	if err := s.placeTags(l, source.Stem(name)); err != nil {
		return nil, source.In(name, err)
	}
	f, err := s.file(l)
	return f, source.In(name, err)
}

// inFrameOrder returns the entries in the file's order, which is frame order,
// unless a formatter has since sorted a hash's keys and so put 10 before 2.
func inFrameOrder(frames *doc.Node) []doc.Node {
	entries := packed.Entries(frames)
	if frames.Kind != doc.Object || !slices.IsSortedFunc(entries, func(a, b doc.Node) int { return cmp.Compare(a.Key, b.Key) }) {
		return entries
	}
	for start, end := 0, 0; start < len(entries); start = end {
		for prefix := source.SplitNumber(entries[start].Key).Prefix; end < len(entries) && source.SplitNumber(entries[end].Key).Prefix == prefix; {
			end++
		}
		slices.SortStableFunc(entries[start:end], func(a, b doc.Node) int { return source.SplitNumber(a.Key).Number - source.SplitNumber(b.Key).Number })
	}
	return entries
}

func readFrame(entry *doc.Node, sheet *source.Sheet) source.Frame {
	f := packed.Frame(entry, sheet)
	// Inner padding is counted in "frame", but not in "spriteSourceSize".
	if trim := entry.Find("spriteSourceSize"); trim != nil && trim.Find("w") != nil {
		if extra := f.Rect.Size().Sub(packed.Pair(trim, "w", "h", 0)); extra.X > 0 && extra.X == extra.Y && extra.X%2 == 0 {
			f.Rect = f.Rect.Inset(extra.X / 2)
		}
	}
	return f
}

func readTag(n *doc.Node) tag {
	t := tag{name: n.Get("name").Text(), text: n.Get("data").Str, from: n.Get("from").Int(0, maxWord)}
	t.to = n.Get("to").Int(t.from, maxWord)
	if d := n.Find("direction"); d != nil {
		if t.direction = slices.Index(directions, strings.ToLower(d.Text())); t.direction < 0 {
			d.Fail(fmt.Errorf("unknown direction %.80q; %s", d.Str, suggest.Hint(d.Str, directions)))
		}
	}
	if repeat := n.Find("repeat"); repeat != nil {
		if count, err := strconv.ParseFloat(repeat.Str, 64); err == nil { // it is written as a string
			repeat.Kind, repeat.Num = doc.Number, count
		}
		t.repeat = repeat.Int(0, maxWord)
	}
	return t
}

func readSliceKey(n *doc.Node) sliceKey {
	corner, size := packed.Pair(n.Get("bounds"), "x", "y", -packed.Far), packed.Pair(n.Get("bounds"), "w", "h", 0)
	k := sliceKey{frame: n.Get("frame").Int(0, maxWord), bounds: anim.Rect{X: float64(corner.X), Y: float64(corner.Y), W: float64(size.X), H: float64(size.Y)}}
	if pivot := n.Find("pivot"); pivot != nil {
		p := packed.Pair(pivot, "x", "y", -packed.Far)
		k.pivot, k.hasPivot = anim.Point{X: float64(p.X), Y: float64(p.Y)}, true
	}
	return k
}
