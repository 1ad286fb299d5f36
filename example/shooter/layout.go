package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

const scoreHeight, buttonWidth, buttonHeight = 32, 160, 52

// A layout says where things go in the window. It is in points, which look the
// same size on any screen: a phone of 390 × 720 points has 780 × 1440 pixels or more.
type layout struct {
	pixelsAPoint float64
	window       image.Rectangle
	score        image.Rectangle
	field        image.Rectangle // shows the world
	buttons      [buttonCount]image.Rectangle
}

// newLayout puts the score above the field, and the buttons below it or, in a low window, beside it.
func newLayout(w, h int, pixelsAPoint float64) layout {
	l := layout{pixelsAPoint: pixelsAPoint, window: image.Rect(0, 0, w, h)}

	columns, rows := buttonCount, 1
	bar := image.Rect(0, h-buttonHeight, w, h)
	room := image.Rect(0, scoreHeight, w, bar.Min.Y)
	switch {
	case l.low():
		columns, rows = 1, buttonCount
		bar = image.Rect(w-buttonWidth, 0, w, h)
		room = image.Rect(0, scoreHeight, bar.Min.X, h)
	case w < buttonCount*buttonWidth:
		columns, rows = buttonCount/2, 2
		bar.Min.Y -= buttonHeight
		room.Max.Y = bar.Min.Y
	}
	for i := range l.buttons {
		l.buttons[i] = cell(bar, columns, rows, i)
	}

	// The field keeps the world's shape. Any height to spare is below it, where a thumb hides nothing.
	fieldWidth := max(1, min(room.Dx(), room.Dy()*width/height))
	topLeft := image.Pt((room.Dx()-fieldWidth)/2, scoreHeight)
	l.field = image.Rect(0, 0, fieldWidth, fieldWidth*height/width).Add(topLeft)
	l.score = image.Rect(0, 0, room.Dx(), scoreHeight)
	return l
}

// cell returns the ith cell of a grid that fills an area, row by row.
func cell(area image.Rectangle, columns, rows, i int) image.Rectangle {
	w, h := area.Dx()/columns, area.Dy()/rows
	return image.Rect(0, 0, w, h).Add(area.Min).Add(image.Pt(i%columns*w, i/columns*h))
}

func centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

func (l *layout) upright() bool { return l.window.Dx() < l.window.Dy() }

// low reports whether the window is like a phone on its side.
func (l *layout) low() bool { return l.window.Dy() < 450 && !l.upright() }

// pixels converts an area from points.
func (l *layout) pixels(r image.Rectangle) image.Rectangle {
	convert := func(points int) int { return int(float64(points)*l.pixelsAPoint + 0.5) }
	return image.Rect(convert(r.Min.X), convert(r.Min.Y), convert(r.Max.X), convert(r.Max.Y))
}

// worldScale is the number of pixels to a unit of the world.
func (l *layout) worldScale() float64 { return float64(l.pixels(l.field).Dx()) / width }

func (l *layout) worldToScreen() (m ebiten.GeoM) {
	corner := l.pixels(l.field).Min
	m.Scale(l.worldScale(), l.worldScale())
	m.Translate(float64(corner.X), float64(corner.Y))
	return m
}
