package anim

import "github.com/parapara/parapara/internal/art"

// Replace gives t and its clips the contents of with's clips of the same names,
// for hot reloading; with must not be used afterwards. A clip that is gone
// keeps playing as it was for those who hold it, and t, if it is one, follows
// with. No other goroutine may be using the types.
func (t *Type) Replace(with *Type) {
	old, fresh := t.family, with.family
	if old == fresh {
		return
	}
	handles := make(map[*Type]*Type, len(fresh.types))
	for _, n := range fresh.types {
		handles[n] = n
		if kept := old.byName[n.Name()]; kept != nil {
			handles[n] = kept
		}
	}
	if fresh.byName[t.Name()] == nil && handles[with] == with {
		handles[with] = t // renamed
	}
	old.types, old.byName = nil, make(map[string]*Type, len(fresh.types))
	for _, n := range fresh.types {
		h, c := handles[n], n.clip
		h.clip, h.family, c.typ, c.next = c, old, h, handles[c.next]
		old.types, old.byName[h.Name()] = append(old.types, h), h
	}
	art.Reloads.Add(1)
}

// Refresh moves the state on to its type's new contents after [Type.Replace].
// It keeps its picture and fade; past the end of a shorter clip it wraps round,
// or stays on the last picture. AnimationSystem calls it when it is needed.
func (s *State) Refresh() {
	if s.clip != nil && s.clip != s.clip.typ.clip {
		s.settle(s.migrate(s.place()))
	}
}

func (s *State) migrate(from place) place {
	old, c := s.clip, s.clip.typ.clip
	s.adopt(c)
	switch {
	case old.print == c.print:
		return from
	case from.at >= old.rest && c.ends:
		return place{at: c.rest}
	}
	r, i, base := old.locate(from.at)
	count := int64(0)
	for j := range old.runs[:old.runAt(from.at)] {
		count += old.runs[j].beats()
	}
	count += (base - r.start) / r.period * (r.beats() / ((r.end - r.start) / r.period))
	for _, p := range r.pictures[:i] {
		count += p.beats
	}
	p := &r.pictures[i]
	at, _ := c.afterPictures(float64(count) + float64(float64(from.at-base-p.start)*p.perUnit*float64(p.beats)))
	return place{at: at}
}
