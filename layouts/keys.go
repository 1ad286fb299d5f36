package layouts

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
)

const (
	maxInt    = math.MaxInt32
	maxNames  = 1024 // of markers, boxes or points
	maxCoord  = 1 << 20
	dayMillis = 86_400_000
)

// A draft is a spec on its way out of a type file.
type draft struct {
	anim.Spec
	picks []doc.Node // "frames", whose entries may be an atlas's names
}

// A reader reads a key's value once, and returns what sets it in any draft.
type reader func(*doc.Node) func(*draft)

func key[T any](read func(*doc.Node) T, set func(*draft, T)) reader {
	return func(n *doc.Node) func(*draft) {
		v := read(n)
		return func(d *draft) { set(d, v) }
	}
}

// keys holds every key but "path" and "clips", which need the loader.
// schema.json describes the same ones, and a test holds the two together.
var keys = map[string]reader{
	"template":         key(readTemplate, func(d *draft, v anim.Template) { d.Template = v }),
	"frame_amount":     key(whole(1, anim.MaxFrames), func(d *draft, v int) { d.FrameAmount = v }),
	"variation_amount": key(whole(1, anim.MaxFrames), func(d *draft, v int) { d.VariationAmount = v }),
	"frames_per_tick":  key(whole(1, 2), func(d *draft, v int) { d.FramesPerTick = v }),
	"frame_offset":     key(whole(0, anim.MaxFrames), func(d *draft, v int) { d.FrameOffset = v }),
	"frame_size":       key(pixels(1), func(d *draft, v image.Point) { d.FrameSize = v }),
	"margin":           key(pixels(0), func(d *draft, v image.Point) { d.Margin = v }),
	"spacing":          key(pixels(0), func(d *draft, v image.Point) { d.Spacing = v }),

	"clip":    key((*doc.Node).Text, func(d *draft, v string) { d.Clip = v }),
	"rows":    key(readIndexes, func(d *draft, v []int) { d.Rows = v }),
	"columns": key(readIndexes, func(d *draft, v []int) { d.Columns = v }),
	"range":   key(readRange, func(d *draft, v []int) { d.Frames = v }),
	"frames":  key(readPicks, func(d *draft, v []doc.Node) { d.picks = v }),

	"frame_rate": key(number(1e-5, 1e6), func(d *draft, v float64) { d.FrameRate = v }),
	"durations":  key(readDurations, func(d *draft, v []anim.Time) { d.Durations = v }),
	"ease":       key(word(anim.EaseIn, anim.EaseOut, anim.EaseInOut, ""), func(d *draft, v anim.Ease) { d.Ease = v }),

	"actions":   key(readActions, func(d *draft, v []anim.Action) { d.Actions = v }),
	"rewind":    key((*doc.Node).Flag, func(d *draft, v bool) { d.Rewind = v }),
	"no_repeat": key((*doc.Node).Flag, func(d *draft, v bool) { d.NoRepeat = v }),
	"repeat":    key((*doc.Node).Flag, func(d *draft, v bool) { d.NoRepeat = !v }),
	"reverse":   key((*doc.Node).Flag, func(d *draft, v bool) { d.Reverse = v }),
	"delay":     key(whole(0, maxInt), func(d *draft, v int) { d.Delay = v }),
	"passes":    key(whole(0, maxInt), func(d *draft, v int) { d.Passes = v }),
	"next":      key((*doc.Node).Text, func(d *draft, v string) { d.Next = v }),

	"start_frame":        key(number(0, maxInt), func(d *draft, v float64) { d.StartFrame = v }),
	"random_start_frame": key((*doc.Node).Flag, func(d *draft, v bool) { d.RandomStartFrame = v }),
	"random_variation":   key((*doc.Node).Flag, func(d *draft, v bool) { d.RandomVariation = v }),

	"no_tween": key((*doc.Node).Flag, func(d *draft, v bool) { d.NoTween = v }),
	"filter":   key(word(anim.Nearest, anim.Linear, ""), func(d *draft, v anim.Filter) { d.Filter = v }),
	"additive": key(readAdditive, func(d *draft, v float64) { d.Additive = v }),

	"markers": key(named(readIndexes), func(d *draft, v map[string][]int) { d.Markers = merged(d.Markers, v) }),
	"pivot":   key(perFrame(readPoint), func(d *draft, v map[int]anim.Point) { d.Pivot = v }),
	"boxes":   key(named(perFrame(readRect)), func(d *draft, v map[string]map[int]anim.Rect) { d.Boxes = merged(d.Boxes, v) }),
	"points":  key(named(perFrame(readPoint)), func(d *draft, v map[string]map[int]anim.Point) { d.Points = merged(d.Points, v) }),

	"data": key((*doc.Node).JSON, func(d *draft, v []byte) { d.Data = v }),
}

func whole(least, most int) func(*doc.Node) int {
	return func(n *doc.Node) int { return n.Int(least, most) }
}

func number(least, most float64) func(*doc.Node) float64 {
	return func(n *doc.Node) float64 { return n.Float(least, most) }
}

// word reads one of some words, in any letter case. The empty one is not offered.
func word[T ~string](choices ...T) func(*doc.Node) T {
	return func(n *doc.Node) T {
		var names []string
		for _, c := range choices {
			if strings.EqualFold(n.Text(), string(c)) {
				return c
			}
			if c != "" {
				names = append(names, string(c))
			}
		}
		n.Fail(fmt.Errorf("unknown %s %.80q; %s", n.Key, n.Str, suggest.Hint(n.Str, names)))
		return choices[0]
	}
}

func each[T any](items []doc.Node, read func(*doc.Node) T) []T {
	values := make([]T, len(items))
	for i := range items {
		values[i] = read(&items[i])
	}
	return values
}

// tuple reads a list of exactly size values.
func tuple[T any](n *doc.Node, size int, form string, read func(*doc.Node) T) []T {
	if n.Kind != doc.List || len(n.Items) != size {
		n.Expect(form)
		return make([]T, size)
	}
	return each(n.Items, read)
}

// pixels reads [x, y], or one number for both.
func pixels(least int) func(*doc.Node) image.Point {
	side := whole(least, art.MaxSide)
	return func(n *doc.Node) image.Point {
		if n.Kind == doc.Number {
			return image.Pt(side(n), side(n))
		}
		v := tuple(n, 2, "a number, or [across, down]", side)
		return image.Pt(v[0], v[1])
	}
}

func readTemplate(n *doc.Node) anim.Template {
	if n.Kind == doc.Number {
		return anim.Template(n.Int(0, len(templateNames)-1))
	}
	return anim.Template(slices.Index(templateNames, word(templateNames...)(n)))
}

func readAdditive(n *doc.Node) float64 {
	if n.Kind == doc.Bool {
		return n.Num
	}
	return n.Float(0, 1)
}

// readIndexes reads a list of frames, rows or columns, or just one.
func readIndexes(n *doc.Node) []int {
	index := whole(0, anim.MaxFrames-1)
	if n.Kind == doc.Number {
		return []int{index(n)}
	}
	return each(n.Elements(anim.MaxFrames), index)
}

func readRange(n *doc.Node) []int {
	v := tuple(n, 2, "[from, to]", whole(0, anim.MaxFrames))
	if v[0] >= v[1] {
		n.Fail(fmt.Errorf("range [%d, %d] is empty; it stops before its second number", v[0], v[1]))
	}
	return source.Span(v[0], v[1])
}

func readPicks(n *doc.Node) []doc.Node {
	if n.Kind != doc.List || len(n.Items) == 0 {
		n.Expect(`a list of frame numbers or names (a count is "frame_amount")`)
	}
	return n.Elements(anim.MaxFrames)
}

func readDurations(n *doc.Node) []anim.Time {
	return each(n.Elements(anim.MaxFrames), func(ms *doc.Node) anim.Time {
		return anim.Time(math.Round(ms.Float(0.001, dayMillis) * float64(anim.Millisecond)))
	})
}

func readActions(n *doc.Node) []anim.Action {
	return each(n.Elements(anim.MaxFrames), func(item *doc.Node) anim.Action {
		if item.Kind != doc.List || len(item.Items) == 0 {
			item.Expect(`a list of actions, each a list such as ["loop", 0, 4]`)
			return anim.Action{}
		}
		name := item.Items[0].Str
		if item.Items[0].Kind != doc.String {
			name = strconv.Itoa(item.Items[0].Int(0, maxInt))
		}
		action, err := anim.ParseAction(name, each(item.Items[1:], whole(-maxInt, maxInt))...)
		item.Fail(err)
		return action
	})
}

func readPoint(n *doc.Node) anim.Point {
	v := tuple(n, 2, "[x, y]", number(-maxCoord, maxCoord))
	return anim.Point{X: v[0], Y: v[1]}
}

func readRect(n *doc.Node) anim.Rect {
	v := tuple(n, 4, "[x, y, width, height]", number(-maxCoord, maxCoord))
	return anim.Rect{X: v[0], Y: v[1], W: v[2], H: v[3]}
}

// perFrame reads one value for every frame, or an object of them by frame number.
func perFrame[T anim.Point | anim.Rect](read func(*doc.Node) T) func(*doc.Node) map[int]T {
	return func(n *doc.Node) map[int]T {
		if n.Kind != doc.Object {
			return map[int]T{anim.EveryFrame: read(n)}
		}
		values := map[int]T{}
		for _, m := range members(n, anim.MaxFrames) {
			frame, err := strconv.Atoi(m.Key)
			if err != nil || frame < 0 {
				m.Fail(fmt.Errorf("%.80q in %q must be a frame number", m.Key, n.Key))
			}
			values[frame] = read(&m)
		}
		return values
	}
}

func named[T any](read func(*doc.Node) T) func(*doc.Node) map[string]T {
	return func(n *doc.Node) map[string]T {
		values := map[string]T{}
		for _, m := range members(n, maxNames) {
			values[m.Key] = read(&m)
		}
		return values
	}
}

// members reads an object that a person typed, where a repeated key would hide one value.
func members(n *doc.Node, most int) []doc.Node {
	seen := map[string]bool{}
	items := n.Members(most)
	for _, m := range items {
		if seen[m.Key] {
			m.Fail(fmt.Errorf("%.80q is given twice", m.Key))
			break
		}
		seen[m.Key] = true
	}
	return items
}

func merged[T any](old, added map[string]T) map[string]T {
	all := make(map[string]T, len(old)+len(added))
	maps.Copy(all, old)
	maps.Copy(all, added)
	return all
}
