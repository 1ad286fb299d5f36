package anim

import "sync"

// An EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	Finished EventKind = iota + 1 // the last picture's time is up
	Looped                        // a loop or a restart came round
	Marked                        // a frame with a marker came up
)

// FoldCycles is the most cycles whose events one [State.Advance] reports one by
// one. Past it, equal events fold into one with a count, so that a long step
// costs no more than a short one.
const FoldCycles = 16

// An Event is something that happened during [State.Advance].
type Event struct {
	Kind   EventKind
	Type   *Type  // what was playing
	Marker string // the name, for Marked
	Count  int    // 1, unless events were folded
}

// JustFinished reports whether an animation ended in the last Advance, even if
// a queued one has followed it.
func (s *State) JustFinished() bool { return s.is(justFinished) }

// JustLooped reports whether the animation came round in the last Advance.
func (s *State) JustLooped() bool { return s.is(justLooped) }

// JustPassed reports whether a frame with that marker came up in the last Advance.
func (s *State) JustPassed(marker string) bool { return s.passed.has(marker) }

// A markerSet is a list of names that never changes, so states share it. Each
// set remembers the larger ones made from it, and play soon stops allocating.
type markerSet struct {
	name string
	rest *markerSet

	mu     sync.Mutex
	larger map[string]*markerSet
}

func (m *markerSet) has(name string) bool {
	for m != nil && m.name != name {
		m = m.rest
	}
	return m != nil
}

// with returns m plus the one name in single.
func (m *markerSet) with(single *markerSet) *markerSet {
	if m == nil {
		return single
	}
	if m.has(single.name) {
		return m
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.larger[single.name] == nil {
		if m.larger == nil {
			m.larger = map[string]*markerSet{}
		}
		m.larger[single.name] = &markerSet{name: single.name, rest: m}
	}
	return m.larger[single.name]
}

// fold merges equal events into the first of each, in place.
func fold(events []Event) []Event {
	kept := events[:0]
next:
	for _, e := range events {
		for i := range kept {
			if k := &kept[i]; k.Kind == e.Kind && k.Type == e.Type && k.Marker == e.Marker {
				k.Count = max(k.Count, k.Count+e.Count) // stops short of overflow
				continue next
			}
		}
		kept = append(kept, e)
	}
	return kept
}
