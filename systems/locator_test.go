package systems_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/testing/fixture"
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
	// Each change adds to those before it.
	for _, c := range []struct {
		name      string
		change    func()
		want      anim.Rect
		wantFound bool
	}{
		{"on a frame without the box", func() {}, anim.Rect{}, false},
		{"on its frame", func() { state(e).SeekFrame(1) }, anim.Rect{X: 104, Y: 40, W: 6, H: 2}, true},
		{"flipped", func() { look(e).FlipX = true }, anim.Rect{X: 90, Y: 40, W: 6, H: 2}, true},
		{"scaled and turned", func() {
			transform.SetWorldScale(e, dmath.NewVec2(2, 3))
			transform.SetWorldRotation(e, 90)
		}, anim.Rect{X: 124, Y: 30, W: 6, H: 12}, true},
		{"removed", e.Remove, anim.Rect{}, false},
	} {
		c.change()
		t.Run(c.name, func(t *testing.T) {
			quad, found := systems.Transforms.Box(e, "fist")
			r := quad.Rect()
			rounded := anim.Rect{X: math.Round(r.X), Y: math.Round(r.Y), W: math.Round(r.W), H: math.Round(r.H)}
			expect(t, "the box", rounded, c.want)
			expect(t, "found", found, c.wantFound)
		})
	}
	t.Run("with no animation there are no bounds", func(t *testing.T) {
		_, found := systems.Transforms.Bounds(e.World.Entry(e.World.Create(components.Sprite)))
		expect(t, "found", found, false)
	})
}

func TestAnglesAreAccurate(t *testing.T) {
	e := fighter(t)
	for degrees := -1000.0; degrees < 1000; degrees += 0.37 {
		transform.SetWorldRotation(e, degrees)
		hand, _ := systems.Transforms.Point(e, "hand")
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if math.Hypot(hand.X-100-cos, hand.Y-50-sin) > 2e-9 {
			t.Fatalf("at %v° the hand is at %v, want (%v, %v)", degrees, hand, 100+cos, 50+sin)
		}
	}
}

func TestQuads(t *testing.T) {
	diamond := systems.Quad{{X: 0, Y: -2}, {X: 2, Y: 0}, {X: 0, Y: 2}, {X: -2, Y: 0}}
	square := func(at float64) systems.Quad {
		return systems.Quad{{X: at, Y: at}, {X: at + 1, Y: at}, {X: at + 1, Y: at + 1}, {X: at, Y: at + 1}}
	}
	for _, c := range []struct {
		name      string
		got, want bool
	}{
		{"a square across the edge overlaps", diamond.Overlaps(square(0.9)), true},
		{"a square past the edge does not", diamond.Overlaps(square(1.1)), false},
		{"their upright rectangles still do", diamond.Rect().Overlaps(square(1.1).Rect()), true},
		{"the zero quad overlaps nothing", diamond.Overlaps(systems.Quad{}), false},
		{"a point within the edge is contained", diamond.Contains(dmath.NewVec2(1, 0.9)), true},
		{"a point past the edge is not", diamond.Contains(dmath.NewVec2(1, 1.1)), false},
	} {
		t.Run(c.name, func(t *testing.T) { fixture.Equal(t, c.got, c.want) })
	}
}
