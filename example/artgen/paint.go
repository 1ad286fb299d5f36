package main

import (
	"image"
	"image/color"
	"math"
)

// An ink is a premultiplied colour, with channels from 0 to 1.
type ink struct{ r, g, b, a float64 }

func rgb(r, g, b float64) ink { return ink{r, g, b, 1} }

func (c ink) times(k float64) ink { return ink{c.r * k, c.g * k, c.b * k, c.a * k} }
func (c ink) plus(o ink) ink      { return ink{c.r + o.r, c.g + o.g, c.b + o.b, c.a + o.a} }

// lit changes the brightness, and leaves the alpha.
func (c ink) lit(k float64) ink { return ink{c.r * k, c.g * k, c.b * k, c.a} }

// under puts top over c, as far as cover, which counts from 0 to 1.
func (c ink) under(top ink, cover float64) ink {
	top = top.times(clamp01(cover))
	return top.plus(c.times(1 - top.a))
}

// A shape gives the ink at a point. Across an image, x and y run from -1 to 1, rightwards and downwards.
type shape func(x, y float64) ink

// A movingShape also has a time, which is 0 on the first frame and would be 1 after the last.
type movingShape func(t, x, y float64) ink

// samplesASide smooths edges: each pixel is the mean of a square of samples.
const samplesASide = 3

func paint(w, h int, at shape) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			var sum ink
			for row := range samplesASide {
				for column := range samplesASide {
					sum = sum.plus(at(samplePlace(x, column, w), samplePlace(y, row, h)))
				}
			}
			img.SetNRGBA(x, y, meanColour(sum))
		}
	}
	return img
}

// samplePlace returns the middle of one of a pixel's samples, along one axis.
// In an image of one pixel, the three are at -2/3, 0 and 2/3.
func samplePlace(pixel, sample, pixels int) float64 {
	share := (float64(pixel*samplesASide+sample) + 0.5) / float64(samplesASide*pixels)
	return share*2 - 1
}

// meanColour turns the sum of a pixel's samples into a colour that is not premultiplied.
func meanColour(sum ink) color.NRGBA {
	const samples = samplesASide * samplesASide
	alpha := min(sum.a/samples, 1)
	if toByte(alpha) == 0 {
		return color.NRGBA{}
	}
	return color.NRGBA{
		R: toByte(sum.r / samples / alpha),
		G: toByte(sum.g / samples / alpha),
		B: toByte(sum.b / samples / alpha),
		A: toByte(alpha),
	}
}

// toByte keeps six bits of a channel. They cannot be told from eight here, and halve the files.
func toByte(channel float64) uint8 {
	const topLevel = 1<<6 - 1
	level := math.Round(clamp01(channel) * topLevel)
	return uint8(math.Round(level * 255 / topLevel))
}

func paintFrames(count, w, h int, at movingShape) []*image.NRGBA {
	frames := make([]*image.NRGBA, count)
	for i := range frames {
		t := float64(i) / float64(count)
		frames[i] = paint(w, h, func(x, y float64) ink { return at(t, x, y) })
	}
	return frames
}
