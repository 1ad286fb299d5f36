package archetype

import (
	"maps"
	"weak"

	"github.com/yohamta/donburi"
)

// A Slot gives each world a T that the world itself holds, so the T may refer to
// its world, and goes with it. It lies in the storage of a component that no entity
// has, where no query, callback or count of entities sees it.
type Slot[T any] struct{ component donburi.IComponentType }

// NewSlot returns a slot. Like donburi.NewComponentType, it is for a package's variables.
func NewSlot[T any]() Slot[T] { return Slot[T]{donburi.NewComponentType[T]()} }

// Of returns the world's T, which is at first the zero value.
func (s Slot[T]) Of(w donburi.World) *T { return s.In(StoreOf(w)) }

// In is [Slot.Of] for a world whose store is at hand.
func (s Slot[T]) In(store Store) *T {
	storage := pointerLike(someComponents, store.components).Storage(s.component)
	if !storage.Contains(0, 0) {
		storage.PushComponent(s.component, 0)
	}
	return (*T)(storage.Component(0, 0))
}

// PerWorld holds a T for each of any number of worlds, and lets go of those whose worlds
// have been collected. A T must not refer to its world. The zero value is ready for use.
type PerWorld[T any] struct {
	records map[donburi.WorldId]*record[T]
	last    *record[T] // most games have one world
	sweepAt int        // the number of records at which to look for dead ones
}

type record[T any] struct {
	id    donburi.WorldId
	world weak.Pointer[byte]
	value T
}

// Of returns the world's T, which is at first the zero value.
func (p *PerWorld[T]) Of(w donburi.World) *T {
	id := w.Id()
	if p.last == nil || p.last.id != id {
		p.last = p.records[id]
	}
	if p.last == nil {
		p.last = p.add(w)
	}
	return &p.last.value
}

func (p *PerWorld[T]) add(w donburi.World) *record[T] {
	if p.records == nil {
		p.records = map[donburi.WorldId]*record[T]{}
	}
	// Sweeping each time that the number has doubled keeps the work linear.
	if len(p.records) >= p.sweepAt {
		maps.DeleteFunc(p.records, func(_ donburi.WorldId, r *record[T]) bool { return r.world.Value() == nil })
		p.sweepAt = 2 * len(p.records)
	}
	// The storage lives as long as the world does, whatever type of the game's wraps that.
	storage := (*byte)(StoreOf(w).components)
	r := &record[T]{id: w.Id(), world: weak.Make(storage)}
	p.records[r.id] = r
	return r
}
