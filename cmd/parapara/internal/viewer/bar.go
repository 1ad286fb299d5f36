package viewer

import (
	"image"
	"image/color"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
)

// drawBar draws the timeline: frames in the upper half, actions in the lower, and markers above.
func (v *viewer) drawBar(dst *ebiten.Image) {
	const playheadOverhang = 4
	bar := v.barArea()
	v.drawCells(dst, bar)
	v.drawMarkers(dst, bar)
	x := v.xOnBar(bar, v.state.Time())
	fill(dst, image.Rect(x-1, bar.Min.Y-playheadOverhang, x+1, bar.Max.Y+playheadOverhang), ink)
}

func (v *viewer) xOnBar(bar image.Rectangle, t anim.Time) int {
	duration := max(v.clip.timeline.duration, 1)
	return bar.Min.X + int(float64(bar.Dx())*float64(min(t, duration))/float64(duration))
}

func (v *viewer) drawCells(dst *ebiten.Image, bar image.Rectangle) {
	line := &v.clip.timeline
	middle := bar.Min.Y + barHeight/2
	actionLeft := bar.Min.X
	for i, c := range line.cells {
		left := v.xOnBar(bar, c.start)
		right := v.xOnBar(bar, line.end(i))
		stripe := panel
		if i%2 == 1 {
			stripe = lighter
		}
		v.drawBlock(dst, image.Rect(left, bar.Min.Y, right, middle-1), frameLabel(c.frame), stripe)

		if line.endsAction(i) {
			area := image.Rect(actionLeft, middle+1, right-1, bar.Max.Y)
			v.drawBlock(dst, area, line.actions[c.action].String(), panelColour(c.action == v.state.Action()))
			actionLeft = right
		}
	}
}

func frameLabel(frame int) string {
	if frame < 0 {
		return "hidden"
	}
	return strconv.Itoa(frame)
}

// drawBlock fills an area, and labels it if there is room.
func (v *viewer) drawBlock(dst *ebiten.Image, area image.Rectangle, label string, c color.Color) {
	const padding = 4
	fill(dst, area, c)
	if v.face.width(label)+padding < area.Dx() {
		v.face.write(dst, label, area.Min.X+3, area.Min.Y+2, ink)
	}
}

// drawMarkers draws a post for each marker. A name moves right to clear the
// one before it, and is left out if that would take it too far from its post.
func (v *viewer) drawMarkers(dst *ebiten.Image, bar image.Rectangle) {
	const postWidth, postRise, nameIndent, mostShift = 2, 16, 5, 120
	freeX := 0 // where the next name may start
	for _, c := range v.clip.timeline.cells {
		x := v.xOnBar(bar, c.start)
		for _, name := range c.markers {
			fill(dst, image.Rect(x, bar.Min.Y-postRise, x+postWidth, bar.Min.Y+barHeight/2), amber)
			if freeX > x+mostShift {
				continue
			}
			nameX := max(x+nameIndent, freeX)
			v.face.write(dst, name, nameX, bar.Min.Y-labelRise, amber)
			freeX = nameX + v.face.width(name) + gap
		}
	}
}
