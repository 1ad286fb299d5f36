package main

import (
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

const width, height = 800, 600

type game struct {
	art       *layouts.Library
	animation *systems.AnimationSystem
	render    *systems.RenderSystem
	hud       *hud
	rng       *rand.Rand
	pilot     func() controls

	ecs                *ecs.ECS
	ship               *donburi.Entry // nil once the game is over
	controls           controls
	score, lives, wave int
	tick               int
	safeUntil, waveAt  int // ticks

	bodies, targets []*donburi.Entry // reused on each tick
}

func newGame(seed uint64) (*game, error) {
	g := &game{art: layouts.NewLibrary(assets), animation: systems.NewAnimationSystem(nil), rng: rand.New(rand.NewPCG(seed, 0))}
	if err := g.art.LoadByTypedFiles("assets"); err != nil {
		return nil, err
	}
	g.art.PreloadAll()
	g.render = systems.NewRenderSystem(&systems.RenderOptions{Filter: anim.Linear, Ahead: g.animation.SinceTick})
	g.pilot = g.player
	g.restart()
	var err error
	g.hud, err = newHUD()
	return g, err
}

// restart makes a new world. The systems carry over.
func (g *game) restart() {
	g.ecs = ecs.NewECS(donburi.NewWorld())
	for _, system := range []func(){g.flyShip, g.flyEnemies, g.move, g.collide, g.sendWaves} {
		g.ecs.AddSystem(func(*ecs.ECS) { system() })
	}
	g.ecs.AddSystem(g.animation.UpdateECS)
	g.ecs.AddRenderer(ecs.LayerDefault, g.render.DrawECS)

	g.score, g.lives, g.wave, g.tick, g.safeUntil, g.waveAt = 0, 3, 0, 0, 0, 0
	for range 70 {
		g.spawnStar()
	}
	g.spawnShip()
}

func (g *game) Update() error {
	g.controls = g.pilot()
	if g.controls.tween {
		g.render.NoTween = !g.render.NoTween
	}
	if g.controls.swarm {
		g.spawnSwarm(10_000)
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
	g.ecs.Draw(screen)
	g.hud.draw(screen, g)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func (g *game) between(least, most float64) float64 { return least + g.rng.Float64()*(most-least) }
