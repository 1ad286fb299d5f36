package systems_test

import (
	"fmt"
	"image"
	"image/draw"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

func ExampleAnimationSystem() {
	boom, err := anim.New(anim.Spec{Name: "boom", FrameAmount: 4, FrameRate: 10, NoRepeat: true})
	if err != nil {
		log.Fatal(err)
	}
	world, system := donburi.NewWorld(), systems.NewAnimationSystem(nil)
	systems.Finished.Subscribe(world, func(_ donburi.World, e systems.FinishedEvent) { fmt.Println(e.Type.Name(), "is over") })

	effect := world.Create(components.Animation, components.RemoveWhenDone)
	components.Animation.Get(world.Entry(effect)).Play(boom)
	ticks := 0
	for ; world.Valid(effect); ticks++ {
		system.Update(world)
	}
	fmt.Println("removed on tick", ticks)
	// Output:
	// boom is over
	// removed on tick 24
}

func ExampleRenderSystem_At() {
	square := image.NewRGBA(image.Rect(0, 0, 16, 16))
	draw.Draw(square, square.Rect, image.White, image.Point{}, draw.Src)
	crate, err := layouts.FromImages(anim.Spec{Name: "crate"}, square)
	if err != nil {
		log.Fatal(err)
	}
	world := donburi.NewWorld()
	components.Animation.Get(world.Entry(world.Create(components.Animation, transform.Transform))).Play(crate)

	render := systems.NewRenderSystem(nil)
	render.Camera.Translate(100, 100)
	if picked, ok := render.At(world, 105, 95); ok {
		fmt.Println(components.Animation.Get(picked).Type().Name())
	}
	// Output: crate
}

func ExampleLocateBy() {
	type body struct{ X, Y float64 }
	bodyOf := donburi.NewComponentType[body]()
	bodies := systems.LocateBy(bodyOf, func(b *body) systems.Placement { return systems.Placement{X: b.X, Y: b.Y} })

	punch, err := anim.New(anim.Spec{FrameAmount: 1, Boxes: map[string]map[int]anim.Rect{"fist": {0: {X: 20, Y: 4, W: 8, H: 8}}}}.Grid(32, 32))
	if err != nil {
		log.Fatal(err)
	}
	world := donburi.NewWorld()
	boxer := world.Entry(world.Create(bodyOf))
	bodyOf.SetValue(boxer, body{100, 50})
	components.Attach(boxer).Play(punch)
	if fist, ok := bodies.Box(boxer, "fist"); ok {
		fmt.Println(fist.Rect())
	}
	// Output: {104 38 8 8}
}
