// Command minimal spins an asteroid at six frames a second, and it looks smooth.
package main

import (
	"embed"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

//go:embed asteroid.json asteroid.png
var assets embed.FS

type game struct{ ecs *ecs.ECS }

func (g game) Update() error              { g.ecs.Update(); return nil }
func (g game) Draw(screen *ebiten.Image)  { g.ecs.Draw(screen) }
func (g game) Layout(int, int) (int, int) { return 320, 240 }

func main() {
	spin, err := layouts.Load(assets, "asteroid.json")
	if err != nil {
		log.Fatal(err)
	}

	e := ecs.NewECS(donburi.NewWorld())
	e.AddSystem(systems.NewAnimationSystem(nil).UpdateECS)
	e.AddRenderer(ecs.LayerDefault, systems.NewRenderSystem(nil).DrawECS)

	rock := e.World.Entry(e.World.Create(components.Animation, transform.Transform))
	components.Animation.Get(rock).Play(spin)
	transform.SetWorldPosition(rock, math.NewVec2(160, 120))

	if err := ebiten.RunGame(game{e}); err != nil {
		log.Fatal(err)
	}
}
