package anim

import "math"

// An EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	Finished EventKind = iota + 1 // the last picture's time is up
	Looped                        // a loop or a restart came round
	Marked                        // a frame with a marker came up
)

// FoldCycles is the most cycles whose events one [State.Advance] reports one by
// one. Past it, equal events fold into one with a count, so that a long time
// costs no more than a short one.
const FoldCycles = 16

// An Event is something that happened during [State.Advance].
type Event struct {
	Kind   EventKind
	Type   *Type  // what was playing
	Marker string // the name, for Marked
	Count  int    // 1, unless events were folded
}

// JustFinished reports whether an animation ended in the last Advance.
//
// Like the other Just methods, it is about the clip that the game last chose.
// The answer stays when that gives way to its next or to the queue, and is false
// once the game starts another clip, or restarts this one.
func (s *State) JustFinished() bool { return s.is(justFinished) }

// JustLooped reports whether the animation came round in the last Advance.
func (s *State) JustLooped() bool { return s.is(justLooped) }

// JustPassed reports whether a frame with that marker came up in the last Advance.
func (s *State) JustPassed(marker string) bool { return s.passed != nil && s.passed.has(marker) }

func (s *State) hasEvents() bool { return s.is(justFinished|justLooped) || s.passed != nil }

func (s *State) forgetEvents() {
	s.flags &^= justFinished | justLooped
	if s.passed != nil { // a store of a pointer costs more than this test
		s.passed = nil
	}
}

// fold merges equal events into the first of each, in place.
func fold(events []Event) []Event {
	kept := events[:0]
	indexOf := map[Event]int{}
	for _, e := range events {
		kind := Event{Kind: e.Kind, Type: e.Type, Marker: e.Marker}
		i, seen := indexOf[kind]
		if seen {
			kept[i].Count += min(e.Count, math.MaxInt-kept[i].Count)
			continue
		}
		indexOf[kind] = len(kept)
		kept = append(kept, e)
	}
	return kept
}
