package anim

// A State is one entity's playback. The zero value plays nothing, at normal
// speed. A copy is independent of its original, so assignment is the quickest
// way to roll back; to compare two states, compare their snapshots.
type State struct {
	// Most ticks only take rate × time off room, which is the distance, in
	// parts, to stop: the next position at which there is something to do.
	room  int64
	rate  uint32
	flags flags
	look  uint16 // the variation's offset; with spared, plus the spare's place in its step
	stop  int64

	clip   *clip
	plan   *plan
	passed *markerSet
	speed  int32  // in parts, less one whole, so that zero is normal speed
	seed   uint32 // 0 until one is set or drawn
	order  uint32
	faded  uint32 // time since the cross-fade's record was made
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
	asked              // Play named the current clip since the last Advance
	wasAsked           // and before it
	spared             // a spare frame is chosen
	coarse             // speed counts wholes, being too great for parts
	allFlags     = coarse<<1 - 1
)

func (s *State) is(f flags) bool { return s.flags&f != 0 }

func (s *State) set(f flags, on bool) {
	if s.flags &^= f; on {
		s.flags |= f
	}
}

// A place is a position, and the parts of a unit gone beyond it in the direction of play.
type place struct{ at, part int64 }

func (s *State) place() place {
	if s.rate == resting {
		return place{at: s.stop}
	}
	units := int64(uint64(s.room+parts-1) / parts) // room is above -parts
	if s.is(backward) {
		return place{s.stop + units, units*parts - s.room}
	}
	return place{s.stop - units, units*parts - s.room}
}

// settle puts the state at p, and leaves the rest to the next Advance.
func (s *State) settle(p place) { s.stop, s.room, s.rate = p.at, -p.part, 0 }

// wake makes the next Advance look at the whole state.
func (s *State) wake() { s.settle(s.place()) }

// Type returns what is playing, or nil.
func (s *State) Type() *Type {
	if s.clip == nil {
		return nil
	}
	return s.clip.typ
}

// Pair returns the frame that is up, the one that it is fading into, and that
// one's share of the mix. Where they are equal the share is 0. While nothing is
// drawn both are -1.
//
// A negative speed retraces the same mixes, so there the share falls.
func (s *State) Pair() (frame, next int, fade float64) {
	c := s.clip
	if c == nil {
		return -1, -1, 0
	}
	at := probe(s.place().at, s.is(backward))
	r, i, base := c.locate(at)
	p := &r.pictures[i]
	frame, next = int(p.frame), int(p.next)
	if frame < 0 {
		if !s.is(wrapped) || c.carry < 0 {
			return -1, -1, 0
		}
		if frame = int(c.carry); next < 0 {
			next = frame
		}
	}
	if s.is(spared) {
		stride := c.spec.stride()
		spare := int(s.look) % stride
		frame, next = stepOf(frame, stride)+spare, stepOf(next, stride)+spare
	}
	if frame == next || c.spec.NoTween {
		return frame, frame, 0
	}
	f := float64(at-base-p.start) * p.perUnit
	if p.bend != 0 {
		f += p.bend * f * (1 - f)
	}
	if f > almostOne {
		f = almostOne
	}
	return frame, next, f
}

// almostOne keeps frame + fade below the next whole number.
const almostOne = 1 - 1e-9

// Frame returns the frame that is up plus its fade: 4.28 is frame 4, 28% of
// the way into the next picture. It is -1 while nothing is drawn.
func (s *State) Frame() float64 {
	frame, _, fade := s.Pair()
	return float64(frame) + fade
}

// Action returns the index of the current action, counted from 0. It stays on
// the last one when the animation is done.
func (s *State) Action() int {
	if s.clip == nil {
		return 0
	}
	r, _, _ := s.clip.locate(probe(s.place().at, s.is(backward)))
	return r.action
}

// ActionParam returns the current action with its count run down: the steps
// that a wait has left, or the passes or legs that a loop has, the present one
// included.
func (s *State) ActionParam() Action {
	c := s.clip
	if c == nil {
		return Action{}
	}
	at := probe(s.place().at, s.is(backward))
	r, i, base := c.locate(at)
	a := c.actions[r.action]
	switch {
	case a.waits() && at >= c.rest:
		a.args[0] = 0
	case a.waits():
		a.args[0] = int((r.end - at + c.step - 1) / c.step)
	case a.counted() && at >= c.rest:
		a.args[2] = 0
	case a.counted():
		a.args[2] -= r.done + int((base-r.start)/r.period)*r.perGo + int(r.pictures[i].leg)
	}
	return a
}

// VariationIndex returns the variation, counted from 0.
func (s *State) VariationIndex() int {
	if s.clip == nil {
		return 0
	}
	return int(s.look) / s.clip.spec.FrameAmount
}

// VariationOffset returns the number of stored frames before the variation's first.
func (s *State) VariationOffset() int {
	if s.is(spared) {
		return stepOf(int(s.look), s.clip.spec.stride())
	}
	return int(s.look)
}

// SetVariation selects variation i of what is playing. It panics if there is
// no such variation.
func (s *State) SetVariation(i int) {
	s.mustPlay("SetVariation").mustHave("variations", i, s.clip.spec.VariationAmount)
	s.setLook(i, s.Spare())
}

// Spare returns what [State.SetSpare] chose.
func (s *State) Spare() int {
	if !s.is(spared) {
		return 0
	}
	return int(s.look)%s.clip.spec.stride() - s.clip.spec.FramesPerTick + 1
}

// SetSpare shows each step's k-th spare frame, counted from 1, in place of its
// pictures; 0 goes back to them. It panics if there is no such spare.
func (s *State) SetSpare(k int) {
	s.mustPlay("SetSpare").mustHave("looks (its own and its spares)", k, s.clip.spec.FrameOffset+1)
	s.setLook(s.VariationIndex(), k)
}

func (s *State) setLook(variation, spare int) {
	s.look = uint16(variation * s.clip.spec.FrameAmount)
	if s.set(spared, spare > 0); spare > 0 {
		s.look += uint16(s.clip.spec.FramesPerTick + spare - 1)
	}
}

func (s *State) mustPlay(method string) *clip {
	if s.clip == nil {
		panic("anim: " + method + " needs something playing; call Play first")
	}
	s.Refresh()
	return s.clip
}

// Done reports whether the animation has reached its end, where its picture
// stays. Played backwards, it ends at its start.
func (s *State) Done() bool { return s.clip != nil && s.clip.over(s.place().at, s.is(backward)) }
