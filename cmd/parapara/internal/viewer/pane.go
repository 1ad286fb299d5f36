package viewer

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/systems"
)

const (
	leastZoom      = 1.0 / 32
	mostZoom       = 64
	mostFittedZoom = 32

	// labelRise is how far above a box or the bar its label starts, in pixels.
	labelRise = 18
)

// zoom returns the chosen zoom. Until there is one, it is the greatest that
// fits among … 1/4, 1/2, 1, 2, 3 …, which keep pixel art even.
func (v *viewer) zoom() float64 {
	if v.chosenZoom > 0 {
		return v.chosenZoom
	}
	const margin = 8
	room := v.panes()[0].area.Inset(margin).Size()
	frame := v.state.Type().Size()
	fit := min(float64(room.X)/float64(frame.X), float64(room.Y)/float64(frame.Y))
	fit = clamp(fit, leastZoom, mostFittedZoom)
	if fit >= 1 {
		return math.Floor(fit)
	}
	return math.Exp2(math.Floor(math.Log2(fit)))
}

func (v *viewer) scaleZoom(factor float64) {
	v.chosenZoom = clamp(v.zoom()*factor, leastZoom, mostZoom)
}

// A lens maps a clip's pixels, measured from its pivot, to the screen's.
type lens struct{ pivotX, pivotY, zoom float64 }

func (l lens) toScreen(x, y float64) (float64, float64) {
	return l.pivotX + x*l.zoom, l.pivotY + y*l.zoom
}

// lensFor centres the first frame. Its pivot then stays put, as an entity's position would.
func (v *viewer) lensFor(area image.Rectangle) lens {
	first := v.state
	first.SeekFrame(0)
	pivot := first.Pivot()

	zoom := v.zoom()
	size := v.state.Type().Size()
	middle := area.Min.Add(area.Max).Div(2)
	left := math.Round(float64(middle.X) - float64(size.X)/2*zoom)
	top := math.Round(float64(middle.Y) - float64(size.Y)/2*zoom)
	return lens{pivotX: left + pivot.X*zoom, pivotY: top + pivot.Y*zoom, zoom: zoom}
}

func (v *viewer) drawPanes(screen *ebiten.Image) {
	for _, p := range v.panes() {
		dst := within(screen, p.area)
		drawChequers(dst)

		l := v.lensFor(dst.Bounds())
		at := systems.Placement{X: l.pivotX, Y: l.pivotY}.Scaled(l.zoom, l.zoom)
		v.render.NoTween = p.view == wholeFrames
		v.render.NoMotion = p.view != motion
		v.render.DrawItems(dst, systems.Item{State: &v.state, At: at})

		v.drawTitle(dst, p)
		if v.showShapes {
			state := v.stateForShapes(p.view)
			v.drawBoxes(dst, l, &state)
			v.drawPoints(dst, l, &state)
		}
	}
}

// stateForShapes returns a state with the view's boxes and points, which follow the fade only with motion.
func (v *viewer) stateForShapes(shown view) anim.State {
	state := v.state
	if shown == motion {
		return state
	}
	state.SetSpare(0) // no seek leads to a spare
	frame, _, fade := state.Pair()
	if fade > 0 {
		state.SeekFrame(float64(frame))
	}
	state.SetSpare(v.state.Spare())
	return state
}

func (v *viewer) drawTitle(dst *ebiten.Image, p pane) {
	title := viewNames[p.view]
	if p.view == v.clip.playsAs {
		title += " (as the file plays)"
	}
	left := p.area.Min.X + gap
	v.face.write(dst, title, left, gap, ink)
	if p.view != motion {
		return
	}
	for i, line := range v.wrap(v.motionNote(), p.area.Dx()-2*gap) {
		v.face.write(dst, line, left, gap+(i+1)*rowHeight, amber)
	}
}

func drawChequers(dst *ebiten.Image) {
	const side = 16
	area := dst.Bounds()
	fill(dst, area, panel)
	for y := 0; y < area.Dy(); y += side {
		indent := y / side % 2 * side
		for x := indent; x < area.Dx(); x += 2 * side {
			fill(dst, image.Rect(x, y, x+side, y+side).Add(area.Min), lighter)
		}
	}
}

func (v *viewer) drawBoxes(dst *ebiten.Image, l lens, state *anim.State) {
	const lineWidth = 2
	for _, name := range v.clip.boxes {
		box, ok := state.Box(name)
		if !ok {
			continue
		}
		left, top := l.toScreen(box.X, box.Y)
		vector.StrokeRect(dst, float32(left), float32(top), float32(box.W*l.zoom), float32(box.H*l.zoom), lineWidth, green, false)
		v.face.write(dst, name, int(left), int(top)-labelRise, green)
	}
}

// drawPoints draws the named points, and the pivot.
func (v *viewer) drawPoints(dst *ebiten.Image, l lens, state *anim.State) {
	for _, name := range v.clip.points {
		point, ok := state.Point(name)
		if !ok {
			continue
		}
		drawCross(dst, l, point, amber)
		_, labelledByBox := slices.BinarySearch(v.clip.boxes, name)
		if !labelledByBox {
			x, y := l.toScreen(point.X, point.Y)
			v.face.write(dst, name, int(x)+gap, int(y), amber)
		}
	}
	drawCross(dst, l, anim.Point{}, pink)
}

func drawCross(dst *ebiten.Image, l lens, point anim.Point, c color.Color) {
	const arm = 6
	x, y := l.toScreen(point.X, point.Y)
	at := image.Pt(int(x), int(y))
	fill(dst, image.Rect(-arm, -1, arm, 1).Add(at), c)
	fill(dst, image.Rect(-1, -arm, 1, arm).Add(at), c)
}
