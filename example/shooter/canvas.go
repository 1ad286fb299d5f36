package main

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

var (
	white = color.RGBA{235, 240, 255, 255}
	grey  = color.RGBA{160, 170, 200, 255}
	gold  = color.RGBA{255, 210, 80, 255}
	red   = color.RGBA{255, 0, 60, 255}
	slate = color.RGBA{28, 34, 60, 255}
	shade = color.RGBA{0, 0, 0, 170}
)

// The sizes of text, in points.
const smallText, mediumText, largeText = 14, 17, 44

// A canvas takes places and sizes in points, and draws at the screen's own resolution.
type canvas struct {
	*layout
	screen *ebiten.Image
	font   *text.GoTextFaceSource
}

// write centres one or more lines on a point.
func (c canvas) write(at image.Point, size float64, ink color.Color, s string) {
	face := &text.GoTextFace{Source: c.font, Size: size * c.pixelsAPoint}
	var options text.DrawOptions
	options.PrimaryAlign = text.AlignCenter
	options.SecondaryAlign = text.AlignCenter
	options.LineSpacing = 1.35 * face.Size
	options.GeoM.Translate(float64(at.X)*c.pixelsAPoint, float64(at.Y)*c.pixelsAPoint)
	options.ColorScale.ScaleWithColor(ink)
	text.Draw(c.screen, s, face, &options)
}

func (c canvas) fill(area image.Rectangle, paint color.Color) {
	r := c.pixels(area)
	vector.FillRect(c.screen, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), paint, false)
}

// stretch draws a picture over the whole of an area.
func (c canvas) stretch(area image.Rectangle, picture *ebiten.Image) {
	r, size := c.pixels(area), picture.Bounds().Size()
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(float64(r.Dx())/float64(size.X), float64(r.Dy())/float64(size.Y))
	options.GeoM.Translate(float64(r.Min.X), float64(r.Min.Y))
	c.screen.DrawImage(picture, &options)
}
