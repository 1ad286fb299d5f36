package main

import (
	"image/color"
	"math"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/systems"
)

const (
	groundLayer, shadowLayer = -2, -1  // all else is on 0
	roadRadiusX, roadRadiusY = 150, 90 // pixels; the road is an oval about the origin
	fullHealth               = 16
	regrowTicks              = 600
)

type slime struct {
	*donburi.Entry
	health   int
	struckAt int // a tick
}

func (g *game) spawn(clip *anim.Type, at dmath.Vec2) *donburi.Entry {
	e := g.world.Entry(g.world.Create(transform.Transform, components.Animation, components.Sprite, components.Flash))
	*position(e) = at
	state := components.Animation.Get(e)
	state.Seed(uint64(g.world.Len())) // so that the trees sway alike in every run
	state.Play(clip)
	return e
}

func position(e *donburi.Entry) *dmath.Vec2 { return &transform.Transform.Get(e).LocalPosition }

func flash(e *donburi.Entry) {
	components.Flash.SetValue(e, components.FlashData{Color: color.NRGBA{255, 255, 255, 200}, For: anim.Second / 12})
}

func onRoad(radians float64) dmath.Vec2 {
	return dmath.Vec2{X: roadRadiusX * math.Cos(radians), Y: roadRadiusY * math.Sin(radians)}
}

func (g *game) plantWood() {
	ground := g.spawn(g.thingArt.MustClip("ground"), dmath.Vec2{})
	components.Sprite.Get(ground).Layer = groundLayer

	// The trees are spread as a sunflower's seeds are, and keep off the road.
	const treeCount, goldenAngle = 150, 2.4
	for i := range treeCount {
		roadRadii := 0.22 * math.Sqrt(float64(i)+0.5)
		if roadRadii > 0.55 && roadRadii < 1.65 {
			continue
		}
		clip := "oak"
		if i%3 == 0 {
			clip = "pine"
		}
		middle := onRoad(goldenAngle * float64(i)).MulScalar(roadRadii)
		const trunkBelow = 22 // pixels
		g.spawn(g.thingArt.MustClip(clip), dmath.Vec2{X: math.Round(middle.X), Y: math.Round(middle.Y + trunkBelow)})
	}
	for _, radians := range []float64{1.4, 4.4} {
		g.slimes = append(g.slimes, &slime{Entry: g.spawn(g.thingArt.MustClip("slime"), onRoad(radians)), health: fullHealth})
	}
}

func (g *game) slimeNear(place dmath.Vec2) *slime {
	for _, s := range g.slimes {
		if s.health > 0 && place.Distance(*position(s.Entry)) < sight {
			return s
		}
	}
	return nil
}

// fight lands the blows. A beaten slime melts away, and comes back later.
func (g *game) fight() {
	for _, s := range g.slimes {
		for _, h := range g.heroes {
			if s.health > 0 && h.hits(s) {
				s.health--
				s.struckAt = g.tick
				flash(s.Entry)
			}
		}
		if s.health == 0 && g.tick-s.struckAt > regrowTicks {
			s.health = fullHealth
		}
		look := components.Sprite.Get(s.Entry)
		if s.health == 0 {
			look.SetAlpha(look.Alpha() - 0.04)
		} else {
			look.SetAlpha(look.Alpha() + 0.04)
		}
		look.StretchX, look.StretchY = look.Transparency, -look.Transparency
	}
}

func (h *hero) hits(s *slime) bool {
	if !components.Animation.Get(h.Entry).JustPassed("hit") {
		return false
	}
	edge, hasEdge := systems.Transforms.Box(h.weapon, "edge")
	body, hasBody := systems.Transforms.Box(s.Entry, "body")
	return hasEdge && hasBody && edge.Overlaps(body)
}
