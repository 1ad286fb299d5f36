package anim

// Play starts t, and drops the queue and any cross-fade; nil plays nothing.
// The speed, the pause, the facing, the variation and the spare stay.
//
// If t is the clip that is up, finished or not, it just carries on, so Play may
// be called on every tick. [State.Restart] replays it.
func (s *State) Play(t *Type) {
	s.requested = t
	if t != nil && t == s.Type() {
		return
	}
	s.plan = nil
	s.fadeTime = 0
	s.forgetEvents()
	s.start(t)
}

// Request is [State.Play], unless t is already [State.Requested]. Use it to keep
// asking for a clip while those that follow it play. Where jump has fall as its
// next, on every tick:
//
//	Play(jump)      jump, jump, jump …, since fall is not jump
//	Request(jump)   jump, and then fall for as long as jump is asked for
func (s *State) Request(t *Type) {
	if t != s.requested {
		s.Play(t)
	}
}

// Requested returns the clip that the game last chose, with Play, Request,
// Switch or CrossFade, or with Queue while nothing played. It stays when that
// gives way to its next or to the queue.
func (s *State) Requested() *Type { return s.requested }

// Restart plays the clip that is up again from its start. The queue stays.
func (s *State) Restart() {
	if s.playing != nil {
		s.forgetEvents()
		s.start(s.Type())
	}
}

// Switch is [State.Play], but keeps the queue and carries on from the same
// progress, so that a walk can become a walk-and-shoot in mid-stride. From a
// finished clip it goes to the end of t, which does not finish again.
func (s *State) Switch(t *Type) {
	old := s.playing
	if old == nil || t == nil || t == old.typ {
		s.Play(t)
		return
	}
	const keptFlags = entering | wrapped | announced
	kept := s.flags & keptFlags
	progress := min(s.place().at, old.firstCycleEnd)
	queue := s.queue()

	s.Play(t)

	c := s.playing
	at := share(c.firstCycleEnd, progress, old.firstCycleEnd)
	if !s.is(backward) {
		var comesRound bool
		at, comesRound = c.afterUnits(at)
		if comesRound {
			kept |= wrapped | entering
		}
	}
	s.plan = queue
	s.flags = s.flags&^(keptFlags|unmoved) | kept
	s.moveTo(place{at: at})
}

// start begins t, or nothing, outside a walk.
func (s *State) start(t *Type) {
	if s.is(held) {
		s.flags &^= held
		s.spare = 0
	}
	if t == nil {
		s.playing = nil
		s.flags &^= unmoved | entering | wrapped | announced | hasVariation
		s.moveTo(place{})
		return
	}
	s.takeOrder()
	if t.contents.random {
		s.ensureSeed()
		s.Seed(uint64(s.seed)) // each start differs from the last
	}
	s.moveTo(s.begin(t.contents))
}

// begin changes to c, and returns the place at which it starts.
func (s *State) begin(c *contents) place {
	if s.drawsVariation(c) {
		s.takeVariation(int(s.roll(rollVariation, int64(c.variations))))
	}
	s.playing = c
	s.flags = s.flags&^announced | entering | unmoved
	s.set(wrapped, c.startsWrapped)
	return place{at: s.startingPoint()}
}

func (s *State) startingPoint() int64 {
	c := s.playing
	at := c.start
	if c.spec.RandomStartFrame {
		at = s.roll(rollStart, c.firstCycleEnd)
	}
	if s.is(backward) {
		return c.firstCycleEnd - at
	}
	return at
}
