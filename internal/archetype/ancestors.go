package archetype

import (
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

// A Member is where an entity lies in its world's storage. It is good until the world changes.
type Member struct{ table, row int32 }

// Member returns where a row of the table lies.
func (t Table) Member(row int) Member { return Member{int32(t.index), int32(row)} }

// MemberOf returns where a valid entry lies.
func MemberOf(entry *donburi.Entry) Member {
	if at := (*location)(entryLocation(entry)); at != nil {
		return Member{int32(at.Archetype), int32(at.Component)}
	}
	table := slices.Index(entry.World.Archetypes(), entry.Archetype())
	return Member{int32(table), int32(slices.Index(entry.Archetype().Entities(), entry.Entity()))}
}

// Entity returns the entity that lies there, or donburi.Null.
func (s Store) Entity(m Member) donburi.Entity {
	entities := s.Table(int(m.table)).Entities()
	if int(m.row) >= len(entities) {
		return donburi.Null
	}
	return entities[m.row]
}

// Columns is one component in every table of a world. It is good until the world changes.
type Columns[T any] struct{ byTable [][]unsafe.Pointer }

// ColumnsOf returns the columns of a component.
func ColumnsOf[T any](s Store, c *donburi.ComponentType[T]) Columns[T] { return columnsOf[T](s, c) }

func columnsOf[T any](s Store, c donburi.IComponentType) Columns[T] {
	if c == nil {
		return Columns[T]{}
	}
	return Columns[T]{storageColumns.read(pointerLike(someComponents, s.components).Storage(c))}
}

// At returns a member's component, or nil if it has none.
func (c Columns[T]) At(m Member) *T {
	if int(m.table) >= len(c.byTable) || int(m.row) >= len(c.byTable[m.table]) {
		return nil
	}
	return (*T)(c.byTable[m.table][m.row])
}

// Ancestors finds the parents of many entities, while the world does not change.
// By entries, that is a dozen reads from all over memory for each. This remembers
// where a parent lay, and checks that it still does.
type Ancestors struct {
	Transforms Columns[transform.TransformData]

	store     Store
	hierarchy *Hierarchy
	links     Columns[parentLink]
}

// AncestorsIn returns a world's.
func AncestorsIn(s Store) Ancestors {
	return Ancestors{
		Transforms: ColumnsOf(s, transform.Transform),
		store:      s,
		hierarchy:  hierarchies.In(s),
		links:      columnsOf[parentLink](s, parentComponent),
	}
}

var transformHasParent = findField[transform.TransformData, bool]("hasParent")

// HasParent reports whether a transform was given a parent, which may have gone since.
func HasParent(t *transform.TransformData) bool { return transformHasParent.read(t) }

// LastParents sets where some entities' parents lay when they were last found. That
// may be out of date, and is good only for bringing them into the cache.
func (a *Ancestors) LastParents(parents []Member, children []donburi.Entity) {
	notes := a.hierarchy.notes
	for i, child := range children {
		if id := int(child.Id()); id < len(notes) {
			parents[i] = notes[id].parentAt
		}
	}
}

// Parent is [Hierarchy.TransformParent].
func (a *Ancestors) Parent(child Member) (parent Member, ok bool) {
	link := a.links.At(child)
	if link == nil {
		return Member{}, false
	}
	if t := a.Transforms.At(child); t == nil || !HasParent(t) {
		return Member{}, false
	}
	entity := a.store.Entity(child)
	if id := int(entity.Id()); id < len(a.hierarchy.notes) {
		n := &a.hierarchy.notes[id]
		if n.link == link && n.parent != donburi.Null && a.store.Entity(n.parentAt) == n.parent {
			return n.parentAt, a.Transforms.At(n.parentAt) != nil
		}
	}
	entry := a.store.World.Entry(entity)
	found := a.hierarchy.TransformParent(entry)
	if found == nil {
		return Member{}, false
	}
	parent = MemberOf(found)
	a.hierarchy.note(entry).parentAt = parent
	return parent, true
}
