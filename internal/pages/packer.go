package pages

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/art"
)

// A packer gives tiles their places. A draw is quickest from one page, so a full
// page doubles, and its tiles stay where they are:
//
//	 3 MB of art    1,024 × 1,024
//	 5 MB           2,048 × 1,024   doubled
//	17 MB           2,048 × 2,048 and 512 × 512: 32 MB would be over twice the art
//	40 MB           4,096 × 4,096 and 512 × 512
//
// The room of a tile that is no longer used is never written over. Once most of a
// page is dead, its living tiles move, and it is freed.
type packer struct {
	pages     []*Page
	artPixels int64 // of the cells that have tiles, untrimmed
	hasDead   bool  // some page has lost a tile since the last compaction
}

const (
	leastSide  = 256
	mostSide   = 8192 // where the GPU allows; beyond it, positions lose precision
	commonSide = 4096 // assumed until the game starts, and Ebitengine can say

	alwaysAllowedPixels = 2048 * 2048 // up to here, one page matters more than its size
	mostGrowingPages    = 2
)

// gpuSide is the side of the GPU's largest image, or 0 until the game starts.
var gpuSide int

// LargestSide returns the side of the largest page.
func LargestSide() int {
	if gpuSide == 0 {
		gpuSide = ebiten.MaxImageSize()
	}
	return min(mostSide, cmp.Or(gpuSide, commonSide))
}

// place finds a tile room.
func (k *packer) place(t *tile) {
	if t.borderless {
		p := &Page{Borderless: true, size: sizeToHold(t.size), skyline: newSkyline(), tiles: map[*tile]bool{}}
		k.pages = append(k.pages, p)
		p.add(t, image.Point{})
		return
	}
	for _, p := range k.pages {
		corner, ok := p.skyline.find(t.size, p.size)
		if ok && !p.Borderless {
			p.add(t, corner)
			return
		}
	}
	p, size := k.pageToGrow(t.size)
	if p == nil {
		p = newPage(image.Pt(leastSide, leastSide))
		k.pages = append(k.pages, p)
		size, _ = p.sizeToFit(t.size)
	}
	p.size = size
	corner, _ := p.skyline.find(t.size, size)
	p.add(t, corner)
}

// pageToGrow returns the largest page that can grow to fit a tile, while all stay
// within twice the art's pixels. Failing that it returns nil, for a new page,
// unless enough are growing already: then the smallest does.
func (k *packer) pageToGrow(tileSize image.Point) (page *Page, size image.Point) {
	allowed := max(2*k.artPixels, alwaysAllowedPixels)
	for _, p := range k.pages {
		allowed -= art.Area(p.size)
	}
	largestFirst := slices.SortedStableFunc(slices.Values(k.pages), func(a, b *Page) int {
		return cmp.Compare(art.Area(b.size), art.Area(a.size))
	})
	growing := 0
	for _, p := range largestFirst {
		grown, ok := p.sizeToFit(tileSize)
		if !ok || p.Borderless {
			continue
		}
		page, size = p, grown
		if art.Area(grown)-art.Area(p.size) <= allowed {
			return page, size
		}
		growing++
	}
	if growing < mostGrowingPages {
		return nil, image.Point{}
	}
	return page, size
}

// sizeToFit doubles the page's size, a side at a time, until a tile fits.
func (p *Page) sizeToFit(tileSize image.Point) (size image.Point, ok bool) {
	least, largest := sizeToHold(tileSize), LargestSide()
	size = image.Pt(max(p.size.X, least.X), max(p.size.Y, least.Y))
	for max(size.X, size.Y) <= largest {
		if _, ok := p.skyline.find(tileSize, size); ok {
			return size, true
		}
		if size.X <= size.Y {
			size.X *= 2
		} else {
			size.Y *= 2
		}
	}
	return p.size, false
}

func sizeToHold(size image.Point) image.Point {
	page := image.Pt(1, 1)
	for page.X < size.X {
		page.X *= 2
	}
	for page.Y < size.Y {
		page.Y *= 2
	}
	return page
}

// release takes a tile off its page, and frees a page that is left empty.
func (k *packer) release(t *tile) {
	p := t.page
	p.remove(t)
	k.hasDead = true
	if len(p.tiles) == 0 {
		k.pages = slices.DeleteFunc(k.pages, func(other *Page) bool { return other == p })
		p.Free()
	}
}

// compact moves the tiles off the pages that are mostly dead, and reports whether there were any.
func (k *packer) compact() (moved bool) {
	k.hasDead = false
	var old []*Page
	k.pages = slices.DeleteFunc(k.pages, func(p *Page) bool {
		mostlyDead := 2*p.livePixels < p.usedPixels
		if mostlyDead {
			old = append(old, p)
		}
		return mostlyDead
	})
	for _, p := range old {
		k.empty(p)
	}
	return len(old) > 0
}

// empty moves a page's tiles to others, and frees it.
func (k *packer) empty(p *Page) {
	tiles := slices.SortedFunc(maps.Keys(p.tiles), func(a, b *tile) int {
		return cmp.Or(b.size.Y-a.size.Y, a.corner.Y-b.corner.Y, a.corner.X-b.corner.X)
	})
	oldAreas := make([]image.Rectangle, len(tiles))
	for i, t := range tiles {
		oldAreas[i] = t.area()
		k.place(t)
	}
	if p.Texture == nil { // nothing has been written yet
		return
	}
	for i, t := range tiles {
		t.page.catchUp()
		t.page.copyFrom(p.Texture, oldAreas[i], t.corner)
	}
	p.Free()
}
