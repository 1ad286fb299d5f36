package thin

import (
	"fmt"
	"math"
	"slices"

	"github.com/parapara/parapara/anim"
)

// retime sets the frames, their times and their markers. Frames that fall
// evenly need only a lower rate. Keeping every second of frames 100 ms long:
//
//	a loop of 4        0 2        at half the rate
//	a loop of 5        0 2 4      for 200, 200 and 100 ms
//	a one-shot of 4    0 2 3      for 200, 100 and 100 ms
//	a rewind of 5      0 2 4      at half the rate
//	a rewind of 4      0 2 3 2    for 200, 100, 100 and 200 ms, written out as a loop
func (c *Clip) retime(n int) error {
	s := &c.Spec
	if s.Rewind && (c.Original.Ends() || s.FramesPerTick > 1) {
		return c.writeOut()
	}
	durations, ok, err := c.keptDurations()
	if err != nil {
		return err
	}
	if c.fallsEvenly(n) {
		s.FrameRate /= float64(n)
		durations = nil
	} else if !ok {
		return c.writeOut()
	}
	c.Sources = c.Kept
	s.FrameAmount = len(c.Kept)
	s.Durations = durations
	s.Delay *= s.FramesPerTick
	s.FramesPerTick = 1
	for _, frames := range s.Markers {
		for i, frame := range frames {
			frames[i], _ = slices.BinarySearch(c.Kept, frame)
		}
	}
	return nil
}

// fallsEvenly reports whether every kept frame lasts n of the original's pictures.
func (c *Clip) fallsEvenly(n int) bool {
	s := &c.Spec
	gaps, span := len(c.Kept), s.FrameAmount
	if s.Rewind {
		gaps, span = gaps-1, span-1
	}
	return len(s.Durations) == 0 && s.Delay == 0 && !c.Original.Ends() && gaps*n == span
}

// keptDurations returns each kept frame's time before any easing. It reports
// false if a frame needs one time on the way out and another on the way back.
func (c *Clip) keptDurations() (durations []anim.Time, ok bool, err error) {
	oneCycle := c.Spec
	oneCycle.Ease = ""
	oneCycle.Delay, oneCycle.Passes = 0, 0
	plain, err := alone(oneCycle)
	if err != nil {
		return nil, false, err
	}
	pictures, err := c.keptPictures(plain)
	if err != nil {
		return nil, false, err
	}
	durations = make([]anim.Time, len(c.Kept))
	for _, p := range pictures {
		i, _ := slices.BinarySearch(c.Kept, p.Frame)
		if durations[i] != 0 && durations[i] != p.Length {
			return nil, false, nil
		}
		durations[i] = p.Length
	}
	return durations, true, nil
}

// keptPictures lists a timeline, with each dropped frame's time given to the picture before it.
func (c *Clip) keptPictures(t *anim.Type) (pictures []anim.Picture, err error) {
	most := anim.MaxFrames / t.Variations()
	for p := range t.Pictures() {
		switch {
		case p.Start >= t.Duration():
			return pictures, nil
		case !c.keeps(p.Frame):
			pictures[len(pictures)-1].Length += p.Length
		case len(pictures) == most:
			return nil, fmt.Errorf("its rewind has to be written out, and would pass the limit of %d frames", most)
		default:
			pictures = append(pictures, p)
		}
	}
	return pictures, nil
}

// writeOut lists a rewind's pictures one by one, so that each can have its own time.
func (c *Clip) writeOut() error {
	pictures, err := c.keptPictures(c.Original)
	if err != nil {
		return err
	}
	s := &c.Spec
	c.notef("its rewind is written out as a list of frames, since a frame's time differs between its showings")
	if s.Passes > 1 {
		c.notef("it has no loop events between its passes")
	}
	if s.Ease != "" {
		c.notef("its ease is now in its durations, so each fade runs at an even speed")
	}
	s.Durations = nil
	s.Markers = map[string][]int{}
	for i, p := range pictures {
		c.Sources = append(c.Sources, p.Frame)
		s.Durations = append(s.Durations, p.Length)
		for _, name := range p.Markers {
			s.Markers[name] = append(s.Markers[name], i)
		}
	}
	s.FrameAmount = len(pictures)
	s.FramesPerTick = 1
	s.NoRepeat = c.Original.Ends()
	s.Rewind, s.Reverse = false, false
	s.Delay, s.Passes = 0, 0
	s.Ease = ""
	return nil
}

// matchStartAndLength moves start_frame to the same moment, and notes a length that a type file cannot match.
func (c *Clip) matchStartAndLength() error {
	before, err := alone(keysOf(c.Original))
	if err != nil {
		return err
	}
	after, err := alone(c.Spec)
	if err != nil {
		return err
	}
	var state anim.State
	state.Play(before)
	c.Spec.StartFrame = picturesUntil(after, state.Time())
	if after.Duration() != before.Duration() {
		c.notef("it lasts %v in place of %v, as durations cannot match its rate exactly", after.Duration(), before.Duration())
	}
	return nil
}

// picturesUntil returns the start_frame of a moment.
func picturesUntil(t *anim.Type, moment anim.Time) (count float64) {
	spec := t.Spec()
	for p := range t.Pictures() {
		steps := 1.0
		resting := spec.Delay > 0 && p.Frame == p.Next && (!t.Ends() || p.Start+p.Length < t.Duration())
		if resting {
			steps = math.Round(p.Length.Seconds() * spec.FrameRate) // a rest lists many steps as one picture
		}
		if moment < p.Start+p.Length {
			return count + steps*float64(moment-p.Start)/float64(p.Length)
		}
		count += steps
	}
	return count
}
