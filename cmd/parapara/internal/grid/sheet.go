// Package grid works out how a sheet is divided into frames, from its pixels.
package grid

import (
	"image"
	"image/draw"
)

// A Sheet is an image with its background made clear.
type Sheet struct {
	pixels       *image.RGBA
	across, down axis

	// Opaque is true if the image has neither clear pixels nor a flat background.
	Opaque bool
}

// NewSheet copies an image, and measures its lines.
func NewSheet(img image.Image) *Sheet {
	size := img.Bounds().Size()
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(pixels, pixels.Rect, img, img.Bounds().Min, draw.Src)
	s := &Sheet{pixels: pixels}
	s.across = axis{pix: pixels.Pix, lines: size.X, lineStep: pixelBytes, length: size.Y, pixelStep: pixels.Stride}
	s.down = axis{pix: pixels.Pix, lines: size.Y, lineStep: pixels.Stride, length: size.X, pixelStep: pixelBytes}

	s.across.findGuides()
	s.down.findGuides()
	if pixels.Opaque() {
		s.Opaque = !s.clearBackground()
	}
	if !s.Opaque {
		s.across.clearGuides()
		s.down.clearGuides()
	}
	s.across.measure()
	s.down.measure()
	return s
}

// Size returns the image's size.
func (s *Sheet) Size() image.Point { return s.pixels.Rect.Size() }

// clearBackground clears the colour that has most of the border, such as
// magenta, if it also has a good share of the image. It reports whether it did.
func (s *Sheet) clearBackground() bool {
	border := map[pixel]int{}
	total := 0
	for _, a := range []*axis{&s.across, &s.down} {
		for i := range a.length {
			border[a.at(0, i)]++
			border[a.at(a.lines-1, i)]++
			total += 2
		}
	}
	for colour, count := range border {
		if 2*count > total && s.share(colour) > 0.25 {
			s.erase(colour)
			return true
		}
	}
	return false
}

func (s *Sheet) share(colour pixel) float64 {
	pix := s.pixels.Pix
	bytes := 0
	for i := 0; i < len(pix); i += pixelBytes {
		if pixel(pix[i:]) == colour {
			bytes += pixelBytes
		}
	}
	return float64(bytes) / float64(len(pix))
}

func (s *Sheet) erase(colour pixel) {
	pix := s.pixels.Pix
	for i := 0; i < len(pix); i += pixelBytes {
		if pixel(pix[i:]) == colour {
			clear(pix[i : i+pixelBytes])
		}
	}
}

const pixelBytes = 4

// A pixel is red, green, blue and alpha, premultiplied.
type pixel [pixelBytes]byte

// solid reports whether a pixel is more than a faint glow or stray dust.
func (p pixel) solid() bool { return p[3] > 24 }

// distance is 0 for equal pixels. It is capped, so that dark art counts as much as bright.
func (p pixel) distance(q pixel) int {
	if p == q {
		return 0
	}
	sum := 0
	for i := range p {
		sum += int(max(p[i], q[i]) - min(p[i], q[i]))
	}
	return min(sum, 128)
}
