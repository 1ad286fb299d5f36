package main

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/testing/gputest"
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }

// A sight is something that can be told by one colour in one part of the screen.
type sight struct {
	name   string
	area   image.Rectangle
	colour color.RGBA
}

var (
	aroundKnight  = image.Rect(120, 70, 200, 106)
	aheadOfKnight = image.Rect(172, 80, 200, 106)

	dust  = sight{"dust", aroundKnight, color.RGBA{250, 245, 225, 255}}
	slime = sight{"a slime", aheadOfKnight, color.RGBA{110, 180, 255, 255}}
	flash = sight{"a flash", aheadOfKnight, color.RGBA{255, 255, 255, 255}}
	boots = sight{"the boots", image.Rect(157, 98, 160, 101), color.RGBA{110, 72, 48, 255}}
)

func (s sight) in(shot *image.RGBA) bool {
	_, n := gputest.Find(shot, s.area, func(r, g, b uint8) bool { return s.colour == color.RGBA{r, g, b, 255} })
	return n > 0
}

// The checks follow one game, so each starts where the last left off.
func TestPlaying(t *testing.T) {
	const shown, hidden = true, false
	dir := t.TempDir()
	g := gputest.Play(t, dir, width, height)
	expect := func(when string, s sight, want bool) {
		t.Helper()
		if got := s.in(g.Shot("")); got != want {
			t.Errorf("%s: showing %s is %t, want %t", when, s.name, got, want)
		}
	}

	g.Run(30)
	expect("at the start", dust, hidden)
	expect("at the start", slime, hidden)
	g.Hold(ebiten.KeyArrowRight, 36) // the camera brings the first slime within reach
	expect("after a run", dust, shown)
	expect("after a run", slime, shown)
	g.Run(40)
	expect("after a rest", dust, hidden)

	g.Hold(ebiten.KeySpace, 5)
	expect("while winding up", flash, hidden)
	g.Hold(ebiten.KeyS, 1)
	g.Run(4)
	expect("as the sword lands", flash, shown)
	struck := g.Shot("adopt-hit")

	g.Run(30) // back to idle, so a second attack can start
	g.Hold(ebiten.KeySpace, 40)
	expect("after a second blow", slime, hidden)
	g.Hold(ebiten.KeyArrowLeft, 50)

	g.Hold(ebiten.KeyL, 1)
	g.Run(4)
	belowText := image.Rect(0, 34, width, height)
	if n := gputest.Changed(struck, g.Shot(""), belowText); n != 0 {
		t.Errorf("replaying the blow from the save changed %d pixels, want 0", n)
	}

	g.Run(30)
	g.Hold(ebiten.KeyArrowRight, 24)
	g.Hold(ebiten.KeyArrowUp, 2)
	g.Shot("adopt-behind")
	expect("behind the slime", boots, hidden)
	g.Hold(ebiten.KeyArrowDown, 4)
	expect("in front of the slime", boots, shown)

	badSave := []byte(`[{"Animation": {"version": 1}}]`)
	if err := os.WriteFile(filepath.Join(dir, "adopt-save.json"), badSave, 0o666); err != nil {
		t.Fatal(err)
	}
	g.Hold(ebiten.KeyL, 1)
	expect("after a save that does not load", boots, shown)
}
