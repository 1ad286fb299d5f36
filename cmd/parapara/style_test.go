package main

import (
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
)

func flat(w, h int, c color.NRGBA) string {
	return fixture.PNG(fixture.Paint(w, h, func(int, int) color.NRGBA { return c }))
}

func TestInfoSaysHowEachStyleWasDecided(t *testing.T) {
	soft := fixture.PNG(fixture.Paint(8, 8, func(x, _ int) color.NRGBA { return color.NRGBA{A: uint8(x)} }))
	dir := write(t, t.TempDir(),
		"soft.png", soft,
		"key.json", `{"path": "soft.png", "style": "pixel"}`,
		"a.ase", fixture.Aseprite(4, 4, 32, 1, fixture.Frame(100, fixture.Layer("a", 1, 0, 0, 0, 255))),
		"red.png", flat(4, 4, red), "red@2x.png", flat(8, 8, red),
		"odd.png", flat(4, 4, red), "odd@2x.png", flat(9, 8, red),
	)
	for file, want := range map[string]string{
		"soft.png": "painted (over 4 alpha values)\n",
		"key.json": "pixel (by its key)\n",
		"a.ase":    "pixel (by its format)\n",
		"red.png":  "neither (colours: 1, alpha values: 1, clear pixels: none); with @2x\n",
		"odd.png":  "; @2x left out: odd@2x.png: it is 9 × 8; it must be 8 × 8",
	} {
		t.Run(file, func(t *testing.T) { contains(t, command(t, dir, 0, "info", file), want) })
	}
}

func TestACopyIsDrawnAtTwiceTheScaleAndThePlainFrameAtItsOwn(t *testing.T) {
	// The second frame is blue. Its copy has stripes that are finer than the frame's own pixels.
	stripes := []color.NRGBA{green, grey}
	double := fixture.Paint(32, 16, func(x, _ int) color.NRGBA {
		if x < 16 {
			return red
		}
		return stripes[x%2]
	})
	fsys := fixture.Files("t.json", `{"path": "a.png", "frame_size": 8, "frames": [1], "pivot": [0, 0]}`,
		"a.png", flat(16, 8, blue), "a@2x.png", fixture.PNG(double))
	for _, c := range []struct {
		name  string
		scale int
		want  func(x, y int) color.NRGBA
	}{
		{"the plain frame", 1, func(int, int) color.NRGBA { return blue }},
		{"the copy", 2, func(x, _ int) color.NRGBA { return stripes[x%2] }},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage()
			s.state.Play(fixture.Load(t, fsys, "t.json"))
			s.render.Camera.Scale(float64(c.scale), float64(c.scale))
			side := 8 * c.scale
			screen := ebiten.NewImage(side, side)
			s.render.Draw(s.world, screen)
			same(t, "the picture", display.Read(screen), fixture.Paint(side, side, c.want))
		})
	}
}
