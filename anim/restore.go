package anim

import (
	"errors"
	"math"
)

// A restorer turns a saved state back into a state, and trusts none of its numbers.
type restorer struct {
	types    []*Type
	version1 bool
	inexact  bool
}

// state fills in s, which is the zero State.
func (r *restorer) state(s *State, v *savedState) error {
	ok := r.numbers(s, v)
	if !ok {
		return ErrDamaged
	}
	s.passed = markerSetOfNames(v.Passed)
	if err := r.restoreClip(s, v); err != nil {
		return err
	}
	if err := r.restoreRequested(s, v); err != nil {
		return err
	}
	if err := r.restoreQueue(s, v); err != nil {
		return err
	}
	return r.restoreFade(s, v.Fade)
}

// numbers restores what depends on no type.
func (r *restorer) numbers(s *State, v *savedState) (ok bool) {
	savedFlags := v.Flags
	if r.version1 {
		savedFlags = flagsOfVersion1(v.Flags)
	}
	s.speed = int32(v.Speed)
	s.seed = uint32(v.Seed)
	s.flags = flags(savedFlags) & allFlags
	s.variation = uint16(v.Variation)
	s.spare = uint16(v.Spare)
	s.facing = facing(v.Facing)
	s.order = uint64(v.Order)
	return int64(s.speed) == v.Speed && s.speedInParts() >= 0 &&
		int64(s.seed) == v.Seed &&
		int64(s.flags) == savedFlags &&
		int64(s.variation) == v.Variation &&
		int64(s.spare) == v.Spare &&
		v.Facing >= 0 && v.Facing <= facings &&
		s.order <= highestOrder &&
		v.Look >= 0 && v.Look <= math.MaxUint16
}

// find returns the type that a reference names, and notes whether it has changed.
func (r *restorer) find(ref *typeRef) (*Type, error) {
	t, err := ref.findIn(r.types)
	if err != nil || !ref.sameTimeline(t) {
		r.inexact = true
	}
	if r.version1 && errors.Is(err, ErrMissingType) {
		if renamed := ref.findRenamed(r.types); renamed != nil {
			return renamed, nil
		}
	}
	return t, err
}

func (r *restorer) restoreClip(s *State, v *savedState) error {
	if v.Type == nil {
		if s.is(unmoved) || v.Queue != nil || v.Requested != nil {
			return ErrDamaged
		}
		return nil
	}
	t, err := r.find(v.Type)
	if err != nil {
		return err
	}
	s.playing = t.contents
	if r.version1 {
		s.setLookOfVersion1(v)
	}

	p := place{v.At, v.Part}
	switch {
	case v.Type.sameTimeline(t):
	case r.version1:
		p = s.nearestPlaceOfVersion1(v.At)
	case v.Near.valid():
		p = place{at: s.playing.positionOf(v.Near, s.is(backward))}
	default:
		return ErrDamaged
	}
	if !s.couldReach(p) {
		return ErrDamaged
	}
	s.moveTo(p)
	return nil
}

// couldReach reports whether play could have led to p.
func (s *State) couldReach(p place) bool {
	last := s.playing.lastPosition()
	if p.at < 0 || p.at > last || p.part < 0 || p.part >= parts {
		return false
	}
	if s.is(backward) {
		last = 0
	}
	return p.at != last || p.part == 0
}

func (t *timeline) lastPosition() int64 { return min(t.end, t.runs[len(t.runs)-1].end) }

// restoreRequested does without a type that is missing, since that one no longer shows.
func (r *restorer) restoreRequested(s *State, v *savedState) error {
	s.requested = s.Type()
	if v.Requested == nil {
		return nil
	}
	t, err := r.find(v.Requested)
	if errors.Is(err, ErrMissingType) {
		return nil
	}
	s.requested = t
	return err
}

func (r *restorer) restoreQueue(s *State, v *savedState) error {
	queued := make([]*Type, len(v.Queue))
	for i := range v.Queue {
		t, err := r.find(&v.Queue[i])
		if err != nil {
			return err
		}
		queued[i] = t
	}
	s.plan = queueOf(queued)
	return nil
}

func (r *restorer) restoreFade(s *State, f *savedFade) error {
	if f == nil {
		return nil
	}
	if f.From.Fade != nil || f.Gone < 0 || f.Gone >= f.Length {
		return ErrDamaged
	}
	var from State
	if err := r.state(&from, &f.From); err != nil {
		return err
	}
	from.keepOnlyThePicture()
	s.plan = &plan{fade: &crossFade{from, Time(f.Length), Time(f.Gone)}, rest: s.plan}
	return nil
}
