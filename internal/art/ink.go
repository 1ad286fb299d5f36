package art

import (
	"encoding/binary"
	"image"
)

// Sides is a set of a rectangle's sides.
type Sides uint8

// The sides.
const (
	Left Sides = 1 << iota
	Top
	Right
	Bottom
)

// NewCell returns a cell, with its clear margins found. Frames with the same cut should share one.
func NewCell(cut Cut) *Cell {
	p := cut.storedPixels()
	c := &Cell{Cut: cut, Ink: p.ink()}
	if c.Ink.Empty() {
		return c
	}
	c.Smooth = p.isSmooth(c.Ink)
	if cut.Rotated { // its top is the frame's left
		height := cut.Size().Y
		c.Ink = image.Rect(c.Ink.Min.Y, height-c.Ink.Max.X, c.Ink.Max.Y, height-c.Ink.Min.X)
	}
	return c
}

// Solid returns the sides of the ink of which a quarter or more is opaque. Finding
// them would add a tenth to a load, so it waits until a draw asks.
func (c *Cell) Solid() Sides {
	c.solidOnce.Do(c.findSolid)
	return c.solid
}

func (c *Cell) findSolid() {
	if c.Ink.Empty() {
		return
	}
	p := c.Cut.storedPixels()
	if !c.Cut.Rotated {
		c.solid = p.solidSides(c.Ink)
		return
	}
	height := c.Cut.Size().Y
	stored := p.solidSides(image.Rect(height-c.Ink.Max.Y, c.Ink.Min.X, height-c.Ink.Min.Y, c.Ink.Max.X))
	c.solid = stored >> 1 // each side goes back by a quarter turn
	if stored&Left != 0 {
		c.solid |= Bottom
	}
}

// pixels is a cut, four bytes a pixel.
type pixels struct {
	image.NRGBA
	visible uint32 // the bits of a pixel of which one is set if it draws anything
}

// storedPixels returns the cut's pixels as they lie in its image, from (0, 0). It copies them only if it must.
func (c Cut) storedPixels() (p pixels) {
	const alphaBits, allBits = 0xff000000, 0xffffffff // with no alpha, premultiplied colour is still light
	c = c.asStored()
	p.visible = alphaBits
	if c.Premultiplied {
		p.visible = allBits
	}
	if !c.Rect.Empty() {
		src := c.straight()
		p.Pix = src.Pix[src.PixOffset(c.Rect.Min.X, c.Rect.Min.Y):]
		p.Stride = src.Stride
		p.Rect = image.Rectangle{Max: c.Rect.Size()}
	}
	return p
}

func (p *pixels) row(y int) []byte { return p.Pix[y*p.Stride:][:4*p.Rect.Dx()] }

// firstVisible returns the first x below limit at which a row draws, or limit.
func (p *pixels) firstVisible(row []byte, limit int) int {
	for x := range limit {
		if binary.LittleEndian.Uint32(row[4*x:])&p.visible != 0 {
			return x
		}
	}
	return limit
}

// endOfVisible returns the end of what a row draws, or limit if that is no further.
func (p *pixels) endOfVisible(row []byte, limit int) int {
	for x := len(row) / 4; x > limit; x-- {
		if binary.LittleEndian.Uint32(row[4*x-4:])&p.visible != 0 {
			return x
		}
	}
	return limit
}

// ink returns the bounds of what is drawn. It reads only the margins.
func (p *pixels) ink() image.Rectangle {
	width := p.Rect.Dx()
	blank := func(y int) bool { return p.firstVisible(p.row(y), width) == width }
	top, bottom := 0, p.Rect.Dy()
	for top < bottom && blank(top) {
		top++
	}
	for top < bottom && blank(bottom-1) {
		bottom--
	}
	if top == bottom {
		return image.Rectangle{}
	}
	// Most art is widest near its middle, which leaves little of the other rows to read.
	middle := p.row((top + bottom) / 2)
	left, right := p.firstVisible(middle, width), p.endOfVisible(middle, 0)
	for y := top; y < bottom && (left > 0 || right < width); y++ {
		left = p.firstVisible(p.row(y), left)
		right = p.endOfVisible(p.row(y), right)
	}
	return image.Rect(left, top, right, bottom)
}

func (p *pixels) solidSides(ink image.Rectangle) (solid Sides) {
	width, height := ink.Dx(), ink.Dy()
	lines := [...]struct{ x, y, stepBytes, length int }{
		{ink.Min.X, ink.Min.Y, p.Stride, height},
		{ink.Min.X, ink.Min.Y, 4, width},
		{ink.Max.X - 1, ink.Min.Y, p.Stride, height},
		{ink.Min.X, ink.Max.Y - 1, 4, width},
	}
	for i, line := range lines {
		if 4*countOpaque(p.Pix[p.PixOffset(line.x, line.y):], line.stepBytes, line.length) >= line.length {
			solid |= Left << i
		}
	}
	return solid
}

func countOpaque(pix []byte, stepBytes, pixels int) (count int) {
	for i := range pixels {
		if pix[i*stepBytes+3] == 255 {
			count++
		}
	}
	return count
}

// isSmooth probes a grid of pixels for how far each is from the mean of four near it.
func (p *pixels) isSmooth(ink image.Rectangle) bool {
	const (
		leastSide   = 128 // in less, the outline is most of the error
		probes      = 16  // each way
		reachPixels = 3
		mostError   = 15 // root mean square, of 255
	)
	if min(ink.Dx(), ink.Dy()) < leastSide {
		return false
	}
	inner := ink.Inset(reachPixels)
	squares, count := 0, 0
	for i := range probes * probes {
		x := inner.Min.X + inner.Dx()*(2*(i%probes)+1)/(2*probes)
		y := inner.Min.Y + inner.Dy()*(2*(i/probes)+1)/(2*probes)
		here := p.light(x, y)
		around := p.light(x-reachPixels, y) + p.light(x+reachPixels, y) + p.light(x, y-reachPixels) + p.light(x, y+reachPixels)
		if here+around > 0 {
			squares += (here - around/4) * (here - around/4)
			count++
		}
	}
	return squares <= mostError*mostError*count
}

// light returns the mean of a pixel's four channels, premultiplied.
func (p *pixels) light(x, y int) int {
	c := p.NRGBAAt(x, y)
	return ((int(c.R)+int(c.G)+int(c.B))*int(c.A)/255 + int(c.A)) / 4
}

// SharedSides returns the sides on which two rectangles end together.
func SharedSides(a, b image.Rectangle) (shared Sides) {
	if a.Min.X == b.Min.X {
		shared |= Left
	}
	if a.Min.Y == b.Min.Y {
		shared |= Top
	}
	if a.Max.X == b.Max.X {
		shared |= Right
	}
	if a.Max.Y == b.Max.Y {
		shared |= Bottom
	}
	return shared
}

// Grown returns r with a margin on some sides.
func (s Sides) Grown(r image.Rectangle, margin int) image.Rectangle {
	if s&Left != 0 {
		r.Min.X -= margin
	}
	if s&Top != 0 {
		r.Min.Y -= margin
	}
	if s&Right != 0 {
		r.Max.X += margin
	}
	if s&Bottom != 0 {
		r.Max.Y += margin
	}
	return r
}
