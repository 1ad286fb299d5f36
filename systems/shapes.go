package systems

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/render"
)

// Box returns the current frame's hit box of that name, after pivot, flip,
// rotation and scale. It reports false if the frame has no such box.
func (l *Locator) Box(entry *donburi.Entry, name string) (q Quad, ok bool) {
	r, ok := l.state(entry).Box(name)
	if !ok {
		return Quad{}, false
	}
	ok = l.toWorld(&q, entry, r)
	return q, ok
}

// Point is [Locator.Box] for an attachment point.
func (l *Locator) Point(entry *donburi.Entry, name string) (dmath.Vec2, bool) {
	p, ok := l.state(entry).Point(name)
	if !ok {
		return dmath.Vec2{}, false
	}
	var q Quad
	ok = l.toWorld(&q, entry, anim.Rect{X: p.X, Y: p.Y})
	return q[0], ok
}

// Place returns where an entity is drawn, with its parents or its holder applied, as
// [Item.At] takes it. It reports false if the entity is nowhere.
func (l *Locator) Place(entry *donburi.Entry) (at Placement, ok bool) {
	if !entry.Valid() {
		return at, false
	}
	var p geom.Place
	if !l.find(&p, entry, 0, 0) {
		return at, false
	}
	return Placement{X: p.X, Y: p.Y, Rotation: p.Radians}.Scaled(p.ScaleX, p.ScaleY), true
}

// Bounds is [Locator.Box] for the area that is drawn: the trimmed frames that are
// in the mix, of every part. It reports false while nothing is.
func (l *Locator) Bounds(entry *donburi.Entry) (q Quad, ok bool) {
	state := l.state(entry)
	var parts *components.PartsData
	if state != &noState && entry.HasComponent(components.Parts) {
		parts = components.Parts.Get(entry)
	}
	var ink geom.Rect
	for clip, frame := range render.Shown(state, parts) {
		ink = ink.Join(clip.Ink(frame))
	}
	if ink.Empty() {
		return Quad{}, false
	}
	r := anim.Rect{X: float64(ink.X0), Y: float64(ink.Y0), W: float64(ink.X1 - ink.X0), H: float64(ink.Y1 - ink.Y0)}
	ok = l.toWorld(&q, entry, r)
	return q, ok
}

// noState plays nothing, and must not be changed.
var noState anim.State

// state returns an entity's animation, or an empty one if it has none.
func (l *Locator) state(entry *donburi.Entry) *anim.State {
	if !entry.Valid() || !entry.HasComponent(components.Animation) {
		return &noState
	}
	return components.Animation.Get(entry)
}

// toWorld sets q to where a rectangle of an entity's frame lies, unless the entity is
// nowhere. Returning a matrix or a quad would cost more in copies than the arithmetic does.
func (l *Locator) toWorld(q *Quad, entry *donburi.Entry, r anim.Rect) (ok bool) {
	var place geom.Place
	if !l.find(&place, entry, 0, 0) {
		return false
	}
	var m geom.Matrix
	render.ToWorld(&m, &place, lookOf(entry))
	q[0].X, q[0].Y = m.Apply(r.X, r.Y)
	q[1].X, q[1].Y = m.Apply(r.X+r.W, r.Y)
	q[2].X, q[2].Y = m.Apply(r.X+r.W, r.Y+r.H)
	q[3].X, q[3].Y = m.Apply(r.X, r.Y+r.H)
	return true
}
