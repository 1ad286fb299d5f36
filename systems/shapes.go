package systems

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/render"
)

// Box returns the current frame's hit box of that name, after pivot, flip,
// rotation and scale. It reports false if the frame has no such box.
func (l *Locator) Box(entry *donburi.Entry, name string) (Quad, bool) {
	r, ok := l.state(entry).Box(name)
	if !ok {
		return Quad{}, false
	}
	return quadOf(l.toWorld(entry), r), true
}

// Point is [Locator.Box] for an attachment point.
func (l *Locator) Point(entry *donburi.Entry, name string) (dmath.Vec2, bool) {
	p, ok := l.state(entry).Point(name)
	if !ok {
		return dmath.Vec2{}, false
	}
	m := l.toWorld(entry)
	return dmath.NewVec2(m.Apply(p.X, p.Y)), true
}

// Bounds is [Locator.Box] for the area that is drawn: the trimmed frames that are
// in the mix. It reports false while nothing is.
func (l *Locator) Bounds(entry *donburi.Entry) (Quad, bool) {
	state := l.state(entry)
	outgoing, _ := state.Outgoing()
	ink := inkOf(state).Join(inkOf(&outgoing))
	if ink.Empty() {
		return Quad{}, false
	}
	r := anim.Rect{X: float64(ink.X0), Y: float64(ink.Y0), W: float64(ink.X1 - ink.X0), H: float64(ink.Y1 - ink.Y0)}
	return quadOf(l.toWorld(entry), r), true
}

func inkOf(state *anim.State) geom.Rect {
	var pose anim.Pose
	state.Pose(&pose)
	clip, ok := pose.Art.(*art.Clip)
	switch {
	case !ok:
		return geom.Rect{}
	case pose.Fade == 0:
		return clip.Ink(pose.Frame)
	}
	return clip.Ink(pose.Frame).Join(clip.Ink(pose.Next))
}

// noState plays nothing, and must not be changed.
var noState anim.State

// state returns an entity's animation, or an empty one if it has none, or no position.
func (l *Locator) state(entry *donburi.Entry) *anim.State {
	if !entry.Valid() || !entry.HasComponent(components.Animation) || !entry.HasComponent(l.component) {
		return &noState
	}
	return components.Animation.Get(entry)
}

func (l *Locator) toWorld(entry *donburi.Entry) geom.Matrix {
	place := l.place(entry)
	look := &render.PlainLook
	if entry.HasComponent(components.Sprite) {
		look = components.Sprite.Get(entry)
	}
	return render.ToWorld(&place, look)
}
