package anim

import (
	"errors"
	"fmt"
	"math"
)

// mostUnitsPerTime bounds timeline.unitsPerTime. A rate that would need more,
// which no editor offers, has its pictures' time rounded down to a whole Time.
const mostUnitsPerTime = 2048

var errTooLong = errors.New("the program lasts more than 100 years")

// The directions of a move.
const (
	forwards  = 1
	backwards = -1
)

// A compiler runs a program once, and writes down its timeline.
type compiler struct {
	timeline
	spec      *Spec
	actions   []Action
	beatUnits int64 // one picture's time at the frame rate
	length    int64 // of the runs so far
	open      run   // the run being written

	cursor  int
	held    int32 // the frame that is up
	heldNew bool  // it has not been shown since it was put up

	picturesLeft *int // to this type and the clips that come with it
	err          error
}

func compile(s *Spec, picturesLeft *int) (timeline, error) {
	unitsPerTime, beatUnits := exactBeat(s.FrameRate)
	t, err := compileIn(s, unitsPerTime, beatUnits, picturesLeft)
	if errors.Is(err, errTooLong) && unitsPerTime > 1 {
		return compileIn(s, 1, beatUnits/unitsPerTime, picturesLeft)
	}
	return t, err
}

// exactBeat finds the coarsest unit in which a picture lasts a whole time.
func exactBeat(rate float64) (unitsPerTime, beatUnits int64) {
	for unitsPerTime = 1; unitsPerTime <= mostUnitsPerTime; unitsPerTime++ {
		beat := float64(int64(Second)*unitsPerTime) / rate
		whole := math.Round(beat)
		if math.Abs(beat-whole) <= beat/(1<<50) {
			return unitsPerTime, int64(whole)
		}
	}
	return 1, int64(float64(Second) / rate)
}

func compileIn(s *Spec, unitsPerTime, beatUnits int64, picturesLeft *int) (timeline, error) {
	c := compiler{spec: s, actions: s.program(), beatUnits: beatUnits, held: noFrame, picturesLeft: picturesLeft}
	c.timeline = timeline{
		unitsPerTime:  unitsPerTime,
		stepUnits:     beatUnits * int64(s.FramesPerTick),
		firstCycleEnd: noEnd,
		end:           noEnd,
		carried:       noFrame,
	}
	for i, a := range c.actions {
		c.open = run{action: i}
		c.do(a)
		c.closeRun(1)
		if c.err != nil {
			return timeline{}, fmt.Errorf("actions[%d] (%v): %w", i, a, c.err)
		}
	}
	if c.actions[len(c.actions)-1].code != opRestart {
		c.addEnd()
	}
	if c.err != nil {
		return timeline{}, c.err
	}
	c.link()
	return c.timeline, nil
}

// addEnd adds the picture that stays when the program is done.
func (c *compiler) addEnd() {
	c.end = c.length
	c.ends = c.firstCycleEnd == noEnd
	if c.ends {
		c.firstCycleEnd = c.length
	}
	c.hold(1, 1)
	c.closeRun(1)
}

func (c *compiler) do(a Action) {
	stepFrames := c.spec.framesPerStep()
	first, second := a.args[0], a.args[1]
	count := a.args[2] // 0 for an endless loop
	switch a.code {
	case opWait:
		c.wait(first, 0)
	case opWaitAndIncrement:
		c.wait(first, stepFrames)
	case opWaitAndDecrement:
		c.wait(first, -stepFrames)
	case opAnimate:
		c.move(first, forwards)
	case opAnimateBack:
		c.move(first, backwards)
	case opLoop, opLoopW:
		c.loop(stepOf(first, stepFrames), second, forwards, count)
	case opLoopBack, opLoopBackW:
		c.loop(stepOf(second, stepFrames), first, backwards, count)
	case opLoopBackForth, opLoopBackForthW:
		c.backAndForth(first, second, count)
	case opSetFrame:
		c.cursor = stepOf(first, stepFrames)
		c.putUp(c.cursor)
	case opRestart:
		c.restart()
	}
}

// putUp makes a frame the held one, after Spec.Reverse.
func (c *compiler) putUp(frame int) {
	if s := c.spec; s.Reverse {
		step := stepOf(frame, s.framesPerStep())
		oppositeStep := s.FrameAmount - s.framesPerStep() - step
		frame = oppositeStep + s.FramesPerTick - 1 - (frame - step)
	}
	c.held = int32(frame)
	c.heldNew = true
}

// nearestStep returns the step that the cursor shows.
func (c *compiler) nearestStep() int {
	return max(0, min(c.cursor, c.spec.FrameAmount-c.spec.framesPerStep()))
}

// hold adds a picture of the held frame to the open run.
func (c *compiler) hold(beats, unitsPerBeat int64) {
	*c.picturesLeft--
	if *c.picturesLeft < 0 {
		c.err = fmt.Errorf("the programs of one file show more than %d different pictures", maxPictures)
		return
	}
	r := &c.open
	if beats > (longest-r.passUnits)/unitsPerBeat {
		c.err = errTooLong
		return
	}
	r.pictures = append(r.pictures, picture{start: r.passUnits, end: r.passUnits + beats*unitsPerBeat, frame: c.held})
	r.details = append(r.details, detail{beatsBefore: r.beatsPerPass, beats: beats, fires: c.heldNew})
	r.passUnits += beats * unitsPerBeat
	r.beatsPerPass += beats
	c.heldNew = false
}

// wait holds the picture, while the cursor drifts by some frames a step.
func (c *compiler) wait(steps, drift int) {
	// Only the last beat fades into what follows, so it is a picture of its own.
	beats := int64(steps) * int64(c.spec.FramesPerTick)
	if beats > 1 {
		c.hold(beats-1, c.beatUnits)
	}
	if beats > 0 {
		c.hold(1, c.beatUnits)
	}
	moved := int64(c.cursor) + int64(steps)*int64(drift)
	c.cursor = int(max(-int64(c.spec.framesPerStep()), min(moved, int64(c.spec.FrameAmount))))
}

// move shows steps until the cursor reaches target.
func (c *compiler) move(target, direction int) {
	s := c.spec
	firstPicture := len(c.open.pictures)
	for (target-c.cursor)*direction > 0 && c.err == nil {
		c.cursor = c.nearestStep()
		for i := range s.FramesPerTick {
			if direction == backwards {
				i = s.FramesPerTick - 1 - i
			}
			c.putUp(c.cursor + i)
			c.hold(1, c.heldUnits())
		}
		c.cursor += direction * s.framesPerStep()
	}
	s.Ease.apply(c.open.pictures[firstPicture:])
}

// heldUnits returns the time that a move gives the held frame.
func (c *compiler) heldUnits() int64 {
	if len(c.spec.Durations) > 0 {
		return int64(c.spec.Durations[c.held]) * c.unitsPerTime
	}
	return c.beatUnits
}

// approach shows the steps that lead up to an endless loop, as its intro.
func (c *compiler) approach(entry, direction int) {
	if (entry-c.nearestStep())*direction > 0 {
		c.move(entry, direction)
	}
}

func (c *compiler) loop(entry, target, direction, passes int) {
	if passes == 0 {
		c.approach(entry, direction)
	}
	nextCursor := func() int {
		if (target-c.cursor)*direction <= 0 {
			return entry
		}
		return c.cursor
	}
	c.repeat(passes, 1, nextCursor, func(last bool) {
		c.move(target, direction)
		if !last {
			c.delay()
		}
	})
}

func (c *compiler) backAndForth(low, high, legs int) {
	stepFrames := c.spec.framesPerStep()
	out, back := high, low
	direction, entry := forwards, stepOf(low, stepFrames)
	if c.cursor >= high {
		out, back = low, high
		direction, entry = backwards, stepOf(high+stepFrames-1, stepFrames)
	}
	if legs == 0 {
		c.approach(entry, direction)
	}
	oddLeg := legs%2 == 1
	if legs != 1 {
		c.repeat(legs/2, 2, func() int { return c.cursor }, func(last bool) {
			c.move(out, direction)
			turn := len(c.open.pictures)
			c.move(back, -direction)
			if !last || oddLeg {
				c.delay()
			}
			for i := turn; i < len(c.open.pictures); i++ {
				c.open.details[i].leg = 1
			}
		})
	}
	if oddLeg {
		c.open.loops = legs > 1
		c.open.countBefore = legs - 1
		c.move(out, direction)
	}
}

// delay rests on the first frame between two passes of a counted loop. No action
// could say that; an endless loop's delay is in its program.
func (c *compiler) delay() {
	if c.spec.delaysPasses() {
		c.putUp(0)
		c.heldNew = false // its markers fire when the next pass moves on from it
		c.wait(c.spec.Delay, 0)
	}
}

// repeat writes some passes, or endless ones for 0. nextCursor gives the cursor
// that a pass starts from. Passes soon settle into being equal, and those are
// written once; the last stands alone because it fades into something else.
func (c *compiler) repeat(passes, countPerPass int, nextCursor func() int, writePass func(last bool)) {
	c.closeRun(1)
	endless := passes == 0
	for done := 0; (endless || done < passes) && c.err == nil; {
		c.open.loops = done > 0
		c.open.countBefore = done * countPerPass
		c.open.countPerPass = countPerPass
		from := nextCursor()
		c.cursor = from
		writePass(done == passes-1)

		settled := nextCursor() == from
		times := 1
		if settled && done > 0 {
			times = max(1, passes-done-1)
		}
		c.closeRun(times)
		done += times
		if settled && endless && c.err == nil {
			c.closeCycle(len(c.runs) - 1)
			return
		}
	}
}

func (c *compiler) restart() {
	c.carried = c.held
	last := len(c.runs) - 1
	switch {
	case last < 0:
		c.err = errors.New("the actions before it take no time")
	case c.firstCycleEnd == noEnd:
		c.closeCycle(0)
	case c.runs[last].jump == noJump:
		c.runs[last].jump = 0
	}
}

// closeCycle makes the runs from firstRun on into a cycle.
func (c *compiler) closeCycle(firstRun int) {
	start := c.runs[firstRun].start
	for i := firstRun; i < len(c.runs); i++ {
		c.runs[i].cycleStart = start
		c.runs[i].cycleEnd = c.length
	}
	c.runs[len(c.runs)-1].jump = start
	c.firstCycleEnd = min(c.firstCycleEnd, c.length)
	c.length++ // see run.cycleEnd
}

// closeRun ends the open run, which has the given number of passes.
func (c *compiler) closeRun(passes int) {
	r := c.open
	c.open = run{action: r.action}
	if r.passUnits == 0 || c.err != nil {
		return
	}
	if int64(passes) > (longest-c.length)/r.passUnits {
		c.err = errTooLong
		return
	}
	r.start = c.length
	r.end = r.start + int64(passes)*r.passUnits
	r.jump = noJump
	if len(c.runs) > 0 {
		before := &c.runs[len(c.runs)-1]
		r.beatsBefore = before.beatsBefore + before.passes()*before.beatsPerPass
	}
	r.makeGuesses()
	c.runs = append(c.runs, r)
	c.length = r.end
}
