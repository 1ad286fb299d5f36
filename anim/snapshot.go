package anim

import (
	"errors"
	"fmt"
	"hash/crc64"
)

// A Snapshot is a saved [State]: its position, speed, facing, variation, seed, queue,
// cross-fade and place in the draw order. It names its types, and so outlives
// the program, and changes to them. It encodes as JSON and as a compact binary
// form, each with a version and a checksum. The zero Snapshot is of a state that
// plays nothing.
type Snapshot struct {
	saved    savedState
	version1 bool
}

// The errors of decoding and restoring a snapshot, for errors.Is.
var (
	// ErrDamaged means that a snapshot is not as it was written.
	ErrDamaged = errors.New("the snapshot is damaged")
	// ErrMissingType means that a snapshot names a type that was not given.
	ErrMissingType = errors.New("not among the given types")
)

// savedState and its parts are the stored format; see snapshot_codec.go.
type savedState struct {
	Type   *typeRef   `json:"type,omitempty"`
	At     int64      `json:"at,omitempty"`
	Part   int64      `json:"part,omitempty"`
	Speed  int64      `json:"speed,omitempty"`
	Look   int64      `json:"look,omitempty"` // only in version 1
	Seed   int64      `json:"seed,omitempty"`
	Flags  int64      `json:"flags,omitempty"`
	Passed []string   `json:"passed,omitempty"`
	Queue  []typeRef  `json:"queue,omitempty"`
	Fade   *savedFade `json:"fade,omitempty"`

	// These are not in version 1.
	Variation int64    `json:"variation,omitempty"`
	Spare     int64    `json:"spare,omitempty"`
	Facing    int64    `json:"facing,omitempty"`
	Order     int64    `json:"order,omitempty"`
	Near      bookmark `json:"near,omitzero"`       // if there is a Type
	Requested *typeRef `json:"requested,omitempty"` // if that is not Type
}

type savedFade struct {
	From   savedState `json:"from"`
	Length int64      `json:"length"`
	Gone   int64      `json:"gone"`
}

// Snapshot saves the state.
func (s *State) Snapshot() (snap Snapshot) {
	s.saveTo(&snap.saved)
	return snap
}

func (s State) saveTo(v *savedState) {
	s.Refresh()
	v.Speed = int64(s.speed)
	v.Seed = int64(s.seed)
	v.Flags = int64(s.flags)
	v.Variation = int64(s.variation)
	v.Spare = int64(s.spare)
	v.Facing = int64(s.facing)
	v.Order = int64(s.order)
	if s.passed != nil {
		v.Passed = s.passed.list()
	}
	if c := s.playing; c != nil {
		p := s.place()
		v.Type = c.ref()
		v.At, v.Part = p.at, p.part
		v.Near = c.bookmarkAt(p.at, s.is(backward))
	}
	if s.requested != nil && s.requested != s.Type() {
		v.Requested = s.requested.contents.ref()
	}
	for p := s.queue(); p != nil; p = p.rest {
		v.Queue = append(v.Queue, *p.next.contents.ref())
	}
	if f := s.fading(); f != nil {
		v.Fade = &savedFade{Length: int64(f.length), Gone: int64(s.fadeGone())}
		f.from.saveTo(&v.Fade.From)
	}
}

// Restore puts the state back as it was saved; the same frames and events then
// follow. It looks for the snapshot's types among the given ones and their clips.
//
// If a type has changed since, the state goes to the nearest place, as it would
// in a hot reload; [Snapshot.Exact] tells. After an error, such as
// [ErrMissingType] or [ErrDamaged], the state is as it was.
func (s *State) Restore(snap Snapshot, types ...*Type) error {
	r := restorer{types: types, version1: snap.version1}
	var restored State
	if err := r.state(&restored, &snap.saved); err != nil {
		return fmt.Errorf("anim: restoring a snapshot: %w", err)
	}
	if snap.version1 { // it has no order of its own
		restored.order = s.order
		restored.takeOrder()
	}
	reserveOrder(restored.order)
	*s = restored
	return nil
}

// Exact reports whether the snapshot restores, among these types, to just what
// was saved: none that it names is missing, or has changed its number of frames,
// its timing or its markers. New pixels do not matter.
func (s Snapshot) Exact(types ...*Type) bool {
	r := restorer{types: types, version1: s.version1}
	err := r.state(new(State), &s.saved)
	return err == nil && !r.inexact
}

var checksumTable = crc64.MakeTable(crc64.ECMA)

// Checksum sums up the playback, to compare two states or to find a desync. It
// leaves out the number that orders drawing, which depends on all else that the
// process has played.
func (s Snapshot) Checksum() uint64 {
	s.saved.Order = 0
	return crc64.Checksum(s.body(), checksumTable)
}
