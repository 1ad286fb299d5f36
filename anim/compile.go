package anim

import (
	"errors"
	"fmt"
	"math"
)

// maxScale bounds timeline.scale. A rate that would need more, which no editor
// offers, has its pictures' time rounded down to a whole Time.
const maxScale = 2048

var errTooLong = errors.New("the program lasts more than 100 years")

// A compiler runs a program once, and writes down its timeline.
type compiler struct {
	spec *Spec
	timeline
	beat   int64 // one picture's time at the frame rate
	length int64
	open   run // the run being written
	cursor int
	held   int32 // the picture that is up
	isSet  bool  // held comes from set_frame, and has not been shown yet
	budget *int  // pictures left to this type and the clips that come with it
	err    error
}

func compile(s *Spec, budget *int) (timeline, error) {
	scale, beat := exactBeat(s.FrameRate)
	t, err := compileAt(s, scale, beat, budget)
	if errors.Is(err, errTooLong) && scale > 1 {
		return compileAt(s, 1, beat/scale, budget)
	}
	return t, err
}

// exactBeat finds the coarsest unit in which a picture lasts a whole time.
func exactBeat(rate float64) (scale, beat int64) {
	for scale = 1; scale <= maxScale; scale++ {
		b := float64(int64(Second)*scale) / rate
		if whole := math.Round(b); math.Abs(b-whole) <= b/(1<<50) {
			return scale, int64(whole)
		}
	}
	return 1, int64(float64(Second) / rate)
}

func compileAt(s *Spec, scale, beat int64, budget *int) (timeline, error) {
	c := compiler{spec: s, beat: beat, held: -1, budget: budget}
	c.timeline = timeline{scale: scale, step: beat * int64(s.FramesPerTick), first: -1, rest: math.MaxInt64, carry: -1}
	actions := s.program()
	for i, a := range actions {
		c.open = run{action: i}
		c.do(a)
		if c.flush(1); c.err != nil {
			return timeline{}, fmt.Errorf("actions[%d] (%v): %w", i, a, c.err)
		}
	}
	if actions[len(actions)-1].code != opRestart {
		c.rest = c.length
		if c.ends = c.first < 0; c.ends {
			c.first = c.length
		}
		c.hold(1, 1)
		c.flush(1)
	}
	c.link()
	return c.timeline, c.err
}

func (c *compiler) do(a Action) {
	stride, from, to, count := c.spec.stride(), a.args[0], a.args[1], a.args[2]
	switch a.code {
	case opWait:
		c.wait(from, 0)
	case opWaitAndIncrement:
		c.wait(from, stride)
	case opWaitAndDecrement:
		c.wait(from, -stride)
	case opAnimate:
		c.move(from, 1)
	case opAnimateBack:
		c.move(from, -1)
	case opLoop, opLoopW:
		c.loop(stepOf(from, stride), to, 1, count)
	case opLoopBack, opLoopBackW:
		c.loop(stepOf(to, stride), from, -1, count)
	case opLoopBackForth, opLoopBackForthW:
		c.backForth(from, to, count)
	case opSetFrame:
		c.cursor = stepOf(from, stride)
		c.held, c.isSet = c.stored(c.cursor), true
	case opRestart:
		c.restart()
	}
}

// stored applies Spec.Reverse to a frame.
func (c *compiler) stored(frame int) int32 {
	if s := c.spec; s.Reverse {
		step := stepOf(frame, s.stride())
		frame = s.FrameAmount - s.stride() - step + s.FramesPerTick - 1 - (frame - step)
	}
	return int32(frame)
}

// nearest returns the step that the cursor shows.
func (c *compiler) nearest() int { return max(0, min(c.cursor, c.spec.FrameAmount-c.spec.stride())) }

// hold adds the held picture to the open run, for beats × beat units.
func (c *compiler) hold(beats, beat int64) {
	switch *c.budget--; {
	case *c.budget < 0:
		c.err = fmt.Errorf("the programs of one file show more than %d different pictures", maxPictures)
	case beats > (longest-c.open.period)/beat:
		c.err = errTooLong
	default:
		end := c.open.period + beats*beat
		c.open.pictures = append(c.open.pictures, picture{start: c.open.period, end: end, frame: c.held, beats: beats, marks: c.isSet})
		c.open.period, c.isSet = end, false
	}
}

func (c *compiler) wait(steps, drift int) {
	// Only the last picture's time fades into what follows.
	if beats := int64(steps) * int64(c.spec.FramesPerTick); beats > 0 {
		if beats > 1 {
			c.hold(beats-1, c.beat)
		}
		c.hold(1, c.beat)
	}
	moved := int64(c.cursor) + int64(steps)*int64(drift)
	c.cursor = int(max(-int64(c.spec.stride()), min(moved, int64(c.spec.FrameAmount))))
}

// move shows steps in direction dir until the cursor reaches target.
func (c *compiler) move(target, dir int) {
	s, begin := c.spec, len(c.open.pictures)
	for (target-c.cursor)*dir > 0 && c.err == nil {
		c.cursor = c.nearest()
		for i := range s.FramesPerTick {
			if dir < 0 {
				i = s.FramesPerTick - 1 - i
			}
			c.held, c.isSet = c.stored(c.cursor+i), true
			if len(s.Durations) > 0 {
				c.hold(1, int64(s.Durations[c.held])*c.scale)
			} else {
				c.hold(1, c.beat)
			}
		}
		c.cursor += dir * s.stride()
	}
	s.Ease.apply(c.open.pictures[begin:])
}

// approach shows the steps that lead up to an endless loop, as its intro.
func (c *compiler) approach(entry, dir int) {
	if (entry-c.nearest())*dir > 0 {
		c.move(entry, dir)
	}
}

func (c *compiler) loop(entry, target, dir, count int) {
	if count == 0 {
		c.approach(entry, dir)
	}
	c.repeat(count, 1, func() { c.move(target, dir) }, func() int {
		if (target-c.cursor)*dir <= 0 {
			return entry
		}
		return c.cursor
	})
}

func (c *compiler) backForth(low, high, legs int) {
	stride := c.spec.stride()
	out, back, dir, entry := high, low, 1, stepOf(low, stride)
	if c.cursor >= high {
		out, back, dir, entry = low, high, -1, stepOf(high+stride-1, stride)
	}
	if legs == 0 {
		c.approach(entry, dir)
	}
	if legs != 1 {
		c.repeat(legs/2, 2, func() {
			c.move(out, dir)
			turn := len(c.open.pictures)
			c.move(back, -dir)
			for i := turn; i < len(c.open.pictures); i++ {
				c.open.pictures[i].leg = 1
			}
		}, func() int { return c.cursor })
	}
	if legs%2 == 1 {
		c.open.loops, c.open.done = legs > 1, legs-1
		c.move(out, dir)
	}
}

// repeat writes count passes, or endless ones for 0. entry gives the cursor
// that a pass starts from. Passes soon settle into being equal, and those are
// written once; the last stands alone because it fades into something else.
func (c *compiler) repeat(count, legs int, pass func(), entry func() int) {
	c.flush(1)
	for done := 0; (count == 0 || done < count) && c.err == nil; {
		c.open.loops, c.open.done, c.open.perGo = done > 0, done*legs, legs
		c.cursor = entry()
		from := c.cursor
		pass()
		settled, times := entry() == from, 1
		if settled && done > 0 {
			times = max(1, count-done-1)
		}
		start := c.length
		c.flush(times)
		done += times
		if settled && count == 0 && c.err == nil {
			c.closeCycle(len(c.runs)-1, start)
			return
		}
	}
}

func (c *compiler) restart() {
	c.carry = c.held
	switch last := len(c.runs) - 1; {
	case last < 0:
		c.err = errors.New("the actions before it take no time")
	case c.first < 0:
		c.closeCycle(0, 0)
	case c.runs[last].jump < 0:
		c.runs[last].jump = 0
	}
}

// closeCycle makes the runs from the i-th on into a cycle.
func (c *compiler) closeCycle(i int, start int64) {
	for ; i < len(c.runs); i++ {
		c.runs[i].cycleStart, c.runs[i].cycleEnd = start, c.length
	}
	c.runs[i-1].jump = start
	if c.first < 0 {
		c.first = c.length
	}
	c.length++
}

// flush ends the open run, which plays the given number of times.
func (c *compiler) flush(times int) {
	r := c.open
	c.open = run{action: r.action}
	if r.period == 0 || c.err != nil {
		return
	}
	if int64(times) > (longest-c.length)/r.period {
		c.err = errTooLong
		return
	}
	r.start, r.end, r.jump = c.length, c.length+int64(times)*r.period, -1
	r.index()
	c.runs, c.length = append(c.runs, r), r.end
}

// link tells each picture what follows it, and where the nearest events are.
func (c *compiler) link() {
	actions := c.spec.program()
	marked := map[int32]bool{}
	for _, frames := range c.spec.Markers {
		for _, f := range frames {
			marked[int32(f)] = true
		}
	}
	for i := range c.runs {
		r := &c.runs[i]
		next := c.runs[min(i+1, len(c.runs)-1)].pictures[0].frame
		if r.jump >= 0 {
			if next = c.runs[c.runAt(r.jump)].pictures[0].frame; next < 0 {
				next = c.carry
			}
		}
		// A frame that is set, held and then moved on from has come up once.
		if p := &r.pictures[0]; actions[r.action].waits() && r.start < c.rest && p.frame == next && c.movesAfter(i) {
			p.marks = false
		}
		ahead := r.period
		for j := len(r.pictures) - 1; j >= 0; j-- {
			p := &r.pictures[j]
			p.next, p.ahead, p.perUnit, p.marks = next, ahead, 1/float64(p.end-p.start), p.marks && marked[p.frame]
			if next = p.frame; p.marks {
				ahead = p.start
			}
		}
		behind := int64(0)
		for j := range r.pictures {
			p := &r.pictures[j]
			if p.behind = behind; p.marks {
				behind = p.end
			}
		}
	}
}

// movesAfter reports whether a moving action follows the i-th run.
func (c *compiler) movesAfter(i int) bool {
	if jump := c.runs[i].jump; jump >= 0 {
		i = c.runAt(jump) - 1
	}
	r := &c.runs[i+1]
	return r.start < c.rest && !c.spec.program()[r.action].waits()
}
