package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/fixture"
	"github.com/parapara/parapara/systems"
)

func fighter(t *testing.T) *donburi.Entry {
	typ, err := anim.New(anim.Spec{
		FrameAmount: 2, Pivot: map[int]anim.Point{anim.EveryFrame: {X: 8, Y: 16}},
		Boxes:  map[string]map[int]anim.Rect{"fist": {1: {X: 12, Y: 6, W: 6, H: 2}}},
		Points: map[string]map[int]anim.Point{"hand": {anim.EveryFrame: {X: 9, Y: 16}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return spawn(donburi.NewWorld(), typ, 100, 50)
}

func TestBoxesFollowFrameFlipScaleAndRotation(t *testing.T) {
	e := fighter(t)
	fist := func() string {
		q, ok := systems.Transforms.Box(e, "fist")
		return fmt.Sprintf("%.0f %t", q.Rect(), ok)
	}
	fixture.Equal(t, fist(), "{0 0 0 0} false")
	state(e).SeekFrame(1)
	fixture.Equal(t, fist(), "{104 40 6 2} true")
	look(e).FlipX = true
	fixture.Equal(t, fist(), "{90 40 6 2} true")
	transform.SetWorldScale(e, dmath.NewVec2(2, 3))
	transform.SetWorldRotation(e, 90)
	fixture.Equal(t, fist(), "{124 30 6 12} true")
	e.Remove()
	fixture.Equal(t, fist(), "{0 0 0 0} false")

	_, ok := systems.Transforms.Bounds(e.World.Entry(e.World.Create(components.Sprite)))
	fixture.Equal(t, ok, false)
}

func TestAnglesAreAccurate(t *testing.T) {
	e := fighter(t)
	for degrees := -1000.0; degrees < 1000; degrees += 0.37 {
		transform.SetWorldRotation(e, degrees)
		hand, _ := systems.Transforms.Point(e, "hand")
		if sin, cos := math.Sincos(degrees * math.Pi / 180); math.Hypot(hand.X-100-cos, hand.Y-50-sin) > 2e-9 {
			t.Fatalf("at %v° the hand is at %v", degrees, hand)
		}
	}
}

func TestQuads(t *testing.T) {
	diamond := systems.Quad{{X: 0, Y: -2}, {X: 2, Y: 0}, {X: 0, Y: 2}, {X: -2, Y: 0}}
	square := func(at float64) systems.Quad {
		return systems.Quad{{X: at, Y: at}, {X: at + 1, Y: at}, {X: at + 1, Y: at + 1}, {X: at, Y: at + 1}}
	}
	fixture.Equal(t, fmt.Sprint(diamond.Overlaps(square(0.9)), diamond.Overlaps(square(1.1)), diamond.Rect().Overlaps(square(1.1).Rect()), diamond.Overlaps(systems.Quad{})), "true false true false")
	fixture.Equal(t, fmt.Sprint(diamond.Contains(dmath.NewVec2(1, 0.9)), diamond.Contains(dmath.NewVec2(1, 1.1))), "true false")
}
