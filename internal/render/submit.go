package render

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/pages"
)

// Submit draws the list.
func (l *List) Submit() {
	if len(l.sprites) == 0 {
		return
	}
	l.manyPages = pages.Count() > 1 && l.spansPages()
	l.chooseCovers()
	l.beginBatch()
	order := l.sorter.sort(&l.keys, len(l.sprites))
	for len(order) > 0 {
		ready := l.prepare(order)
		l.bindAhead(order[:ready])
		l.drawInOrder(order[:ready])
		l.batch.flush()
		order = order[ready:]
	}
}

func (l *List) beginBatch() {
	b := &l.batch
	// Unsorted lists come in a row, from a game's own loop. Going back to a
	// simpler material for the next would split their command.
	if l.Sorted || b.hasFreedPage() {
		b.material = material{}
	}
	b.dst = l.dst
	b.features |= l.needs
	b.moves = l.needs&moves != 0
	if b.moves && b.pages[fieldSlot] != nil {
		b.unbind()
	}
	if l.Effect != nil {
		b.features |= fades | fullSize // Neighbor reads both frames, and may not filter
	}
	b.effect = l.Effect
	b.uniforms = l.Uniforms
}

// prepare draws on the scratch pages what the first entries need, and returns how many those are.
func (l *List) prepare(order []entry) (ready int) {
	if l.crossFades == 0 && len(l.outfits) == 0 {
		return len(order)
	}
	for {
		var full *scratch
		ready, full = l.reserveScratch(order)
		mostSide := usualScratchSide
		if ready == 0 {
			mostSide = pages.LargestSide()
		}
		if full == nil || !full.grow(mostSide) {
			break
		}
		l.batch.unbind()
	}
	l.drawStacks()
	l.scratch.draw(&l.batch, l.pageOfStacks())
	return max(ready, 1)
}

// reserveScratch returns how many entries it found room for and, if not for all, the page that is full.
func (l *List) reserveScratch(order []entry) (ready int, full *scratch) {
	if l.crossFades > 0 {
		l.scratch.begin()
	}
	if len(l.outfits) > 0 {
		l.stacks.begin()
	}
	for i, at := range order {
		sp := &l.sprites[at.index]
		if sp.extra == 0 {
			continue
		}
		e := &l.extras[sp.extra-1]
		if e.outfit != 0 && !l.reserveOutfit(sp, e) {
			return i, &l.stacks.scratch
		}
		if f := &e.crossFade; f.fromShare > 0 && !f.covers && !l.scratch.reserve(f) {
			return i, &l.scratch
		}
	}
	return len(order), nil
}

func (l *List) pageOfStacks() *pages.Page {
	if len(l.stacks.waiting) == 0 {
		return nil
	}
	return l.stacks.page
}

// spansPages reports whether the frames lie on more than one page.
func (l *List) spansPages() bool {
	var page *pages.Page
	elsewhere := func(first, second *pages.Frame) bool {
		if page == nil {
			page = first.Page
		}
		return first.Page != page || second.Page != page
	}
	for i := range l.sprites {
		if sp := &l.sprites[i]; sp.first != nil && elsewhere(sp.first, sp.second) {
			return true
		}
	}
	for i := range l.layers {
		if elsewhere(l.layers[i].first, l.layers[i].second) {
			return true
		}
	}
	return slices.ContainsFunc(l.slims, func(s slimLayer) bool { return s.frame.Page != page })
}

// bindLayers is bindAhead for the layers, slim ones too.
func (l *List) bindLayers() {
	if !l.manyPages {
		return
	}
	b := &l.batch
	for i := range l.layers {
		b.bind(l.layers[i].first.Page)
		if _, ok := b.bind(l.layers[i].second.Page); !ok {
			return
		}
	}
	for _, s := range l.slims {
		if _, ok := b.bind(s.frame.Page); !ok {
			return
		}
	}
}

// bindAhead binds the pages that the entries read, since one that was bound on
// the way would begin a new command.
func (l *List) bindAhead(order []entry) {
	b := &l.batch
	if b.moves && b.fields == nil {
		b.fields = pages.FirstOfFields()
	}
	stacks := l.pageOfStacks()
	if !l.manyPages && stacks == nil && len(l.scratch.mixes) == 0 {
		return
	}
	if len(l.scratch.mixes) > 0 {
		b.bind(l.scratch.page)
	}
	if stacks != nil {
		b.bind(stacks)
	}
	l.bindLayers()
	for _, e := range order {
		sp := &l.sprites[e.index]
		if sp.first == nil || sp.first.Page == b.pages[0] && sp.second.Page == b.pages[0] {
			continue
		}
		b.bind(sp.first.Page)
		if _, ok := b.bind(sp.second.Page); !ok {
			return
		}
	}
}

func (l *List) drawInOrder(order []entry) {
	for entries := range slices.Chunk(order, warmEntries) {
		l.warmSprites(entries)
		l.draw(entries)
	}
}

func (l *List) draw(entries []entry) {
	for i := 0; i < len(entries); i++ {
		sp := &l.sprites[entries[i].index]
		switch {
		case sp.extra != 0:
			l.drawExtra(sp, &l.extras[sp.extra-1])
		case sp.layers != 0 && sp.slim:
			l.drawSlims(sp)
		case sp.layers != 0:
			l.drawLayers(sp)
		case sp.first != nil:
			l.batch.sprite(sp, l.colourOf(sp.colour))
			if sp.colour == 0 { // so the next are likely to be plain too
				i += l.batch.usualSprites(l.sprites, entries[i+1:], sp.first.Page)
			}
		}
	}
}

func (l *List) drawExtra(sp *sprite, e *extra) {
	switch {
	case e.drawing != nil:
		l.handOver(e.drawing)
		return
	case e.crossFade.covers:
		l.batch.cover(sp, l.colourOf(sp.colour), e)
		return
	case e.crossFade.fromShare > 0:
		sp.show(e.crossFade.mix(&l.standIn))
	}
	l.batch.sprite(sp, l.colourOf(sp.colour))
	if e.flash.a == shapeOnly {
		l.batch.sprite(sp, &e.flash)
	}
}

// handOver lets the game draw. Its code may draw sprites too, so it runs without the lock.
func (l *List) handOver(draw func(*ebiten.Image)) {
	l.batch.flush()
	pages.Unlock()
	defer l.takeBack()
	draw(l.dst)
}

func (l *List) takeBack() {
	pages.Lock()
	if l.batch.hasFreedPage() {
		l.batch.unbind()
	}
}
