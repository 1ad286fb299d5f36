// Package aseprite lets package layouts load Aseprite's own files, .aseprite and
// .ase, and the JSON sheets that it exports. Import it for its side effect.
//
// Tags become clips, with their directions and repeats. Slices become hit boxes,
// and attachment points if they have a pivot. A slice called pivot, origin or
// anchor, or one with a pivot that still has its default name, places the sprite.
// A cel's user data names markers, separated by commas. Frames show whole and
// with nearest filtering, unless a type file says otherwise.
package aseprite

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
)

func init() { source.Aseprite, source.AsepriteJSON = loadNative, loadJSON }

const maxSlices = 1024

// A sprite is what both formats describe.
type sprite struct {
	frames    []source.Frame
	durations []anim.Time
	numbers   []int // each frame's number in the editor
	tags      []tag
	untagged  []source.Clip // whole sprites, for the frames that no tag reaches
	slices    []slice
	notes     map[int][]string // the user data of cels, by frame number
	data      userData
}

// userData is what a clip's Data holds.
type userData struct {
	Sprite string            `json:"sprite,omitempty"`
	Tag    string            `json:"tag,omitempty"`
	Layers map[string]string `json:"layers,omitempty"`
	Slices map[string]string `json:"slices,omitempty"`
}

// The directions, by their number in a native file.
var directions = []string{"forward", "reverse", "pingpong", "pingpong_reverse"}

type tag struct {
	name, text        string
	from, to          int // inclusive, in the editor's numbers
	direction, repeat int
	frames            []int
}

type slice struct {
	name string
	keys []sliceKey
}

// A sliceKey holds from its frame until the next key.
type sliceKey struct {
	frame    int
	bounds   anim.Rect
	pivot    anim.Point // from the corner of bounds
	hasPivot bool
}

func newSprite() *sprite {
	return &sprite{notes: map[int][]string{}, data: userData{Layers: map[string]string{}, Slices: map[string]string{}}}
}

func note(notes map[string]string, name, text string) {
	if text != "" {
		notes[name] = text
	}
}

func (d userData) encode() json.RawMessage {
	data, _ := json.Marshal(d) // strings always encode
	if string(data) == "{}" {
		return nil
	}
	return data
}

func (s *sprite) file(l *source.Loader) (*source.File, error) {
	f := &source.File{Frames: s.frames, Spec: anim.Spec{
		Durations: s.durations, NoTween: true, Filter: anim.Nearest, Data: s.data.encode(),
		Markers: map[string][]int{}, Boxes: map[string]map[int]anim.Rect{}, Points: map[string]map[int]anim.Point{},
	}}
	if err := l.SpendEntries(len(s.slices)*len(s.frames) + len(s.tags)*len(f.Spec.Data)/64); err != nil {
		return nil, err
	}
	tagged := make([]bool, len(s.frames))
	for _, t := range s.tags {
		if len(t.frames) == 0 {
			continue // its frames were left out of the export
		}
		clip := source.Clip{Name: t.name, Frames: t.frames, Reverse: t.direction%2 == 1, Rewind: t.direction >= 2, Passes: t.repeat}
		if s.data.Tag = t.text; t.text != "" {
			clip.Data = s.data.encode()
		}
		f.Clips = append(f.Clips, clip)
		for _, i := range t.frames {
			tagged[i] = true
		}
	}
	for _, c := range s.untagged {
		if slices.ContainsFunc(c.Frames, func(i int) bool { return !tagged[i] }) {
			f.Clips = append(f.Clips, c)
		}
	}
	for i, number := range s.numbers {
		for _, text := range s.notes[number] {
			if err := l.SpendEntries(1 + len(text)/2); err != nil {
				return nil, err
			}
			for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '\n' }) {
				if name = strings.TrimSpace(name); name != "" {
					f.Spec.Markers[name] = append(f.Spec.Markers[name], i)
				}
			}
		}
	}
	s.addSlices(&f.Spec)
	return f, nil
}

var (
	pivotName   = regexp.MustCompile(`(?i)^(pivot|origin|anchor)$`)
	defaultName = regexp.MustCompile(`^Slice ?[0-9]*$`)
)

func (s *sprite) addSlices(spec *anim.Spec) {
	for _, sl := range s.slices {
		slices.SortStableFunc(sl.keys, func(a, b sliceKey) int { return a.frame - b.frame })
		boxes, points, named := map[int]anim.Rect{}, map[int]anim.Point{}, pivotName.MatchString(sl.name)
		for i, number := range s.numbers {
			after, _ := slices.BinarySearchFunc(sl.keys, number+1, func(k sliceKey, frame int) int { return k.frame - frame })
			if after == 0 || sl.keys[after-1].bounds.W == 0 || sl.keys[after-1].bounds.H == 0 {
				continue
			}
			k := sl.keys[after-1]
			if boxes[i] = k.bounds; k.hasPivot {
				points[i] = anim.Point{X: k.bounds.X + k.pivot.X, Y: k.bounds.Y + k.pivot.Y}
			} else if named {
				points[i] = anim.Point{X: k.bounds.X + k.bounds.W/2, Y: k.bounds.Y + k.bounds.H/2}
			}
		}
		if len(points) > 0 && (named || spec.Pivot == nil && defaultName.MatchString(sl.name)) {
			spec.Pivot = points
		}
		spec.Boxes[sl.name], spec.Points[sl.name] = boxes, points
	}
}
