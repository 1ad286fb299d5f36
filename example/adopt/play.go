package main

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
)

var arrows = []struct {
	key    ebiten.Key
	dx, dy float64 // pixels a tick
}{
	{key: ebiten.KeyArrowLeft, dx: -1},
	{key: ebiten.KeyArrowRight, dx: 1},
	{key: ebiten.KeyArrowUp, dy: -1},
	{key: ebiten.KeyArrowDown, dy: 1},
}

var hitFlash = components.FlashData{Color: color.NRGBA{255, 255, 255, 255}, For: 200 * anim.Millisecond}

func (g *game) controlKnight(donburi.World) {
	animation := components.Animation.Get(g.knight)
	attack := g.knightArt.MustClip("attack")
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		animation.Play(attack)
	}
	if animation.Type() == attack {
		return // its "next" leads back to idle
	}

	at := thingOf.Get(g.knight)
	clip := "idle"
	for _, arrow := range arrows {
		if !ebiten.IsKeyPressed(arrow.key) {
			continue
		}
		clip = "run"
		at.X += arrow.dx
		at.Y += arrow.dy
		if arrow.dx != 0 {
			components.Sprite.Get(g.knight).FlipX = arrow.dx < 0
		}
	}
	// Play leaves the clip that is up alone, so it can be called on every tick.
	animation.Play(g.knightArt.MustClip(clip))
}

// fight hurts the slimes that the sword touches. The art says on which frames it has a box.
func (g *game) fight(w donburi.World) {
	sword, swinging := thingLocator.Box(g.knight, "sword")
	var slain []donburi.Entity
	for e := range thingOf.Iter(w) {
		body, isSlime := thingLocator.Box(e, "body")
		if !isSlime {
			continue
		}
		if components.Flash.Get(e).For > 0 {
			continue // while it flashes, it neither dies nor is hit again
		}
		slime := thingOf.Get(e)
		switch {
		case slime.Health == 0:
			slain = append(slain, e.Entity())
		case swinging && sword.Overlaps(body):
			slime.Health--
			components.Flash.SetValue(e, hitFlash)
		}
	}
	for _, e := range slain {
		w.Remove(e)
	}
}

// followKnight keeps the knight's waist in the middle of the screen.
func (g *game) followKnight(donburi.World) {
	const waistHeight = 12 // pixels
	feet := thingOf.Get(g.knight)
	g.render.Camera.Reset()
	g.render.Camera.Translate(width/2-feet.X, height/2+waistHeight-feet.Y)
}
