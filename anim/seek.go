package anim

import "math"

// Time returns the position in the animation, from 0 to [Type.Duration].
func (s *State) Time() Time {
	if s.clip == nil {
		return 0
	}
	return s.clip.toTime(s.place().at)
}

// Progress returns [State.Time] as a share of [Type.Duration], from 0 to 1.
func (s *State) Progress() float64 {
	if s.clip == nil {
		return 0
	}
	if at := s.place().at; at < s.clip.first {
		return float64(at) / float64(s.clip.first)
	}
	return 1
}

// Seek goes to time t from the start; a loop wraps round. What it jumps over
// fires no events. Landing at the very start of a picture fires that picture's
// markers on the next Advance. With nothing playing, seeking does nothing.
func (s *State) Seek(t Time) {
	if s.Refresh(); s.clip != nil {
		s.jump(s.clip.after(amount{whole: max(0, min(int64(t), longest))}.times(s.clip.scale).whole))
	}
}

// SeekProgress is [State.Seek] to a share, from 0 to 1, of [Type.Duration].
func (s *State) SeekProgress(p float64) {
	if s.Refresh(); s.clip != nil {
		s.jump(s.clip.after(portion(s.clip.first, p)))
	}
}

// SeekFrame is [State.Seek] to where a frame, which may be fractional, first
// shows. If the program never shows it, the nearest one stands in.
func (s *State) SeekFrame(frame float64) {
	if s.Refresh(); s.clip == nil || math.IsNaN(frame) {
		return
	}
	whole, fade := math.Modf(max(0, min(frame, MaxFrames)))
	r, p := s.clip.showing(int32(whole))
	if p == nil {
		return
	}
	if float64(p.frame) != whole {
		fade = 0
	}
	if b := p.bend; b != 0 { // undo the easing; the conversions forbid fusing
		fade = 2 * fade / (1 + b + math.Sqrt(float64((1+b)*(1+b))-float64(4*b*fade)))
	}
	at := r.start + p.start + min(portion(p.end-p.start, fade), p.end-p.start-1)
	if s.is(backward) {
		// Backwards, a whole frame has its time ahead of it only from its far end.
		if at++; fade == 0 && s.clip.spec.NoTween {
			at = r.start + p.end
		}
	}
	s.jump(min(at, s.clip.rest), false)
}

// showing finds the first picture of the frame nearest to the given one.
func (t *timeline) showing(frame int32) (best *run, shown *picture) {
	if r := &t.runs[0]; int(frame) < len(r.pictures) && r.pictures[0].frame == 0 && r.pictures[frame].frame == frame {
		return r, &r.pictures[frame]
	}
	least := int32(math.MaxInt32)
	for i := range t.runs {
		for j := range t.runs[i].pictures {
			p := &t.runs[i].pictures[j]
			if d := max(p.frame-frame, frame-p.frame); p.frame >= 0 && d < least {
				if best, shown, least = &t.runs[i], p, d; d == 0 {
					return best, shown
				}
			}
		}
	}
	return best, shown
}

// NextAction goes to the start of the next action, as if the current one had
// run its course. It is the way out of an endless loop, which then leaves the
// cursor where its counted form would. After the last action the animation is done.
func (s *State) NextAction() {
	if s.Refresh(); s.clip == nil {
		return
	}
	c, action := s.clip, s.Action()
	for _, r := range c.runs[c.runAt(probe(s.place().at, s.is(backward))):] {
		if r.action > action || r.start == c.rest {
			s.jump(r.start, s.is(wrapped))
			return
		}
	}
	s.jump(0, true) // only a restart follows
}

func (s *State) jump(at int64, hasWrapped bool) {
	if p := s.place(); p != (place{at: at}) {
		s.flags = s.flags&^announced | entering
	}
	s.flags &^= unmoved
	s.set(wrapped, hasWrapped)
	s.settle(place{at: at})
}
