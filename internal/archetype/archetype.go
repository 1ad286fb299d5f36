// Package archetype is the only code that knows how donburi stores components.
package archetype

import (
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// A Table is one archetype of a world. Reading it by column is several times
// faster than a query, which looks up and locks for every entity.
type Table struct {
	World donburi.World
	index int
	store donburi.StorageAccessor
}

// Open returns the world's i-th archetype.
func Open(w donburi.World, i int) Table { return Table{w, i, w.StorageAccessor()} }

// Entities returns the entities, in the order of the columns.
func (t *Table) Entities() []donburi.Entity { return t.store.Archetypes[t.index].Entities() }

// Column fills out with pointers to a component, starting at row from.
func (t *Table) Column(c donburi.IComponentType, from int, out []unsafe.Pointer) {
	storage, archetype := t.store.Components.Storage(c), like(anArchetype, t.index)
	for i := range out {
		out[i] = storage.Component(archetype, like(aRow, from+i))
	}
}

// donburi's two index types cannot be named from outside, but they can be inferred.
var anArchetype, aRow = zeros(donburi.StorageAccessor{}.Components.Move, donburi.StorageAccessor{}.Components.Remove)

func zeros[A, R ~int, T comparable](func(A, A), func(T, R)) (a A, r R) { return a, r }

func like[T ~int](_ T, n int) T { return T(n) }

// Prepare makes it safe to move an entity to the archetype of these components.
//
// donburi v1.15.7 counts one entity too many in an archetype that is first
// reached by a move, and the next Create there panics. One that was first
// reached by Create is counted right.
func Prepare(w donburi.World, components []donburi.IComponentType) {
	for _, a := range w.Archetypes() {
		if a.LayoutMatches(components) {
			return
		}
	}
	w.Remove(w.Create(slices.Clone(components)...))
}
