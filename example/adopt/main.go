// Command adopt is a small pixel-art game with its own positions and its own
// list of systems, as a game that takes up parapara later would have.
package main

import (
	"embed"
	"flag"
	"fmt"
	"image/color"
	"log"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/layouts"
	_ "github.com/parapara/parapara/layouts/aseprite"
	"github.com/parapara/parapara/systems"
)

//go:embed assets
var assets embed.FS

const width, height = 320, 180

// A thing is the game's own component.
type thing struct {
	X, Y   float64
	Health int // slimes only
}

var (
	thingOf = donburi.NewComponentType[thing]()
	things  = systems.LocateBy(thingOf, func(t *thing) systems.Placement { return systems.Placement{X: t.X, Y: t.Y} })
)

type game struct {
	knightArt, thingArt *anim.Type
	updaters            []func(donburi.World)
	render              *systems.RenderSystem

	world    donburi.World
	knight   *donburi.Entry
	saveFile string
	message  string
}

func main() {
	saveFile := flag.String("save", "adopt-save.json", "the file for quick saves")
	flag.Parse()

	g := &game{saveFile: *saveFile, render: systems.NewRenderSystem(&systems.RenderOptions{Locator: things, SortByY: true})}
	var err error
	if g.knightArt, err = layouts.Load(assets, "assets/knight.json"); err != nil {
		log.Fatal(err)
	}
	if g.thingArt, err = layouts.Load(assets, "assets/things.json"); err != nil {
		log.Fatal(err)
	}
	g.updaters = []func(donburi.World){g.control, systems.NewAnimationSystem(nil).Update, g.fight, g.follow, g.quickSave}
	g.plant()

	ebiten.SetWindowTitle("parapara adopt")
	ebiten.SetWindowSize(3*width, 3*height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}

func (g *game) newWorld() donburi.World {
	w := donburi.NewWorld()
	systems.Marked.Subscribe(w, func(w donburi.World, e systems.MarkedEvent) {
		if at := thingOf.Get(w.Entry(e.Entity)); e.Marker == "footstep" {
			components.Animation.Get(spawn(w, thing{X: at.X, Y: at.Y - 1}, components.RemoveWhenDone)).Play(g.thingArt.MustClip("dust"))
		}
	})
	return w
}

func spawn(w donburi.World, t thing, more ...donburi.IComponentType) *donburi.Entry {
	e := w.Entry(w.Create(append(more, thingOf, components.Animation, components.Sprite, components.Flash)...))
	thingOf.SetValue(e, t)
	return e
}

func (g *game) plant() {
	g.world = g.newWorld()
	g.knight = spawn(g.world, thing{})
	components.Animation.Get(g.knight).Play(g.knightArt.MustClip("idle"))
	// A sunflower's spiral spreads things out evenly.
	for i := range 90 {
		sin, cos := math.Sincos(2.4 * float64(i))
		r := 60 + 34*math.Sqrt(float64(i))
		t, clip := thing{X: math.Round(r * cos), Y: math.Round(r * sin)}, "tree"
		if i%3 == 0 {
			t.Health, clip = 2, "slime"
		}
		components.Animation.Get(spawn(g.world, t)).Play(g.thingArt.MustClip(clip))
	}
}

func (g *game) Update() error {
	for _, update := range g.updaters {
		update(g.world)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{96, 156, 84, 255})
	g.render.Draw(g.world, screen)
	ebitenutil.DebugPrint(screen, fmt.Sprint("Arrows: run  Space: attack  S: save  L: load\n", g.message))
}

func (g *game) Layout(int, int) (int, int) { return width, height }
