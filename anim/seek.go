package anim

import "math"

// Time returns the position in the animation, from 0 to [Type.Duration]. Once
// [State.NextAction] has left an endless loop, it stays at Duration.
func (s *State) Time() Time {
	c := s.playing
	if c == nil {
		return 0
	}
	return c.toTime(min(s.place().at, c.firstCycleEnd))
}

// Progress returns [State.Time] as a share of [Type.Duration], from 0 to 1.
func (s *State) Progress() float64 {
	c := s.playing
	if c == nil {
		return 0
	}
	at := s.place().at
	if at >= c.firstCycleEnd {
		return 1
	}
	return float64(at) / float64(c.firstCycleEnd)
}

// Seek goes to time t from the start; a loop wraps round. What it jumps over
// fires no events. Landing at the very start of a picture fires that picture's
// markers on the next Advance. Seeking to [State.Time] changes nothing, nor
// does seeking with nothing playing.
func (s *State) Seek(t Time) {
	s.Refresh()
	c := s.playing
	if c == nil || t == s.Time() {
		return
	}
	time := amount{whole: max(0, min(int64(t), longest))}
	at, hasWrapped := c.afterUnits(time.times(c.unitsPerTime).whole)
	s.jump(c.pictureStartWithinATime(at), hasWrapped)
}

// pictureStartWithinATime returns the start of the picture at a position, if
// that is less than one Time before it, as no Time names it more nearly.
func (t *timeline) pictureStartWithinATime(at int64) int64 {
	if t.unitsPerTime == 1 {
		return at
	}
	r, i, passStart := t.locate(at)
	start := passStart + r.pictures[i].start
	if at-start < t.unitsPerTime {
		return start
	}
	return at
}

// SeekProgress is [State.Seek] to a share, from 0 to 1, of [Type.Duration].
func (s *State) SeekProgress(p float64) {
	s.Refresh()
	c := s.playing
	if c == nil || p == s.Progress() {
		return
	}
	s.jump(c.afterUnits(portion(c.firstCycleEnd, p)))
}

// SeekFrame is [State.Seek] to where a frame, which may be fractional, first
// shows. If the program never shows it, the nearest one stands in.
func (s *State) SeekFrame(frame float64) {
	s.Refresh()
	c := s.playing
	if c == nil || math.IsNaN(frame) {
		return
	}
	whole, fade := math.Modf(max(0, min(frame, MaxFrames)))
	r, p := c.firstShowing(int32(whole))
	if p == nil {
		return
	}
	if float64(p.frame) != whole {
		fade = 0
	}
	at := r.start + p.start + p.unitsUntil(fade)
	switch {
	case s.is(backward) && fade == 0 && c.noTween:
		at = r.start + p.end // only from there does it have its whole time ahead of it
	case s.is(backward):
		at++ // see shownAt
	}
	s.jump(min(at, c.end), false)
}

// firstShowing finds the first picture of the frame nearest to the given one.
func (c *contents) firstShowing(frame int32) (best *run, shown *picture) {
	// Most programs begin with their frames in order, and no spares between them.
	first := &c.runs[0]
	mayBeInOrder := c.spec.FrameOffset == 0 && first.pictures[0].frame == 0
	if mayBeInOrder && int(frame) < len(first.pictures) && first.pictures[frame].frame == frame {
		return first, &first.pictures[frame]
	}
	least := int32(math.MaxInt32)
	for i := range c.runs {
		r := &c.runs[i]
		for j := range r.pictures {
			p := &r.pictures[j]
			distance := max(p.frame-frame, frame-p.frame)
			if distance == 0 {
				return r, p
			}
			if p.frame != noFrame && distance < least {
				best, shown = r, p
				least = distance
			}
		}
	}
	return best, shown
}

// NextAction goes to the start of the next action, as if the current one had
// run its course. It is the way out of an endless loop, which then leaves the
// cursor where its counted form would. After the last action the animation is done.
func (s *State) NextAction() {
	s.Refresh()
	c := s.playing
	if c == nil {
		return
	}
	action := s.Action()
	for i := c.runAt(s.shownAt()); i < len(c.runs); i++ {
		r := &c.runs[i]
		if r.action > action || r.start == c.end {
			s.jump(r.start, s.is(wrapped))
			return
		}
	}
	s.jump(0, true) // only a restart follows
}

func (s *State) jump(at int64, hasWrapped bool) {
	if s.place() != (place{at: at}) {
		s.flags = s.flags&^announced | entering
	}
	s.flags &^= unmoved
	s.set(wrapped, hasWrapped)
	s.moveTo(place{at: at})
}
