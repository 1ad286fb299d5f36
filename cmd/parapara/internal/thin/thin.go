// Package thin drops frames from a clip, keeps its timing, and measures how well tweening stands in for them.
package thin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
)

// A Clip is what a type file will say of one clip.
type Clip struct {
	Original *anim.Type
	// Spec has the clip's keys, and no art. Its frame numbers count Sources.
	Spec anim.Spec
	// Kept lists the original's frames that are stored, in order.
	Kept []int
	// Sources has the original's frame for each of Spec's. It is Kept, unless a rewind is written out.
	Sources []int
	// Notes says what differs from the original, besides the dropped frames.
	Notes []string
}

// Whole returns a clip as it is.
func Whole(original *anim.Type) *Clip {
	all := make([]int, original.Frames())
	for i := range all {
		all[i] = i
	}
	c := &Clip{Original: original, Spec: keysOf(original), Kept: all, Sources: all}
	c.noteShiftedVariations()
	return c
}

// Keep returns a clip with motion and every n-th of its frames, each at its
// original moment. The error says why there is none.
func Keep(original *anim.Type, n int) (*Clip, error) {
	c := &Clip{Original: original, Spec: keysOf(original)}
	switch {
	case len(c.Spec.Actions) > 0:
		return nil, errors.New("its actions count its frames")
	case c.Spec.FrameOffset > 0:
		return nil, errors.New("it has spare frames")
	case c.Spec.StartFrame > anim.MaxFrames:
		return nil, fmt.Errorf("its start_frame is %g; the limit is %d", c.Spec.StartFrame, anim.MaxFrames)
	}
	c.chooseFrames(n)
	switch len(c.Kept) {
	case original.Frames():
		return nil, errors.New("it has no frame to drop")
	case 1:
		return nil, errors.New("only one frame would be left")
	}
	if err := c.retime(n); err != nil {
		return nil, err
	}
	c.carryShapes()
	c.noteShiftedVariations()
	if c.Spec.NoTween {
		c.notef("it showed whole frames, and now tweens")
	}
	c.Spec.NoTween = false
	c.Spec.Motion = true
	return c, c.matchStartAndLength()
}

func (c *Clip) notef(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// keysOf returns a type's spec without its art, or the keys that picked that.
func keysOf(t *anim.Type) anim.Spec {
	spec := t.Spec()
	spec.Art = nil
	spec.Clip = ""
	spec.Rows, spec.Columns = nil, nil
	spec.Frames = nil
	return spec
}

// alone returns a type that always starts the same way, and leads to no other.
func alone(spec anim.Spec) (*anim.Type, error) {
	spec.Next = ""
	spec.RandomStartFrame = false
	spec.RandomVariation = false
	return anim.New(spec)
}

// chooseFrames keeps every n-th frame from the first that plays, the last where
// the clip ends or turns on it, and those that a game's rules may rest on.
func (c *Clip) chooseFrames(n int) {
	count := c.Original.Frames()
	keep := make([]bool, count)
	for i := 0; i < count; i += n {
		keep[i] = true
	}
	if c.Original.Ends() || c.Spec.Rewind {
		keep[count-1] = true
	}
	if c.Spec.Reverse {
		slices.Reverse(keep)
	}
	needed := neededFrames(&c.Spec)
	extra := 0
	for frame := range count {
		if needed[frame] && !keep[frame] {
			extra++
		}
		if needed[frame] || keep[frame] {
			c.Kept = append(c.Kept, frame)
		}
	}
	if extra > 0 {
		c.notef("frames kept for a marker, or because a box, a point or a window comes or goes: %d", extra)
	}
}

func (c *Clip) keeps(frame int) bool {
	_, found := slices.BinarySearch(c.Kept, frame)
	return found
}

// framesOf returns some of a type's frames, for each stored variation in turn.
func framesOf(t *anim.Type, numbers []int) []art.Frame {
	all := artOf(t).Frames
	frames := make([]art.Frame, 0, len(numbers)*t.Variations())
	for variation := range t.Spec().VariationAmount {
		for _, number := range numbers {
			frames = append(frames, all[variation*t.Frames()+number])
		}
	}
	return frames
}

// artOf returns the frames of a type that was loaded, and their pivots.
func artOf(t *anim.Type) *art.Clip {
	still := t.Still(0, 0)
	var pose anim.Pose
	still.Pose(&pose)
	clip, _ := pose.Art.(*art.Clip)
	return clip
}
