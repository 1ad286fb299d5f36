package main

import (
	"bytes"
	_ "image/png"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/math"
	"golang.org/x/image/font/gofont/gobold"

	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

// The size of the world, whatever the size of the window. Speeds are in its units a tick.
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
	sky       *ebiten.Image
	font      *text.GoTextFaceSource
	rng       *rand.Rand
	pilot     func() controls

	layout     layout
	title      *title // nil once play has begun
	tween      int    // an index of tweens
	unattended bool   // it plays on without the focus
	recorded   bool   // it runs into a GIF, so has no frame rate
	paused     bool
	pointers   []pointer
	dragLeft   math.Vec2 // how far the ship has yet to follow a drag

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

	font, err := text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	if err != nil {
		return nil, err
	}
	sky, _, err := ebitenutil.NewImageFromFileSystem(assets, "assets/sky.png")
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
		sky:       sky,
		font:      font,
		layout:    newLayout(windowWidth, windowHeight, 1),
		title:     newTitle(art.MustType("asteroid")),
		tween:     len(tweens) - 1,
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
	if g.title != nil {
		g.title.update()
		if g.controls.shot {
			g.title = nil
		}
		return nil
	}
	g.paused = !g.unattended && !ebiten.IsFocused()
	if g.paused {
		return nil
	}
	if g.controls.nextTween {
		g.tween = (g.tween + 1) % len(tweens)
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
	c := canvas{layout: &g.layout, screen: screen, font: g.font}
	if g.title != nil {
		c.stretch(c.window, g.sky)
		g.title.draw(c)
		return
	}
	c.stretch(c.field, g.sky)
	tweens[g.tween].apply(g.render)
	g.render.Camera = g.camera.view()
	g.render.Camera.Concat(g.layout.worldToScreen())
	g.ecs.Draw(screen.SubImage(c.pixels(c.field)).(*ebiten.Image))
	g.drawHUD(c)
}

// Layout asks for a screen with one pixel to each of the display's own.
func (g *game) Layout(w, h int) (int, int) {
	g.layout = newLayout(w, h, ebiten.Monitor().DeviceScaleFactor())
	size := g.layout.pixels(g.layout.window).Size()
	return size.X, size.Y
}

func (g *game) over() bool { return g.ship == nil }

// between returns a random number, from least up to but not including most.
func (g *game) between(least, most float64) float64 {
	return least + g.rng.Float64()*(most-least)
}
