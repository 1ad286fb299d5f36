package aseprite

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
)

const (
	maxWord = 1<<16 - 1 // Aseprite's own bound on durations, repeats and counts
	maxTags = 4096

	defaultDurationMS = 100
	dataBytesPerEntry = 64 // the user data that costs one entry of the load's budget
)

// A sprite is what both formats describe.
type sprite struct {
	frames    []layouts.Frame
	durations []anim.Time
	numbers   []int // each frame's number in the editor
	tags      []tag
	untagged  []layouts.Clip // whole sprites, for the frames that no tag reaches
	slices    []slice
	celTexts  map[int][]string // the user data of cels, by frame number
	data      userData

	layerPaths []string // of a native file
}

func newSprite() *sprite {
	return &sprite{
		celTexts: map[int][]string{},
		data:     userData{Layers: map[string]string{}, Slices: map[string]string{}},
	}
}

// A tag names a run of frames, and becomes a clip.
type tag struct {
	name      string
	text      string // its user data
	from, to  int    // inclusive, in the editor's numbers
	direction int
	passes    int   // 0 is endless
	frames    []int // indices of sprite.frames
}

// length returns how many frames the tag has in the editor.
func (t tag) length() int { return t.to - t.from + 1 }

// The directions, by their number in a native file.
const (
	forward = iota
	reverse
	pingPong
	pingPongReverse
)

// directionNames is how a JSON sheet spells them.
var directionNames = []string{"forward", "reverse", "pingpong", "pingpong_reverse"}

// userData is what a clip's Data holds.
type userData struct {
	Sprite string            `json:"sprite,omitempty"`
	Tag    string            `json:"tag,omitempty"`
	Layers map[string]string `json:"layers,omitempty"`
	Slices map[string]string `json:"slices,omitempty"`
}

// keepText stores the user data of a layer or a slice, if it has any.
func keepText(texts map[string]string, name, text string) {
	if text != "" {
		texts[name] = text
	}
}

// encode returns nil if there is no user data.
func (d userData) encode() json.RawMessage {
	data, _ := json.Marshal(d) // strings always encode
	if string(data) == "{}" {
		return nil
	}
	return data
}

// sheet returns the sprite in the loader's terms.
func (s *sprite) sheet(file *layouts.File) (*layouts.Sheet, error) {
	sheet := &layouts.Sheet{
		Frames:    s.frames,
		Durations: s.durations,
		Style:     anim.Pixel,
		Layers:    s.layerPaths,
		Data:      s.data.encode(),
		Markers:   map[string][]int{},
		Boxes:     map[string]map[int]anim.Rect{},
		Points:    map[string]map[int]anim.Point{},
	}
	// Each slice is copied to each frame, and the user data to each tag.
	sliceEntries := len(s.slices) * len(s.frames)
	dataEntries := len(s.tags) * len(sheet.Data) / dataBytesPerEntry
	if err := file.SpendEntries(sliceEntries + dataEntries); err != nil {
		return nil, err
	}
	if err := s.addMarkers(file, sheet); err != nil {
		return nil, err
	}
	s.addSlices(sheet)
	clips, err := s.clips(file)
	sheet.Clips = clips
	return sheet, err
}

// clips returns a clip for each tag, and one for each whole sprite with a frame that no tag reaches.
func (s *sprite) clips(file *layouts.File) ([]layouts.Clip, error) {
	changing := s.changingTags()
	var clips []layouts.Clip
	tagged := make([]bool, len(s.frames))
	for _, t := range s.tags {
		if len(t.frames) == 0 {
			continue // its frames were left out of the export
		}
		frames, err := onePass(file, t, t.isReversed(), changing)
		if err != nil {
			return nil, err
		}
		clips = append(clips, s.clipOf(t, frames))
		for _, frame := range t.frames {
			tagged[frame] = true
		}
	}
	lacksTag := func(frame int) bool { return !tagged[frame] }
	for _, whole := range s.untagged {
		if slices.ContainsFunc(whole.Frames, lacksTag) {
			clips = append(clips, whole)
		}
	}
	return clips, nil
}

func (s *sprite) clipOf(t tag, frames []int) layouts.Clip {
	clip := layouts.Clip{
		Name:    t.name,
		Frames:  frames,
		Reverse: t.isReversed(),
		Rewind:  t.turnsRound(),
		Passes:  t.passes,
	}
	if t.text != "" {
		data := s.data
		data.Tag = t.text
		clip.Data = data.encode()
	}
	return clip
}

// addMarkers reads the cels' user data. "step, dust" puts two markers on the cel's frame.
func (s *sprite) addMarkers(file *layouts.File, sheet *layouts.Sheet) error {
	isSeparator := func(r rune) bool { return r == ',' || r == '\n' || r == '\r' }
	for frame, number := range s.numbers {
		for _, text := range s.celTexts[number] {
			mostNames := 1 + len(text)/2
			if err := file.SpendEntries(mostNames); err != nil {
				return err
			}
			for field := range strings.FieldsFuncSeq(text, isSeparator) {
				name := strings.TrimSpace(field)
				if name != "" {
					sheet.Markers[name] = append(sheet.Markers[name], frame)
				}
			}
		}
	}
	return nil
}
