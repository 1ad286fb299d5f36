package main

import (
	"image"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/fixture"
	"github.com/parapara/parapara/internal/gputest"
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }

var field = image.Rect(0, 40, width, barTop)

func cockpit(r, g, b uint8) bool { return r < 40 && g > 200 && b > 150 && b < 215 }
func alarm(r, g, b uint8) bool   { return r == 255 && g == 0 && b == 60 }

func TestPlayingWithKeysAndTouch(t *testing.T) {
	g := gputest.Play(t, ".", width, height, "-seed", "1")
	find := func(name string, area image.Rectangle, test func(r, g, b uint8) bool) (image.Rectangle, int) {
		return gputest.Find(g.Shot(name), area, test)
	}
	shipX := func() int {
		at, n := find("", field, cockpit)
		if n == 0 {
			t.Fatal("there is no ship")
		}
		return (at.Min.X + at.Max.X) / 2
	}
	g.Run(1)
	fixture.Equal(t, (shipX()+2)/5*5, 400)
	g.Hold(ebiten.KeyArrowLeft, 20)
	g.Run(15)
	fixture.Equal(t, (shipX()+2)/5*5, 300)

	above := image.Rect(260, 300, 340, 450)
	g.Hold(ebiten.KeySpace, 21)
	if _, n := find("", above, func(r, g, _ uint8) bool { return g > 100 && r < g-50 }); n < 50 {
		t.Errorf("the laser lit %d pixels", n)
	}
	g.Hold(ebiten.KeyX, 20)
	if _, n := find("shooter-flame", above, func(r, _, b uint8) bool { return r > 200 && b < 120 }); n < 1000 {
		t.Errorf("the flame lit %d pixels", n)
	}

	bar := image.Rect(0, barTop, width, height)
	g.Hold(ebiten.KeyT, 1)
	_, off := find("", bar, alarm)
	g.PressTouch(1, 500, height-10)
	g.Run(1)
	g.ReleaseTouch(1)
	g.Run(1)
	if _, on := find("", bar, alarm); off == 0 || on > 0 {
		t.Errorf("the tweening label has %d red pixels when off, and %d when on", off, on)
	}

	// A ship that never fires is worn down.
	for waited := 0; ; waited++ {
		g.Run(300)
		if _, n := find("shooter-over", field, alarm); n > 3000 {
			break
		} else if waited == 60 {
			t.Fatal("the game never ended")
		}
	}
	g.Hold(ebiten.KeyR, 1)
	fixture.Equal(t, (shipX()+2)/5*5, 400)
	g.PressTouch(2, 500, 560)
	g.Run(40)
	g.ReleaseTouch(2)
	fixture.Equal(t, (shipX()+2)/5*5, 500)

	before := g.Shot("")
	g.Hold(ebiten.KeyA, 1)
	if n := gputest.Changed(before, g.Shot("shooter-swarm"), field); n < width*height/3 {
		t.Errorf("10,000 asteroids changed only %d pixels", n)
	}
}

func autopiloted(t *testing.T) *game {
	g, err := newGame(1)
	if err != nil {
		t.Fatal(err)
	}
	g.pilot = g.autopilot
	return g
}

func TestTheAutopilotPlaysOnWithoutGrowingTheHeap(t *testing.T) {
	g, screen := autopiloted(t), ebiten.NewImage(width, height)
	bestWave, restarts := 0, 0
	play := func(ticks int) {
		for i := range ticks {
			if err := g.Update(); err != nil {
				t.Fatal(err)
			}
			if bestWave = max(bestWave, g.wave); g.controls.restart {
				restarts++
			}
			if i%1000 == 0 {
				g.ecs.Draw(screen)
				display.NextFrame()
			}
		}
	}
	play(20_000)
	warm := fixture.Heap()
	play(100_000)
	if now := fixture.Heap(); now > warm+256<<10 {
		t.Errorf("the heap grew from %d to %d bytes", warm, now)
	}
	if bestWave < 3 || restarts == 0 {
		t.Errorf("it reached wave %d, and restarted %d times", bestWave, restarts)
	}
	runtime.KeepAlive(g)
}

func TestRecording(t *testing.T) {
	dir := t.TempDir()
	fixture.Equal(t, (&recording{autopiloted(t), filepath.Join(dir, "a.gif"), 1}).record(), nil)
	movie := fixture.Load(t, os.DirFS(dir), "a.gif")
	fixture.Equal(t, movie.Frames(), 20)
	fixture.Equal(t, movie.Cycle().String(), "1s")
}
