package anim

// Most ticks pass no event, so a state does not look at its timeline on them.
// It keeps the distance to its stop, the next position with something to do,
// and a tick only takes its own length off that.
//
// Four frames of 100 ms loop, with a marker on frame 3. At 60 ticks a second:
//
//	tick  1   there is no stop yet, so it walks: the stop is the marker, 283 ms on
//	tick  2   267 ms to go
//	…
//	tick 18   0 ms to go, so it walks, and fires the marker
//	tick 19   it walks, to clear JustPassed: the stop is the wrap, 83 ms on
//
// The distance is in parts of a unit (see time.go), so it is exact at any speed.
// Which frame is up is looked up only when someone asks.

// quickLimit bounds both factors of the product in Advance. No stop is that
// much time away, so a longer or a negative dt always leads to a walk.
const quickLimit = 1 << 31

// restingRate is the partsPerTime of a state that is done. It stays at its stop
// while the distance runs down, because a negative dt must still lead to a walk.
const restingRate = quickLimit + 1

// Advance moves time on by dt × the speed; AnimationSystem calls it once a
// tick. What happens is appended, in order, to *events unless that is nil.
//
// The same time gives the same state in one call or in many, and a long dt
// costs about what a few short ones do. One call covers at most 100 years, or
// 18 days at a frame rate, such as 29.97, that does not divide a [Second].
func (s *State) Advance(dt Time, events *[]Event) {
	// This is kept small enough to inline.
	s.partsToStop -= int64(min(uint64(dt), quickLimit) * uint64(s.partsPerTime))
	if s.partsToStop <= 0 {
		s.advanceByWalking(dt, events)
	}
}

// advanceByWalking is the rest of Advance: the ticks on which something may happen.
func (s *State) advanceByWalking(dt Time, events *[]Event) {
	s.partsToStop += int64(min(uint64(dt), quickLimit) * uint64(s.partsPerTime)) // undoes Advance's
	s.forgetEvents()

	length := uint64(max(dt, -dt))
	runs := length != 0 && !s.is(paused)
	if runs && s.plan != nil {
		s.advanceFade(length)
	}
	if s.playing == nil {
		s.waitForAClip()
		return
	}

	w := walk{State: s, events: events, nextStop: unknownStop}
	w.place = s.place() // in the literal, a call would have the whole walk built twice
	if s.playing.replaced() {
		w.place = s.followReload(w.place)
	}
	if runs && s.speedInParts() != 0 {
		w.cover(scaled(length, uint64(s.speedInParts())), dt < 0)
	}
	s.setStop(w.place, w.nextStop)
}

// waitForAClip is setStop for a state that plays nothing.
func (s *State) waitForAClip() {
	s.moveTo(place{})
	if s.fading() == nil {
		s.partsToStop = 1 // which a rate of 0 never uses up
	}
}

// setStop puts the state at p, with as far to go as can pass without a walk.
func (s *State) setStop(p place, nextStop int64) {
	rate := s.speedInParts() * s.playing.unitsPerTime
	var units int64 // 0 walks again on the next tick
	switch {
	case s.hasEvents():
		// The next tick has them to clear.
	case s.is(paused):
		rate = 0
		units = 1
	case s.fading() != nil:
		// Each tick has the fade to advance.
	case rate == 0:
		units = 1
	case s.is(announced) && s.playing.over(p.at, s.is(backward)) && s.queue() == nil && s.playing.next == nil:
		s.stop = p.at
		s.partsToStop = quickLimit * restingRate
		s.partsPerTime = restingRate
		return
	case nextStop != unknownStop && rate <= quickLimit:
		units = min((nextStop-p.at)*s.direction(), rate*(quickLimit/parts))
	}
	if units == 0 {
		s.moveTo(p)
		return
	}
	s.stop = p.at + units*s.direction()
	s.partsToStop = units*parts - p.part
	s.partsPerTime = uint32(rate)
}
