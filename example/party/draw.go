package main

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/systems"
)

var (
	grass             = color.RGBA{88, 156, 80, 255}
	barBack, barFront = color.RGBA{34, 28, 48, 255}, color.RGBA{255, 96, 110, 255}
)

// moveCamera drifts after the leader, and zooms slowly in and out.
func (g *game) moveCamera() {
	const catchUp, radiansATick = 0.04, 0.004
	behind := position(g.heroes[0].Entry).Sub(g.focus)
	g.focus = g.focus.Add(behind.MulScalar(catchUp))
	wave := 3.5 - math.Cos(radiansATick*float64(g.tick))
	zoom := max(3, min(wave, 4)) // it rests at whole numbers, where pixel art is sharpest

	camera := &g.render.Camera
	camera.Reset()
	camera.Scale(zoom, zoom)
	camera.Translate(math.Round(width/2-zoom*g.focus.X), math.Round(0.6*height-zoom*g.focus.Y))
}

func (g *game) Draw(screen *ebiten.Image) {
	drawings := append(g.render.Drawings[:0], systems.Drawing{Layer: shadowLayer, Draw: g.drawShadows})
	for _, s := range g.slimes {
		// With the slime's y, a bar is hidden by whatever stands in front of the slime.
		bar := func(dst *ebiten.Image) { g.drawHealth(dst, s) }
		drawings = append(drawings, systems.Drawing{Y: position(s.Entry).Y, Draw: bar})
	}
	g.render.Drawings = drawings

	screen.Fill(grass)
	g.render.Draw(g.world, screen)
	ebitenutil.DebugPrintAt(screen, "Arrows: lead   Space: swing   Click a hero: change outfit", 8, height-22)
}

// drawShadows draws all that stands once more: dark, faint, flattened and leaning.
func (g *game) drawShadows(dst *ebiten.Image) {
	var shadows []systems.Item
	transform.Transform.Each(g.world, func(e *donburi.Entry) {
		own := components.Sprite.Get(e)
		if own.Layer == groundLayer {
			return
		}
		look := components.SpriteData{Tint: color.NRGBA{0, 10, 50, 255}, StretchY: -1.4, SkewX: 0.9}
		look.SetAlpha(0.28 * own.Alpha())
		feet := position(e)
		shadow := systems.Item{State: components.Animation.Get(e), At: systems.Placement{X: feet.X, Y: feet.Y}, Look: &look}
		if e.HasComponent(components.Parts) {
			shadow.Parts = components.Parts.Get(e)
		}
		shadows = append(shadows, shadow)
	})
	g.render.DrawItems(dst, shadows...)
}

func (g *game) drawHealth(dst *ebiten.Image, s *slime) {
	if s.health == 0 {
		return
	}
	const barWidth, barHeight, border, aboveFeet = 60, 6, 3, 21 // the last in the world, the others on the screen
	feet := position(s.Entry)
	x, y := g.render.Camera.Apply(feet.X, feet.Y-aboveFeet)
	left, top := float32(x)-barWidth/2, float32(y)
	vector.FillRect(dst, left-border, top-border, barWidth+2*border, barHeight+2*border, barBack, false)
	vector.FillRect(dst, left, top, barWidth*float32(s.health)/fullHealth, barHeight, barFront, false)
}
