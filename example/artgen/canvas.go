package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

var outline = color.NRGBA{34, 28, 48, 255}

// A canvas is for pixel art.
type canvas struct{ *image.NRGBA }

func newCanvas(w, h int) canvas { return canvas{image.NewNRGBA(image.Rect(0, 0, w, h))} }

func (c canvas) box(x, y, w, h int, colour color.NRGBA) {
	draw.Draw(c, image.Rect(x, y, x+w, y+h), image.NewUniform(colour), image.Point{}, draw.Src)
}

// tones are the two colours of something round.
type tones struct{ dark, light color.NRGBA }

// blob draws an ellipse, lit from the top left.
func (c canvas) blob(centreX, centreY, radiusX, radiusY float64, colours tones) {
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			// In u and v, the ellipse is a circle of radius 1.
			u := (float64(x) + 0.5 - centreX) / radiusX
			v := (float64(y) + 0.5 - centreY) / radiusY
			if math.Hypot(u, v) >= 1 {
				continue
			}
			inLight := math.Hypot(u+0.25, v+0.3) < 0.7
			if inLight {
				c.SetNRGBA(x, y, colours.light)
			} else {
				c.SetNRGBA(x, y, colours.dark)
			}
		}
	}
}

// outlined returns the drawing over four dark copies of itself, each a pixel aside.
func (c canvas) outlined() *image.NRGBA {
	out := image.NewNRGBA(c.Rect)
	for _, shift := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		draw.DrawMask(out, out.Rect, image.NewUniform(outline), image.Point{}, c, shift, draw.Over)
	}
	draw.Draw(out, out.Rect, c, image.Point{}, draw.Over)
	return out
}
