package viewer

import (
	"cmp"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// A detail is a row under the list of clips.
type detail struct {
	label string
	note  string // at the right: a value, or a key
	click func() // nil for a row that only informs
}

// details returns the clip's style, and its directions and layers if it has any.
func (v *viewer) details() []detail {
	rows := []detail{{label: "Style", note: cmp.Or(string(v.clip.style), "neither")}}
	if len(v.clip.directions) > 0 {
		rows = append(rows,
			detail{label: "Direction", note: v.state.Facing().String()},
			detail{label: "Turn anticlockwise", note: "Q", click: v.turnAnticlockwise},
			detail{label: "Turn clockwise", note: "E", click: v.turnClockwise},
		)
	}
	if len(v.clip.layers) > 0 {
		rows = append(rows, detail{label: "Layers", note: "click, or Shift-click"})
	}
	for _, layer := range v.clip.layers {
		rows = append(rows, detail{label: layer, note: v.layers.noteOn(layer), click: func() { v.clickLayer(layer) }})
	}
	return rows
}

// shownDetails returns the rows that fit, as they are scrolled. They leave a third of the room to the clips.
func (v *viewer) shownDetails() []detail {
	rows := v.details()
	count := clamp(v.stageBottom()*2/3/rowHeight, 0, len(rows))
	first := clamp(v.firstDetail, 0, len(rows)-count)
	return rows[first : first+count]
}

func (v *viewer) scrollDetails(rows int) {
	v.firstDetail = clamp(v.firstDetail+rows, 0, len(v.details())-len(v.shownDetails()))
}

func (v *viewer) readDetailClick() {
	area := v.detailsArea()
	if !clicked(area) {
		return
	}
	row := v.shownDetails()[(cursor().Y-area.Min.Y)/rowHeight]
	if row.click != nil {
		row.click()
	}
}

func (v *viewer) drawDetails(screen *ebiten.Image) {
	const padY = 3
	corner := v.detailsArea().Min
	for i, row := range v.shownDetails() {
		area := image.Rect(0, 0, listWidth, rowHeight-1).Add(corner).Add(image.Pt(0, i*rowHeight))
		colour := faint
		if row.click != nil {
			colour = ink
			fill(screen, area, panelColour(cursor().In(area)))
		}
		noteX := area.Max.X - gap - v.face.width(row.note)
		labelArea := image.Rect(0, area.Min.Y, noteX-gap, area.Max.Y)
		v.face.write(within(screen, labelArea), row.label, gap, area.Min.Y+padY, colour)
		v.face.write(screen, row.note, noteX, area.Min.Y+padY, amber)
	}
}
