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

// The unexported components that package transform gives a child and a parent.
var parentLink, childrenLink = hierarchyComponent("hierarchyParentData"), hierarchyComponent("hierarchyChildrenData")

func hierarchyComponent(name string) donburi.IComponentType {
	for _, c := range donburi.AllComponentTypes() {
		if t := c.Typ(); t != nil && t.Name() == name && t.PkgPath() == reflect.TypeFor[transform.TransformData]().PkgPath() {
			return c
		}
	}
	panic("systems: this version of donburi has no transform." + name)
}

func isParentLink(c donburi.IComponentType) bool { return c == parentLink }

// parentOf returns nil for a root, and for an orphan. A removed parent's entry
// may have gone to another entity since, which will seldom have children.
func parentOf(entry *donburi.Entry) *donburi.Entry {
	if parent, ok := transform.GetParent(entry); ok && parent.HasComponent(childrenLink) && parent.HasComponent(transform.Transform) {
		return parent
	}
	return nil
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
