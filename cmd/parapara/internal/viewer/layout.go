package viewer

import (
	"cmp"
	"image"
)

// The window is laid out from the bottom up, and the stage gets what is left:
//
//	list of clips | tweened pane | whole-frames pane     the stage
//	status
//	markers' names
//	bar
//	two rows of buttons
//
// Sizes are in pixels.
const (
	windowWidth, windowHeight = 1024, 640
	leastWidth, leastHeight   = 880, 480

	listWidth    = 200
	rowHeight    = 22
	gap          = 8
	buttonHeight = 26
	barHeight    = 40
)

const buttonColumns, buttonRows = 8, 2

func (v *viewer) buttonArea(i int) image.Rectangle {
	columnWidth := (v.size.X - gap) / buttonColumns
	column := i % buttonColumns
	rowsFromBottom := buttonRows - i/buttonColumns
	corner := image.Pt(column*columnWidth, v.size.Y-rowsFromBottom*(buttonHeight+gap))
	return image.Rect(gap, 0, columnWidth, buttonHeight).Add(corner)
}

func (v *viewer) barArea() image.Rectangle {
	bottom := v.buttonArea(0).Min.Y - 2*gap
	return image.Rect(2*gap, bottom-barHeight, v.size.X-2*gap, bottom)
}

func (v *viewer) stageBottom() int { return v.barArea().Min.Y - 2*rowHeight - gap }

func (v *viewer) listArea() image.Rectangle {
	return image.Rect(0, rowHeight+gap, listWidth, v.stageBottom())
}

func (v *viewer) listRows() int { return max(1, v.listArea().Dy()/rowHeight) }

// A pane shows the clip, either tweened or as whole frames.
type pane struct {
	area    image.Rectangle
	noTween bool
}

func (v *viewer) panes() []pane {
	all := image.Rect(listWidth, 0, v.size.X, v.stageBottom())
	if !v.sideBySide {
		return []pane{{area: all, noTween: v.clip.noTween}}
	}
	middle := (all.Min.X + all.Max.X) / 2
	return []pane{
		{area: image.Rect(all.Min.X, 0, middle-1, all.Max.Y)},
		{area: image.Rect(middle+1, 0, all.Max.X, all.Max.Y), noTween: true},
	}
}

// clamp returns least if the limits cross.
func clamp[T cmp.Ordered](value, least, most T) T { return max(least, min(value, most)) }
