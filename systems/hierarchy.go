package systems

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/internal/archetype"
)

// maxAncestors stops a walk round a ring of parents, which donburi's reuse of entries can make.
const maxAncestors = 1024

// isParentLink recognises the unexported component that package transform gives a child.
func isParentLink(c donburi.IComponentType) bool {
	t := c.Typ()
	return t.Name() == "hierarchyParentData" && t.PkgPath() == reflect.TypeFor[transform.TransformData]().PkgPath()
}

// parentOf returns nil for a root, and for an orphan. A removed parent's entry
// may have gone to another entity since, which will seldom have children.
func parentOf(entry *donburi.Entry) *donburi.Entry {
	parent, ok := transform.GetParent(entry)
	if !ok || !parent.HasComponent(transform.Transform) {
		return nil
	}
	if _, ok := transform.GetChildren(parent); !ok {
		return nil
	}
	return parent
}

// remove removes an entity and its children, and takes it off its parent's list.
// Left there, its entry would soon stand for another entity, which the parent's
// removal would then take along.
func remove(entry *donburi.Entry, depth int) {
	children, _ := transform.GetChildren(entry)
	for _, child := range slices.Backward(children) {
		if depth < maxAncestors && child != entry && child.Valid() && child.HasComponent(transform.Transform) && parentOf(child) == entry {
			remove(child, depth+1)
		}
	}
	if !entry.Valid() {
		return
	}
	if depth == 0 && entry.HasComponent(transform.Transform) && parentOf(entry) != nil {
		archetype.Prepare(entry.World, slices.DeleteFunc(slices.Clone(entry.Archetype().ComponentTypes()), isParentLink))
		transform.RemoveParent(entry, false)
	}
	entry.Remove()
}
