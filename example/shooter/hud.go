package main

import (
	"fmt"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
)

// The buttons, which a finger or the mouse can press in place of a key.
const (
	flameButton = iota
	tweenButton
	swarmButton
	restartButton
	buttonCount
)

// drawHUD draws the score and the buttons outside the field, so that no sprite gets behind them.
func (g *game) drawHUD(c canvas) {
	g.drawCounters(c)
	drawButton(c, flameButton, white, "Flame", "hold, or X")
	drawButton(c, tweenButton, gold, tweens[g.tween].name, "change, or T")
	drawButton(c, swarmButton, white, "+10,000 rocks", "add, or A")
	drawButton(c, restartButton, white, "Restart", "or R")

	thumbRoom := image.Rect(0, c.field.Max.Y, c.window.Dx(), c.buttons[0].Min.Y)
	if c.upright() && thumbRoom.Dy() > 2*mediumText {
		c.write(centre(thumbRoom), mediumText, grey, "Drag here to fly and fire")
	}
	switch {
	case g.paused:
		drawNotice(c, white, "PAUSED", "Click or tap to go on")
	case g.over():
		drawNotice(c, red, "GAME OVER", "Tap, click or press R to play again")
	}
}

func (g *game) drawCounters(c canvas) {
	const loadWidth, leastWidthForBoth = 220, 560
	score := c.score
	if score.Dx() >= leastWidthForBoth {
		score.Max.X -= loadWidth
		load := fmt.Sprintf("%d entities", g.ecs.World.Len())
		if !g.recorded {
			load += fmt.Sprintf("     %.0f FPS", ebiten.ActualFPS())
		}
		c.write(image.Pt(score.Max.X+loadWidth/2, centre(score).Y), smallText, grey, load)
	}
	c.write(centre(score), mediumText, white, fmt.Sprintf("Score %d     Wave %d     Lives %d", g.score, g.wave, g.lives))
}

func drawButton(c canvas, button int, ink color.Color, label, hint string) {
	area := c.buttons[button].Inset(2)
	c.fill(area, slate)
	c.write(centre(area).Add(image.Pt(0, -9)), mediumText, ink, label)
	c.write(centre(area).Add(image.Pt(0, 11)), smallText, grey, hint)
}

func drawNotice(c canvas, ink color.Color, heading, advice string) {
	c.fill(c.field, shade)
	c.write(centre(c.field).Add(image.Pt(0, -20)), largeText, ink, heading)
	c.write(centre(c.field).Add(image.Pt(0, 30)), mediumText, white, advice)
}
