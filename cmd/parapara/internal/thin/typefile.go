package thin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/byframe"
	"github.com/parapara/parapara/internal/keys"
)

// TypeFile returns the type file of some clips, given the folder of each one's [Clip.Images].
func TypeFile(clips []*Clip, folders []string) ([]byte, error) {
	var w keyWriter
	members := make([]string, len(clips))
	for i, c := range clips {
		w.lines = nil
		c.writeFrameKeys(&w, folders[i])
		c.writeTimeKeys(&w)
		c.writeLookKeys(&w)
		members[i] = fmt.Sprintf("    %s: {\n      %s\n    }", w.json(c.Spec.Name), strings.Join(w.lines, ",\n      "))
	}
	return fmt.Appendf(nil, "{\n  %q: {\n%s\n  }\n}\n", keys.Clips.Name, strings.Join(members, ",\n")), w.err
}

// A keyWriter collects a clip's keys, a line each, and keeps the first error.
type keyWriter struct {
	lines []string
	err   error
}

func (w *keyWriter) json(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	if w.err == nil {
		w.err = err
	}
	return strings.TrimSpace(text.String())
}

func (w *keyWriter) put(key *keys.Key, value any) {
	w.lines = append(w.lines, fmt.Sprintf("%q: %s", key.Name, w.json(value)))
}

// putUnless leaves out a key that has its default.
func putUnless[T comparable](w *keyWriter, key *keys.Key, value, byDefault T) {
	if value != byDefault {
		w.put(key, value)
	}
}

func (c *Clip) writeFrameKeys(w *keyWriter, folder string) {
	w.put(keys.Path, folder)
	w.put(keys.Template, keys.Template.Words[anim.FilePerPicture])
	w.put(keys.FrameAmount, len(c.Kept))
	putUnless(w, keys.VariationAmount, c.Spec.VariationAmount, 1)
	if len(c.Spec.Directions) > 0 {
		names := make([]string, len(c.Spec.Directions))
		for i, direction := range c.Spec.Directions {
			names[i] = direction.String()
		}
		w.put(keys.Directions, names)
	}
	putUnless(w, keys.Mirror, c.Spec.Mirror, false)
	putUnless(w, keys.FramesPerTick, c.Spec.FramesPerTick, 1)
	putUnless(w, keys.FrameOffset, c.Spec.FrameOffset, 0)
	if !slices.Equal(c.Sources, c.Kept) {
		picks := make([]int, len(c.Sources))
		for i, frame := range c.Sources {
			picks[i], _ = slices.BinarySearch(c.Kept, frame)
		}
		w.put(keys.Frames, picks)
	}
}

func (c *Clip) writeTimeKeys(w *keyWriter) {
	s := &c.Spec
	w.put(keys.FrameRate, s.FrameRate)
	if len(s.Durations) > 0 {
		milliseconds := make([]float64, len(s.Durations))
		for i, duration := range s.Durations {
			milliseconds[i] = float64(duration) / float64(anim.Millisecond)
		}
		w.put(keys.Durations, milliseconds)
	}
	if len(s.Actions) > 0 {
		w.put(keys.Actions, programOf(s.Actions))
	}
	putUnless(w, keys.Ease, s.Ease, "")
	putUnless(w, keys.Rewind, s.Rewind, false)
	putUnless(w, keys.NoRepeat, s.NoRepeat, false)
	putUnless(w, keys.Reverse, s.Reverse, false)
	putUnless(w, keys.Delay, s.Delay, 0)
	putUnless(w, keys.Passes, s.Passes, 0)
	putUnless(w, keys.Next, s.Next, "")
	putUnless(w, keys.StartFrame, s.StartFrame, 0)
	putUnless(w, keys.RandomStartFrame, s.RandomStartFrame, false)
	putUnless(w, keys.RandomVariation, s.RandomVariation, false)
}

func (c *Clip) writeLookKeys(w *keyWriter) {
	s := &c.Spec
	putUnless(w, keys.Style, s.Style, "")
	if s.NoTween || !s.Motion {
		w.put(keys.NoTween, s.NoTween) // false too, which a style could overrule
	}
	putUnless(w, keys.Motion, s.Motion, false)
	putUnless(w, keys.Filter, s.Filter, "")
	putUnless(w, keys.Density, s.Density, 1)
	putUnless(w, keys.Additive, s.Additive, 0)
	if len(s.Markers) > 0 {
		w.put(keys.Markers, s.Markers)
	}
	if len(s.Windows) > 0 {
		w.put(keys.Windows, s.Windows)
	}
	shapes := commonShapes(s)
	if _, ok := shapes.Pivot[anim.EveryFrame]; s.Anchor != "" && !ok {
		x, y := keys.AnchorIn(string(s.Anchor), s.FrameSize)
		shapes.Pivot = map[int]anim.Point{anim.EveryFrame: {X: x, Y: y}}
		maps.Copy(shapes.Pivot, s.Pivot)
	}
	w.putShapes(shapes, s.FrameAmount)
	var directions []string
	for _, direction := range slices.Sorted(maps.Keys(s.ByDirection)) {
		var inner keyWriter
		inner.putShapes(s.ByDirection[direction], s.FrameAmount)
		directions = append(directions, fmt.Sprintf("%q: {%s}", direction, strings.Join(inner.lines, ", ")))
		w.err = cmp.Or(w.err, inner.err)
	}
	if len(s.Directions) > 0 && directions != nil {
		w.put(keys.ByDirection, json.RawMessage("{"+strings.Join(directions, ", ")+"}"))
	}
	if len(s.Data) > 0 {
		w.put(keys.Data, s.Data)
	}
}

func (w *keyWriter) putShapes(s anim.Shapes, frames int) {
	if len(s.Pivot) > 0 {
		w.put(keys.Pivot, shapeValue(s.Pivot, frames, pointNumbers))
	}
	if len(s.Boxes) > 0 {
		w.put(keys.Boxes, namedValues(s.Boxes, frames, rectNumbers))
	}
	if len(s.Points) > 0 {
		w.put(keys.Points, namedValues(s.Points, frames, pointNumbers))
	}
	if len(s.Angles) > 0 {
		w.put(keys.Angles, namedValues(s.Angles, frames, func(degrees float64) float64 { return degrees }))
	}
}

func programOf(actions []anim.Action) [][]any {
	program := make([][]any, len(actions))
	for i, action := range actions {
		program[i] = []any{action.Name()}
		for _, number := range action.Args() {
			program[i] = append(program[i], number)
		}
	}
	return program
}

func pointNumbers(p anim.Point) []float64 { return []float64{p.X, p.Y} }
func rectNumbers(r anim.Rect) []float64   { return []float64{r.X, r.Y, r.W, r.H} }

// shapeValue returns one list for every frame, or else an object by frame: a file cannot mix the two.
func shapeValue[T shape, V float64 | []float64](byFrame map[int]T, frames int, numbers func(T) V) any {
	if value, ok := byFrame[anim.EveryFrame]; ok && len(byFrame) == 1 {
		return numbers(value)
	}
	object := map[string]V{}
	for frame := range frames {
		if value, ok := byframe.On(byFrame, frame); ok {
			object[strconv.Itoa(frame)] = numbers(value)
		}
	}
	return object
}

func namedValues[T shape, V float64 | []float64](named map[string]map[int]T, frames int, numbers func(T) V) map[string]any {
	values := map[string]any{}
	for name, byFrame := range named {
		values[name] = shapeValue(byFrame, frames, numbers)
	}
	return values
}
