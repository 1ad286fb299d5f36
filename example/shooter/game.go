package main

import (
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

// Throughout the game, distances are in pixels and speeds in pixels a tick.
const width, height = 800, 600

const (
	startingLives = 3
	starCount     = 70
	swarmSize     = 10_000
)

type game struct {
	art       *layouts.Library
	animation *systems.AnimationSystem
	render    *systems.RenderSystem
	hud       *hud
	rng       *rand.Rand
	pilot     func() controls

	ecs      *ecs.ECS
	ship     *donburi.Entry // nil once the game is over
	cannon   *donburi.Entry // pinned to the ship
	controls controls
	progress

	bodies, targets, offScreen []*donburi.Entry // reused on each tick
}

// progress is what a restart sets back.
type progress struct {
	score, lives, wave int
	tick               int
	safeUntilTick      int
	nextWaveTick       int
	camera             camera
}

func newGame(seed uint64) (*game, error) {
	art := layouts.NewLibrary(assets)
	if err := art.LoadByTypedFiles("assets"); err != nil {
		return nil, err
	}
	art.PreloadAll()

	hud, err := newHUD()
	if err != nil {
		return nil, err
	}

	animation := systems.NewAnimationSystem(nil)
	render := systems.NewRenderSystem(&systems.RenderOptions{
		Ahead: animation.SinceTick, // keeps fades smooth on a screen that is faster than the ticks
	})
	g := &game{
		art:       art,
		animation: animation,
		render:    render,
		hud:       hud,
		rng:       rand.New(rand.NewPCG(seed, 0)),
	}
	g.pilot = g.player
	g.restart()
	return g, nil
}

// restart makes a new world. The systems carry over.
func (g *game) restart() {
	g.ecs = ecs.NewECS(donburi.NewWorld())
	g.ecs.AddSystem(g.flyShip)
	g.ecs.AddSystem(g.flyEnemies)
	g.ecs.AddSystem(g.move)
	g.ecs.AddSystem(g.collide)
	g.ecs.AddSystem(g.sendWaves)
	g.ecs.AddSystem(g.camera.update)
	g.ecs.AddSystem(g.animation.UpdateECS)
	g.ecs.AddRenderer(ecs.LayerDefault, g.render.DrawECS)

	g.progress = progress{lives: startingLives}
	for range starCount {
		g.spawnStar()
	}
	g.spawnShip()
}

func (g *game) Update() error {
	g.controls = g.pilot()
	if g.controls.toggleTween {
		g.render.NoTween = !g.render.NoTween
	}
	if g.controls.addSwarm {
		g.spawnSwarm()
	}
	if g.controls.restart {
		g.restart()
	}
	g.tick++
	g.ecs.Update()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.hud.drawSky(screen)
	g.render.Camera = g.camera.view()
	g.ecs.Draw(screen)
	g.hud.draw(screen, g)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func (g *game) over() bool { return g.ship == nil }

// between returns a random number, from least up to but not including most.
func (g *game) between(least, most float64) float64 {
	return least + g.rng.Float64()*(most-least)
}
