package main

import (
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/systems"
)

const (
	shipSpeed  = 5
	laserSpeed = 9
)

func (g *game) flyShip(*ecs.ECS) {
	if g.over() {
		return
	}
	g.steerShip()
	g.fireGun()
	g.blinkWhileSafe()
}

func (g *game) steerShip() {
	const marginX, marginY = 30, 60
	move := g.controls.move
	at := position(g.ship)
	at.X = clamp(at.X+move.X*shipSpeed, marginX, width-marginX)
	at.Y = clamp(at.Y+move.Y*shipSpeed, marginY, height-marginY)

	// With a key held, the tilt goes 2°, 3.6°, 4.9° … and settles at 10°.
	const tiltKept, degreesATick = 0.8, 2
	tilt := tiltKept*transform.WorldRotation(g.ship) + degreesATick*move.X
	transform.SetWorldRotation(g.ship, tilt)
}

func (g *game) fireGun() {
	const reloadTicks = 10
	// cannon.json names this point. It follows the cannon, which is pinned to the ship.
	muzzle, _ := systems.Transforms.Point(g.cannon, "muzzle")
	switch {
	case g.controls.flame:
		spray := math.NewVec2(g.between(-1.2, 1.2)+g.controls.move.X, g.between(-8, -6))
		g.spawnFlame(muzzle, spray)
	case g.controls.shot, g.controls.laser && g.tick%reloadTicks == 0: // each press is answered at once
		g.spawnLaser(muzzle, math.NewVec2(0, -laserSpeed))
	}
}

func (g *game) blinkWhileSafe() {
	const blinkTicks, dimAlpha = 6, 0.3
	sprite := components.Sprite.Get(g.ship)
	if g.tick < g.safeUntilTick && g.tick/blinkTicks%2 == 0 {
		sprite.SetAlpha(dimAlpha)
	} else {
		sprite.SetAlpha(1)
	}
}

func (g *game) flyEnemies(*ecs.ECS) {
	const margin = 50
	for _, e := range g.listBodies() {
		if bodyOf.Get(e).kind != enemy {
			continue
		}
		at := *position(e)
		velocity := &motionOf.Get(e).velocity
		leavingLeft := at.X < margin && velocity.X < 0
		leavingRight := at.X > width-margin && velocity.X > 0
		if leavingLeft || leavingRight {
			velocity.X = -velocity.X
		}
		// It fires as its loop comes round, so never during its intro.
		if components.Animation.Get(e).JustLooped() {
			g.maybeFireAtShip(at)
		}
	}
}

// maybeFireAtShip fires one time in two.
func (g *game) maybeFireAtShip(from math.Vec2) {
	if g.over() {
		return
	}
	if g.rng.IntN(2) != 0 {
		return
	}
	nudge := math.NewVec2(0, 0.1) // gives a direction even from right on top of the ship
	aim := position(g.ship).Sub(from).Add(nudge).Normalized()
	speed := 2.5 + float64(g.wave)/5
	g.spawnSpark(from, aim.MulScalar(speed))
}

// move moves everything. What leaves the screen comes back from the top, or is removed.
func (g *game) move(*ecs.ECS) {
	const margin = 60
	g.offScreen = emptied(g.offScreen)
	for e := range motionOf.Iter(g.ecs.World) {
		m := motionOf.Get(e)
		t := transform.GetTransform(e)
		t.LocalPosition = t.LocalPosition.Add(m.velocity)
		t.LocalRotation += m.spin

		home := playfield
		if m.far {
			home = outerSpace
		}
		at := t.LocalPosition
		beside := at.X <= home.left-margin || at.X >= home.right+margin
		below := at.Y >= home.bottom+margin
		above := at.Y <= home.top-margin
		if m.wraps {
			if beside || below {
				t.LocalPosition = math.NewVec2(g.between(home.left, home.right), home.top-margin)
			}
		} else if beside || below || above {
			g.offScreen = append(g.offScreen, e)
		}
	}
	for _, e := range g.offScreen {
		e.Remove()
	}
}

func clamp(v, least, most float64) float64 { return max(least, min(v, most)) }
