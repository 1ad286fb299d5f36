package anim

import "math"

// Pause stops time for this state. It stays paused whatever is played.
func (s *State) Pause() { s.setPaused(true) }

// Resume undoes [State.Pause].
func (s *State) Resume() { s.setPaused(false) }

func (s *State) setPaused(on bool) {
	if s.is(paused) != on {
		s.set(paused, on)
		s.wake()
	}
}

// Paused reports whether the state is paused.
func (s *State) Paused() bool { return s.is(paused) }

// Speed returns the speed; 1 is normal.
func (s *State) Speed() float64 {
	if s.is(backward) && s.pace() > 0 {
		return -float64(s.pace()) / parts
	}
	return float64(s.pace()) / parts
}

// pace returns the size of the speed, in parts.
func (s *State) pace() int64 {
	if s.is(coarse) {
		return int64(s.speed) * parts
	}
	return int64(s.speed) + parts
}

// SetSpeed sets how fast time passes for this state, whatever it plays. 1 is
// normal and 0 stands still, as does NaN. A negative speed plays backwards: from
// the end if the clip has only just been started, otherwise from where it is.
// Speeds are kept in steps of 1/720,000, and in whole numbers above 2,000.
func (s *State) SetSpeed(speed float64) {
	const finest = 2000
	if math.IsNaN(speed) {
		speed = 0
	}
	p, size, pace := s.place(), math.Abs(speed), s.pace()
	if s.set(coarse, size > finest); size > finest {
		s.speed = int32(math.Round(min(size, math.MaxInt32)))
	} else {
		// Rounding up keeps a picture from changing a tick late.
		s.speed = int32(math.Ceil(float64(size*parts)-1e-6)) - parts
	}
	if speed != 0 && (speed < 0) != s.is(backward) {
		if p = s.turn(p); s.is(unmoved) {
			p = place{at: s.startingPoint()}
		}
	} else if s.pace() == pace {
		return
	}
	s.settle(p)
}

// turn reverses the direction of play at p.
func (s *State) turn(p place) place {
	s.flags ^= backward
	switch {
	case p.part == 0:
		return p
	case s.is(backward):
		return place{p.at + 1, parts - p.part}
	}
	return place{p.at - 1, parts - p.part}
}
