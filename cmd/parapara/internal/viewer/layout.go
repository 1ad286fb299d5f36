package viewer

import (
	"cmp"
	"image"
)

// The window is laid out from the bottom up, and the stage gets what is left:
//
//	list of clips | whole frames | dissolve | motion     the stage
//	details       |              |          |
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
	return image.Rect(0, rowHeight+gap, listWidth, v.detailsArea().Min.Y-gap)
}

func (v *viewer) detailsArea() image.Rectangle {
	bottom := v.stageBottom()
	return image.Rect(0, bottom-len(v.shownDetails())*rowHeight, listWidth, bottom)
}

func (v *viewer) listRows() int { return max(1, v.listArea().Dy()/rowHeight) }

// A pane shows the clip in one way.
type pane struct {
	area image.Rectangle
	view view
}

func (v *viewer) panes() []pane {
	const dividerWidth = 2
	views := v.view.shown()
	panes := make([]pane, len(views))
	pitch := (v.size.X - listWidth + dividerWidth) / len(views)
	for i, shown := range views {
		left := listWidth + i*pitch
		panes[i] = pane{image.Rect(left, 0, left+pitch-dividerWidth, v.stageBottom()), shown}
	}
	return panes
}

// clamp returns least if the limits cross.
func clamp[T cmp.Ordered](value, least, most T) T { return max(least, min(value, most)) }
