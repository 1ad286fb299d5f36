package main

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/systems"
)

// A thing is the game's own component.
type thing struct {
	X, Y   float64 // of its feet, in pixels
	Health int     // slimes only
}

var thingOf = donburi.NewComponentType[thing]()

// thingLocator tells parapara where a thing is, so the game needs no transform component.
var thingLocator = systems.LocateBy(thingOf, func(t *thing) systems.Placement {
	return systems.Placement{X: t.X, Y: t.Y}
})

func spawn(w donburi.World, t thing, more ...donburi.IComponentType) *donburi.Entry {
	all := append(more, thingOf, components.Animation, components.Sprite, components.Flash)
	e := w.Entry(w.Create(all...))
	thingOf.SetValue(e, t)
	return e
}

func (g *game) newWorld() donburi.World {
	w := donburi.NewWorld()
	systems.Marked.Subscribe(w, g.raiseDust)
	return w
}

// raiseDust leaves a puff at each footstep. The art says which frames those are.
func (g *game) raiseDust(w donburi.World, event systems.MarkedEvent) {
	if event.Marker != "footstep" {
		return
	}
	feet := thingOf.Get(w.Entry(event.Entity))
	behindFeet := thing{X: feet.X, Y: feet.Y - 1}
	dust := spawn(w, behindFeet, components.RemoveWhenDone)
	components.Animation.Get(dust).Play(g.thingArt.MustClip("dust"))
}

// startLevel puts the knight in a clearing, among two trees for each slime.
func (g *game) startLevel() {
	const thingCount, slimeHealth = 90, 2
	g.world = g.newWorld()
	g.knight = spawn(g.world, thing{})
	components.Animation.Get(g.knight).Play(g.knightArt.MustClip("idle"))

	for i := range thingCount {
		t := onSpiral(i)
		clip := "tree"
		if i%3 == 0 {
			clip = "slime"
			t.Health = slimeHealth
		}
		e := spawn(g.world, t)
		components.Animation.Get(e).Play(g.thingArt.MustClip(clip))
	}
}

// onSpiral places the i-th thing as a sunflower does its seeds, which spreads them evenly.
func onSpiral(i int) thing {
	const (
		goldenAngle    = 2.4 // radians
		clearingRadius = 60  // pixels
		spacing        = 34  // pixels
	)
	sin, cos := math.Sincos(goldenAngle * float64(i))
	radius := clearingRadius + spacing*math.Sqrt(float64(i))
	return thing{X: math.Round(radius * cos), Y: math.Round(radius * sin)}
}
