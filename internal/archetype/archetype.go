// Package archetype is the only code that leans on donburi's private parts.
//
//   - Read components by column: [Table].
//   - Add a component safely: [AddComponent].
//   - Keep a value in a world, or about one: [Slot], [PerWorld].
//   - Find parents, and remove entities with their children: [Hierarchy].
//   - Read what donburi has no getter for: [SleepLeft], [Filter].
//
// It is written for donburi v1.15.7, and its tests fail on a version that differs. Nothing here panics at import.
package archetype

import (
	"runtime"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// A Store is a world with its storage of components. Asking a world for that
// costs as much as advancing several animations, so an update asks once.
type Store struct {
	World      donburi.World
	components unsafe.Pointer
}

// StoreOf returns the world's store.
func StoreOf(w donburi.World) Store { return Store{w, unsafe.Pointer(w.StorageAccessor().Components)} }

// A Table is one archetype of a world. Reading it by column is several times
// faster than a query, which looks up and locks for every entity.
type Table struct {
	Store
	index int
}

// Table returns the world's i-th archetype.
func (s Store) Table(i int) Table { return Table{s, i} }

// Open is [Store.Table] for a world whose store is not at hand.
func Open(w donburi.World, i int) Table { return StoreOf(w).Table(i) }

// Entities returns the entities, in the order of the columns.
func (t Table) Entities() []donburi.Entity { return t.World.Archetypes()[t.index].Entities() }

// A Column is one component of a table's entities.
type Column struct {
	storage   unsafe.Pointer
	archetype int
}

// Column returns the column of a component that the table has.
func (t Table) Column(c donburi.IComponentType) Column {
	return Column{unsafe.Pointer(pointerLike(someComponents, t.components).Storage(c)), t.index}
}

// At returns a pointer to the component in a row.
func (c Column) At(row int) unsafe.Pointer {
	return pointerLike(aStorage, c.storage).Component(like(anArchetype, c.archetype), like(aRow, row))
}

// Warm brings some rows of a component into the cache. Once entities have come and gone, their components
// lie anywhere in memory, and only in a loop as short as this does the processor fetch many at once.
func (t Table) Warm(component donburi.IComponentType, from, to int) {
	const near, line = 256, 64
	c := t.Column(component)
	follows := func(row int) bool { return uintptr(c.At(row))-uintptr(c.At(row-1)) <= near }
	if to-from < 2 || follows(from+1) && follows(to-1) {
		return // they are fetched ahead without help
	}
	last, sum := min(max(component.Typ().Size(), 1), line)-1, byte(0) // a component may lie across two lines
	for row := from; row < to; row++ {
		p := c.At(row)
		sum += *(*byte)(p) + *(*byte)(unsafe.Add(p, last))
	}
	runtime.KeepAlive(sum)
}

// donburi's storage and its two index types cannot be named from outside, but they can be inferred.
var (
	anArchetype, aRow = zeros(donburi.StorageAccessor{}.Components.Move, donburi.StorageAccessor{}.Components.Remove)
	aStorage          = noResult(donburi.StorageAccessor{}.Components.Storage)
	someComponents    = donburi.StorageAccessor{}.Components
)

func noResult[T any](func(donburi.IComponentType) *T) *T { return nil }

func pointerLike[T any](_ *T, p unsafe.Pointer) *T { return (*T)(p) }

func zeros[A, R ~int, T comparable](func(A, A), func(T, R)) (a A, r R) { return a, r }

func like[T ~int](_ T, n int) T { return T(n) }

// AddComponent is entry.AddComponent, after which World.Create is still safe.
//
// donburi v1.15.7 counts one entity too many in an archetype that is first
// reached by a move, and the next Create there panics. This puts the count right.
func AddComponent(entry *donburi.Entry, c donburi.IComponentType) {
	if entry.HasComponent(c) {
		return
	}
	entry.AddComponent(c)

	store := entry.World.StorageAccessor()
	index := like(anArchetype, slices.Index(store.Archetypes, entry.Archetype()))
	nowhere := like(anArchetype, -1)
	// Pushing no components only raises the number of the last row, and returns it. A move lowers it.
	lastRow := int(store.Components.PushComponents(nil, index))
	for ; lastRow >= entry.Archetype().Count(); lastRow-- {
		store.Components.Move(index, nowhere)
	}
}
