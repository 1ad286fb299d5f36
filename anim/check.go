package anim

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/parapara/parapara/internal/suggest"
)

// MaxFrames is the most stored frames in a type, over all its variations.
const MaxFrames = 1 << 16

const (
	maxActions  = 4096
	maxMarkers  = 1024 // names in one type
	maxPictures = 1 << 20
	maxCount    = 1<<31 - 1 // of steps, passes or legs
	maxDistance = 1 << 20   // pixels from a frame to its pivot, boxes and points
	minRate     = 1e-5
	maxRate     = 1e6
	maxDuration = 24 * 3600 * Second
)

func within[T int | float64 | Time](what string, v, least, most T) error {
	if v >= least && v <= most {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", what, v, least, most)
}

func oneOf[T ~string](what string, v T, choices ...string) error {
	if v == "" || slices.Contains(choices, string(v)) {
		return nil
	}
	return fmt.Errorf("unknown %s %q; %s", what, v, suggest.Hint(string(v), choices))
}

// settle fills in the defaults and checks every field.
func (s *Spec) settle() error {
	if s.rateGiven && s.FrameRate == 0 && len(s.Durations) == 0 {
		return errors.New("the rate is 0 pictures a second; to hold a frame, pick just that one, or pause the state")
	}
	if err := s.checkPicks(); err != nil {
		return err
	}
	s.VariationAmount = cmp.Or(s.VariationAmount, 1)
	s.FramesPerTick = cmp.Or(s.FramesPerTick, 1)
	s.FrameRate = cmp.Or(s.FrameRate, 30*float64(s.FramesPerTick))
	s.FrameAmount = cmp.Or(s.FrameAmount, len(s.Frames), len(s.Durations))
	if err := cmp.Or(
		within("frame_amount", s.FrameAmount, 1, MaxFrames),
		within("variation_amount", s.VariationAmount, 1, MaxFrames/max(s.FrameAmount, 1)),
		within("frames_per_tick", s.FramesPerTick, 1, 2),
		within("frame_offset", s.FrameOffset, 0, MaxFrames),
		within("frame_rate", s.FrameRate, minRate, maxRate),
		within("delay", s.Delay, 0, maxCount),
		within("passes", s.Passes, 0, maxCount),
		within("start_frame", s.StartFrame, 0, maxCount),
		within("additive", s.Additive, 0, 1),
		within("the number of actions", len(s.Actions), 0, maxActions),
		within("the number of markers", len(s.Markers), 0, maxMarkers),
		oneOf("filter", s.Filter, string(Nearest), string(Linear)),
		oneOf("ease", s.Ease, string(EaseIn), string(EaseOut), string(EaseInOut)),
	); err != nil {
		return err
	}
	switch {
	case s.FrameAmount%s.framesPerStep() != 0:
		return fmt.Errorf("frame_amount is %d; it must be a multiple of %d (frames_per_tick + frame_offset)", s.FrameAmount, s.framesPerStep())
	case len(s.Durations) > 0 && len(s.Durations) != s.FrameAmount:
		return fmt.Errorf("there are %d durations for %d frames; each frame needs one", len(s.Durations), s.FrameAmount)
	case len(s.Data) > 0 && !json.Valid(s.Data):
		return errors.New("data is not valid JSON")
	}
	for i, d := range s.Durations {
		if d < 1 || d > maxDuration {
			return fmt.Errorf("durations[%d] is %v; it must be above 0 and at most %v", i, d, maxDuration)
		}
	}
	return cmp.Or(s.checkActions(), s.checkMarkers(), s.checkShapes())
}

// checkPicks refuses the keys that choose among an image's frames, which New
// cannot obey. Without images, the first frames in order are only a count.
func (s *Spec) checkPicks() error {
	picks := s.Rows != nil || s.Columns != nil || s.Clip != "" || s.Frames != nil && s.Art != nil
	for i, frame := range s.Frames {
		picks = picks || frame != i
	}
	if picks {
		return errors.New("clip, frames, rows and columns pick among the frames of an image, which only package layouts reads; use layouts.FromFS or FromImages, or give FrameAmount")
	}
	if s.Frames != nil && s.FrameAmount != 0 && s.FrameAmount != len(s.Frames) {
		return fmt.Errorf("%d frames are picked, but frame_amount is %d", len(s.Frames), s.FrameAmount)
	}
	if s.Frames != nil && len(s.Frames) == 0 {
		return errors.New("the range of frames is empty; it stops before its second number")
	}
	return nil
}

func (s *Spec) checkActions() error {
	if len(s.Actions) > 0 && (s.Rewind || s.NoRepeat || s.Reverse || s.Delay > 0 || s.Passes > 0) {
		return errors.New("actions cannot be combined with rewind, no_repeat, reverse, delay or passes")
	}
	for i, a := range s.Actions {
		err := a.check(s.FrameAmount, s.framesPerStep())
		if a.code == opRestart && i != len(s.Actions)-1 {
			err = errors.New("it must be the last action")
		}
		if err != nil {
			return fmt.Errorf("actions[%d] (%v): %w", i, a, err)
		}
	}
	return nil
}

func (s *Spec) checkMarkers() error {
	for _, name := range slices.Sorted(maps.Keys(s.Markers)) {
		if name == "" {
			return errors.New("a marker has no name")
		}
		for _, f := range s.Markers[name] {
			if err := within("the frame", f, 0, s.FrameAmount-1); err != nil {
				return fmt.Errorf("marker %q: %w", name, err)
			}
		}
	}
	return nil
}

func (s *Spec) checkShapes() error {
	if err := checkShape(s.Pivot, s.FrameAmount); err != nil {
		return fmt.Errorf("pivot: %w", err)
	}
	return cmp.Or(checkNamed("box", s.Boxes, s.FrameAmount), checkNamed("point", s.Points, s.FrameAmount))
}

type shape interface{ check() error }

func checkNamed[T shape](what string, shapes map[string]map[int]T, frames int) error {
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		if err := checkShape(shapes[name], frames); err != nil {
			return fmt.Errorf("%s %q: %w", what, name, err)
		}
	}
	return nil
}

func checkShape[T shape](byFrame map[int]T, frames int) error {
	for f, v := range byFrame {
		if f != EveryFrame {
			if err := within("the frame", f, 0, frames-1); err != nil {
				return err
			}
		}
		if err := v.check(); err != nil {
			return err
		}
	}
	return nil
}

func (p Point) check() error {
	return cmp.Or(within("x", p.X, -maxDistance, maxDistance), within("y", p.Y, -maxDistance, maxDistance))
}

func (r Rect) check() error {
	return cmp.Or(Point{r.X, r.Y}.check(), within("the width", r.W, 0, maxDistance), within("the height", r.H, 0, maxDistance))
}
