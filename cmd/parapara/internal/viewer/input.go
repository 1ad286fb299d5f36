package viewer

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// A control is both a button and a key, so the screen lists every key.
type control struct {
	label   string
	keyName string
	key     ebiten.Key
	repeats bool // while its key is held
	do      func()
}

func (v *viewer) newControls() []control {
	const once, repeats = false, true
	return []control{
		{"Play/pause", "Space", ebiten.KeySpace, once, v.togglePause},
		{"Step back", "←", ebiten.KeyArrowLeft, repeats, v.previousPicture},
		{"Step on", "→", ebiten.KeyArrowRight, repeats, v.nextPicture},
		{"Restart", "R", ebiten.KeyR, once, v.state.Restart},
		{"Next action", "N", ebiten.KeyN, once, v.state.NextAction},
		{"Slower", "[", ebiten.KeyBracketLeft, once, func() { v.scaleSpeed(0.5) }},
		{"Faster", "]", ebiten.KeyBracketRight, once, func() { v.scaleSpeed(2) }},
		{"Backwards", "B", ebiten.KeyB, once, func() { v.scaleSpeed(-1) }},
		{"Prev clip", "↑", ebiten.KeyArrowUp, repeats, func() { v.show(v.clipIndex - 1) }},
		{"Next clip", "↓", ebiten.KeyArrowDown, repeats, func() { v.show(v.clipIndex + 1) }},
		{"Zoom out", "-", ebiten.KeyMinus, once, func() { v.scaleZoom(0.5) }},
		{"Zoom in", "=", ebiten.KeyEqual, once, func() { v.scaleZoom(2) }},
		{"Variation", "V", ebiten.KeyV, once, v.nextVariation},
		{"Spare", "S", ebiten.KeyS, once, v.nextSpare},
		{"Next view", "T", ebiten.KeyT, once, v.nextView},
		{"Boxes", "H", ebiten.KeyH, once, func() { v.showShapes = !v.showShapes }},
	}
}

func (c control) keyFires() bool {
	const delayTicks, repeatTicks = 20, 4
	if inpututil.IsKeyJustPressed(c.key) {
		return true
	}
	heldTicks := inpututil.KeyPressDuration(c.key)
	return c.repeats && heldTicks > delayTicks && heldTicks%repeatTicks == 0
}

func cursor() image.Point { return image.Pt(ebiten.CursorPosition()) }

func clicked(area image.Rectangle) bool {
	return inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) && cursor().In(area)
}

func (v *viewer) readInput() {
	for i, c := range v.controls {
		if c.keyFires() || clicked(v.buttonArea(i)) {
			c.do()
		}
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyQ) {
		v.turnAnticlockwise()
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyE) {
		v.turnClockwise()
	}
	v.readDetailClick()
	v.readListClick()
	v.readWheel()
	v.readScrubbing()
}

func (v *viewer) readListClick() {
	list := v.listArea()
	if !clicked(list) {
		return
	}
	row := v.firstRow + (cursor().Y-list.Min.Y)/rowHeight
	if row < len(v.clips) {
		v.show(row)
	}
}

// readWheel scrolls the list under the cursor, and zooms elsewhere.
func (v *viewer) readWheel() {
	const rowsANotch, zoomANotch = 3, 0.2
	_, notches := ebiten.Wheel()
	notches = clamp(notches, -1, 1)
	switch {
	case cursor().In(v.listArea()):
		row := v.firstRow - int(rowsANotch*notches)
		v.firstRow = clamp(row, 0, len(v.clips)-v.listRows())
	case cursor().In(v.detailsArea()):
		v.scrollDetails(-int(rowsANotch * notches))
	case notches != 0:
		v.scaleZoom(1 + zoomANotch*notches)
	}
}

// readScrubbing follows a drag that began on the bar, or near it.
func (v *viewer) readScrubbing() {
	bar := v.barArea()
	stillHeld := v.scrubbing && ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	v.scrubbing = stillHeld || clicked(bar.Inset(-gap))
	if !v.scrubbing {
		return
	}
	x := min(cursor().X, bar.Max.X-1) // at the very end, a loop would wrap
	v.state.Pause()
	v.state.SeekProgress(float64(x-bar.Min.X) / float64(bar.Dx()))
}
