package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi/features/math"
)

// controls is what a pilot wants on one tick.
type controls struct {
	move         math.Vec2 // each part from -1 to 1
	laser, flame bool

	toggleTween, addSwarm, restart bool
}

// player reads the keys and the touch screen.
func (g *game) player() controls {
	c := controls{
		move: math.Vec2{
			X: axis(ebiten.KeyArrowLeft, ebiten.KeyArrowRight),
			Y: axis(ebiten.KeyArrowUp, ebiten.KeyArrowDown),
		},
		laser:       ebiten.IsKeyPressed(ebiten.KeySpace),
		flame:       ebiten.IsKeyPressed(ebiten.KeyX),
		toggleTween: inpututil.IsKeyJustPressed(ebiten.KeyT),
		addSwarm:    inpututil.IsKeyJustPressed(ebiten.KeyA),
		restart:     inpututil.IsKeyJustPressed(ebiten.KeyR),
	}
	g.readTaps(&c)
	g.followFinger(&c)
	return c
}

// axis is -1, 0 or 1, for a pair of opposite keys.
func axis(less, more ebiten.Key) float64 {
	v := 0.0
	if ebiten.IsKeyPressed(less) {
		v--
	}
	if ebiten.IsKeyPressed(more) {
		v++
	}
	return v
}

func (g *game) readTaps(c *controls) {
	const gameOverTicks = 60 // a tap that was meant for the fight does not restart it
	lastHitTick := g.safeUntilTick - safeTicks
	for _, id := range inpututil.AppendJustPressedTouchIDs(nil) {
		x, y := ebiten.TouchPosition(id)
		if tweenButton.contains(x, y) {
			c.toggleTween = true
		}
		if swarmButton.contains(x, y) {
			c.addSwarm = true
		}
		if g.over() && g.tick > lastHitTick+gameOverTicks {
			c.restart = true
		}
	}
}

// followFinger flies the ship to just above the first finger, firing. A second finger lights the flame.
func (g *game) followFinger(c *controls) {
	const aboveFinger = 60
	touches := ebiten.AppendTouchIDs(nil)
	if len(touches) == 0 || g.over() {
		return
	}
	x, y := ebiten.TouchPosition(touches[0])
	if y >= barTop {
		return
	}
	goal := math.NewVec2(float64(x), float64(y)-aboveFinger)
	c.move = clampMove(goal.Sub(*position(g.ship)).DivScalar(shipSpeed))
	c.laser = true
	c.flame = len(touches) > 1
}

// clampMove limits a move to what the keys could ask for.
func clampMove(move math.Vec2) math.Vec2 {
	return math.NewVec2(clamp(move.X, -1, 1), clamp(move.Y, -1, 1))
}
