package anim

import "math"

// A crossFade is the record of a fade between clips. It never changes: the time
// since it was made is in State.fadeTime.
type crossFade struct {
	from   State // as it was when the fade began
	length Time
	gone   Time // when the record was made
}

// CrossFade is [State.Play], but what was showing plays on and fades into t
// over the given time, which the speed does not scale. Only t fires events.
// With nil it fades out. If it interrupts another cross-fade, it starts from
// whichever of that one's sides is the more visible.
func (s *State) CrossFade(t *Type, over Time) {
	if t == s.Type() {
		s.requested = t
		return
	}
	shows := s.playing != nil || s.fading() != nil
	if over <= 0 || !shows {
		s.Play(t)
		return
	}
	both := new(struct { // one allocation, not two
		plan
		crossFade
	})
	both.fade = &both.crossFade
	both.length = over
	both.from = *s
	if f := s.fading(); f != nil && s.fadeGone() < f.length-s.fadeGone() {
		both.from, _ = s.Outgoing()
	}
	both.from.keepOnlyThePicture()
	s.Play(t)
	s.plan = &both.plan
}

// keepOnlyThePicture makes a copy of a state into the outgoing side of a cross-fade.
func (s *State) keepOnlyThePicture() {
	s.plan = nil
	s.fadeTime = 0
	s.requested = s.Type()
	s.order = 0
	s.flags &^= paused // the fade as a whole is paused, or not
	s.forgetEvents()
	s.forgetStop()
}

func (s *State) fading() *crossFade {
	if s.plan == nil {
		return nil
	}
	return s.plan.fade
}

func (s *State) fadeGone() Time { return s.plan.fade.gone + Time(s.fadeTime) }

func (s *State) advanceFade(dt uint64) {
	f := s.fading()
	if f == nil {
		return
	}
	fadeTime := uint64(s.fadeTime) + dt
	switch {
	case fadeTime >= uint64(f.length-f.gone):
		s.plan = s.plan.rest
		s.fadeTime = 0
	case fadeTime > math.MaxUint32: // every six seconds
		s.plan = &plan{fade: &crossFade{f.from, f.length, f.gone + Time(fadeTime)}, rest: s.plan.rest}
		s.fadeTime = 0
	default:
		s.fadeTime = uint32(fadeTime)
	}
}
