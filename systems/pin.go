package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/render"
)

// maxHolders stops a walk round a ring of pins.
const maxHolders = 64

// holderOf returns the entity that another is pinned to, or nil.
func holderOf(entry *donburi.Entry) (*donburi.Entry, *components.PinData) {
	if !entry.HasComponent(components.Pin) {
		return nil, nil
	}
	pin := components.Pin.Get(entry)
	if !entry.World.Valid(pin.Holder) {
		return nil, nil
	}
	return entry.World.Entry(pin.Holder), pin
}

func lookOf(entry *donburi.Entry) *components.SpriteData {
	if entry.HasComponent(components.Sprite) {
		return components.Sprite.Get(entry)
	}
	return &render.PlainLook
}

// find sets p to where an entity is, pinned or not, with the animations some time
// ahead. It reports false if that is nowhere. holders counts the pins that led here.
func (l *Locator) find(p *geom.Place, entry *donburi.Entry, ahead anim.Time, holders int) (ok bool) {
	holder, pin := holderOf(entry)
	if holder == nil {
		return l.findUnpinned(p, entry)
	}
	if holders == maxHolders || !holder.HasComponent(components.Animation) || !l.find(p, holder, ahead, holders+1) {
		return false
	}
	state := *components.Animation.Get(holder)
	if ahead != 0 {
		state.Advance(ahead, nil)
	}
	ok = moveToPin(p, &state, lookOf(holder), pin)
	var own geom.Place
	if l.findUnpinned(&own, entry) {
		p.ScaleX *= own.ScaleX
		p.ScaleY *= own.ScaleY
	}
	return ok
}

// moveToPin takes a holder's place to that of what it holds, and reports whether it has the point.
//
// A holder at 10° that faces left by a flip, with a hand at 30°, holds a sword at 10° - 30°, flipped.
func moveToPin(place *geom.Place, holder *anim.State, look *components.SpriteData, pin *components.PinData) bool {
	point, ok := holder.Point(pin.Point)
	if !ok {
		return false
	}
	var m geom.Matrix
	render.ToWorld(&m, place, look)
	place.X, place.Y = m.Apply(point.X, point.Y)
	if look.FlipX {
		place.ScaleX = -place.ScaleX
	}
	if look.FlipY {
		place.ScaleY = -place.ScaleY
	}
	ownDegrees := pin.Angle
	if holder.Mirrored() { // the point's angle has been mirrored already
		ownDegrees = -ownDegrees
	}
	handedness := float64(cmp.Compare(place.ScaleX*place.ScaleY, 0))
	place.Radians += handedness * (holder.Angle(pin.Point) + ownDegrees) * radiansPerDegree
	if holder.Mirrored() {
		place.ScaleX = -place.ScaleX
	}
	return true
}
