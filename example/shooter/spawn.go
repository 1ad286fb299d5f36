package main

import (
	"image/color"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/components"
)

// The layers, from back to front.
const (
	farLayer = iota
	rockLayer
	shotLayer
	shipLayer
	fireLayer
)

type kind int

const (
	asteroid kind = iota
	enemy
	spark // the enemy's shot
	laser
	flame
)

type motion struct {
	velocity math.Vec2
	spin     float64 // degrees a tick
	wraps    bool    // otherwise it is removed when it leaves the screen
}

type body struct {
	kind   kind
	radius float64
	health int
}

var (
	motionOf = donburi.NewComponentType[motion]()
	bodyOf   = donburi.NewComponentType[body]()
)

func position(e *donburi.Entry) *math.Vec2 { return &transform.GetTransform(e).LocalPosition }

// spawn makes an entity that plays the named type.
func (g *game) spawn(name string, layer int, at math.Vec2, scale float64, m motion, more ...donburi.IComponentType) *donburi.Entry {
	w := g.ecs.World
	e := w.Entry(w.Create(append(more, components.Animation, components.Sprite, transform.Transform, motionOf)...))
	animation := components.Animation.Get(e)
	animation.Seed(g.rng.Uint64())
	animation.Play(g.art.MustType(name))
	components.Sprite.Get(e).Layer = layer
	transform.SetWorldPosition(e, at)
	transform.SetWorldScale(e, math.NewVec2(scale, scale))
	motionOf.SetValue(e, m)
	return e
}

func (g *game) anywhere() math.Vec2 { return math.NewVec2(g.between(0, width), g.between(0, height)) }

func (g *game) spawnShip() {
	g.ship = g.spawn("ship", shipLayer, math.NewVec2(width/2, height-100), 1, motion{})
}

func (g *game) spawnStar() {
	near := g.between(0.15, 0.4)
	e := g.spawn("spark", farLayer, g.anywhere(), near, motion{velocity: math.NewVec2(0, 2*near), wraps: true})
	components.Animation.Get(e).SetSpeed(g.between(0.1, 0.4))
	components.Sprite.Get(e).Tint = color.NRGBA{110, 200, 255, 255}
}

func (g *game) spawnSwarm(n int) {
	for range n {
		near := g.between(0.06, 0.16)
		e := g.spawn("asteroid", farLayer, g.anywhere(), near, motion{math.NewVec2(g.between(-0.2, 0.2), 5*near), g.between(-1, 1), true})
		components.Sprite.Get(e).Tint = color.NRGBA{70, 80, 120, 255}
	}
}

func (g *game) spawnAsteroid(at math.Vec2, scale float64) {
	drift := math.NewVec2(g.between(-0.5, 0.5), g.between(0.8, 1.6)).MulScalar((1 + float64(g.wave)/8) / scale)
	e := g.spawn("asteroid", rockLayer, at, scale, motion{drift, g.between(-0.15, 0.15), true}, bodyOf, components.Flash)
	bodyOf.SetValue(e, body{asteroid, 29 * scale, int(10 * scale)})
	speeds := []float64{1.0 / 20, 0.3, 0.5, -0.4, 0.8} // the first is a minute a turn
	components.Animation.Get(e).SetSpeed(speeds[g.rng.IntN(len(speeds))])
}

const enemyHealth = 18

func (g *game) spawnEnemy() {
	at := math.NewVec2(g.between(80, width-80), g.between(80, 220))
	e := g.spawn("enemy", shipLayer, at, 1, motion{velocity: math.NewVec2(g.between(-1.5, 1.5), 0)}, bodyOf, components.Flash)
	bodyOf.SetValue(e, body{enemy, 24, enemyHealth})
}

func (g *game) spawnShot(k kind, at, velocity math.Vec2) {
	switch m := (motion{velocity: velocity}); k {
	case flame:
		bodyOf.SetValue(g.spawn("flame", fireLayer, at, 1.5, m, bodyOf, components.RemoveWhenDone), body{k, 16, 1})
	case laser:
		bodyOf.SetValue(g.spawn("laser", shotLayer, at, 1, m, bodyOf), body{k, 8, 3})
	default:
		bodyOf.SetValue(g.spawn("spark", shotLayer, at, 1, m, bodyOf), body{k, 5, 1})
	}
}

func (g *game) explode(at math.Vec2, scale float64) {
	e := g.spawn("explosion", fireLayer, at, scale, motion{}, components.RemoveWhenDone)
	transform.SetWorldRotation(e, g.between(0, 360))
}
