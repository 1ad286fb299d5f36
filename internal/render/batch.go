package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/pages"
)

// batchQuads is how many quads are sent at a time: enough to spread the cost of
// a call, and few enough to stay in cache while Ebitengine passes over them.
const batchQuads = 2048

var quadIndices = func() (indices []uint32) {
	for quad := range uint32(batchQuads) {
		first := 4 * quad
		indices = append(indices, first, first+1, first+2, first+1, first+3, first+2)
	}
	return indices
}()

// A batch turns sprites into quads. It sends them a bufferful at a time, and
// Ebitengine merges those into one command.
type batch struct {
	material
	dst      *ebiten.Image
	moves    bool // pairs that have a field use it
	quads    uint
	vertices [4 * batchQuads]ebiten.Vertex

	// Most sprites are plain, and a quad that last held one has its colour already.
	plain [batchQuads]bool
}

func (b *batch) flush() {
	if b.quads > 0 {
		b.draw(b.dst, b.vertices[:4*b.quads], quadIndices[:6*b.quads])
		b.quads = 0
	}
}

// nextQuad returns room for one quad, with a colour unless that is nil.
func (b *batch) nextQuad(c *colour) *quad {
	if b.quads == batchQuads {
		b.flush()
	}
	i := b.quads % batchQuads
	b.quads++
	v := (*quad)(b.vertices[4*i:])
	plain := c == &plainColour
	if c != nil && (!plain || !b.plain[i]) {
		v.setColour(c)
	}
	b.plain[i] = plain
	return v
}

// bindBoth makes two pages readable, which ends the command if the slots are taken.
func (b *batch) bindBoth(first, second *pages.Page) (firstSlot, secondSlot int) {
	firstSlot, firstOK := b.bind(first)
	secondSlot, secondOK := b.bind(second)
	if firstOK && secondOK {
		return firstSlot, secondSlot
	}
	b.flush()
	b.pages = [slots]*pages.Page{}
	return b.bindBoth(first, second)
}

// sprite draws a sprite's two frames.
func (b *batch) sprite(sp *sprite, c *colour) {
	first, second := sp.first, sp.second
	if b.moves {
		if m := first.MotionWith(second); m != nil {
			b.moving(sp, c, m)
			return
		}
	}
	firstSlot, secondSlot := 0, 0
	if first.Page != b.pages[0] || second.Page != first.Page {
		firstSlot, secondSlot = b.bindBoth(first.Page, second.Page)
	}
	fade := packedFade(sp.fade, sp.filter, firstSlot, secondSlot)

	var area geom.Rect
	switch {
	case second == first:
		area = first.Ink
	case second == first.Next:
		area = first.InkWithNext
	case first.Covers(second) && second.Covers(first):
		area = first.Ink.Join(second.Ink)
	default:
		b.split(sp, c, fade)
		return
	}
	v := b.nextQuad(c)
	v.setFade(fade)
	v.setFirst(readingOf(first).of(area))
	if b.features&fades != 0 {
		v.setSecond(readingOf(second).of(area))
	}
	v.setCorners(sp, area)
}

func readingOf(f *pages.Frame) reading { return reading{f.X, f.Y, f.Scale} }

// split draws two frames that do not cover each other. Each piece reads only the
// frames that lie there, and so no neighbour on the page.
func (b *batch) split(sp *sprite, c *colour, packedFade float32) {
	for piece := range pieces(sp.first.Ink, sp.second.Ink) {
		v := b.nextQuad(c)
		v.setFade(packedFade)
		v.setFirst(readingOver(piece, sp.first, sp.first.Ink).of(piece))
		v.setSecond(readingOver(piece, sp.second, sp.second.Ink).of(piece))
		v.setCorners(sp, piece)
	}
}

// readingOver reads a frame if a piece lies in its area, and the page's blank if not.
func readingOver(piece geom.Rect, f *pages.Frame, area geom.Rect) reading {
	if piece.In(area) {
		return readingOf(f)
	}
	return reading{f.Page.Blank(), f.Page.Blank(), 0}
}
