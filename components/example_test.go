package components_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/systems"
)

// newType makes a type from numbers alone. A game would use package layouts.
func newType(spec anim.Spec, clips ...anim.Spec) *anim.Type {
	t, err := anim.New(spec, clips...)
	if err != nil {
		log.Fatal(err)
	}
	return t
}

func ExampleWear() {
	body := newType(anim.Spec{Name: "walk", FrameAmount: 8}, anim.Spec{Name: "slash", FrameAmount: 6})
	sword := newType(anim.Spec{Name: "slash", FrameAmount: 6})
	fins := newType(anim.Spec{Name: "swim", FrameAmount: 4})

	world := donburi.NewWorld()
	hero := world.Entry(world.Create(components.Animation))
	components.Animation.Get(hero).Play(body)
	fmt.Println(components.Wear(hero, components.Part{Skin: sword, Behind: anim.North}))
	fmt.Println(components.Wear(hero, components.Part{Skin: fins}))
	// Output:
	// <nil>
	// part 0: type "swim" does not fit type "walk": it has the clips ["swim"], but none of the body's; the choices are ["slash" "walk"]
}

func ExamplePinTo() {
	body := newType(anim.Spec{
		FrameAmount: 1,
		Directions:  []anim.Direction{anim.East},
		Mirror:      true,
		Points:      map[string]map[int]anim.Point{"hand": {anim.EveryFrame: {X: 26, Y: 16}}},
	}.Grid(32, 32))

	world := donburi.NewWorld()
	hero := world.Entry(world.Create(components.Animation, transform.Transform))
	transform.SetWorldPosition(hero, math.NewVec2(100, 50))
	components.Animation.Get(hero).Play(body)

	torch := world.Entry(world.Create(components.Animation))
	if err := components.PinTo(torch, components.PinData{Holder: hero.Entity(), Point: "hand"}); err != nil {
		log.Fatal(err)
	}
	for _, direction := range []anim.Direction{anim.East, anim.West} {
		components.Animation.Get(hero).Face(direction.Vector())
		at, _ := systems.Transforms.Place(torch)
		fmt.Println(direction, at.X, at.Y)
	}
	// Output:
	// e 110 50
	// w 90 50
}
