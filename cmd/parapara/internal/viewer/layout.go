package viewer

import "image"

const (
	listWidth    = 200
	rowHeight    = 22
	gap          = 8
	buttonHeight = 26
	buttonsInRow = 8
	barHeight    = 40
)

func (v *viewer) button(i int) image.Rectangle {
	w := (v.size.X - gap) / buttonsInRow
	return image.Rect(gap, 0, w, buttonHeight).Add(image.Pt(i%buttonsInRow*w, v.size.Y-(2-i/buttonsInRow)*(buttonHeight+gap)))
}

// bar is the timeline. The markers' names go above it, and the status above them.
func (v *viewer) bar() image.Rectangle {
	bottom := v.button(0).Min.Y - 2*gap
	return image.Rect(2*gap, bottom-barHeight, v.size.X-2*gap, bottom)
}

func (v *viewer) stageBottom() int { return v.bar().Min.Y - 2*rowHeight - gap }

func (v *viewer) listArea() image.Rectangle {
	return image.Rect(0, rowHeight+gap, listWidth, v.stageBottom())
}

func (v *viewer) listRows() int { return max(1, v.listArea().Dy()/rowHeight) }

func (v *viewer) panes() []image.Rectangle {
	all := image.Rect(listWidth, 0, v.size.X, v.stageBottom())
	if !v.split {
		return []image.Rectangle{all}
	}
	middle := (all.Min.X + all.Max.X) / 2
	return []image.Rectangle{image.Rect(all.Min.X, 0, middle-1, all.Max.Y), image.Rect(middle+1, 0, all.Max.X, all.Max.Y)}
}
