package main

import (
	"image/color"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
)

const (
	shipRadius = 14
	safeTicks  = 150 // after a life is lost

	asteroidScore = 10
	enemyScore    = 50

	// damagedSpare is the enemy's damaged look; its art stores one after each frame.
	damagedSpare = 1
)

// The sizes of explosions, as scales of the art.
const (
	shotBlast  = 0.3
	enemyBlast = 1.5
	shipBlast  = 2
)

var hitFlash = components.FlashData{Color: color.NRGBA{255, 255, 255, 150}, For: 50 * anim.Millisecond}

func (g *game) collide(*ecs.ECS) {
	bodies := g.listBodies()
	g.targets = emptied(g.targets)
	for _, e := range bodies {
		if bodyOf.Get(e).isTarget() {
			g.targets = append(g.targets, e)
		}
	}
	for _, e := range bodies {
		b := bodyOf.Get(e)
		switch {
		case b.isPlayerShot():
			g.strike(e)
		case g.hitsShip(e):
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

func (g *game) hitsShip(e *donburi.Entry) bool {
	if g.over() || g.tick < g.safeUntilTick {
		return false
	}
	return distance(e, g.ship) < bodyOf.Get(e).radius+shipRadius
}

// strike spends a shot on the first target that it touches.
func (g *game) strike(shot *donburi.Entry) {
	shotBody := bodyOf.Get(shot)
	if shotBody.health == 0 {
		return
	}
	for _, target := range g.targets {
		b := bodyOf.Get(target)
		if b.health > 0 && distance(target, shot) <= b.radius+shotBody.radius {
			hurt(target, shotBody.health)
			shotBody.health = 0
			return
		}
	}
}

func hurt(target *donburi.Entry, damage int) {
	b := bodyOf.Get(target)
	b.health -= damage
	components.Flash.SetValue(target, hitFlash)
	if b.kind == enemy && b.health <= enemyHealth/2 {
		components.Animation.Get(target).SetSpare(damagedSpare)
	}
}

func (g *game) destroy(e *donburi.Entry) {
	const (
		blastRadius   = 26 // of the asteroid whose explosion has scale 1
		splitRadius   = 28 // a larger asteroid breaks in two
		splinterScale = 0.65
	)
	// These are copies, as the entity's own go when it is removed.
	b := *bodyOf.Get(e)
	at := *position(e)
	if b.kind == flame {
		return // it burns on, harmless, until its animation ends
	}
	e.Remove()
	switch b.kind {
	case asteroid:
		g.score += asteroidScore
		g.spawnExplosion(at, b.radius/blastRadius)
		if b.radius > splitRadius {
			g.spawnAsteroid(at, splinterScale)
			g.spawnAsteroid(at, splinterScale)
		}
	case enemy:
		g.score += enemyScore
		g.spawnExplosion(at, enemyBlast)
	default:
		g.spawnExplosion(at, shotBlast)
	}
}

func (g *game) loseLife() {
	g.spawnExplosion(*position(g.ship), shipBlast)
	g.lives--
	g.safeUntilTick = g.tick + safeTicks
	if g.lives == 0 {
		g.cannon.Remove()
		g.ship.Remove()
		g.ship = nil
	}
}
