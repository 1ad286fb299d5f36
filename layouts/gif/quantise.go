package gif

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"slices"
)

const (
	maxColours   = 255       // a palette's first entry is clear
	minAlpha     = 128       // of a pixel that shows
	maxBoxWeight = 1<<15 - 1 // in pixels; it keeps a box's loss within 32 bits
)

// An rgb is a colour that is not multiplied by its alpha.
type rgb [3]uint8

// quantise gives a frame a palette. It leaves clear the pixels that are the same in under, which may be nil.
func quantise(frame, under *image.RGBA) *image.Paletted {
	pixelsOf := map[rgb]int{}
	eachShownPixel(frame, under, func(_ int, c rgb) { pixelsOf[c]++ })

	out := image.NewPaletted(image.Rectangle{Max: frame.Rect.Size()}, color.Palette{color.RGBA{}})
	entryOf := make(map[rgb]uint8, len(pixelsOf))
	for _, b := range medianCut(pixelsOf) {
		for _, c := range b.colours {
			entryOf[c.rgb] = uint8(len(out.Palette))
		}
		out.Palette = append(out.Palette, b.mean())
	}
	eachShownPixel(frame, under, func(i int, c rgb) { out.Pix[i] = entryOf[c] })
	return out
}

// eachShownPixel visits the pixels that are not to be clear. It counts i along the rows.
func eachShownPixel(frame, under *image.RGBA, visit func(i int, c rgb)) {
	width := frame.Rect.Dx()
	for y := range frame.Rect.Dy() {
		for x := range width {
			offset := y*frame.Stride + x*4
			pixel := frame.Pix[offset : offset+4]
			alpha := pixel[3]
			if alpha < minAlpha {
				continue
			}
			if under != nil && bytes.Equal(pixel, under.Pix[offset:offset+4]) {
				continue
			}
			visit(y*width+x, rgb{straight(pixel[0], alpha), straight(pixel[1], alpha), straight(pixel[2], alpha)})
		}
	}
}

// straight undoes the multiplying of a channel by its alpha.
func straight(channel, alpha uint8) uint8 { return uint8(min(int(channel)*255/int(alpha), 255)) }

// A box is colours that will share a palette entry.
type box struct {
	colours []countedColour
	channel int // the one in which they spread widest
	loss    int // that spread, squared, times the pixels
}

type countedColour struct {
	rgb
	pixels int
}

func newBox(colours []countedColour) box {
	b := box{colours: colours}
	for channel := range 3 {
		least, most := 255, 0
		pixels := 0
		for _, c := range colours {
			least = min(least, int(c.rgb[channel]))
			most = max(most, int(c.rgb[channel]))
			pixels += c.pixels
		}
		spread := most - least
		loss := spread * spread * min(pixels, maxBoxWeight)
		if loss > b.loss {
			b.channel = channel
			b.loss = loss
		}
	}
	return b
}

// mean returns the average colour of the box's pixels.
func (b box) mean() color.RGBA {
	var red, green, blue, pixels int
	for _, c := range b.colours {
		red += c.pixels * int(c.rgb[0])
		green += c.pixels * int(c.rgb[1])
		blue += c.pixels * int(c.rgb[2])
		pixels += c.pixels
	}
	return color.RGBA{R: uint8(red / pixels), G: uint8(green / pixels), B: uint8(blue / pixels), A: 255}
}

// medianCut halves the box that loses most until the palette is full, or each box is one colour.
// Reds of 0, 10, 200 and 250 are cut into {0, 10} and {200, 250}; the wider second box is cut next.
func medianCut(pixelsOf map[rgb]int) []box {
	if len(pixelsOf) == 0 {
		return nil
	}
	all := make([]countedColour, 0, len(pixelsOf))
	for c, pixels := range pixelsOf {
		all = append(all, countedColour{c, pixels})
	}
	// A map's order varies, and the palette must not.
	slices.SortFunc(all, func(a, b countedColour) int { return bytes.Compare(a.rgb[:], b.rgb[:]) })
	boxes := []box{newBox(all)}
	for len(boxes) < maxColours {
		slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.loss, a.loss) })
		worst := boxes[0]
		if worst.loss == 0 {
			break
		}
		slices.SortFunc(worst.colours, func(a, b countedColour) int {
			return cmp.Compare(a.rgb[worst.channel], b.rgb[worst.channel])
		})
		half := len(worst.colours) / 2
		boxes = append(boxes[1:], newBox(worst.colours[:half]), newBox(worst.colours[half:]))
	}
	return boxes
}
