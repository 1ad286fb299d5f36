package anim

// A State is one entity's playback. The zero value plays nothing, at normal
// speed. A copy is independent of its original, so assignment is the quickest
// way to roll back; to compare two states, compare their [Snapshot.Checksum].
type State struct {
	// The position is kept as a distance from stop, the next position at which
	// there is something to do. advance.go explains why, with a worked case.
	partsToStop  int64
	partsPerTime uint32 // how fast partsToStop runs down
	flags        flags
	variation    uint16 // the entity's own, which the clip may lack
	stop         int64

	playing *contents
	plan    *plan
	order   uint64 // of first plays; 0 until this state's
	spare   uint16 // counted from 1; 0 is none
	facing  facing

	speed     int32  // in parts, less one whole, so that zero is normal speed
	seed      uint32 // 0 until one is set or drawn
	fadeTime  uint32 // the Time since the cross-fade's record was made
	passed    *markerSet
	requested *Type
}

type flags uint16

// Snapshots store these bits: add new ones at the end.
const (
	paused       flags = 1 << iota
	backward           // the speed is negative, or last was
	wrapped            // the program has come round
	entering           // the picture that is up has not fired its markers
	unmoved            // neither time nor a seek has moved it since it began
	announced          // the end that it is at has fired its event
	justFinished       // in the last Advance
	justLooped         // in the last Advance
	wholeSpeed         // speed counts wholes, being too great for parts
	hasVariation       // the variation was set or drawn, and is not just the zero value
	held               // it is a Still, whose frame is in spare
	allFlags     = held<<1 - 1
)

func (s *State) is(f flags) bool { return s.flags&f != 0 }

func (s *State) set(f flags, on bool) {
	s.flags &^= f
	if on {
		s.flags |= f
	}
}

// direction is 1 forwards, and -1 backwards.
func (s *State) direction() int64 {
	if s.is(backward) {
		return -1
	}
	return 1
}

// A place is a position on a timeline, and the parts of a unit gone beyond it
// in the direction of play.
type place struct{ at, part int64 }

func (s *State) place() place {
	if s.partsPerTime == restingRate {
		return place{at: s.stop}
	}
	units := int64(uint64(s.partsToStop+parts-1) / parts) // partsToStop is above -parts
	part := units*parts - s.partsToStop
	if s.is(backward) {
		return place{s.stop + units, part}
	}
	return place{s.stop - units, part}
}

// moveTo puts the state at p, and leaves it to the next Advance to find its stop.
func (s *State) moveTo(p place) {
	s.stop = p.at
	s.partsToStop = -p.part
	s.partsPerTime = 0
}

// forgetStop makes the next Advance look at the whole state.
func (s *State) forgetStop() { s.moveTo(s.place()) }

// shownAt returns the position whose picture is up.
func (s *State) shownAt() int64 { return shownAt(s.place().at, s.is(backward)) }

// Type returns what is playing, or nil.
func (s *State) Type() *Type {
	if s.playing == nil {
		return nil
	}
	return s.playing.typ
}

// Pair returns the frame that is up, the one that it is fading into, and that
// one's share of the mix. Where they are equal the share is 0. While nothing is
// drawn both are -1.
//
// A negative speed retraces the same mixes, so there the share falls.
func (s *State) Pair() (frame, next int, fade float64) {
	var p Pose
	s.Pose(&p)
	if p.Frame == noFrame {
		return noFrame, noFrame, 0
	}
	offset := s.VariationOffset()
	return p.Frame - offset, p.Next - offset, p.Fade
}

// Frame returns the frame that is up plus its fade: 4.28 is frame 4, 28% of
// the way into the next picture. It is -1 while nothing is drawn.
func (s *State) Frame() float64 {
	frame, _, fade := s.Pair()
	return float64(frame) + fade
}

// Action returns the index of the current action, counted from 0. It stays on
// the last one when the animation is done.
func (s *State) Action() int {
	if s.playing == nil {
		return 0
	}
	r, _, _ := s.playing.locate(s.shownAt())
	return r.action
}

// ActionParam returns the current action with its count run down: the steps
// that a wait has left, or the passes or legs that a loop has, the present one
// included.
func (s *State) ActionParam() Action {
	c := s.playing
	if c == nil {
		return Action{}
	}
	at := s.shownAt()
	r, i, passStart := c.locate(at)
	a := c.actions[r.action]
	switch {
	case a.waits() && at >= c.end:
		a.args[0] = 0
	case a.waits():
		a.args[0] = max(1, int((r.end-at+c.stepUnits-1)/c.stepUnits))
	case a.counted() && at >= c.end:
		a.args[2] = 0
	case a.counted():
		passes := int((passStart - r.start) / r.passUnits)
		a.args[2] -= r.countBefore + passes*r.countPerPass + int(r.details[i].leg)
	}
	return a
}

// Done reports whether the animation has reached its end, where its picture
// stays. Played backwards, it ends at its start.
func (s *State) Done() bool {
	return s.playing != nil && s.playing.over(s.place().at, s.is(backward))
}
