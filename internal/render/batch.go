package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/pages"
)

// batchQuads is how many quads are sent at a time: enough to spread the cost of
// a call, and few enough to stay in cache while Ebitengine passes over them.
const batchQuads = 1024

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
	dst   *ebiten.Image
	moves bool // pairs that have a field use it
	quads uint

	// Most sprites are plain, and a quad that last held one has its colour already.
	plain [batchQuads]bool

	covered [4]pages.Frame // room for those of a cross-fade; see cover.go

	vertices [4 * batchQuads]ebiten.Vertex
}

func (b *batch) flush() {
	if b.quads > 0 {
		b.draw(b.dst, b.vertices[:4*b.quads], quadIndices[:6*b.quads])
		b.quads = 0
	}
}

// openQuad returns the quad that is being written.
func (b *batch) openQuad() *quad { return b.quadAt(b.quads % batchQuads) }

func (b *batch) quadAt(i uint) *quad { return (*quad)(b.vertices[4*i:]) }

// closeQuad puts the open quad on the screen, as an area of a sprite, with a colour unless that is nil.
func (b *batch) closeQuad(sp *sprite, area geom.Rect, c *colour) {
	v := b.openQuad()
	left, right := sp.across(area.X0), sp.across(area.X1)
	v.setTop(left, right, sp.down(area.Y0))
	v.setBottom(left, right, sp.down(area.Y1))

	i := b.quads % batchQuads
	if c != &plainColour || !b.plain[i] {
		b.plain[i] = c == &plainColour
		if c != nil {
			v.setTint(c.rgba)
			v.setParam(c.param)
		}
	}
	b.quads++
	if b.quads == batchQuads {
		b.flush()
	}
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
	code := int(sp.filter)
	if first.Page != b.pages[0] || second.Page != first.Page {
		code += slotsCode(b.bindBoth(first.Page, second.Page))
	}
	fade := packedFade(sp.fade, code)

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
	v := b.openQuad()
	v.setFade(fade)
	v.setFirst(readingOf(first).of(area))
	if b.features&fades != 0 {
		v.setSecond(readingOf(second).of(area))
	}
	b.closeQuad(sp, area, c)
}

func readingOf(f *pages.Frame) reading { return reading{f.X, f.Y, f.Scale} }

// split draws two frames that do not cover each other. Each piece reads only the
// frames that lie there, and so no neighbour on the page.
func (b *batch) split(sp *sprite, c *colour, packedFade float32) {
	for piece := range pieces(sp.first.Ink, sp.second.Ink) {
		v := b.openQuad()
		v.setFade(packedFade)
		v.setFirst(readingOver(piece, sp.first, sp.first.Ink).of(piece))
		v.setSecond(readingOver(piece, sp.second, sp.second.Ink).of(piece))
		b.closeQuad(sp, piece, c)
	}
}

// readingOver reads a frame if a piece lies in its area, and the page's blank if not.
func readingOver(piece geom.Rect, f *pages.Frame, area geom.Rect) reading {
	if piece.In(area) {
		return readingOf(f)
	}
	return reading{f.Page.Blank(), f.Page.Blank(), 0}
}
