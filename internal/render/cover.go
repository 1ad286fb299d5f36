package render

import (
	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/pages"
)

// A game's own loop draws a few items with each call, and going to the scratch
// page and back for each call would take two commands. So there a cross-fade is
// drawn in place. Covering is taking away and then adding:
//
//	behind × (1 - the alpha of all four frames)  +  one side's light  +  the other's
//
// The last two are sprites like any other, with an alpha of 0. The first is a
// cover quad. It needs no tint, so it has room for four positions:
//
//	Src, Custom0 and 1     the incoming side's frames
//	Color                  the outgoing side's
//	Custom2                -(16,384 × code + 128 × one side's fade + the other's)
//	Custom3                1,024 × one side's weight + the other's
//
// The code is the filter, plus 64 × the slot of all four. Fades run from 1 to 126
// and weights from 1 to 1,021, so a slip in interpolation cannot carry.

// mostCoveredSprites is the longest list that is drawn in this way. Its shader is twice as slow.
const mostCoveredSprites = 64

// chooseCovers marks the cross-fades that are drawn in place.
func (l *List) chooseCovers() {
	if l.Sorted || l.Effect != nil || l.needs&moves != 0 || len(l.sprites) > mostCoveredSprites {
		return
	}
	for i := range l.extras {
		f := &l.extras[i].crossFade
		if l.extras[i].outfit == 0 && f.canCover() {
			f.covers = true
			l.crossFades--
			l.needs |= covers
		}
	}
}

func (f *crossFade) canCover() bool {
	if f.to.fade == 0 && f.from.fade == 0 {
		return false // it is one pair as it is
	}
	var page *pages.Page
	for _, frame := range [...]*pages.Frame{f.to.first, f.to.second, f.from.first, f.from.second} {
		if frame == nil {
			continue
		}
		if page != nil && frame.Page != page {
			return false
		}
		page = frame.Page
	}
	return true
}

// cover draws a cross-fade in place.
func (b *batch) cover(sp *sprite, c *colour, e *extra) {
	f := &e.crossFade
	to := f.to.movedInto(b.covered[:2], 0, 0, sp.first.Page)
	from := f.from.movedInto(b.covered[2:], f.fromU, f.fromV, sp.first.Page)
	b.takeAway(sp, to, from, c.a*(1-f.fromShare), c.a*f.fromShare)

	b.addLight(*sp, to, c, &e.flash, 1-f.fromShare)
	b.addLight(*sp, from, c, &e.flash, f.fromShare)
}

// movedInto returns a copy of the pair in two frames' room. One that is not drawn gets frames without ink.
func (p pair) movedInto(room []pages.Frame, u, v float32, page *pages.Page) pair {
	room[0], room[1] = pages.Frame{Page: page}, pages.Frame{Page: page}
	if p.first != nil {
		room[0], room[1] = p.first.Moved(u, v), p.second.Moved(u, v)
	}
	return pair{&room[0], &room[1], p.fade}
}

// areas returns where each of a pair's frames can be read.
func (p pair) areas() (first, second geom.Rect) {
	if p.first.Covers(p.second) && p.second.Covers(p.first) {
		return p.ink(), p.ink()
	}
	return p.first.Ink, p.second.Ink
}

func (b *batch) takeAway(sp *sprite, to, from pair, toWeight, fromWeight float32) {
	slot, _ := b.bindBoth(sp.first.Page, sp.first.Page)
	code := int(sp.filter) + 64*slot
	fades := float32(16384*code + 128*steps(to.fade, 125) + steps(from.fade, 125))
	weights := float32(1024*steps(toWeight, 1020) + steps(fromWeight, 1020))

	toFirst, toSecond := to.areas()
	fromFirst, fromSecond := from.areas()
	for piece := range pieces(toFirst, toSecond, fromFirst, fromSecond) {
		v := b.openQuad()
		v.setFade(-fades)
		v.setFirst(readingOver(piece, to.first, toFirst).of(piece))
		v.setSecond(readingOver(piece, to.second, toSecond).of(piece))
		v.setParam(weights)
		v.setRedGreen(readingOver(piece, from.first, fromFirst).of(piece))
		v.setBlueAlpha(readingOver(piece, from.second, fromSecond).of(piece))
		b.closeQuad(sp, piece, nil)
	}
}

// steps takes 0…1 to 1…n+1.
func steps(x float32, n int) int { return 1 + int(x*float32(n)+0.5) }

func (b *batch) addLight(sp sprite, side pair, c, flash *colour, share float32) {
	sp.show(side)
	b.sprite(&sp, &colour{rgba: c.scaled(share, 0)})
	if flash.a == shapeOnly {
		b.sprite(&sp, &colour{rgba: flash.scaled(share, shapeOnly)})
	}
}
