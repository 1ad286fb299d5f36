package main

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/fixture"
	"github.com/parapara/parapara/internal/gputest"
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }

func TestPlaying(t *testing.T) {
	dir := t.TempDir()
	g := gputest.Play(t, dir, width, height)
	field, around, ahead := image.Rect(0, 34, width, height), image.Rect(120, 70, 200, 106), image.Rect(172, 80, 200, 106)
	has := func(name string, area image.Rectangle, r, gr, b uint8) bool {
		_, n := gputest.Find(g.Shot(name), area, func(x, y, z uint8) bool { return x == r && y == gr && z == b })
		return n > 0
	}
	dust := func() bool { return has("", around, 250, 245, 225) }
	slime := func() bool { return has("", ahead, 110, 180, 255) }

	g.Run(30)
	fixture.Equal(t, dust() || slime(), false)
	g.Hold(ebiten.KeyArrowRight, 36) // the camera brings the first slime within reach
	fixture.Equal(t, dust() && slime(), true)
	g.Run(40)
	fixture.Equal(t, dust(), false)

	g.Hold(ebiten.KeySpace, 5)
	fixture.Equal(t, has("", ahead, 255, 255, 255), false) // still winding up
	g.Hold(ebiten.KeyS, 1)
	g.Run(4)
	fixture.Equal(t, has("adopt-hit", ahead, 255, 255, 255), true)
	struck := g.Shot("")

	g.Run(30) // back to idle, so a second attack can start
	g.Hold(ebiten.KeySpace, 40)
	fixture.Equal(t, slime(), false)
	g.Hold(ebiten.KeyArrowLeft, 50)

	g.Hold(ebiten.KeyL, 1)
	g.Run(4)
	fixture.Equal(t, gputest.Changed(struck, g.Shot(""), field), 0)

	// Behind the slime, the knight's feet are hidden; in front, they hide it.
	g.Run(30)
	g.Hold(ebiten.KeyArrowRight, 24)
	g.Hold(ebiten.KeyArrowUp, 2)
	feet := image.Rect(157, 98, 160, 101)
	fixture.Equal(t, has("adopt-behind", feet, 110, 72, 48), false)
	g.Hold(ebiten.KeyArrowDown, 4)
	fixture.Equal(t, has("", feet, 110, 72, 48), true)

	if err := os.WriteFile(filepath.Join(dir, "adopt-save.json"), []byte(`[{"Animation": {"version": 1}}]`), 0o666); err != nil {
		t.Fatal(err)
	}
	g.Hold(ebiten.KeyL, 1)
	fixture.Equal(t, has("", feet, 110, 72, 48), true)
}
