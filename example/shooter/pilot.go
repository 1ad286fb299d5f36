package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi/features/math"
)

// controls is what a pilot wants on one tick.
type controls struct {
	move                  math.Vec2 // each part from -1 to 1
	fire, flame           bool
	tween, swarm, restart bool
}

func axis(less, more ebiten.Key) (v float64) {
	if ebiten.IsKeyPressed(less) {
		v--
	}
	if ebiten.IsKeyPressed(more) {
		v++
	}
	return v
}

func steer(by math.Vec2) math.Vec2 { return math.NewVec2(max(-1, min(by.X, 1)), max(-1, min(by.Y, 1))) }

// player reads the keys and the touch screen.
func (g *game) player() controls {
	c := controls{
		move: math.NewVec2(axis(ebiten.KeyArrowLeft, ebiten.KeyArrowRight), axis(ebiten.KeyArrowUp, ebiten.KeyArrowDown)),
		fire: ebiten.IsKeyPressed(ebiten.KeySpace), flame: ebiten.IsKeyPressed(ebiten.KeyX),
		tween: inpututil.IsKeyJustPressed(ebiten.KeyT), swarm: inpututil.IsKeyJustPressed(ebiten.KeyA), restart: inpututil.IsKeyJustPressed(ebiten.KeyR),
	}
	for _, id := range inpututil.AppendJustPressedTouchIDs(nil) {
		x, y := ebiten.TouchPosition(id)
		c.tween, c.swarm = c.tween || tweenButton.has(x, y), c.swarm || swarmButton.has(x, y)
		c.restart = c.restart || g.ship == nil && g.tick > g.safeUntil-90
	}
	// The ship flies to just above the first finger, firing. A second finger lights the flame.
	if touches := ebiten.AppendTouchIDs(nil); len(touches) > 0 && g.ship != nil {
		if x, y := ebiten.TouchPosition(touches[0]); y < barTop {
			c.move = steer(math.NewVec2(float64(x), float64(y)-60).Sub(*position(g.ship)).DivScalar(shipSpeed))
			c.fire, c.flame = true, len(touches) > 1
		}
	}
	return c
}

// autopilot lines up under the nearest target, and shies from whatever is close.
func (g *game) autopilot() controls {
	c := g.player()
	if g.ship == nil {
		c.restart = g.tick > g.safeUntil
		return c
	}
	ship := *position(g.ship)
	goal, nearest := math.NewVec2(width/2, height-130), 1e9
	var away math.Vec2
	for _, e := range g.all() {
		b, at := bodyOf.Get(e), *position(e)
		if b.kind == laser || b.kind == flame {
			continue
		}
		gap := at.Distance(ship) - b.radius
		if gap < 70 {
			away = away.Add(ship.Sub(at).MulScalar(3 / max(gap, 1)))
		}
		if b.kind != spark && at.Y > 0 && at.Y < ship.Y && gap < nearest {
			lead := motionOf.Get(e).velocity.X * gap / 9
			goal, nearest = math.NewVec2(at.X+lead, max(at.Y+170, height/2)), gap
		}
	}
	c.move = steer(steer(goal.Sub(ship).DivScalar(30)).MulScalar(0.7).Add(away))
	c.fire, c.flame = true, nearest < 160 && g.tick/120%2 == 1
	return c
}
