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

// A Column is one component of a table's entities.
type Column struct {
	storage   unsafe.Pointer
	archetype int
}

// Column returns the column of a component that the table has.
func (t *Table) Column(c donburi.IComponentType) Column {
	return Column{unsafe.Pointer(t.store.Components.Storage(c)), t.index}
}

// At returns a pointer to the component in a row.
func (c Column) At(row int) unsafe.Pointer {
	return pointerLike(aStorage, c.storage).Component(like(anArchetype, c.archetype), like(aRow, row))
}

// Fill is At for the rows that start at from.
func (c Column) Fill(from int, out []unsafe.Pointer) {
	for i := range out {
		out[i] = c.At(from + i)
	}
}

// donburi's storage and its two index types cannot be named from outside, but they can be inferred.
var (
	anArchetype, aRow = zeros(donburi.StorageAccessor{}.Components.Move, donburi.StorageAccessor{}.Components.Remove)
	aStorage          = noResult(donburi.StorageAccessor{}.Components.Storage)
)

func noResult[T any](func(donburi.IComponentType) *T) *T { return nil }

func pointerLike[T any](_ *T, p unsafe.Pointer) *T { return (*T)(p) }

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
