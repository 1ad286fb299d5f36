package anim

import (
	"math/rand/v2"
	"sync/atomic"
)

// A plan lists what a state has in hand besides its clip: first any cross-fade,
// then the queue. Nodes never change, so that copies of a state can share them.
type plan struct {
	fade *crossFade
	next *Type
	rest *plan
}

type crossFade struct {
	from         State // as it was when the fade began
	length, gone Time
}

// started numbers the states as they first play. Storage order changes whenever
// an entity is removed, so this is what keeps overlapping sprites in place.
var started atomic.Uint32

// Play starts t, and drops the queue and any cross-fade; nil plays nothing.
// The speed and the pause stay, as do the variation and the spare if t has them.
//
// Calling it on every tick is harmless: a type that is already playing carries
// on, and one that ends then stays on its last picture. A finished type that
// was not being asked for on every tick starts again.
func (s *State) Play(t *Type) {
	if t != nil && t == s.Type() && (s.is(asked|wasAsked) || !s.Done()) {
		if s.clip.ends {
			s.flags |= asked
			s.wake()
		}
		return
	}
	s.plan, s.faded = nil, 0
	s.start(t)
}

// Restart plays the current type again from its start. The queue stays.
func (s *State) Restart() { s.start(s.Type()) }

// Switch is [State.Play], but carries on from the same progress, so that a walk
// can become a walk-and-shoot in mid-stride.
func (s *State) Switch(t *Type) {
	old, from, pending := s.clip, s.place(), s.flags&(entering|unmoved|wrapped)
	if t == s.Type() {
		return
	}
	if s.Play(t); old == nil || t == nil {
		return
	}
	at := share(s.clip.first, min(from.at, old.first), old.first)
	s.flags = s.flags&^(entering|unmoved|wrapped) | pending&^unmoved
	s.settle(place{at: at})
}

// CrossFade is [State.Play], but what was showing plays on and fades into t
// over the given time, which the speed does not scale. Only t fires events.
func (s *State) CrossFade(t *Type, over Time) {
	from := *s
	if f := s.fading(); f != nil && 2*(f.gone+Time(s.faded)) < f.length {
		from = f.from // the older clip is still the more visible
		from.Advance(f.gone+Time(s.faded), nil)
	}
	same := t == s.Type()
	if s.Play(t); same || over <= 0 || from.clip == nil || t == nil {
		return
	}
	from.plan, from.passed, from.faded = nil, nil, 0
	from.flags &^= paused
	from.wake()
	both := &struct { // one allocation, not two
		plan
		crossFade
	}{crossFade: crossFade{from: from, length: over}}
	both.fade, s.plan = &both.crossFade, &both.plan
}

func (s *State) fading() *crossFade {
	if s.plan == nil {
		return nil
	}
	return s.plan.fade
}

// Queue adds types to play in turn, before any [Spec.Next]. Each starts at the
// very moment that the one before ends or, if that one loops, next comes round.
// If nothing is playing, or it is done, the first starts at once. Each call
// copies the queue, so add a long run of types in one.
func (s *State) Queue(types ...*Type) {
	all := s.Queued()
	for _, t := range types {
		if t != nil {
			all = append(all, t)
			s.ensureSeed(t.clip)
		}
	}
	s.setQueue(chain(all))
	if len(all) > 0 && (s.clip == nil || s.Done()) {
		s.Skip()
	}
}

func chain(types []*Type) (head *plan) {
	for i := len(types) - 1; i >= 0; i-- {
		head = &plan{next: types[i], rest: head}
	}
	return head
}

// Queued returns the types that are waiting to play.
func (s *State) Queued() []*Type {
	var types []*Type
	for p := s.queue(); p != nil; p = p.rest {
		types = append(types, p.next)
	}
	return types
}

func (s *State) queue() *plan {
	if s.fading() != nil {
		return s.plan.rest
	}
	return s.plan
}

func (s *State) setQueue(q *plan) {
	if f := s.fading(); f != nil {
		q = &plan{fade: f, rest: q}
	}
	s.plan = q
}

// Skip starts the next queued type now or, with none, the type's own
// [Spec.Next]. With neither it does nothing.
func (s *State) Skip() {
	if t := s.takeNext(); t != nil {
		s.start(t)
	}
}

func (s *State) takeNext() *Type {
	if q := s.queue(); q != nil {
		s.setQueue(q.rest)
		return q.next
	}
	if s.clip == nil {
		return nil
	}
	return s.clip.next
}

// Seed fixes the random start and variation of whatever is played from now on.
// The same seed and calls give the same states on every platform. A state
// without a seed draws its own when it first needs one.
func (s *State) Seed(seed uint64) { s.seed = uint32(mix(seed)>>32) | 1 }

func (s *State) ensureSeed(c *clip) {
	if c.random && s.seed == 0 {
		s.Seed(rand.Uint64())
	}
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// roll returns the seed's n-th number below limit.
func (s *State) roll(n uint64, limit int64) int64 {
	return share(limit, int64(mix(uint64(s.seed)<<8|n)>>2), 1<<62)
}

// start begins t on a game's request.
func (s *State) start(t *Type) {
	s.flags &^= asked | wasAsked
	if t == nil {
		s.clip, s.look = nil, 0
		s.flags &^= spared | unmoved | entering | wrapped | announced
		s.settle(place{})
		return
	}
	s.enrol()
	if s.ensureSeed(t.clip); t.clip.random {
		s.Seed(uint64(s.seed)) // each start differs from the last
	}
	s.settle(s.begin(t.clip))
}

func (s *State) enrol() {
	if s.order == 0 {
		s.order = started.Add(1)
	}
}

// begin returns the place at which c starts.
func (s *State) begin(c *clip) place {
	old := s.clip
	s.adopt(c)
	if n := c.spec.VariationAmount; c.spec.RandomVariation && (old == nil || old.spec.VariationAmount != n) {
		s.setLook(int(s.roll(0, int64(n))), s.Spare())
	}
	s.flags = s.flags&^announced | entering | unmoved
	s.set(wrapped, c.wrapped)
	return place{at: s.startingPoint()}
}

// adopt changes the clip, and keeps as much of the look as it has.
func (s *State) adopt(c *clip) {
	if s.look == 0 {
		s.clip = c
		return
	}
	variation, spare := s.VariationIndex(), s.Spare()
	if variation >= c.spec.VariationAmount {
		variation = 0
	}
	if spare > c.spec.FrameOffset {
		spare = 0
	}
	s.clip = c
	s.setLook(variation, spare)
}

func (s *State) startingPoint() int64 {
	c := s.clip
	at := c.start
	if c.spec.RandomStartFrame {
		at = s.roll(1, c.first)
	}
	if s.is(backward) {
		return c.first - at
	}
	return at
}
