package render

import (
	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/pages"
)

// Nearly every sprite is one quad from the page that the last one was on. These two
// loops write runs of those, as batch.sprite would. They make hardly a call, so what
// they use stays in registers, and they stop at the first one that needs more.

// usualArea returns what a pair draws, or nil unless it is one quad from a page.
func usualArea(first, second *pages.Frame, page *pages.Page) *geom.Rect {
	switch {
	case first.Page != page:
	case second == first:
		return &first.Ink
	case second == first.Next && second.Page == page:
		return &first.InkWithNext
	}
	return nil
}

// usualRoom returns how many of some quads the loops may write. They leave the last one, which sends the batch.
func (b *batch) usualRoom(quads int) int {
	if b.moves {
		return 0
	}
	return min(quads, int(batchQuads-1-b.quads))
}

// usualSprites draws the first entries, while they are plain sprites on a page, and returns how many.
func (b *batch) usualSprites(sprites []sprite, entries []entry, page *pages.Page) (drawn int) {
	slot, ok := b.bind(page)
	if !ok {
		return 0
	}
	ofSlots, fading := slotsCode(slot, slot), b.features&fades != 0
	for _, e := range entries[:b.usualRoom(len(entries))] {
		sp := &sprites[e.index]
		i := (b.quads + uint(drawn)) % batchQuads
		if sp.first == nil || sp.colour|sp.extra|uint32(sp.layers) != 0 || !b.plain[i] {
			break
		}
		at := usualArea(sp.first, sp.second, page)
		if at == nil {
			break
		}
		area, v := *at, b.quadAt(i)
		v.setFade(packedFade(sp.fade, int(sp.filter)+ofSlots))
		v.setFirst(readingOf(sp.first).of(area))
		if fading {
			v.setSecond(readingOf(sp.second).of(area))
		}
		left, right := sp.across(area.X0), sp.across(area.X1)
		v.setTop(left, right, sp.down(area.Y0))
		v.setBottom(left, right, sp.down(area.Y1))
		drawn++
	}
	b.quads += uint(drawn)
	return drawn
}

// usualSlims draws the first of a sprite's slim layers, under its colour, and returns how many.
func (b *batch) usualSlims(sp *sprite, slims []slimLayer, over *colour) (drawn int) {
	page := slims[0].frame.Page
	slot, ok := b.bind(page)
	if !ok {
		return 0
	}
	fade, fading := packedFade(0, int(sp.filter)+slotsCode(slot, slot)), b.features&fades != 0
	for _, one := range slims[:b.usualRoom(len(slims))] {
		if one.frame.Page != page {
			break
		}
		i := (b.quads + uint(drawn)) % batchQuads
		area, v := one.frame.Ink, b.quadAt(i)
		texels := readingOf(one.frame).of(area)
		v.setFade(fade)
		v.setFirst(texels)
		if fading {
			v.setSecond(texels)
		}
		left, right := sp.across(area.X0), sp.across(area.X1)
		v.setTop(left, right, sp.down(area.Y0))
		v.setBottom(left, right, sp.down(area.Y1))

		plain := over == &plainColour && one.tint.A == 0
		if !plain || !b.plain[i] {
			b.plain[i] = plain
			tint := over.rgba
			if one.tint.A != 0 {
				tint = tinted(one.tint, 1).times(tint)
			}
			v.setTint(tint)
			v.setParam(0) // only an effect reads it, and that draws no slim layers
		}
		drawn++
	}
	b.quads += uint(drawn)
	return drawn
}
