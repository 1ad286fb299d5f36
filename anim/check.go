package anim

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/parapara/parapara/internal/keys"
)

// MaxFrames is the most stored frames in a type, over all its variations.
const MaxFrames = keys.MaxFrames

const (
	maxMarkers  = keys.MaxNames
	maxCount    = keys.MaxCount
	maxPictures = 1 << 20 // in the timelines of one type and its clips
)

func within(what string, value, least, most int) error { return keys.Within(what, value, least, most) }

// settle fills in the defaults and checks every field.
func (s *Spec) settle() error {
	if s.rateGiven && s.FrameRate == 0 && len(s.Durations) == 0 {
		return errors.New("the rate is 0 pictures a second; to hold a frame, pick just that one, or pause the state")
	}
	if err := s.checkPicks(); err != nil {
		return err
	}
	s.Density = cmp.Or(s.Density, 1)
	s.VariationAmount = cmp.Or(s.VariationAmount, len(s.Directions), 1)
	s.FramesPerTick = cmp.Or(s.FramesPerTick, 1)
	s.FrameRate = cmp.Or(s.FrameRate, 30*float64(s.FramesPerTick))
	s.FrameAmount = cmp.Or(s.FrameAmount, len(s.Frames), len(s.Rectangles), len(s.Durations))
	if err := s.checkLimits(); err != nil {
		return err
	}
	if len(s.Durations) == 1 {
		s.Durations = slices.Repeat(s.Durations, s.FrameAmount)
	}
	if s.FrameAmount%s.framesPerStep() != 0 {
		return fmt.Errorf("frame_amount is %d; it must be a multiple of %d (frames_per_tick + frame_offset)", s.FrameAmount, s.framesPerStep())
	}
	if len(s.Data) > 0 && !json.Valid(s.Data) {
		return errors.New("data is not valid JSON")
	}
	return cmp.Or(
		s.checkDurations(),
		s.checkActions(),
		s.checkDirections(),
		checkFrameLists("marker", s.Markers, s.FrameAmount),
		checkFrameLists("window", s.Windows, s.FrameAmount),
		s.checkShapes(),
	)
}

// checkLimits holds each field to the description that type files are read by.
func (s *Spec) checkLimits() error {
	if s.FrameSize != (image.Point{}) {
		if err := keys.CheckPair(keys.FrameSize, s.FrameSize.X, s.FrameSize.Y); err != nil {
			return err
		}
	}
	return cmp.Or(
		keys.Check(keys.Template, int(s.Template)),
		keys.CheckPair(keys.Margin, s.Margin.X, s.Margin.Y),
		keys.CheckPair(keys.Spacing, s.Spacing.X, s.Spacing.Y),
		keys.Check(keys.FrameWidth, cmp.Or(s.FrameWidth, 1)),
		keys.Check(keys.FrameAmount, s.FrameAmount),
		within(keys.VariationAmount.Name, s.VariationAmount, 1, MaxFrames/max(s.FrameAmount, 1)),
		keys.Check(keys.FramesPerTick, s.FramesPerTick),
		keys.Check(keys.FrameOffset, s.FrameOffset),
		keys.Check(keys.FrameRate, s.FrameRate),
		keys.Check(keys.Delay, s.Delay),
		keys.Check(keys.Passes, s.Passes),
		keys.Check(keys.StartFrame, s.StartFrame),
		keys.Check(keys.Additive, s.Additive),
		keys.CheckCount(keys.Actions, len(s.Actions)),
		keys.CheckCount(keys.Markers, len(s.Markers)),
		keys.Check(keys.Density, s.Density),
		keys.Check(keys.LineWidth, cmp.Or(s.LineWidth, 1)),
		keys.CheckWord(keys.Pivot, string(s.Anchor)),
		keys.CheckWord(keys.Style, string(s.Style)),
		keys.CheckWord(keys.Filter, string(s.Filter)),
		keys.CheckWord(keys.Ease, string(s.Ease)),
	)
}

// checkPicks refuses the keys that choose among an image's frames, which New
// cannot obey. Without images, the first frames in order are only a count.
func (s *Spec) checkPicks() error {
	if s.Art != nil {
		return nil // it was made by picks, and Art.For refuses any others
	}
	picks := s.Rows != nil || s.Columns != nil || s.Clip != ""
	for i, frame := range s.Frames {
		picks = picks || frame != i
	}
	switch {
	case picks:
		return errors.New("clip, frames, rows and columns pick among the frames of an image, which only package layouts reads; use layouts.FromFS or FromImages, or give FrameAmount")
	case s.Frames == nil:
		return nil
	case s.FrameAmount != 0 && s.FrameAmount != len(s.Frames):
		return fmt.Errorf("%d frames are picked, but frame_amount is %d", len(s.Frames), s.FrameAmount)
	case len(s.Frames) == 0:
		return errors.New("the range of frames is empty; it stops before its second number")
	}
	return nil
}

// checkDurations allows any Time above 0, which is finer than a file's milliseconds go.
func (s *Spec) checkDurations() error {
	if len(s.Durations) > 0 && len(s.Durations) != s.FrameAmount {
		return fmt.Errorf("there are %d durations for %d frames; each frame needs one", len(s.Durations), s.FrameAmount)
	}
	longest := Time(keys.Durations.Max) * Millisecond
	for i, duration := range s.Durations {
		if duration < 1 || duration > longest {
			return fmt.Errorf("durations[%d] is %v; it must be above 0 and at most %v", i, duration, longest)
		}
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

func checkFrameLists(what string, lists map[string][]int, frames int) error {
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		if name == "" {
			return fmt.Errorf("a %s has no name", what)
		}
		for _, f := range lists[name] {
			if err := within("the frame", f, 0, frames-1); err != nil {
				return fmt.Errorf("%s %q: %w", what, name, err)
			}
		}
	}
	return nil
}

func (s *Spec) checkShapes() error {
	if err := s.commonShapes().check(s.FrameAmount); err != nil {
		return err
	}
	for _, d := range slices.Sorted(maps.Keys(s.ByDirection)) {
		if err := s.ByDirection[d].check(s.FrameAmount); err != nil {
			return fmt.Errorf("by_direction %q: %w", d, err)
		}
	}
	return nil
}

func (s Shapes) check(frames int) error {
	if err := checkShape(s.Pivot, frames, Point.check); err != nil {
		return fmt.Errorf("pivot: %w", err)
	}
	return cmp.Or(
		checkNamed("box", s.Boxes, frames, Rect.check),
		checkNamed("point", s.Points, frames, Point.check),
		checkNamed("angle", s.Angles, frames, checkAngle),
	)
}

func checkAngle(degrees float64) error {
	return keys.Within("the angle", degrees, -keys.MaxDegrees, keys.MaxDegrees)
}

type shape interface{ Point | Rect | float64 }

func checkNamed[T shape](what string, shapes map[string]map[int]T, frames int, check func(T) error) error {
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		if err := checkShape(shapes[name], frames, check); err != nil {
			return fmt.Errorf("%s %q: %w", what, name, err)
		}
	}
	return nil
}

func checkShape[T shape](byFrame map[int]T, frames int, check func(T) error) error {
	for f, v := range byFrame {
		if f != EveryFrame {
			if err := within("the frame", f, 0, frames-1); err != nil {
				return err
			}
		}
		if err := check(v); err != nil {
			return err
		}
	}
	return nil
}

func (p Point) check() error {
	return cmp.Or(
		keys.Within("x", p.X, -keys.MaxDistance, keys.MaxDistance),
		keys.Within("y", p.Y, -keys.MaxDistance, keys.MaxDistance),
	)
}

func (r Rect) check() error {
	return cmp.Or(
		Point{r.X, r.Y}.check(),
		keys.Within("the width", r.W, 0, keys.MaxDistance),
		keys.Within("the height", r.H, 0, keys.MaxDistance),
	)
}
