package systems

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/internal/archetype"
	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/render"
)

// A Locator knows where entities are. The renderer draws by one, and its
// methods give the geometry of the art in world space, with no display needed.
type Locator struct {
	component donburi.IComponentType
	nests     bool // it follows transform's parents
	positions
}

// positions reads a locator's component.
type positions interface {
	// place finds one entity, which has the component.
	place(entry *donburi.Entry) geom.Place
	// placeRows finds the entities of a table, from some row on, as if they had no parents.
	placeRows(table archetype.Table, from int, rows []render.Row)
	// warm brings some rows into the cache.
	warm(table archetype.Table, from int)
}

// findUnpinned sets p to where an entity's own component puts it, if it has that.
func (l *Locator) findUnpinned(p *geom.Place, entry *donburi.Entry) (ok bool) {
	if !entry.HasComponent(l.component) {
		return false
	}
	if l.nests {
		placeByTransform(p, entry) // a place that an interface returns is copied twice
		return true
	}
	*p = l.place(entry)
	return true
}

// Transforms is the default locator, which reads donburi's transform.Transform.
// It follows that package's rules: rotation is in degrees, and a parent adds its
// position and rotation and multiplies in its scale, but does not swing or
// stretch its child's offset. A child whose parent is gone stands by itself.
var Transforms = &Locator{transform.Transform, true, transforms{}}

type transforms struct{}

const radiansPerDegree = math.Pi / 180

func readTransform(p *geom.Place, t *transform.TransformData) {
	p.X, p.Y = t.LocalPosition.X, t.LocalPosition.Y
	p.Radians = t.LocalRotation * radiansPerDegree
	p.ScaleX, p.ScaleY = t.LocalScale.X, t.LocalScale.Y
}

func (transforms) place(entry *donburi.Entry) (p geom.Place) {
	placeByTransform(&p, entry)
	return p
}

func placeByTransform(p *geom.Place, entry *donburi.Entry) {
	t := transform.Transform.Get(entry)
	readTransform(p, t)
	if archetype.HasParent(t) {
		ancestors := archetype.AncestorsIn(archetype.StoreOf(entry.World))
		inherit(p, &ancestors, archetype.MemberOf(entry))
	}
}

func (transforms) placeRows(table archetype.Table, from int, rows []render.Row) {
	column := archetype.Column(table, transform.Transform)[from:]
	for i := range rows {
		readTransform(&rows[i].Place, column[i])
	}
}

func (transforms) warm(table archetype.Table, from int) {
	archetype.Warm(archetype.Column(table, transform.Transform), from, warmRows)
}

// maxAncestors stops a walk round a ring of parents, which donburi does not refuse.
const maxAncestors = 1024

// inherit applies the transforms of the ancestors of an entity that has a Transform.
func inherit(p *geom.Place, ancestors *archetype.Ancestors, member archetype.Member) {
	for range maxAncestors {
		var ok bool
		member, ok = ancestors.Parent(member)
		if !ok {
			return
		}
		t := ancestors.Transforms.At(member)
		p.X += t.LocalPosition.X
		p.Y += t.LocalPosition.Y
		p.Radians += t.LocalRotation * radiansPerDegree
		p.ScaleX *= t.LocalScale.X
		p.ScaleY *= t.LocalScale.Y
	}
}

// LocateBy returns a locator that reads a component of the game's own, such as
// a physics body. place must not change the world, nor draw.
func LocateBy[T any](component *donburi.ComponentType[T], place func(*T) Placement) *Locator {
	return &Locator{component, false, &ownPositions[T]{component, place}}
}

type ownPositions[T any] struct {
	component *donburi.ComponentType[T]
	locate    func(*T) Placement
}

func (o *ownPositions[T]) place(entry *donburi.Entry) (p geom.Place) {
	at := o.locate(o.component.Get(entry))
	at.writeTo(&p)
	return p
}

func (o *ownPositions[T]) placeRows(table archetype.Table, from int, rows []render.Row) {
	column := archetype.Column(table, o.component)[from:]
	for i := range rows {
		at := o.locate(column[i])
		at.writeTo(&rows[i].Place)
	}
}

func (o *ownPositions[T]) warm(table archetype.Table, from int) {
	archetype.Warm(archetype.Column(table, o.component), from, warmRows)
}

// LocateByEntry is [LocateBy] for a place that depends on several components.
// It finds the entities that have the one given.
func LocateByEntry(component donburi.IComponentType, place func(*donburi.Entry) Placement) *Locator {
	return &Locator{component, false, entryPositions(place)}
}

type entryPositions func(*donburi.Entry) Placement

func (locate entryPositions) place(entry *donburi.Entry) (p geom.Place) {
	at := locate(entry)
	at.writeTo(&p)
	return p
}

func (locate entryPositions) placeRows(table archetype.Table, _ int, rows []render.Row) {
	for i := range rows {
		rows[i].Place = locate.place(table.World.Entry(rows[i].Entity))
	}
}

func (entryPositions) warm(archetype.Table, int) {}
