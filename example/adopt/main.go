// Command adopt is a small pixel-art game with its own positions and its own
// list of systems, as a game that takes up parapara later would have.
package main

import (
	"embed"
	"flag"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
	_ "github.com/parapara/parapara/layouts/aseprite"
	"github.com/parapara/parapara/systems"
)

//go:embed assets
var assets embed.FS

const (
	width, height = 320, 180 // pixels
	windowScale   = 3
)

var grass = color.RGBA{96, 156, 84, 255}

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

	g, err := newGame(*saveFile)
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("parapara adopt")
	ebiten.SetWindowSize(windowScale*width, windowScale*height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}

func newGame(saveFile string) (*game, error) {
	knightArt, err := layouts.Load(assets, "assets/knight.json")
	if err != nil {
		return nil, err
	}
	thingArt, err := layouts.Load(assets, "assets/things.json")
	if err != nil {
		return nil, err
	}
	g := &game{
		knightArt: knightArt,
		thingArt:  thingArt,
		render:    systems.NewRenderSystem(&systems.RenderOptions{Locator: thingLocator, SortByY: true}),
		saveFile:  saveFile,
	}
	// The animation system is one more function in the game's own list.
	g.updaters = []func(donburi.World){
		g.controlKnight,
		systems.NewAnimationSystem(nil).Update,
		g.fight,
		g.followKnight,
		g.quickSave,
	}
	g.startLevel()
	return g, nil
}

func (g *game) Update() error {
	for _, update := range g.updaters {
		update(g.world)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(grass)
	g.render.Draw(g.world, screen)
	ebitenutil.DebugPrint(screen, "Arrows: run  Space: attack  S: save  L: load\n"+g.message)
}

func (g *game) Layout(int, int) (int, int) { return width, height }
