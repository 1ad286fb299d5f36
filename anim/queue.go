package anim

import "slices"

// A plan lists what a state has in hand besides its clip: first any cross-fade,
// then the queue. Nodes never change, so that copies of a state can share them.
//
//	{fade: from idle} → {next: attack} → {next: run} → nil
type plan struct {
	fade *crossFade
	next *Type
	rest *plan
}

// Queue adds types to play in turn, before any [Spec.Next]. Each starts at the
// very moment that the one before ends or, if that one loops, next comes round.
// If nothing is playing, or it is done, the first starts at once. Each call
// copies the queue, so add a long run of types in one.
func (s *State) Queue(types ...*Type) {
	all := s.Queued()
	for _, t := range types {
		if t == nil {
			continue
		}
		all = append(all, t)
		if t.contents.random {
			s.ensureSeed()
		}
	}
	if len(all) == 0 {
		return
	}
	s.setQueue(queueOf(all))
	if s.playing == nil {
		s.requested = all[0]
	}
	if s.playing == nil || s.Done() {
		s.Skip()
	}
}

// Queued returns the types that are waiting to play.
func (s *State) Queued() []*Type {
	var types []*Type
	for p := s.queue(); p != nil; p = p.rest {
		types = append(types, p.next)
	}
	return types
}

// ClearQueue drops the types that are waiting. The clip that is up carries on.
func (s *State) ClearQueue() {
	if s.queue() != nil {
		s.setQueue(nil)
	}
}

// Skip starts the next queued type now or, with none, the type's own
// [Spec.Next]. With neither it does nothing.
func (s *State) Skip() {
	s.Refresh()
	next := s.takeNext()
	if next != nil {
		s.start(next)
	}
}

// takeNext returns what follows the clip that is up, and takes it off the queue.
func (s *State) takeNext() *Type {
	if q := s.queue(); q != nil {
		s.setQueue(q.rest)
		return q.next
	}
	if s.playing == nil {
		return nil
	}
	return s.playing.next
}

func queueOf(types []*Type) (head *plan) {
	for _, t := range slices.Backward(types) {
		head = &plan{next: t, rest: head}
	}
	return head
}

func (s *State) queue() *plan {
	if s.fading() != nil {
		return s.plan.rest
	}
	return s.plan
}

func (s *State) setQueue(queue *plan) {
	if f := s.fading(); f != nil {
		s.plan = &plan{fade: f, rest: queue}
		return
	}
	s.plan = queue
}
