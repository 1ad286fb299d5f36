package viewer

import (
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

func (v *viewer) drawList(screen *ebiten.Image) {
	area := v.listArea()
	heading := fmt.Sprintf("%s (%d)", path.Base(v.file), len(v.clips))
	headingArea := image.Rect(0, 0, listWidth-gap, area.Min.Y)
	v.face.write(within(screen, headingArea), heading, gap, gap, faint)

	dst := within(screen, area)
	end := min(len(v.clips), v.firstRow+v.listRows()+1) // the last row may show in part
	for i := v.firstRow; i < end; i++ {
		top := area.Min.Y + (i-v.firstRow)*rowHeight
		if i == v.clipIndex {
			fill(dst, image.Rect(0, top, listWidth, top+rowHeight), chosen)
		}
		v.face.write(dst, v.clips[i].Name, gap, top+3, ink)
	}
}

func (v *viewer) drawStatus(dst *ebiten.Image) {
	s := &v.state
	t := s.Type()
	parts := []string{
		v.activity(),
		fmt.Sprintf("frame %.2f of %d", s.Frame(), t.Frames()),
		fmt.Sprintf("%.2f of %.2f s", s.Time().Seconds(), t.Duration().Seconds()),
		fmt.Sprintf("action %d: %v", s.Action(), s.ActionParam()),
		fmt.Sprintf("variation %d of %d", s.VariationIndex(), t.Variations()),
		fmt.Sprintf("speed %.3g×", s.Speed()),
		fmt.Sprintf("zoom %.3g×", v.zoom()),
		fmt.Sprintf("%d × %d", t.Size().X, t.Size().Y),
		"Esc quits",
	}
	v.face.write(dst, strings.Join(parts, "   ·   "), 2*gap, v.stageBottom()+gap, ink)
}

func (v *viewer) activity() string {
	activity := "playing"
	switch {
	case v.state.Paused():
		activity = "paused"
	case v.state.Done():
		activity = "done"
	}
	if v.clip.next != "" {
		activity += ", then " + v.clip.next
	}
	return activity
}

func (v *viewer) drawButtons(dst *ebiten.Image) {
	const padX, padY = 4, 5
	for i, c := range v.controls {
		area := v.buttonArea(i)
		fill(dst, area, panelColour(cursor().In(area)))
		y := area.Min.Y + padY
		v.face.write(dst, c.label, area.Min.X+padX, y, ink)
		v.face.write(dst, c.keyName, area.Max.X-padX-v.face.width(c.keyName), y, amber)
	}
}

// drawProblem draws an error, and what to do about it, in a strip across the top.
func (v *viewer) drawProblem(dst *ebiten.Image, problem error, advice string) {
	const mostRunes = 1000
	message := fmt.Sprintf("%.*s", mostRunes, problem.Error())
	lines := v.wrap(message, v.size.X-4*gap)
	lines = append(lines, advice)
	fill(dst, image.Rect(0, 0, v.size.X, len(lines)*rowHeight+gap), alarm)
	for i, line := range lines {
		v.face.write(dst, line, 2*gap, gap+i*rowHeight, ink)
	}
}

// wrap breaks a message between words, to fit a width in pixels.
func (v *viewer) wrap(message string, width int) (lines []string) {
	line := ""
	for word := range strings.FieldsSeq(message) {
		if line != "" && v.face.width(line+word) >= width {
			lines = append(lines, line)
			line = ""
		}
		line += word + " "
	}
	return append(lines, line)
}
