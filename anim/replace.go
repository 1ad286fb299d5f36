package anim

import (
	"weak"

	"github.com/parapara/parapara/internal/reloads"
)

// Replace gives t and its clips the contents of with's clips of the same names,
// for hot reloading; with must not be used afterwards. A clip that is gone keeps
// playing as it was for those who hold it, and follows again if a later Replace
// brings it back. If t itself has been renamed, it follows with. No other
// goroutine may be using the types.
func (t *Type) Replace(with *Type) {
	f, fresh := t.family, with.family
	if f == fresh {
		return
	}
	// The game holds the old handles, so each new one is swapped for its old namesake.
	handles := make(map[*Type]*Type, len(fresh.types))
	for _, n := range fresh.types {
		handles[n] = n
		if old := f.handleNamed(n.Name()); old != nil {
			handles[n] = old
		}
	}
	renamed := fresh.byName[t.Name()] == nil && handles[with] == with
	if renamed {
		handles[with] = t
	}

	f.dropAll()
	for _, n := range fresh.types {
		handle, c := handles[n], n.contents
		if handle.family == f {
			delete(f.dropped, handle.Name())
		}
		handle.contents = c
		handle.family = f
		c.typ = handle
		if next, ok := handles[c.next]; ok {
			c.next = next
		}
		f.add(handle)
	}
	reloads.Note()
}

// handleNamed returns the type that has, or last had, a name.
func (f *family) handleNamed(name string) *Type {
	if t := f.byName[name]; t != nil {
		return t
	}
	return f.dropped[name].Value()
}

// dropAll empties the family, and remembers its types for as long as a game holds them.
func (f *family) dropAll() {
	if f.dropped == nil {
		f.dropped = map[string]weak.Pointer[Type]{}
	}
	for _, t := range f.types {
		f.dropped[t.Name()] = weak.Make(t)
	}
	f.types = nil
	f.byName = map[string]*Type{}
}

// Refresh moves the state on to its type's new contents after [Type.Replace].
// It keeps its action, picture and fade; past the end of a shorter clip it wraps
// round, or stays on the last picture. AnimationSystem calls it when it is needed.
func (s *State) Refresh() {
	if s.playing != nil && s.playing.replaced() {
		s.moveTo(s.followReload(s.place()))
	}
}

func (c *contents) replaced() bool { return c != c.typ.contents }

// followReload changes to the type's new contents, and returns the place there that is nearest to from.
func (s *State) followReload(from place) place {
	old := s.playing
	s.playing = old.typ.contents
	if old.fingerprint == s.playing.fingerprint {
		return from
	}
	mark := old.bookmarkAt(from.at, s.is(backward))
	return place{at: s.playing.positionOf(mark, s.is(backward))}
}
