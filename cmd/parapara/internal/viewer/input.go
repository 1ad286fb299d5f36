package viewer

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// A control is both a button and a key, so the screen lists every key.
type control struct {
	label, hint string
	key         ebiten.Key
	repeats     bool
	do          func()
}

func (v *viewer) newControls() []control {
	s := &v.state
	return []control{
		{"Play/pause", "Space", ebiten.KeySpace, false, v.togglePause},
		{"Step back", "←", ebiten.KeyArrowLeft, true, func() { v.step(-1) }},
		{"Step on", "→", ebiten.KeyArrowRight, true, func() { v.step(1) }},
		{"Restart", "R", ebiten.KeyR, false, s.Restart},
		{"Next action", "N", ebiten.KeyN, false, s.NextAction},
		{"Slower", "[", ebiten.KeyBracketLeft, false, func() { v.scaleSpeed(0.5) }},
		{"Faster", "]", ebiten.KeyBracketRight, false, func() { v.scaleSpeed(2) }},
		{"Backwards", "B", ebiten.KeyB, false, func() { v.scaleSpeed(-1) }},
		{"Prev clip", "↑", ebiten.KeyArrowUp, true, func() { v.show(v.clip-1, false) }},
		{"Next clip", "↓", ebiten.KeyArrowDown, true, func() { v.show(v.clip+1, false) }},
		{"Zoom out", "-", ebiten.KeyMinus, false, func() { v.scaleZoom(0.5) }},
		{"Zoom in", "=", ebiten.KeyEqual, false, func() { v.scaleZoom(2) }},
		{"Variation", "V", ebiten.KeyV, false, func() { s.SetVariation((s.VariationIndex() + 1) % s.Type().Variations()) }},
		{"Spare", "S", ebiten.KeyS, false, func() { s.SetSpare((s.Spare() + 1) % (v.spec.FrameOffset + 1)) }},
		{"Side by side", "T", ebiten.KeyT, false, func() { v.split = !v.split }},
		{"Boxes", "H", ebiten.KeyH, false, func() { v.shapes = !v.shapes }},
	}
}

func (v *viewer) quitOnEscape() error {
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	return nil
}

func (v *viewer) readInput() {
	const holdTicks, repeatTicks = 20, 4
	cursor, click := image.Pt(ebiten.CursorPosition()), inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	for i, c := range v.controls {
		held := inpututil.KeyPressDuration(c.key)
		if inpututil.IsKeyJustPressed(c.key) || c.repeats && held > holdTicks && held%repeatTicks == 0 || click && cursor.In(v.button(i)) {
			c.do()
		}
	}

	_, wheel := ebiten.Wheel()
	if list := v.listArea(); cursor.In(list) {
		if row := v.scroll + (cursor.Y-list.Min.Y)/rowHeight; click && row < len(v.clips) {
			v.show(row, false)
		}
		v.scroll = max(0, min(v.scroll-int(3*max(-1, min(wheel, 1))), len(v.clips)-v.listRows()))
	} else if wheel != 0 {
		v.scaleZoom(1 + max(-1, min(wheel, 1))/5)
	}

	bar := v.bar()
	v.scrubbing = click && cursor.In(bar.Inset(-8)) || v.scrubbing && ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	if v.scrubbing {
		v.state.Pause()
		v.state.SeekProgress(float64(min(cursor.X, bar.Max.X-1)-bar.Min.X) / float64(bar.Dx()))
	}
}
