package archetype

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

// The values of the unexported components that package transform gives a child and a parent.
// A link never changes: a child that is given another parent gets a new one.
type (
	parentLink struct{ Parent *donburi.Entry }
	childList  struct{ Children []*donburi.Entry }
)

var (
	parentComponent   = transformComponent[parentLink]()
	childrenComponent = transformComponent[childList]()
)

// transformComponent returns package transform's component that has the fields of T.
// If there is none it returns nil, which no entity has.
func transformComponent[T any]() donburi.IComponentType {
	path := reflect.TypeFor[transform.TransformData]().PkgPath()
	for _, c := range donburi.AllComponentTypes() {
		t := c.Typ()
		if t != nil && t.PkgPath() == path && t.ConvertibleTo(reflect.TypeFor[T]()) {
			return c
		}
	}
	return nil
}

// HasParentLink reports whether the entities that have these components were given parents.
func HasParentLink(components []donburi.IComponentType) bool {
	return slices.Contains(components, parentComponent)
}

func linkOf(child *donburi.Entry) *parentLink {
	if !child.HasComponent(parentComponent) {
		return nil
	}
	return donburi.Get[parentLink](child, parentComponent)
}

func childrenOf(parent *donburi.Entry) []*donburi.Entry {
	if !parent.HasComponent(childrenComponent) {
		return nil
	}
	return donburi.Get[childList](parent, childrenComponent).Children
}

// A Hierarchy knows which entity of a world is whose child.
//
// donburi links them by entry, and hands a removed entity's entry to the next that
// it creates. So if a ship is removed and a rock is created, the ship's flame links
// to the rock; and if the flame is removed, the ship lists whatever comes next.
// Only where link and list agree is there a parent. A Hierarchy notes the answer for
// each link, so that it need not search a long list for every child.
type Hierarchy struct {
	notes   []note           // by entity ID
	leaving []donburi.Entity // room for Remove
}

// A note is what was found out about a child's link. It takes half a cache line.
type note struct {
	link     *parentLink
	parent   donburi.Entity // Null for an orphan
	parentAt Member         // where the parent last lay
	swept    bool           // the children before this one on the list are noted too

	leaving, pruned bool // set only during Remove
}

func (n *note) bind(link *parentLink, parent donburi.Entity, swept bool) {
	n.link = link
	n.parent = parent
	n.swept = swept
}

var hierarchies = NewSlot[Hierarchy]()

// HierarchyOf returns the world's hierarchy.
func HierarchyOf(w donburi.World) *Hierarchy { return hierarchies.Of(w) }

// note returns an entry's note. The pointer is good until the next call.
func (h *Hierarchy) note(entry *donburi.Entry) *note {
	id := int(entry.Id())
	for id >= len(h.notes) {
		h.notes = append(h.notes, note{})
	}
	return &h.notes[id]
}

// TransformParent returns the entry whose Transform applies on top of this one's, or nil
// for a root and for an orphan. Both have a Transform.
func (h *Hierarchy) TransformParent(child *donburi.Entry) *donburi.Entry {
	parent, ok := transform.GetParent(child)
	if !ok || !parent.HasComponent(transform.Transform) {
		return nil
	}
	return h.parent(child)
}

// parent returns nil for a root and for an orphan.
func (h *Hierarchy) parent(child *donburi.Entry) *donburi.Entry {
	link := linkOf(child)
	if link == nil || !link.Parent.Valid() {
		return nil
	}
	if h.note(child).link != link {
		h.noteLink(child, link)
	}
	if h.note(child).parent != link.Parent.Entity() {
		return nil
	}
	return link.Parent
}

// noteLink finds out whether the entry that a child links to has it on its list.
func (h *Hierarchy) noteLink(child *donburi.Entry, link *parentLink) {
	const recent = 64 // donburi appends, so a new child is near the end
	children := childrenOf(link.Parent)
	if slices.Contains(children[max(0, len(children)-recent):], child) {
		h.note(child).bind(link, link.Parent.Entity(), false)
		return
	}
	h.note(child).bind(link, donburi.Null, false)
	h.sweep(link.Parent)
}

// sweep notes all the children that a parent has gained since it was last swept.
func (h *Hierarchy) sweep(parent *donburi.Entry) {
	children := childrenOf(parent)
	first := len(children)
	for first > 0 && !h.isSwept(children[first-1], parent) {
		first--
	}
	for _, child := range children[first:] {
		if !child.Valid() {
			continue
		}
		link := linkOf(child)
		if link != nil && link.Parent == parent {
			h.note(child).bind(link, parent.Entity(), true)
		}
	}
}

func (h *Hierarchy) isSwept(child, parent *donburi.Entry) bool {
	n := h.note(child)
	return n.swept && n.parent == parent.Entity() && child.Valid() && n.link == linkOf(child)
}

// Remove removes valid entities and their descendants, children first, and takes them off their
// parents' lists. Left there, an entry would soon stand for another entity, which
// transform.RemoveRecursive would take along. Each list is gone through once, and before
// any of the world's callbacks run.
func (h *Hierarchy) Remove(w donburi.World, entities []donburi.Entity) {
	leaving := h.leaving[:0]
	h.leaving = nil // a callback may come back here
	for _, entity := range entities {
		leaving = h.markLeaving(leaving, w.Entry(entity))
	}
	for _, entity := range leaving {
		h.pruneParent(w.Entry(entity))
	}
	for _, entity := range leaving {
		h.clearMarks(w.Entry(entity))
	}
	for _, entity := range leaving {
		w.Remove(entity)
	}
	h.leaving = leaving
}

// markLeaving marks an entry's descendants and itself, and appends those that were not marked yet.
func (h *Hierarchy) markLeaving(leaving []donburi.Entity, entry *donburi.Entry) []donburi.Entity {
	if h.note(entry).leaving {
		return leaving
	}
	h.note(entry).leaving = true
	for _, child := range slices.Backward(childrenOf(entry)) {
		if child.Valid() && h.parent(child) == entry {
			leaving = h.markLeaving(leaving, child)
		}
	}
	return append(leaving, entry.Entity())
}

// pruneParent takes all that are leaving off the list of this child's parent, unless that has been done.
func (h *Hierarchy) pruneParent(child *donburi.Entry) {
	parent := h.parent(child)
	if parent == nil || h.note(parent).pruned {
		return
	}
	h.note(parent).pruned = true
	list := donburi.Get[childList](parent, childrenComponent)
	list.Children = slices.DeleteFunc(list.Children, func(e *donburi.Entry) bool { return h.note(e).leaving })
}

func (h *Hierarchy) clearMarks(entry *donburi.Entry) {
	h.note(entry).leaving = false
	parent := h.parent(entry)
	if parent != nil {
		h.note(parent).pruned = false
	}
}
