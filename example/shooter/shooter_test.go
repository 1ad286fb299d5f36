package main

import (
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/gputest"
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }

var (
	fieldArea = desktop.field
	desktop   = newLayout(windowWidth, windowHeight, 1)
)

func isCockpit(r, g, b uint8) bool { return r < 40 && g > 200 && b > 150 && b < 215 }
func isRedText(r, g, b uint8) bool { return r == red.R && g == red.G && b == red.B }
func isLaser(r, g, _ uint8) bool   { return g > 100 && r < g-50 }
func isFlame(r, _, b uint8) bool   { return r > 200 && b < 120 }

// The checks follow one game, so each starts where the last left off.
func TestPlayingWithKeysAndTouch(t *testing.T) {
	g := gputest.Play(t, ".", windowWidth, windowHeight, "-seed", "1")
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
	tap := func(at image.Point) {
		g.PressTouch(1, float64(at.X), float64(at.Y))
		g.Run(1)
		g.ReleaseTouch(1)
		g.Run(1)
	}
	g.Run(1200)
	if n := count("shooter-title", fieldArea, isCockpit); n > 0 {
		t.Fatalf("before any press %d pixels are the ship's, want the title screen", n)
	}
	g.Hold(ebiten.KeySpace, 1)
	wantShipAt("at the start", 400)
	g.Hold(ebiten.KeyArrowLeft, 20)
	g.Run(15)
	wantShipAt("after 20 ticks of the left key", 300)

	aboveShip := image.Rect(260, 330, 340, 480)
	g.Hold(ebiten.KeySpace, 31)
	if n := count("", aboveShip, isLaser); n < 50 {
		t.Errorf("the laser lit %d pixels, want at least 50", n)
	}
	g.Hold(ebiten.KeyX, 20)
	if n := count("shooter-flame", aboveShip, isFlame); n < 1000 {
		t.Errorf("the flame lit %d pixels, want at least 1000", n)
	}

	tweenArea := desktop.buttons[tweenButton]
	motion := g.Shot("")
	wantMotion := func(when string, want bool) {
		t.Helper()
		if got := gputest.Changed(motion, g.Shot(""), tweenArea) == 0; got != want {
			t.Errorf("%s: the button says Motion: %v, want %v", when, got, want)
		}
	}
	g.Hold(ebiten.KeyT, 1)
	wantMotion("after T", false)
	tap(centre(tweenArea))
	wantMotion("after T and a tap", false)
	g.Click(float64(centre(tweenArea).X), float64(centre(tweenArea).Y))
	wantMotion("after T, a tap and a click", true)

	// A ship that never fires is worn down.
	const ticksALook, mostTicks, gameOverPixels = 300, 18_000, 1500
	for ticks := 0; ; ticks += ticksALook {
		g.Run(ticksALook)
		if count("shooter-over", fieldArea, isRedText) > gameOverPixels {
			break
		}
		if ticks == mostTicks {
			t.Fatalf("the game is still on after %d ticks, want it over", ticks)
		}
	}
	g.Run(100)
	tap(centre(tweenArea))
	if count("", fieldArea, isRedText) < gameOverPixels {
		t.Error("a tap on the tween button restarted the game, want it still over")
	}
	g.Hold(ebiten.KeyR, 1)
	wantShipAt("after a restart", 400)
	g.PressTouch(2, 100, 560)
	g.Run(1)
	g.MoveTouch(2, 200, 560)
	g.Run(40)
	g.ReleaseTouch(2)
	wantShipAt("after a drag of 100", 500)

	before := g.Shot("")
	g.TypeRune('q') // the key marked Q on AZERTY
	g.Hold(ebiten.KeyA, 1)
	if n := gputest.Changed(before, g.Shot(""), fieldArea); n > width*height/10 {
		t.Errorf("typing q changed %d pixels, want no swarm", n)
	}
	g.TypeRune('a')
	g.Hold(ebiten.KeyQ, 1)
	if n := gputest.Changed(before, g.Shot("shooter-swarm"), fieldArea); n < width*height/3 {
		t.Errorf("the swarm changed %d pixels, want a third of the screen", n)
	}
}

func TestTwentyShortPressesAreTwentyShots(t *testing.T) {
	const presses, ticksDown, ticksUp, laserPixels = 20, 5, 6, 40
	g := gputest.Play(t, ".", windowWidth, windowHeight, "-seed", "1")
	laserShows := func() bool {
		_, n := gputest.Find(g.Shot(""), image.Rect(390, 410, 410, 470), isLaser) // just above the ship
		return n > laserPixels
	}
	g.Run(1)
	g.Click(400, 300) // leaves the title screen
	for press := range presses {
		g.Run(ticksUp)
		if laserShows() {
			t.Fatalf("before press %d there is a shot, want none", press)
		}
		g.Hold(ebiten.KeySpace, ticksDown)
		if !laserShows() {
			t.Fatalf("after press %d there is no shot, want one", press)
		}
	}
}

func TestTheFieldTheScoreAndTheButtonsFitWithoutOverlap(t *testing.T) {
	const fingerPoints = 44
	for name, size := range map[string]image.Point{
		"a laptop":            {1440, 900},
		"a phone":             {390, 720},
		"a small phone":       {320, 480},
		"a phone on its side": {844, 340},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLayout(size.X, size.Y, 2)
			for _, button := range l.buttons {
				if min(button.Dx(), button.Dy()) < fingerPoints {
					t.Errorf("a button is %v, want at least %d each way", button.Size(), fingerPoints)
				}
			}
			parts := append(l.buttons[:], l.field, l.score)
			for i, part := range parts {
				if !part.In(l.window) {
					t.Errorf("%v is outside the window, want it in %v", part, l.window)
				}
				if slices.ContainsFunc(parts[:i], part.Overlaps) {
					t.Errorf("%v overlaps one of %v, want it clear", part, parts[:i])
				}
			}
		})
	}
}

func autopiloted(t *testing.T) *game {
	t.Helper()
	g, err := newGame(1)
	if err != nil {
		t.Fatal(err)
	}
	g.startAutopilot()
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

func TestASecondOfRecordingHasFifteenFrames(t *testing.T) {
	dir := t.TempDir()
	r := recording{game: autopiloted(t), file: filepath.Join(dir, "a.gif"), seconds: 1}
	if err := r.record(); err != nil {
		t.Fatal(err)
	}
	movie := fixture.Load(t, os.DirFS(dir), "a.gif")
	if movie.Frames() != 15 || movie.Cycle() != anim.Second {
		t.Errorf("the GIF has %d frames in %v, want 15 in 1s", movie.Frames(), movie.Cycle())
	}
}
