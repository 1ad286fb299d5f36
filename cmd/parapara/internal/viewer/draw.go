package viewer

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/systems"
)

var (
	backdrop = color.RGBA{24, 26, 33, 255}
	panel    = color.RGBA{44, 48, 60, 255}
	lighter  = color.RGBA{58, 63, 78, 255}
	chosen   = color.RGBA{48, 96, 170, 255}
	ink      = color.RGBA{230, 233, 240, 255}
	faint    = color.RGBA{150, 157, 175, 255}
	amber    = color.RGBA{255, 196, 70, 255}
	green    = color.RGBA{80, 240, 130, 255}
	pink     = color.RGBA{255, 90, 200, 255}
	alarm    = color.RGBA{150, 30, 40, 255}
)

type typeface struct{ *text.GoTextFace }

func newTypeface() (typeface, error) {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	return typeface{&text.GoTextFace{Source: source, Size: 13}}, err
}

func (f typeface) width(s string) int { return int(text.AdvanceAt(s, len(s), f.GoTextFace)) }

func (f typeface) write(dst *ebiten.Image, s string, x, y int, c color.Color) {
	var o text.DrawOptions
	o.GeoM.Translate(float64(x), float64(y))
	o.ColorScale.ScaleWithColor(c)
	text.Draw(dst, fmt.Sprintf("%.400s", s), f.GoTextFace, &o)
}

func within(dst *ebiten.Image, r image.Rectangle) *ebiten.Image {
	sub, _ := dst.SubImage(r).(*ebiten.Image)
	return sub
}

func fill(dst *ebiten.Image, r image.Rectangle, c color.Color) {
	vector.FillRect(dst, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), c, false)
}

func (v *viewer) Draw(screen *ebiten.Image) {
	screen.Fill(backdrop)
	if v.state.Type() != nil {
		for i, pane := range v.panes() {
			v.drawPane(within(screen, pane), i == 1 || !v.split && v.spec.NoTween)
		}
		v.drawList(screen)
		v.drawStatus(screen)
		v.drawTimeline(screen)
		v.drawButtons(screen)
	}
	if v.problem != nil {
		v.drawProblem(screen)
	}
}

func (v *viewer) drawPane(dst *ebiten.Image, whole bool) {
	const square = 16
	area, s, zoom := dst.Bounds(), &v.state, v.scale()
	fill(dst, area, panel)
	for y := 0; y < area.Dy(); y += square {
		for x := y / square % 2 * square; x < area.Dx(); x += 2 * square {
			fill(dst, image.Rect(x, y, x+square, y+square).Add(area.Min), lighter)
		}
	}

	// The first frame is centred, and its pivot then stays put, as an entity's position would.
	first, size := *s, s.Type().Size()
	first.SeekFrame(0)
	middle := area.Min.Add(area.Max).Div(2)
	x := math.Round(float64(middle.X)-float64(size.X)/2*zoom) + first.Pivot().X*zoom
	y := math.Round(float64(middle.Y)-float64(size.Y)/2*zoom) + first.Pivot().Y*zoom
	v.render.NoTween = whole
	v.render.DrawItems(dst, systems.Item{State: s, At: systems.Placement{X: x, Y: y}.Scaled(zoom, zoom)})

	title := map[bool]string{false: "tweened", true: "whole frames"}[whole]
	if whole == v.spec.NoTween {
		title += " (as the file plays)"
	}
	v.face.write(dst, title, area.Min.X+gap, gap, ink)
	if !v.shapes {
		return
	}
	cross := func(p anim.Point, c color.Color) image.Point {
		at := image.Pt(int(x+p.X*zoom), int(y+p.Y*zoom))
		fill(dst, image.Rect(-6, -1, 6, 1).Add(at), c)
		fill(dst, image.Rect(-1, -6, 1, 6).Add(at), c)
		return at
	}
	for _, name := range slices.Sorted(maps.Keys(v.spec.Boxes)) {
		if r, ok := s.Box(name); ok {
			left, top := x+r.X*zoom, y+r.Y*zoom
			vector.StrokeRect(dst, float32(left), float32(top), float32(r.W*zoom), float32(r.H*zoom), 2, green, false)
			v.face.write(dst, name, int(left), int(top)-18, green)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.spec.Points)) {
		if p, ok := s.Point(name); ok {
			if at := cross(p, amber); v.spec.Boxes[name] == nil {
				v.face.write(dst, name, at.X+gap, at.Y, amber)
			}
		}
	}
	cross(anim.Point{}, pink)
}

func (v *viewer) drawList(screen *ebiten.Image) {
	area := v.listArea()
	v.face.write(within(screen, image.Rect(0, 0, listWidth-gap, area.Min.Y)), fmt.Sprintf("%s (%d)", path.Base(v.file), len(v.clips)), gap, gap, faint)
	dst := within(screen, area)
	for i := v.scroll; i < min(len(v.clips), v.scroll+v.listRows()+1); i++ {
		row := image.Rect(0, 0, listWidth, rowHeight).Add(image.Pt(0, area.Min.Y+(i-v.scroll)*rowHeight))
		if i == v.clip {
			fill(dst, row, chosen)
		}
		v.face.write(dst, v.clips[i].Name(), gap, row.Min.Y+3, ink)
	}
}

func (v *viewer) drawStatus(dst *ebiten.Image) {
	s, t := &v.state, v.state.Type()
	doing := "playing"
	if s.Paused() {
		doing = "paused"
	} else if s.Done() {
		doing = "done"
	}
	if v.spec.Next != "" {
		doing += ", then " + v.spec.Next
	}
	v.face.write(dst, strings.Join([]string{
		doing, fmt.Sprintf("frame %.2f of %d", s.Frame(), t.Frames()), fmt.Sprintf("%.2f of %.2f s", s.Time().Seconds(), t.Duration().Seconds()),
		fmt.Sprintf("action %d: %v", s.Action(), s.ActionParam()), fmt.Sprintf("variation %d of %d", s.VariationIndex(), t.Variations()),
		fmt.Sprintf("speed %.3g×", s.Speed()), fmt.Sprintf("zoom %.3g×", v.scale()), fmt.Sprintf("%d × %d", t.Size().X, t.Size().Y), "Esc quits",
	}, "   ·   "), 2*gap, v.stageBottom()+gap, ink)
}

func (v *viewer) drawTimeline(dst *ebiten.Image) {
	bar, length, pictures := v.bar(), max(v.state.Type().Duration(), 1), v.marks.pictures
	xOf := func(t anim.Time) int {
		return bar.Min.X + int(float64(bar.Dx())*float64(min(t, length))/float64(length))
	}
	label := func(r image.Rectangle, s string, c color.Color) {
		if fill(dst, r, c); v.face.width(s)+4 < r.Dx() {
			v.face.write(dst, s, r.Min.X+3, r.Min.Y+2, ink)
		}
	}
	middle, begun := bar.Min.Y+barHeight/2, 0
	for i, p := range pictures {
		end := length
		if i+1 < len(pictures) {
			end = pictures[i+1].start
		}
		label(image.Rect(xOf(p.start), bar.Min.Y, xOf(end), middle-1), strings.Replace(fmt.Sprint(p.frame), "-1", "hidden", 1), [...]color.Color{panel, lighter}[i%2])
		if i+1 == len(pictures) || pictures[i+1].action != p.action {
			first := pictures[begun]
			label(image.Rect(xOf(first.start), middle+1, xOf(end)-1, bar.Max.Y), first.program.String(), map[bool]color.Color{false: panel, true: chosen}[p.action == v.state.Action()])
			begun = i + 1
		}
	}
	free := 0 // where the next marker's name may start
	for _, m := range v.marks.markers {
		x := xOf(m.at)
		if fill(dst, image.Rect(x, bar.Min.Y-16, x+2, middle), amber); x+120 >= free {
			x = max(x+5, free)
			v.face.write(dst, m.name, x, bar.Min.Y-18, amber)
			free = x + v.face.width(m.name) + gap
		}
	}
	x := xOf(v.state.Time())
	fill(dst, image.Rect(x-1, bar.Min.Y-4, x+1, bar.Max.Y+4), ink)
}

func (v *viewer) drawButtons(dst *ebiten.Image) {
	cursor := image.Pt(ebiten.CursorPosition())
	for i, c := range v.controls {
		r := v.button(i)
		fill(dst, r, map[bool]color.Color{false: panel, true: chosen}[cursor.In(r)])
		v.face.write(dst, c.label, r.Min.X+4, r.Min.Y+5, ink)
		v.face.write(dst, c.hint, r.Max.X-4-v.face.width(c.hint), r.Min.Y+5, amber)
	}
}

func (v *viewer) drawProblem(dst *ebiten.Image) {
	lines := []string{""}
	for word := range strings.FieldsSeq(fmt.Sprintf("%.1000s", v.problem.Error())) {
		if last := &lines[len(lines)-1]; *last == "" || v.face.width(*last+word) < v.size.X-4*gap {
			*last += word + " "
		} else {
			lines = append(lines, word+" ")
		}
	}
	lines = append(lines, "Save the file again, and it will be reloaded.")
	fill(dst, image.Rect(0, 0, v.size.X, len(lines)*rowHeight+gap), alarm)
	for i, line := range lines {
		v.face.write(dst, line, 2*gap, gap+i*rowHeight, ink)
	}
}
