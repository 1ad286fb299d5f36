package anim

import "math"

// Pause stops time for this state. It stays paused whatever is played.
func (s *State) Pause() { s.setPaused(true) }

// Resume undoes [State.Pause].
func (s *State) Resume() { s.setPaused(false) }

func (s *State) setPaused(on bool) {
	if s.is(paused) != on {
		s.set(paused, on)
		s.forgetStop()
	}
}

// Paused reports whether the state is paused.
func (s *State) Paused() bool { return s.is(paused) }

// Speed returns the speed; 1 is normal.
func (s *State) Speed() float64 {
	return float64(s.direction()*s.speedInParts()) / parts
}

// speedInParts returns the size of the speed.
func (s *State) speedInParts() int64 {
	if s.is(wholeSpeed) {
		return int64(s.speed) * parts
	}
	return int64(s.speed) + parts
}

// fastestInParts is the greatest speed whose parts fit in State.speed.
const fastestInParts = 2000

// SetSpeed sets how fast time passes for this state, whatever it plays. 1 is
// normal and 0 stands still, as does NaN. A negative speed plays backwards: from
// the end if the clip has only just been started, otherwise from where it is.
// Speeds are kept in multiples of 1/720,000, and in whole numbers above 2,000.
func (s *State) SetSpeed(speed float64) {
	if math.IsNaN(speed) {
		speed = 0
	}
	p := s.place()
	before := s.speedInParts()
	s.storeSpeed(math.Abs(speed))

	turns := speed != 0 && (speed < 0) != s.is(backward)
	if !turns && s.speedInParts() == before {
		return
	}
	if turns {
		p = s.turnRound(p)
	}
	if turns && s.is(unmoved) {
		p = place{at: s.startingPoint()}
	}
	s.moveTo(p)
}

func (s *State) storeSpeed(size float64) {
	s.set(wholeSpeed, size > fastestInParts)
	if s.is(wholeSpeed) {
		s.speed = int32(math.Round(min(size, math.MaxInt32)))
		return
	}
	// Rounding up keeps a picture from changing a tick late.
	s.speed = int32(math.Ceil(float64(size*parts)-1e-6)) - parts
}

// turnRound reverses the direction of play, and returns p as seen in the new one.
func (s *State) turnRound(p place) place {
	s.flags ^= backward
	if p.part == 0 {
		return p
	}
	return place{p.at - s.direction(), parts - p.part}
}
