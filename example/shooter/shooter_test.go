package main

import (
	"image"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/gputest"
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }

var (
	fieldArea = image.Rect(0, 40, width, barTop)
	barArea   = image.Rect(0, barTop, width, height)
)

func isCockpit(r, g, b uint8) bool { return r < 40 && g > 200 && b > 150 && b < 215 }
func isRedText(r, g, b uint8) bool { return r == red.R && g == red.G && b == red.B }
func isLaser(r, g, _ uint8) bool   { return g > 100 && r < g-50 }
func isFlame(r, _, b uint8) bool   { return r > 200 && b < 120 }

// The checks follow one game, so each starts where the last left off.
func TestPlayingWithKeysAndTouch(t *testing.T) {
	g := gputest.Play(t, ".", width, height, "-seed", "1")
	count := func(shotName string, area image.Rectangle, test func(r, g, b uint8) bool) int {
		_, n := gputest.Find(g.Shot(shotName), area, test)
		return n
	}
	wantShipAt := func(when string, want int) {
		t.Helper()
		cockpit, n := gputest.Find(g.Shot(""), fieldArea, isCockpit)
		if n == 0 {
			t.Fatalf("%s: there is no ship, want one at x = %d", when, want)
		}
		x := (cockpit.Min.X + cockpit.Max.X) / 2
		if x < want-2 || x > want+2 {
			t.Errorf("%s: the ship is at x = %d, want within 2 of %d", when, x, want)
		}
	}
	g.Run(1)
	wantShipAt("at the start", 400)
	g.Hold(ebiten.KeyArrowLeft, 20)
	g.Run(15)
	wantShipAt("after 20 ticks of the left key", 300)

	aboveShip := image.Rect(260, 300, 340, 450)
	g.Hold(ebiten.KeySpace, 21)
	if n := count("", aboveShip, isLaser); n < 50 {
		t.Errorf("the laser lit %d pixels, want at least 50", n)
	}
	g.Hold(ebiten.KeyX, 20)
	if n := count("shooter-flame", aboveShip, isFlame); n < 1000 {
		t.Errorf("the flame lit %d pixels, want at least 1000", n)
	}

	g.Hold(ebiten.KeyT, 1)
	if count("", barArea, isRedText) == 0 {
		t.Error("after T the bar has no red, want the label for tweening off")
	}
	g.PressTouch(1, 500, height-10)
	g.Run(1)
	g.ReleaseTouch(1)
	g.Run(1)
	if n := count("", barArea, isRedText); n > 0 {
		t.Errorf("after a tap on the tweening button the bar has %d red pixels, want none", n)
	}

	// A ship that never fires is worn down.
	const ticksALook, mostTicks, gameOverPixels = 300, 18_000, 3000
	for ticks := 0; ; ticks += ticksALook {
		g.Run(ticksALook)
		if count("shooter-over", fieldArea, isRedText) > gameOverPixels {
			break
		}
		if ticks == mostTicks {
			t.Fatalf("the game is still on after %d ticks, want it over", ticks)
		}
	}
	g.Hold(ebiten.KeyR, 1)
	wantShipAt("after a restart", 400)
	g.PressTouch(2, 500, 560)
	g.Run(40)
	g.ReleaseTouch(2)
	wantShipAt("after following a finger", 500)

	before := g.Shot("")
	g.Hold(ebiten.KeyA, 1)
	if n := gputest.Changed(before, g.Shot("shooter-swarm"), fieldArea); n < width*height/3 {
		t.Errorf("the swarm changed %d pixels, want a third of the screen", n)
	}
}

func autopiloted(t *testing.T) *game {
	t.Helper()
	g, err := newGame(1)
	if err != nil {
		t.Fatal(err)
	}
	g.pilot = g.autopilot
	return g
}

func TestTheAutopilotPlaysOnWithoutGrowingTheHeap(t *testing.T) {
	const slackBytes = 256 << 10
	g := autopiloted(t)
	screen := ebiten.NewImage(width, height)
	bestWave, restarts := 0, 0
	play := func(ticks int) {
		for i := range ticks {
			if err := g.Update(); err != nil {
				t.Fatal(err)
			}
			bestWave = max(bestWave, g.wave)
			if g.controls.restart {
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
	if now := fixture.Heap(); now > warm+slackBytes {
		t.Errorf("the heap grew from %d to %d bytes, want at most %d more", warm, now, slackBytes)
	}
	if bestWave < 3 {
		t.Errorf("it reached wave %d, want at least 3", bestWave)
	}
	if restarts == 0 {
		t.Error("it never restarted, want it to lose and play again")
	}
	runtime.KeepAlive(g)
}

func TestASecondOfRecordingHasTwentyFrames(t *testing.T) {
	dir := t.TempDir()
	r := recording{game: autopiloted(t), file: filepath.Join(dir, "a.gif"), seconds: 1}
	if err := r.record(); err != nil {
		t.Fatal(err)
	}
	movie := fixture.Load(t, os.DirFS(dir), "a.gif")
	if movie.Frames() != 20 || movie.Cycle() != anim.Second {
		t.Errorf("the GIF has %d frames in %v, want 20 in 1s", movie.Frames(), movie.Cycle())
	}
}
