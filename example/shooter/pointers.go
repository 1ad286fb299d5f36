package main

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi/features/math"
)

const (
	mouseID  = ebiten.TouchID(-1)
	noButton = -1
)

// A pointer is a finger, or the mouse with its button down. It keeps the job
// that it began with, so a drag that strays over a button does not press it.
type pointer struct {
	id     ebiten.TouchID
	button int
	ticks  int
	at     image.Point // in pixels
}

func (p pointer) position() image.Point {
	if p.id == mouseID {
		return image.Pt(ebiten.CursorPosition())
	}
	return image.Pt(ebiten.TouchPosition(p.id))
}

func (p pointer) lifted() bool {
	if p.id == mouseID {
		return !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	}
	return !slices.Contains(ebiten.AppendTouchIDs(nil), p.id)
}

func (g *game) readPointers(c *controls) {
	g.pointers = slices.DeleteFunc(g.pointers, pointer.lifted)
	for _, id := range inpututil.AppendJustPressedTouchIDs(nil) {
		g.press(c, id)
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.press(c, mouseID)
	}

	steering := false
	for i := range g.pointers {
		p := &g.pointers[i]
		at := p.position()
		moved := at.Sub(p.at)
		p.at = at
		p.ticks++
		switch {
		case p.button == flameButton:
			c.flame = true
		case p.button == noButton && !steering:
			steering = true
			g.drag(c, moved)
			c.laser = c.laser || p.ticks > holdTicks
		}
	}
	if !steering {
		g.dragLeft = math.Vec2{}
	}
}

// press begins a pointer. On the title screen there are no buttons.
func (g *game) press(c *controls, id ebiten.TouchID) {
	const gameOverTicks = 60 // a tap that was meant for the fight does not restart it
	p := pointer{id: id, button: noButton}
	p.at = p.position()
	for button, area := range g.layout.buttons {
		if g.title == nil && p.at.In(g.layout.pixels(area)) {
			p.button = button
		}
	}
	g.pointers = append(g.pointers, p)

	switch p.button {
	case tweenButton:
		c.nextTween = true
	case swarmButton:
		c.addSwarm = true
	case restartButton:
		c.restart = true
	case noButton:
		c.shot = true
		lastHitTick := g.safeUntilTick - safeTicks
		if g.over() && g.tick > lastHitTick+gameOverTicks {
			c.restart = true
		}
	}
}

// drag flies the ship as far as the pointer moves, wherever on the screen that is.
func (g *game) drag(c *controls, movedPixels image.Point) {
	moved := math.NewVec2(float64(movedPixels.X), float64(movedPixels.Y))
	g.dragLeft = g.dragLeft.Add(moved.DivScalar(g.layout.worldScale() * g.camera.zoom()))
	step := clampMove(g.dragLeft.DivScalar(shipSpeed))
	g.dragLeft = g.dragLeft.Sub(step.MulScalar(shipSpeed))
	c.move = clampMove(c.move.Add(step))
}
