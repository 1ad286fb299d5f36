package main

import (
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/testing/gputest"
)

var (
	stageArea  = image.Rect(200, 0, 1024, 460)
	markerArea = image.Rect(0, 498, 1024, 514)

	boxColour     = color.RGBA{80, 240, 130, 255}
	markerColour  = color.RGBA{255, 196, 70, 255}
	problemColour = color.RGBA{150, 30, 40, 255}
)

// A window is a running viewer.
type window struct {
	*gputest.Guest
	t *testing.T
}

func openWindow(t *testing.T, dir string, args ...string) window {
	w := window{gputest.Play(t, dir, 1024, 640, args...), t}
	w.Run(1)
	return w
}

// A look is the colour of each pane, clear of the box and the pivot, and whether an error is up.
type look struct {
	tweened, whole color.NRGBA
	problem        bool
}

func (w window) look() look {
	shot := w.Shot("")
	return look{
		tweened: color.NRGBA(shot.RGBAAt(500, 140)),
		whole:   color.NRGBA(shot.RGBAAt(912, 140)),
		problem: shot.RGBAAt(1020, 3) == problemColour,
	}
}

func (w window) expect(when string, want look) {
	w.t.Helper()
	if got := w.look(); got != want {
		w.t.Errorf("%s: the window has %+v, want %+v", when, got, want)
	}
}

// await runs the viewer until it has noticed a change to its files.
func (w window) await(what string, shows func(look) bool) {
	w.t.Helper()
	start := time.Now()
	for !shows(w.look()) {
		if time.Since(start) > 20*time.Second {
			w.t.Fatalf("the window has %+v, want %s", w.look(), what)
		}
		w.Run(1)
	}
}

func (w window) count(shotName string, area image.Rectangle, c color.RGBA) int {
	_, n := gputest.Find(w.Shot(shotName), area, func(r, g, b uint8) bool { return c == color.RGBA{r, g, b, 255} })
	return n
}

// The checks follow one window, so each starts where the last left off.
func TestViewer(t *testing.T) {
	dir := write(t, project(t), "t.json", "{")
	w := openWindow(t, dir, "view", "t.json")
	w.await("the bad file's error", func(l look) bool { return l.problem })
	w.Shot("viewer-error")
	write(t, dir, "t.json", twoClips)
	w.await("the error gone", func(l look) bool { return !l.problem })

	w.Hold(ebiten.KeySpace, 1)
	w.Hold(ebiten.KeyR, 1)
	w.Hold(ebiten.KeyArrowRight, 1)
	w.expect("on the second picture", look{tweened: blue, whole: blue})
	w.Click(60, 41) // the first clip, which is up
	w.expect("after choosing the same clip again", look{tweened: red, whole: red})

	w.Click(16+992*0.125, 540) // an eighth of the way along the bar
	scrubbed := look{tweened: color.NRGBA{159, 0, 96, 255}, whole: red}
	w.expect("after a click on the bar", scrubbed)
	w.Shot("viewer-scrubbed")

	if n := w.count("", stageArea, boxColour); n < 1000 {
		t.Errorf("the hit box has %d pixels, want at least 1000", n)
	}
	w.Hold(ebiten.KeyH, 1)
	if n := w.count("", stageArea, boxColour); n > 0 {
		t.Errorf("the hidden hit box has %d pixels, want none", n)
	}
	w.Click(570, 618) // the button for the variation
	w.expect("on the second variation", look{tweened: grey, whole: grey})
	w.Hold(ebiten.KeyV, 1)

	write(t, dir, "c.png", colours[:50])
	scrubbed.problem = true
	w.await("the last good picture, under an error", func(l look) bool { return l == scrubbed })
	w.Shot("viewer-broken")

	reordered := strings.Replace(twoClips, `"spin": {`, `"spin": {"frames": [2, 1], `, 1)
	write(t, dir, "c.png", colours, "t.json", reordered)
	reloaded := look{tweened: color.NRGBA{0, 159, 96, 255}, whole: green}
	w.await("the new frames, at the same place", func(l look) bool { return l == reloaded })

	w.Click(60, 63) // the second clip, which starts hidden
	w.Hold(ebiten.KeyArrowRight, 1)
	w.expect("after the second clip's wait", look{tweened: green, whole: green})
	w.Hold(ebiten.KeyMinus, 1)
	if w.look().tweened == green {
		t.Error("after zooming out the frame still reaches as far, want it smaller")
	}
}

func TestViewingTheKnight(t *testing.T) {
	w := openWindow(t, "../../example/adopt/assets", "view", "-clip", "run", "knight.json")
	if w.count("", markerArea, markerColour) == 0 {
		t.Error("run has no markers on the bar, want its footsteps")
	}
	w.Hold(ebiten.KeyArrowDown, 1)
	if n := w.count("", markerArea, markerColour); n != 0 {
		t.Errorf("attack has %d pixels of markers, want none", n)
	}

	// The sword has its box from 140 to 300 ms, which at half speed is from tick 17.
	w.Hold(ebiten.KeyBracketLeft, 1)
	w.Hold(ebiten.KeyR, 14)
	before := w.count("", stageArea, boxColour)
	w.Run(5)
	if added := w.count("viewer", stageArea, boxColour) - before; added <= 1000 {
		t.Errorf("the sword's box added %d pixels, want more than 1000", added)
	}
}
