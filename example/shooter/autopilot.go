package main

import "github.com/yohamta/donburi/features/math"

// A gap is the distance from the ship's centre to the edge of a body.
const (
	dangerGap = 70
	flameGap  = 160
	noTarget  = 1e9 // wider than any gap
)

// startAutopilot skips the title screen, and lets the game play itself.
func (g *game) startAutopilot() {
	g.pilot = g.autopilot
	g.title = nil
	g.unattended = true
}

// autopilot lines up under the nearest target, and shies from whatever is close.
func (g *game) autopilot() controls {
	const (
		brakingDistance = 30
		chaseEffort     = 0.7 // below 1, so that dodging wins
		weaponTicks     = 120 // the laser and the flame take turns
	)
	c := g.player()
	if g.over() {
		c.restart = g.tick > g.safeUntilTick
		return c
	}
	goal, gap := g.firingPosition()
	toGoal := goal.Sub(*position(g.ship))
	chase := clampMove(toGoal.DivScalar(brakingDistance)).MulScalar(chaseEffort)
	c.move = clampMove(chase.Add(g.dodge()))
	c.laser = true
	c.flame = gap < flameGap && g.tick/weaponTicks%2 == 1
	return c
}

// firingPosition returns a place below the nearest target ahead, and the gap to that target.
func (g *game) firingPosition() (goal math.Vec2, nearestGap float64) {
	const belowTarget = 170
	ship := *position(g.ship)
	goal = math.NewVec2(width/2, height-130)
	nearestGap = noTarget
	for _, e := range g.listBodies() {
		b := bodyOf.Get(e)
		at := *position(e)
		gap := at.Distance(ship) - b.radius
		ahead := at.Y > 0 && at.Y < ship.Y
		if b.isTarget() && ahead && gap < nearestGap {
			lead := motionOf.Get(e).velocity.X * gap / laserSpeed // how far it drifts while a shot flies
			goal = math.NewVec2(at.X+lead, max(at.Y+belowTarget, height/2))
			nearestGap = gap
		}
	}
	return goal, nearestGap
}

// dodge returns a push away from every danger, which is harder from a nearer one.
func (g *game) dodge() (away math.Vec2) {
	const strength = 3
	ship := *position(g.ship)
	for _, e := range g.listBodies() {
		b := bodyOf.Get(e)
		at := *position(e)
		gap := at.Distance(ship) - b.radius
		if !b.isPlayerShot() && gap < dangerGap {
			away = away.Add(ship.Sub(at).MulScalar(strength / max(gap, 1)))
		}
	}
	return away
}
