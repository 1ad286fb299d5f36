package main

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/testing/fixture"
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

// A look is the colour of the first two panes, clear of the box and the pivot, and whether an error is up.
type look struct {
	whole, tweened color.NRGBA
	problem        bool
}

func (w window) look() look {
	shot := w.Shot("")
	return look{
		tweened: color.NRGBA(shot.RGBAAt(650, 140)),
		whole:   color.NRGBA(shot.RGBAAt(375, 140)),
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
	w.runUntil(what, func() bool { return shows(w.look()) })
}

// runUntil runs the viewer until work that it does on other goroutines shows.
func (w window) runUntil(what string, shows func() bool) {
	w.t.Helper()
	start := time.Now()
	for !shows() {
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
	w.runUntil("run's footsteps on the bar", func() bool { return w.count("", markerArea, markerColour) > 0 })
	w.Hold(ebiten.KeyArrowDown, 1)
	if n := w.count("", markerArea, markerColour); n != 0 {
		t.Errorf("attack has %d pixels of markers, want none", n)
	}

	// The sword has its box from 140 to 300 ms, which at half speed is from tick 17.
	w.Hold(ebiten.KeyBracketLeft, 1)
	w.Hold(ebiten.KeyR, 14)
	before := w.count("", stageArea, boxColour)
	w.Run(5)
	if added := w.count("viewer-knight", stageArea, boxColour) - before; added <= 1000 {
		t.Errorf("the sword's box added %d pixels, want more than 1000", added)
	}
}

// ballIn describes a pane's solid blue, in the ball's own pixels from the pane's middle.
func (w window) ballIn(pane image.Rectangle, zoom int) string {
	bounds, _ := gputest.Find(w.Shot(""), pane, func(r, g, b uint8) bool { return b > 250 && (r < 240 || g < 240) })
	middle := float64(bounds.Min.X+bounds.Max.X-pane.Min.X-pane.Max.X) / 2
	shape := "narrow"
	if bounds.Dx() >= 18*zoom {
		shape = "round"
	}
	return fmt.Sprintf("%s at %d", shape, 4*int(math.Round(middle/float64(4*zoom))))
}

// Half-way from a ball at -16 to one at -8, only their overlap is solid in a dissolve.
func TestTheViewerShowsWholeFramesTheDissolveAndMotion(t *testing.T) {
	const keys = `{"path": "a.png", "frame_amount": 7, "frames": [%s], "no_repeat": true, "motion": true}`
	dir := write(t, t.TempDir(), "a.png", fixture.PNG(balls(7, 1)), "a.json", fmt.Sprintf(keys, "0, 2"))
	w := openWindow(t, dir, "view", "a.json")
	panes := []image.Rectangle{image.Rect(200, 0, 473, 460), image.Rect(475, 0, 748, 460), image.Rect(750, 0, 1023, 460)}
	const zoom, zoomAlone = 4, 7
	w.runUntil("the ball", func() bool { return strings.HasPrefix(w.ballIn(panes[0], zoom), "round") })
	w.Hold(ebiten.KeyH, 1)
	w.Click(16+992*0.25, 540)

	w.runUntil("a ball that has moved", func() bool { return w.ballIn(panes[2], zoom) == "round at -12" })
	want := []string{"round at -16", "narrow at -12", "round at -12"}
	for i, pane := range panes {
		if got := w.ballIn(pane, zoom); got != want[i] {
			t.Errorf("pane %d has a ball that is %s, want %s", i, got, want[i])
		}
	}
	for i := range want {
		w.Hold(ebiten.KeyT, 1)
		if got := w.ballIn(stageArea, zoomAlone); got != want[i] {
			t.Errorf("view %d alone has a ball that is %s, want %s", i, got, want[i])
		}
	}
	w.Hold(ebiten.KeyT, 1)

	write(t, dir, "a.json", fmt.Sprintf(keys, "4, 6"))
	w.runUntil("the new frames' motion, at the same place", func() bool { return w.ballIn(panes[2], zoom) == "round at 4" })
}

func TestViewingTheHeroTurnsHim(t *testing.T) {
	w := openWindow(t, "../../example/party/assets", "view", "-clip", "swing", "hero.json")
	w.runUntil("swing's hit on the bar", func() bool { return w.count("", markerArea, markerColour) > 0 })
	w.Click(16+992*0.42, 540)
	pane := image.Rect(200, 0, 473, 460)
	start := w.Shot("")
	w.Hold(ebiten.KeyQ, 1)
	if gputest.Changed(start, w.Shot(""), pane) == 0 {
		t.Error("after Q the hero looks the same, want him turned")
	}
	w.Hold(ebiten.KeyE, 1)
	if n := gputest.Changed(start, w.Shot(""), pane); n != 0 {
		t.Errorf("after Q and E, %d pixels differ, want none", n)
	}
	w.runUntil("the motion", func() bool { return w.count("", image.Rect(750, 30, 1024, 50), markerColour) == 0 })
	for range 3 {
		w.Click(100, 460) // the row that turns clockwise
	}
	if gputest.Changed(start, w.Shot("viewer"), pane) == 0 {
		t.Error("after three clicks the hero looks the same, want him turned")
	}
}

func TestTheViewerHidesALayerOrShowsItAlone(t *testing.T) {
	const hiddenInEditor, visible = 0, 1
	sprite := fixture.Aseprite(4, 4, 32, 1, fixture.Frame(100,
		fixture.Layer("sketch", hiddenInEditor, 0, 0, 0, 255), fixture.SolidCel(0, 0, 0, 4, 4, 0, 255, 0, 255),
		fixture.Layer("body", visible, 0, 0, 0, 255), fixture.SolidCel(1, 0, 0, 4, 4, 255, 0, 0, 255),
		fixture.Layer("coat", visible, 0, 0, 0, 255), fixture.SolidCel(2, 0, 0, 4, 4, 0, 0, 255, 255),
	))
	dir := write(t, t.TempDir(), "a.aseprite", sprite, "t.json", `{"path": "a.aseprite", "clips": {"a": {"frames": [0]}, "b": {"frames": [0]}}}`)
	w := openWindow(t, dir, "view", "t.json")
	awaitColour := func(what string, want color.NRGBA) {
		t.Helper()
		w.runUntil(what, func() bool { return color.NRGBA(w.Shot("").RGBAAt(310, 210)) == want })
	}
	const sketchY, coatY = 416, 460
	awaitColour("the coat", blue)
	w.Click(100, coatY)
	awaitColour("the body under the hidden coat", red)
	w.Shot("viewer-layers")

	w.PressKey(ebiten.KeyShiftLeft)
	w.Click(100, sketchY)
	w.ReleaseKey(ebiten.KeyShiftLeft)
	awaitColour("the sketch alone", green)
	w.Click(100, sketchY)
	awaitColour("the body again", red)
	w.Click(100, coatY)
	awaitColour("the coat again", blue)
}
