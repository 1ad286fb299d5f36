package main

import (
	"image/color"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/components"
	_ "github.com/parapara/parapara/layouts/lua" // runs drone.lua, a mesh program
)

// The layers, from back to front.
const (
	farLayer = iota
	rockLayer
	shotLayer
	shipLayer
	fireLayer
)

const (
	asteroidRadius = 29 // at scale 1
	asteroidHealth = 10 // at scale 1
	enemyRadius    = 24
	enemyHealth    = 18
)

var (
	starTint  = color.NRGBA{110, 200, 255, 255}
	swarmTint = color.NRGBA{70, 80, 120, 255}

	// tumbleSpeeds are speeds of playback. The first is a minute a turn; a negative one plays backwards.
	tumbleSpeeds = []float64{1.0 / 20, 0.3, 0.5, -0.4, 0.8}

	// droneTypes take turns, wave by wave. The later ones are palettes of the first.
	droneTypes = []string{"drone", "drone-amber", "drone-red"}

	enemyLanes = area{left: 80, top: 80, right: width - 80, bottom: 220}
)

// spawn makes an entity that plays the named type.
func (g *game) spawn(name string, layer int, at math.Vec2, scale float64, m motion, more ...donburi.IComponentType) *donburi.Entry {
	world := g.ecs.World
	all := append(more, components.Animation, components.Sprite, transform.Transform, motionOf)
	e := world.Entry(world.Create(all...))

	animation := components.Animation.Get(e)
	animation.Seed(g.rng.Uint64()) // so that the game's seed also fixes random starts and variations
	animation.Play(g.art.MustType(name))

	components.Sprite.Get(e).Layer = layer
	transform.SetWorldPosition(e, at)
	transform.SetWorldScale(e, math.NewVec2(scale, scale))
	motionOf.SetValue(e, m)
	return e
}

func (g *game) anywhereIn(a area) math.Vec2 {
	return math.NewVec2(g.between(a.left, a.right), g.between(a.top, a.bottom))
}

func (g *game) spawnShip() {
	g.ship = g.spawn("ship", shipLayer, math.NewVec2(width/2, height-100), 1, motion{})

	// The cannon has no position of its own. It moves, tilts and blinks with the ship.
	g.cannon = g.ecs.World.Entry(g.ecs.World.Create(components.Animation))
	components.Animation.Get(g.cannon).Play(g.art.MustType("cannon"))
	if err := components.PinTo(g.cannon, components.PinData{Holder: g.ship.Entity(), Point: "mount"}); err != nil {
		panic(err) // ship.json has lost the point
	}
}

// spawnStar reuses the spark's art. A larger star falls faster, so it seems nearer.
func (g *game) spawnStar() {
	scale := g.between(0.15, 0.4)
	fall := motion{velocity: math.NewVec2(0, 2*scale), wraps: true}
	e := g.spawn("spark", farLayer, g.anywhereIn(playfield), scale, fall)
	components.Animation.Get(e).SetSpeed(g.between(0.1, 0.4))
	components.Sprite.Get(e).Tint = starTint
}

// spawnSwarm fills the background with harmless asteroids, and the camera pulls back to show them all.
func (g *game) spawnSwarm() {
	g.camera.pullBack()
	for range swarmSize {
		scale := g.between(0.1, 0.3)
		at := g.anywhereIn(outerSpace)
		drift := motion{
			velocity: math.NewVec2(g.between(-0.2, 0.2), 3*scale),
			spin:     g.between(-1, 1),
			wraps:    true,
			far:      true,
		}
		e := g.spawn("asteroid", farLayer, at, scale, drift)
		components.Sprite.Get(e).Tint = swarmTint
	}
}

// sendWaves starts a larger wave, a while after the last target has gone.
func (g *game) sendWaves(*ecs.ECS) {
	const restTicks = 60
	if len(g.targets) > 0 {
		g.nextWaveTick = g.tick + restTicks
	}
	if g.tick < g.nextWaveTick {
		return
	}
	g.wave++
	for range 5 + g.wave {
		aboveScreen := math.NewVec2(g.between(40, width-40), g.between(-180, -100))
		scale := g.between(1, 1.5)
		g.spawnAsteroid(aboveScreen, scale)
	}
	for range 2 + g.wave {
		g.spawnEnemy("enemy")
	}
	for range 1 + g.wave/2 {
		g.spawnEnemy(droneTypes[(g.wave-1)%len(droneTypes)])
	}
}

func (g *game) spawnAsteroid(at math.Vec2, scale float64) {
	heading := math.NewVec2(g.between(-0.5, 0.5), g.between(0.8, 1.6))
	haste := (1 + float64(g.wave)/8) / scale // later waves and smaller rocks are faster
	drift := motion{
		velocity: heading.MulScalar(haste),
		spin:     g.between(-0.15, 0.15),
		wraps:    true,
	}
	e := g.spawn("asteroid", rockLayer, at, scale, drift, bodyOf, components.Flash)
	bodyOf.SetValue(e, body{kind: asteroid, radius: asteroidRadius * scale, health: int(asteroidHealth * scale)})

	speed := tumbleSpeeds[g.rng.IntN(len(tumbleSpeeds))]
	components.Animation.Get(e).SetSpeed(speed)
}

// awayFromShip returns a place for an enemy, with time for the ship to get out of its way.
func (g *game) awayFromShip() math.Vec2 {
	const clearance = 160
	for {
		at := g.anywhereIn(enemyLanes)
		if g.over() || at.Distance(*position(g.ship)) > clearance {
			return at
		}
	}
}

func (g *game) spawnEnemy(name string) {
	at := g.awayFromShip()
	patrol := motion{velocity: math.NewVec2(g.between(-1.5, 1.5), 0)}
	e := g.spawn(name, shipLayer, at, 1, patrol, bodyOf, components.Flash)
	bodyOf.SetValue(e, body{kind: enemy, radius: enemyRadius, health: enemyHealth})
}

func (g *game) spawnLaser(at, velocity math.Vec2) {
	e := g.spawn("laser", shotLayer, at, 1, motion{velocity: velocity}, bodyOf)
	bodyOf.SetValue(e, body{kind: laser, radius: 8, health: 3})
}

func (g *game) spawnSpark(at, velocity math.Vec2) {
	e := g.spawn("spark", shotLayer, at, 1, motion{velocity: velocity}, bodyOf)
	bodyOf.SetValue(e, body{kind: spark, radius: 5, health: 1})
}

// spawnFlame makes one puff. RemoveWhenDone takes it away as its animation ends.
func (g *game) spawnFlame(at, velocity math.Vec2) {
	const scale = 1.5
	e := g.spawn("flame", fireLayer, at, scale, motion{velocity: velocity}, bodyOf, components.RemoveWhenDone)
	bodyOf.SetValue(e, body{kind: flame, radius: 16, health: 1})
}

func (g *game) spawnExplosion(at math.Vec2, scale float64) {
	e := g.spawn("explosion", fireLayer, at, scale, motion{}, components.RemoveWhenDone)
	transform.SetWorldRotation(e, g.between(0, 360))
}
