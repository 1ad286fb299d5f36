package main

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/parapara/parapara/components"
)

const (
	partySize = 4
	walkSpeed = 1.0 // pixels a tick
)

type hero struct {
	*donburi.Entry
	weapon *donburi.Entry
	outfit int
}

func (g *game) gatherParty() error {
	for i := range partySize {
		h := &hero{
			Entry:  g.spawn(g.heroArt.MustClip("idle"), onRoad(-0.2*float64(i))),
			weapon: g.world.Entry(g.world.Create(components.Animation)),
		}
		components.Animation.Get(h.Entry).Face(0, 1)

		// From here on the weapon moves, turns, sorts and fades with the hand.
		pin := components.PinData{Holder: h.Entity(), Point: "hand", Behind: facingAway}
		if err := components.PinTo(h.weapon, pin); err != nil {
			return err
		}
		if err := g.dress(h, i); err != nil {
			return err
		}
		g.heroes = append(g.heroes, h)
	}
	g.focus = *position(g.heroes[0].Entry)
	return nil
}

// walk takes a step along a vector, or stands if that is zero.
func (g *game) walk(h *hero, way dmath.Vec2) {
	state := components.Animation.Get(h.Entry)
	switch {
	case state.During("busy"):
	case way.IsZero():
		state.Request(g.heroArt.MustClip("idle"))
	default:
		state.Request(g.heroArt.MustClip("walk"))
		state.Face(way.X, way.Y)
		feet := position(h.Entry)
		*feet = feet.Add(way.Normalized().MulScalar(walkSpeed))
	}
}

// swing starts a blow along a vector. With zero the hero faces as before.
func (g *game) swing(h *hero, way dmath.Vec2) {
	state := components.Animation.Get(h.Entry)
	if !state.During("busy") {
		state.Face(way.X, way.Y)
		state.Play(g.heroArt.MustClip("swing"))
	}
}

// wayTo returns the vector to a place, or zero if that is within some pixels.
func (h *hero) wayTo(place dmath.Vec2, within float64) dmath.Vec2 {
	way := place.Sub(*position(h.Entry))
	if way.Magnitude() <= within {
		return dmath.Vec2{}
	}
	return way
}
