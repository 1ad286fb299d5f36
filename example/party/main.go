// Command party shows characters: one sheet that faces eight ways, parts and
// colours to wear, and a weapon to hold. It plays itself until an arrow key is pressed.
//
// Start with wardrobe.go, which loads the skins and puts them on, and hero.go.
package main

import (
	"embed"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

//go:embed assets
var assets embed.FS

const width, height = 960, 540 // pixels

type game struct {
	heroArt, thingArt *anim.Type
	outfits           []outfit
	animation         *systems.AnimationSystem
	render            *systems.RenderSystem

	world  donburi.World
	heroes []*hero // the first leads
	slimes []*slime
	tick   int
	steers bool       // the player has taken over
	focus  dmath.Vec2 // what the camera looks at
}

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("parapara party")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}

func newGame() (*game, error) {
	g := &game{
		animation: systems.NewAnimationSystem(nil),
		render:    systems.NewRenderSystem(&systems.RenderOptions{SortByY: true}),
		world:     donburi.NewWorld(),
	}
	lib := layouts.NewLibrary(assets)
	var err error
	if g.heroArt, err = lib.Load("assets/hero.json"); err != nil {
		return nil, err
	}
	if g.thingArt, err = lib.Load("assets/things.json"); err != nil {
		return nil, err
	}
	if g.outfits, err = loadOutfits(lib, g.heroArt); err != nil {
		return nil, err
	}
	g.plantWood()
	return g, g.gatherParty()
}

func (g *game) Update() error {
	g.tick++
	if err := g.control(); err != nil {
		return err
	}
	g.animation.Update(g.world)
	g.fight()
	g.moveCamera()
	return nil
}

func (g *game) Layout(int, int) (int, int) { return width, height }
