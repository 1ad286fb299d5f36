package main

import (
	"image/color"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/systems"
)

const shipRadius, shipSpeed = 14, 5

func (g *game) flyShip() {
	if g.ship == nil {
		return
	}
	at, c := position(g.ship), g.controls
	at.X = max(30, min(at.X+c.move.X*shipSpeed, width-30))
	at.Y = max(60, min(at.Y+c.move.Y*shipSpeed, height-60))
	transform.SetWorldRotation(g.ship, 0.8*transform.WorldRotation(g.ship)+2*c.move.X)

	gun, _ := systems.Transforms.Point(g.ship, "gun")
	if c.flame {
		g.spawnShot(flame, gun, math.NewVec2(g.between(-1.2, 1.2)+c.move.X, g.between(-8, -6)))
	} else if c.fire && g.tick%10 == 0 {
		g.spawnShot(laser, gun, math.NewVec2(0, -9))
	}

	sprite := components.Sprite.Get(g.ship)
	if sprite.SetAlpha(1); g.tick < g.safeUntil && g.tick/6%2 == 0 {
		sprite.SetAlpha(0.3)
	}
}

// all lists the bodies. A query must not be running while entities come and go.
func (g *game) all() []*donburi.Entry {
	g.bodies = slices.AppendSeq(g.bodies[:0], bodyOf.Iter(g.ecs.World))
	return g.bodies
}

func (g *game) flyEnemies() {
	for _, e := range g.all() {
		if bodyOf.Get(e).kind != enemy {
			continue
		}
		at := *position(e)
		if v := &motionOf.Get(e).velocity; at.X < 50 && v.X < 0 || at.X > width-50 && v.X > 0 {
			v.X = -v.X
		}
		// It fires as its loop comes round, so never during its intro.
		if components.Animation.Get(e).JustLooped() && g.ship != nil && g.rng.IntN(2) == 0 {
			g.spawnShot(spark, at, position(g.ship).Sub(at).Add(math.NewVec2(0, 0.1)).Normalized().MulScalar(2.5+float64(g.wave)/5))
		}
	}
}

func (g *game) move() {
	const margin = 60
	gone := g.bodies[:0]
	for e := range motionOf.Iter(g.ecs.World) {
		m, t := motionOf.Get(e), transform.GetTransform(e)
		t.LocalPosition, t.LocalRotation = t.LocalPosition.Add(m.velocity), t.LocalRotation+m.spin
		switch at := &t.LocalPosition; {
		case at.X > -margin && at.X < width+margin && at.Y < height+margin && (m.wraps || at.Y > -margin):
		case m.wraps:
			at.X, at.Y = g.between(0, width), -margin
		default:
			gone = append(gone, e)
		}
	}
	for _, e := range gone {
		e.Remove()
	}
}

func (g *game) collide() {
	bodies := g.all()
	g.targets = g.targets[:0]
	for _, e := range bodies {
		if k := bodyOf.Get(e).kind; k == asteroid || k == enemy {
			g.targets = append(g.targets, e)
		}
	}
	for _, e := range bodies {
		switch b := bodyOf.Get(e); {
		case b.kind == laser || b.kind == flame:
			g.strike(e, b)
		case g.ship != nil && g.tick >= g.safeUntil && position(e).Distance(*position(g.ship)) < b.radius+shipRadius:
			b.health = 0
			g.loseLife()
		}
	}
	for _, e := range bodies {
		if bodyOf.Get(e).health <= 0 {
			g.destroy(e)
		}
	}
}

// strike spends a shot on the first target that it touches.
func (g *game) strike(shot *donburi.Entry, s *body) {
	for _, e := range g.targets {
		b := bodyOf.Get(e)
		if s.health == 0 || b.health <= 0 || position(e).Distance(*position(shot)) > b.radius+s.radius {
			continue
		}
		b.health, s.health = b.health-s.health, 0
		components.Flash.SetValue(e, components.FlashData{Color: color.NRGBA{255, 255, 255, 150}, For: 50 * anim.Millisecond})
		if b.kind == enemy && b.health <= enemyHealth/2 {
			components.Animation.Get(e).SetSpare(1)
		}
	}
}

func (g *game) destroy(e *donburi.Entry) {
	b, at := *bodyOf.Get(e), *position(e)
	if b.kind == flame {
		return // it burns on, harmless, until its animation ends
	}
	e.Remove()
	switch b.kind {
	case asteroid:
		g.score += 10
		if g.explode(at, b.radius/26); b.radius > 28 {
			g.spawnAsteroid(at, 0.65)
			g.spawnAsteroid(at, 0.65)
		}
	case enemy:
		g.score += 50
		g.explode(at, 1.5)
	default:
		g.explode(at, 0.3)
	}
}

func (g *game) loseLife() {
	g.explode(*position(g.ship), 2)
	if g.lives, g.safeUntil = g.lives-1, g.tick+150; g.lives == 0 {
		g.ship.Remove()
		g.ship = nil
	}
}

func (g *game) sendWaves() {
	if len(g.targets) > 0 {
		g.waveAt = g.tick + 60
	}
	if g.tick < g.waveAt {
		return
	}
	g.wave++
	for range 5 + g.wave {
		g.spawnAsteroid(math.NewVec2(g.between(40, width-40), g.between(-120, -40)), g.between(1, 1.5))
	}
	for range 3 + g.wave {
		g.spawnEnemy()
	}
}
