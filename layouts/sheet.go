package layouts

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
)

// A Sheet is what a [Format] found in a file. Only Frames is needed.
//
// The fields after Clips mean what [anim.Spec]'s do, and a type file may
// override them. Their frame numbers index Frames, and their positions measure
// from each frame's own top left corner.
type Sheet struct {
	Frames []Frame
	// Clips that share a name become "fall" and "fall#2". Default: one clip of
	// all the frames, named after the file.
	Clips []Clip

	Durations []anim.Time
	Markers   map[string][]int
	Pivot     map[int]anim.Point
	Boxes     map[string]map[int]anim.Rect
	Points    map[string]map[int]anim.Point
	Data      json.RawMessage

	// Style is for a format whose art is always of one kind. [anim.Pixel] also
	// names its filter, so that a renderer's does not apply. Default: the pixels decide.
	Style anim.Style
	// NoTween is for a format whose frames are shown whole, whatever their style.
	NoTween bool

	// Layers lists all that [File.Layers] may name, for a format that obeys it.
	Layers []string
}

// A Frame is a stored image: an area of Image, at its place in an untrimmed frame.
type Frame struct {
	// Name lets a type file's "frames" pick it.
	Name string
	// Image comes from [File.Image], or is the format's own. It must not change afterwards.
	Image image.Image
	// Rect is the area of Image. If both it and Size are zero, it is all of Image.
	Rect image.Rectangle
	// Rotated says that the area is stored a quarter turn clockwise.
	Rotated bool
	// Premultiplied says that a file's colours are already multiplied by alpha,
	// though its format says otherwise.
	Premultiplied bool
	// Size is that of the untrimmed frame, and Offset is where the upright area
	// lies in it, in pixels. Default: the area is the whole frame.
	Size, Offset image.Point
}

// A Clip is some of a sheet's frames, and how they play. It becomes a type.
type Clip struct {
	Name string
	// Frames index the sheet's, in playing order, and may repeat.
	Frames []int
	// These mean what [anim.Spec]'s do. With none, the clip loops.
	Rewind, Reverse bool
	Passes          int
	Additive        float64
	// Data, if it is not nil, replaces the sheet's.
	Data json.RawMessage
}

// wholeFrame returns a frame that is all of img.
func wholeFrame(name string, img image.Image) Frame {
	return Frame{Name: name, Image: img, Rect: img.Bounds(), Size: img.Bounds().Size()}
}

func (f *Frame) cut() art.Cut {
	return art.Cut{Source: f.Image, Rect: f.Rect, Rotated: f.Rotated, Premultiplied: f.Premultiplied}
}

// settleFrame checks a frame, and returns it with its defaults filled in.
func (l *load) settleFrame(f Frame) (Frame, error) {
	if f.Image == nil {
		return f, fmt.Errorf("frame %.80q has no image", f.Name)
	}
	bounds := f.Image.Bounds()
	if f.Size == (image.Point{}) {
		if f.Rect == (image.Rectangle{}) {
			f.Rect = bounds
		}
		f.Size = f.cut().Size()
	}
	if f.Rect != f.Rect.Canon() || !f.Rect.In(bounds) {
		return f, fmt.Errorf("frame %.80q covers %v, but %s is %d × %d", f.Name, f.Rect, l.NameOf(f.Image), bounds.Dx(), bounds.Dy())
	}
	if min(f.Offset.X, f.Offset.Y) < -keys.MaxDistance || max(f.Offset.X, f.Offset.Y) > keys.MaxDistance {
		return f, fmt.Errorf("frame %.80q has the offset %v; the limit is %d each way", f.Name, f.Offset, keys.MaxDistance)
	}
	if err := source.CheckFrameSize(f.Size); err != nil {
		return f, err
	}
	area := f.cut().Size() // which may be empty, or overhang the frame
	return f, source.CheckFrameSize(image.Pt(max(area.X, 1), max(area.Y, 1)))
}

// settleSheet checks what a format made of the named file, and returns a copy
// with its defaults filled in. Values that go into a spec as they are, such as
// a duration, are left for anim.New to check.
func (l *load) settleSheet(given *Sheet, name string) (*Sheet, error) {
	if given == nil {
		return nil, errors.New("its format returned neither a sheet nor an error")
	}
	sheet := *given
	count := len(sheet.Frames)
	if err := source.CheckFrameCount(count); err != nil {
		return nil, err
	}
	sheet.Frames = make([]Frame, count)
	for i, frame := range given.Frames {
		frame, err := l.settleFrame(frame)
		if err != nil {
			return nil, err
		}
		frame.Image, err = l.Adopt(frame.Image)
		if err != nil {
			return nil, err
		}
		sheet.Frames[i] = frame
	}

	sheet.Clips = slices.Clone(sheet.Clips)
	if len(sheet.Clips) == 0 {
		sheet.Clips = []Clip{{Name: l.typeName(name), Frames: source.Span(0, count)}}
	}
	naming.SetApart(sheet.Clips, func(c *Clip) *string { return &c.Name })
	for _, clip := range sheet.Clips {
		if err := checkClip(&clip, count); err != nil {
			return nil, err
		}
	}

	if len(sheet.Durations) != 0 && len(sheet.Durations) != count {
		return nil, fmt.Errorf("there are %d durations for %d frames; each frame needs one", len(sheet.Durations), count)
	}
	var facts anim.Spec
	sheet.copyFactsTo(&facts)
	return &sheet, checkFrameNumbers(&facts, count)
}

func checkClip(clip *Clip, frameCount int) error {
	if len(clip.Frames) == 0 {
		return fmt.Errorf("clip %.80q has no frames", clip.Name)
	}
	for _, frame := range clip.Frames {
		if frame < 0 || frame >= frameCount {
			return fmt.Errorf("clip %.80q has frame %d, but the frames run from 0 to %d", clip.Name, frame, frameCount-1)
		}
	}
	return nil
}

func (s *Sheet) copyFactsTo(spec *anim.Spec) {
	spec.Durations = s.Durations
	spec.Markers = s.Markers
	spec.Pivot = s.Pivot
	spec.Boxes = s.Boxes
	spec.Points = s.Points
	spec.Data = s.Data
}

func (c *Clip) copyFactsTo(spec *anim.Spec) {
	spec.Rewind = c.Rewind
	spec.Reverse = c.Reverse
	spec.Passes = c.Passes
	spec.Additive = c.Additive
	if c.Data != nil {
		spec.Data = c.Data
	}
}
