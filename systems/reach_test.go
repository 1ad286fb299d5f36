package systems_test

import (
	"image"
	"testing"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/systems"
)

// In these tests a 4 px sprite has its position off the screen, and reaches onto it.

func TestCullingAllowsForTheCamerasZoom(t *testing.T) {
	for _, c := range []struct {
		name     string
		zoom, at dmath.Vec2
		want     image.Rectangle
	}{
		{"across", dmath.NewVec2(20, 1), dmath.NewVec2(-1.5, 10), image.Rect(0, 8, 10, 12)},
		{"down", dmath.NewVec2(1, 20), dmath.NewVec2(10, -1.5), image.Rect(8, 0, 12, 10)},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := donburi.NewWorld()
			spawn(w, slow(t), c.at.X, c.at.Y)
			var options systems.RenderOptions
			options.Camera.Scale(c.zoom.X, c.zoom.Y)
			fixture.Equal(t, inked(shot(w, &options)), c.want)
		})
	}
}

func TestCullingAllowsForScaleAndPivot(t *testing.T) {
	for _, c := range []struct {
		name             string
		at, scale, pivot dmath.Vec2
		want             image.Rectangle
	}{
		{name: "wide", at: dmath.NewVec2(-30, 10), scale: dmath.NewVec2(20, 1), want: image.Rect(0, 8, 10, 12)},
		{name: "tall", at: dmath.NewVec2(10, 150), scale: dmath.NewVec2(1, 20), want: image.Rect(8, 110, 12, 120)},
		{name: "wide and mirrored", at: dmath.NewVec2(190, 10), scale: dmath.NewVec2(-20, 1), want: image.Rect(150, 8, 160, 12)},
		{name: "tall and mirrored", at: dmath.NewVec2(10, -30), scale: dmath.NewVec2(1, -20), want: image.Rect(8, 0, 12, 10)},
		{name: "pivot to the left", at: dmath.NewVec2(-30, 10), scale: dmath.NewVec2(1, 1), pivot: dmath.NewVec2(-40, 0), want: image.Rect(8, 8, 12, 12)},
		{name: "pivot above", at: dmath.NewVec2(10, -30), scale: dmath.NewVec2(1, 1), pivot: dmath.NewVec2(0, -40), want: image.Rect(8, 8, 12, 12)},
		{name: "a scaled pivot", at: dmath.NewVec2(-190, 10), scale: dmath.NewVec2(5, 1), pivot: dmath.NewVec2(-40, 0), want: image.Rect(0, 8, 20, 12)},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := donburi.NewWorld()
			e := spawn(w, slow(t), c.at.X, c.at.Y)
			transform.GetTransform(e).LocalScale = c.scale
			look(e).Pivot = c.pivot
			fixture.Equal(t, inked(shot(w, nil)), c.want)
		})
	}
}
