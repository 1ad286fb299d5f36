package systems

import (
	"math"
	"unsafe"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
	"github.com/parapara/parapara/internal/art"
)

// A Locator knows where entities are. The renderer draws by one, and its
// methods give the geometry of the art in world space, with no display needed.
type Locator struct {
	component donburi.IComponentType
	// place returns a Placement's fields singly, which keeps them in registers. It is nil
	// for Transforms, which is read without a call, and has parents.
	place func(unsafe.Pointer) (x, y, rotation, growX, growY float64)
}

// Transforms is the default locator, which reads donburi's transform.Transform.
// It follows that package's rules: rotation is in degrees, and a parent adds its
// position and rotation and multiplies in its scale, but does not swing or
// stretch its child's offset. A child whose parent is gone stands by itself.
var Transforms = &Locator{component: transform.Transform}

func placeByTransform(v unsafe.Pointer) (x, y, rotation, growX, growY float64) {
	t := (*transform.TransformData)(v)
	return t.LocalPosition.X, t.LocalPosition.Y, t.LocalRotation * (math.Pi / 180), t.LocalScale.X - 1, t.LocalScale.Y - 1
}

// LocateBy returns a locator that reads a component of the game's own, such as
// a physics body. place must not change the world, nor draw.
func LocateBy[T any](component *donburi.ComponentType[T], place func(*T) Placement) *Locator {
	return &Locator{component: component, place: func(v unsafe.Pointer) (x, y, rotation, growX, growY float64) {
		at := place((*T)(v))
		return at.X, at.Y, at.Rotation, at.GrowX, at.GrowY
	}}
}

// maxAncestors stops a walk round a ring of parents, which donburi does not refuse.
const maxAncestors = 1024

// inherit applies the transforms of the ancestors of an entity that has a Transform.
func (p *Placement) inherit(hierarchy *archetype.Hierarchy, entry *donburi.Entry) {
	for range maxAncestors {
		entry = hierarchy.TransformParent(entry)
		if entry == nil {
			return
		}
		x, y, rotation, growX, growY := placeByTransform(entry.Component(transform.Transform))
		p.X += x
		p.Y += y
		p.Rotation += rotation
		p.scale(growX+1, growY+1)
	}
}

var plainLook components.SpriteData

// state returns an entity's animation, or an empty one if it has none, or no position.
func (l *Locator) state(entry *donburi.Entry) *anim.State {
	if !entry.Valid() || !entry.HasComponent(components.Animation) || !entry.HasComponent(l.component) {
		return &noState
	}
	return components.Animation.Get(entry)
}

var noState anim.State

func (l *Locator) toWorld(entry *donburi.Entry) (m affine) {
	var p Placement
	if v := entry.Component(l.component); l.place != nil {
		p.X, p.Y, p.Rotation, p.GrowX, p.GrowY = l.place(v)
	} else {
		p.X, p.Y, p.Rotation, p.GrowX, p.GrowY = placeByTransform(v)
		p.inherit(archetype.HierarchyOf(entry.World), entry)
	}
	look := &plainLook
	if entry.HasComponent(components.Sprite) {
		look = components.Sprite.Get(entry)
	}
	m.ux, m.uy, m.vx, m.vy = p.axes(look, turn(p.Rotation))
	m.x, m.y = origin(look, p.X, m.ux, m.vx), origin(look, p.Y, m.uy, m.vy)
	return m
}

// Box returns the current frame's hit box of that name, after pivot, flip,
// rotation and scale. It reports false if the frame has no such box.
func (l *Locator) Box(entry *donburi.Entry, name string) (Quad, bool) {
	r, ok := l.state(entry).Box(name)
	if !ok {
		return Quad{}, false
	}
	return l.toWorld(entry).quad(r), true
}

// Point is [Locator.Box] for an attachment point.
func (l *Locator) Point(entry *donburi.Entry, name string) (dmath.Vec2, bool) {
	p, ok := l.state(entry).Point(name)
	if !ok {
		return dmath.Vec2{}, false
	}
	m := l.toWorld(entry)
	return dmath.NewVec2(m.apply(p.X, p.Y)), true
}

// Bounds is [Locator.Box] for the area that is drawn: the trimmed frames that are
// in the mix. It reports false while nothing is.
func (l *Locator) Bounds(entry *donburi.Entry) (Quad, bool) {
	var pose art.Pose
	l.state(entry).Pose(&pose)
	var ink art.Rect
	found := false
	for _, pair := range [...]art.Pair{pose.Pair, pose.From} {
		if pair.A == nil {
			continue
		}
		if !found {
			ink, found = pair.A.Ink(), true
		}
		if ink = ink.Union(pair.A.Ink()); pair.Fade > 0 {
			ink = ink.Union(pair.B.Ink())
		}
	}
	if !found {
		return Quad{}, false
	}
	return l.toWorld(entry).quad(anim.Rect{X: float64(ink.X0), Y: float64(ink.Y0), W: float64(ink.X1 - ink.X0), H: float64(ink.Y1 - ink.Y0)}), true
}
