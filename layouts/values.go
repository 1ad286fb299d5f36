package layouts

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
	"github.com/parapara/parapara/layouts/tree"
)

// A reader reads one form of value, within a key's limits. A fault stays in the tree.
type reader[T any] func(*keys.Key, *tree.Node) T

func readAnything(_ *keys.Key, n *tree.Node) json.RawMessage { return n.JSON() }
func readFlag(_ *keys.Key, n *tree.Node) bool                { return n.Flag() }
func readOppositeFlag(_ *keys.Key, n *tree.Node) bool        { return !n.Flag() }
func readText(_ *keys.Key, n *tree.Node) string              { return n.Text() }
func readWhole(key *keys.Key, n *tree.Node) int              { return n.Int(int(key.Min), int(key.Max)) }
func readNumber(key *keys.Key, n *tree.Node) float64         { return n.Float(key.Min, key.Max) }

func readFileName(_ *keys.Key, n *tree.Node) string {
	name := n.Text()
	if name == "" {
		n.Expect("a file or folder")
	}
	return name
}

func readNumberOrFlag(key *keys.Key, n *tree.Node) float64 {
	if n.Kind == tree.Bool {
		return n.Num
	}
	return readNumber(key, n)
}

func readWord[T ~string](key *keys.Key, n *tree.Node) T {
	if n.Text() == "" {
		return ""
	}
	return T(key.Words[indexOfWord(key, n)])
}

func readNumberedWord[T ~int](key *keys.Key, n *tree.Node) T {
	if n.Kind == tree.Number {
		return T(readWhole(key, n))
	}
	return T(indexOfWord(key, n))
}

func indexOfWord(key *keys.Key, n *tree.Node) int {
	given := n.Text()
	i := slices.IndexFunc(key.Words, func(word string) bool { return strings.EqualFold(word, given) })
	if i < 0 {
		n.Fail(fmt.Errorf("unknown %s %.80q; %s", key.Name, given, suggest.Hint(given, key.Words)))
		return 0
	}
	return i
}

func readEach[T any](key *keys.Key, items []tree.Node, read reader[T]) []T {
	values := make([]T, len(items))
	for i := range items {
		values[i] = read(key, &items[i])
	}
	return values
}

// readTuple reads a list of exactly length values; form is how an error shows one.
func readTuple[T any](key *keys.Key, n *tree.Node, length int, form string, read reader[T]) []T {
	if n.Kind != tree.List || len(n.Items) != length {
		n.Expect(form)
		return make([]T, length)
	}
	return readEach(key, n.Items, read)
}

func readPixels(key *keys.Key, n *tree.Node) image.Point {
	if n.Kind == tree.Number {
		side := readWhole(key, n)
		return image.Pt(side, side)
	}
	sides := readTuple(key, n, 2, "a number, or [across, down]", readWhole)
	return image.Pt(sides[0], sides[1])
}

func readIndexes(key *keys.Key, n *tree.Node) []int { return readOneOrMore(key, n, key.MaxItems) }

func readMarkerFrames(key *keys.Key, n *tree.Node) []int {
	return readOneOrMore(key, n, anim.MaxFrames)
}

func readOneOrMore(key *keys.Key, n *tree.Node, most int) []int {
	if n.Kind == tree.Number || n.Kind == tree.String {
		return readNumberOrRange(key, n)
	}
	numbers := []int{}
	for _, item := range n.Elements(most) {
		numbers = append(numbers, readNumberOrRange(key, &item)...)
	}
	if len(numbers) > most {
		n.Fail(fmt.Errorf("%q has %d numbers; the limit is %d", n.Key, len(numbers), most))
	}
	return numbers
}

func readSpan(key *keys.Key, n *tree.Node) []int {
	ends := readTuple(key, n, 2, "[from, to]", readWhole)
	from, to := ends[0], ends[1]
	if from >= to {
		n.Fail(fmt.Errorf("%s [%d, %d] is empty; it stops before its second number", key.Name, from, to))
	}
	return source.Span(from, to)
}

// readFrameList returns a list of frame numbers and names as it is. Its entries
// are checked when a clip looks them up, as all may override it.
func readFrameList(key *keys.Key, n *tree.Node) []tree.Node {
	if n.Kind != tree.List || len(n.Items) == 0 {
		n.Expect(`a list of frame numbers or names (a count is "frame_amount")`)
	}
	return n.Elements(key.MaxItems)
}

func readMilliseconds(key *keys.Key, n *tree.Node) []anim.Time {
	read := func(key *keys.Key, ms *tree.Node) anim.Time {
		return anim.Time(math.Round(readNumber(key, ms) * float64(anim.Millisecond)))
	}
	if n.Kind == tree.Number {
		return []anim.Time{read(key, n)}
	}
	return readEach(key, n.Elements(key.MaxItems), read)
}

// readRatio reads a number, or one such as "60/7" that decimals cannot give exactly.
func readRatio(key *keys.Key, n *tree.Node) float64 {
	above, below, isRatio := strings.Cut(n.Str, "/")
	if n.Kind != tree.String || !isRatio {
		return readNumber(key, n)
	}
	numerator, errAbove := strconv.ParseFloat(strings.TrimSpace(above), 64)
	denominator, errBelow := strconv.ParseFloat(strings.TrimSpace(below), 64)
	if errAbove != nil || errBelow != nil {
		n.Expect(`a number, or a ratio such as "60/7"`)
		return key.Min
	}
	n.Fail(keys.Check(key, numerator/denominator))
	return numerator / denominator
}

// anchorSpelling makes "Bottom-Centre" "bottom".
var anchorSpelling = strings.NewReplacer("-center", "", "_center", "", " center", "", "-", "_", " ", "_")

func readAnchor(key *keys.Key, n *tree.Node) anim.Anchor {
	word := *n
	word.Str = anchorSpelling.Replace(strings.ReplaceAll(strings.ToLower(n.Str), "centre", "center"))
	return anim.Anchor(key.Words[indexOfWord(key, &word)])
}

func readRectangles(key *keys.Key, n *tree.Node) []image.Rectangle {
	if len(n.Items) == 0 {
		n.Expect("a list of [x, y, width, height]")
	}
	return readEach(key, n.Elements(key.MaxItems), func(key *keys.Key, item *tree.Node) image.Rectangle {
		v := readTuple(key, item, 4, "[x, y, width, height]", readWhole)
		return image.Rect(v[0], v[1], v[0]+v[2], v[1]+v[3])
	})
}

// readProgram leaves the key's own limit to anim.New, as every clip may override the list.
func readProgram(key *keys.Key, n *tree.Node) []anim.Action {
	return readEach(key, n.Elements(anim.MaxFrames), readAction)
}

func readAction(key *keys.Key, n *tree.Node) anim.Action {
	if n.Kind != tree.List || len(n.Items) == 0 {
		n.Expect(`a list of actions, each a list such as ["loop", 0, 4]`)
		return anim.Action{}
	}
	name := n.Items[0].Str
	if n.Items[0].Kind != tree.String {
		code := n.Items[0].Int(0, keys.MaxCount)
		name = strconv.Itoa(code)
	}
	action, err := anim.ParseAction(name, readEach(key, n.Items[1:], readWhole)...)
	n.Fail(err)
	return action
}

func readPoint(key *keys.Key, n *tree.Node) anim.Point {
	v := readTuple(key, n, 2, "[x, y]", readNumber)
	return anim.Point{X: v[0], Y: v[1]}
}

func readRect(key *keys.Key, n *tree.Node) anim.Rect {
	v := readTuple(key, n, 4, "[x, y, width, height]", readNumber)
	return anim.Rect{X: v[0], Y: v[1], W: v[2], H: v[3]}
}

// byFrame reads one value for every frame, or an object of them by frame number or range.
func byFrame[T shape](read reader[T]) reader[map[int]T] {
	return func(key *keys.Key, n *tree.Node) map[int]T {
		if n.Kind != tree.Object {
			return map[int]T{anim.EveryFrame: read(key, n)}
		}
		values := map[int]T{}
		for _, member := range distinctMembers(n, anim.MaxFrames) {
			value := read(key, &member)
			for _, frame := range framesOfMember(n, &member) {
				if _, ok := values[frame]; ok {
					member.Fail(fmt.Errorf("frame %d is given twice in %q", frame, n.Key))
					break
				}
				values[frame] = value
			}
		}
		return values
	}
}

// framesOfMember reads a key such as "3" or "3-5".
func framesOfMember(object, member *tree.Node) []int {
	frame, err := strconv.Atoi(member.Key)
	if err == nil && frame >= 0 {
		return []int{frame}
	}
	frames := expandRange(member.Key)
	if frames == nil {
		member.Fail(fmt.Errorf(`%.80q in %q must be a frame number, or a range such as "3-5" that ends by %d`, member.Key, object.Key, anim.MaxFrames-1))
	}
	return frames
}

// named reads an object of values by name.
func named[T any](read reader[T]) reader[map[string]T] {
	return func(key *keys.Key, n *tree.Node) map[string]T {
		values := map[string]T{}
		for _, member := range distinctMembers(n, key.MaxItems) {
			values[member.Key] = read(key, &member)
		}
		return values
	}
}

// distinctMembers reads an object that a person typed, where a repeated key would hide one value.
func distinctMembers(n *tree.Node, most int) []tree.Node {
	seen := map[string]bool{}
	members := n.Members(most)
	for _, member := range members {
		if seen[member.Key] {
			member.Fail(fmt.Errorf("%.80q is given twice", member.Key))
			break
		}
		seen[member.Key] = true
	}
	return members
}
