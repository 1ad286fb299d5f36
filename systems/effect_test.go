package systems_test

import (
	"image/color"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/systems"
)

func TestTheZeroEffectDrawsAsNoEffect(t *testing.T) {
	w := donburi.NewWorld()
	state(spawn(w, k(t, anim.Looping(10)), 10, 10)).Seek(50 * ms)
	look(spawn(w, k(t, anim.Looping(10)), 30.3, 10.6)).Tint = color.NRGBA{R: 128, A: 255}
	crossing := state(spawn(w, k(t, anim.Looping(10)), 50, 10))
	crossing.CrossFade(solids(t, anim.Looping(10), 6, blue, white), anim.Second)
	crossing.Advance(450*ms, nil)

	for _, c := range []struct {
		name   string
		effect *systems.Effect
		zoom   float64
	}{
		{"at life size", &systems.Effect{}, 1},
		{"zoomed", &systems.Effect{}, 2.6},
		{"with uniforms", &systems.Effect{Uniforms: map[string]any{"Ink": 1}}, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			var options systems.RenderOptions
			options.Camera.Scale(c.zoom, c.zoom)
			want := shot(w, &options)
			expect(t, "whether the picture is empty", inked(want).Empty(), false)
			options.Effect = c.effect
			samePixels(t, shot(w, &options), want)
		})
	}
}
