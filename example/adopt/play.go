package main

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
)

var steps = map[ebiten.Key]thing{ebiten.KeyArrowLeft: {X: -1}, ebiten.KeyArrowRight: {X: 1}, ebiten.KeyArrowUp: {Y: -1}, ebiten.KeyArrowDown: {Y: 1}}

func (g *game) control(donburi.World) {
	animation, attack := components.Animation.Get(g.knight), g.knightArt.MustClip("attack")
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		animation.Play(attack)
	}
	if animation.Type() == attack {
		return // its "next" leads back to idle
	}
	at, clip := thingOf.Get(g.knight), "idle"
	for key, step := range steps {
		if ebiten.IsKeyPressed(key) {
			if at.X, at.Y, clip = at.X+step.X, at.Y+step.Y, "run"; step.X != 0 {
				components.Sprite.Get(g.knight).FlipX = step.X < 0
			}
		}
	}
	animation.Play(g.knightArt.MustClip(clip))
}

// fight hurts the slimes that the sword touches. The art says on which frames it has a box.
func (g *game) fight(w donburi.World) {
	sword, swinging := things.Box(g.knight, "sword")
	var slain []donburi.Entity
	for e := range thingOf.Iter(w) {
		slime, flash := thingOf.Get(e), components.Flash.Get(e)
		body, ok := things.Box(e, "body")
		switch {
		case !ok || flash.For > 0:
		case slime.Health == 0:
			slain = append(slain, e.Entity())
		case swinging && sword.Overlaps(body):
			slime.Health--
			*flash = components.FlashData{Color: color.NRGBA{255, 255, 255, 255}, For: 200 * anim.Millisecond}
		}
	}
	for _, e := range slain {
		w.Remove(e)
	}
}

func (g *game) follow(donburi.World) {
	at := thingOf.Get(g.knight)
	g.render.Camera.Reset()
	g.render.Camera.Translate(width/2-at.X, height/2+12-at.Y)
}
