// Package archetype is the only code that leans on donburi's private parts.
//
//   - Read components by column: [Table], [Column].
//   - Add a component safely: [AddComponent].
//   - Keep a value in a world, or about one: [Slot], [PerWorld].
//   - Find parents, and remove entities with their children: [Hierarchy], [Ancestors].
//   - Read what donburi has no getter for: [SleepLeft], [Filter].
//
// It is written for donburi v1.15.7, and its tests fail on a version that differs. Nothing here panics at import.
package archetype

import (
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// donburi's storage and its index type cannot be named from outside, but they can be inferred.
var (
	someComponents = donburi.StorageAccessor{}.Components
	someStorage    = resultOf(someComponents.Storage)
	someArchetype  = argumentOf(someComponents.Move)
)

func resultOf[T any](func(donburi.IComponentType) *T) *T { return nil }

func argumentOf[T ~int](func(T, T)) T { return 0 }

func pointerLike[T any](_ *T, p unsafe.Pointer) *T { return (*T)(p) }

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
	index := like(someArchetype, slices.Index(store.Archetypes, entry.Archetype()))
	nowhere := like(someArchetype, -1)
	// Pushing no components only raises the number of the last row, and returns it. A move lowers it.
	lastRow := int(store.Components.PushComponents(nil, index))
	for ; lastRow >= entry.Archetype().Count(); lastRow-- {
		store.Components.Move(index, nowhere)
	}
}
