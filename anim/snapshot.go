package anim

import (
	"errors"
	"fmt"
	"slices"
)

// A Snapshot is a saved [State]: its position, speed, look, seed, queue and
// cross-fade. It names its types, and so outlives the program. It encodes as
// JSON and as a compact binary form, each with a version and a checksum.
// The zero Snapshot is of a state that plays nothing.
type Snapshot struct{ saved saved }

// saved and its parts are the stored format; see snapshot_codec.go.
type saved struct {
	Type   *typeRef   `json:"type,omitempty"`
	At     int64      `json:"at"`
	Part   int64      `json:"part"`
	Speed  int64      `json:"speed"`
	Look   int64      `json:"look"`
	Seed   int64      `json:"seed"`
	Flags  int64      `json:"flags"`
	Passed []string   `json:"passed,omitempty"`
	Queue  []typeRef  `json:"queue,omitempty"`
	Fade   *savedFade `json:"fade,omitempty"`
}

type typeRef struct {
	File  string `json:"file"`
	Name  string `json:"name"`
	Print int64  `json:"print"`
}

type savedFade struct {
	From   saved `json:"from"`
	Length int64 `json:"length"`
	Gone   int64 `json:"gone"`
}

var errDamaged = errors.New("the snapshot is damaged")

func (c *clip) ref() typeRef { return typeRef{c.spec.File, c.spec.Name, int64(c.print)} }

// Snapshot saves the state.
func (s *State) Snapshot() Snapshot { return Snapshot{s.save()} }

func (s State) save() saved {
	s.Refresh()
	v := saved{Speed: int64(s.speed), Look: int64(s.look), Seed: int64(s.seed), Flags: int64(s.flags)}
	if s.clip != nil {
		ref, p := s.clip.ref(), s.place()
		v.Type, v.At, v.Part = &ref, p.at, p.part
	}
	for m := s.passed; m != nil; m = m.rest {
		v.Passed = append(v.Passed, m.name)
	}
	slices.Sort(v.Passed)
	for p := s.queue(); p != nil; p = p.rest {
		v.Queue = append(v.Queue, p.next.clip.ref())
	}
	if f := s.fading(); f != nil {
		v.Fade = &savedFade{f.from.save(), int64(f.length), int64(f.gone) + int64(s.faded)}
	}
	return v
}

// Restore puts the state back as it was saved; the same frames and events then
// follow. It looks for the snapshot's types among the given ones and their
// clips. If one is missing, or its timing has changed, or the snapshot is
// damaged, Restore returns an error and leaves the state as it was.
func (s *State) Restore(snap Snapshot, types ...*Type) error {
	restored, err := snap.saved.load(types)
	if err != nil {
		return fmt.Errorf("anim: restoring a snapshot: %w", err)
	}
	restored.order = s.order
	*s = restored
	s.enrol()
	return nil
}

func (v *saved) load(types []*Type) (State, error) {
	s := State{speed: int32(v.Speed), look: uint16(v.Look), seed: uint32(v.Seed), flags: flags(v.Flags) & allFlags}
	if int64(s.speed) != v.Speed || int64(s.look) != v.Look || int64(s.seed) != v.Seed || int64(s.flags) != v.Flags || s.pace() < 0 {
		return s, errDamaged
	}
	for _, name := range v.Passed {
		s.passed = &markerSet{name: name, rest: s.passed}
	}
	if v.Type == nil {
		if s.is(spared|unmoved) || s.look != 0 || v.Queue != nil || v.Fade != nil {
			return s, errDamaged
		}
		return s, nil
	}
	var all []*Type
	for _, ref := range append([]typeRef{*v.Type}, v.Queue...) {
		t, err := ref.find(types)
		if err != nil {
			return s, err
		}
		all = append(all, t)
	}
	s.clip, s.plan = all[0].clip, chain(all[1:])
	if !s.fits(place{v.At, v.Part}) {
		return s, errDamaged
	}
	s.settle(place{v.At, v.Part})
	if f := v.Fade; f != nil {
		if f.From.Type == nil || f.From.Fade != nil || f.Gone < 0 || f.Gone >= f.Length {
			return s, errDamaged
		}
		from, err := f.From.load(types)
		if err != nil {
			return s, err
		}
		s.plan = &plan{fade: &crossFade{from, Time(f.Length), Time(f.Gone)}, rest: s.plan}
	}
	return s, nil
}

// fits reports whether play could have led to this place and look.
func (s *State) fits(p place) bool {
	c := s.clip
	end := min(c.rest, c.runs[len(c.runs)-1].end)
	edge := end
	if s.is(backward) {
		edge = 0
	}
	if p.at < 0 || p.at > end || p.part < 0 || p.part >= parts || p.at == edge && p.part > 0 {
		return false
	}
	within := int(s.look) % c.spec.FrameAmount
	if s.VariationIndex() >= c.spec.VariationAmount {
		return false
	}
	if s.is(spared) {
		return within >= c.spec.FramesPerTick && within < c.spec.stride()
	}
	return within == 0
}

func (r typeRef) find(types []*Type) (*Type, error) {
	var found, changed *Type
	for _, given := range types {
		if given == nil || given.clip.spec.File != r.File {
			continue
		}
		switch t := given.family.byName[r.Name]; {
		case t == nil || t == found:
		case int64(t.clip.print) != r.Print:
			changed = t
		case found != nil:
			return nil, fmt.Errorf("%v fits two of the given types; give each its own Name", t)
		default:
			found = t
		}
	}
	switch {
	case found != nil:
		return found, nil
	case changed != nil:
		return nil, fmt.Errorf("%v has changed its frames, timing or markers since", changed)
	}
	return nil, fmt.Errorf("%s is not among the given types", label(r.File, r.Name))
}
