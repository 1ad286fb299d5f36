package pages

import (
	"image"
	"math"
	"slices"
)

// A skyline packs rectangles as they come, with no need to know the rest. It
// keeps only how far down each stretch of the page is filled, and a rectangle
// goes to the highest place where it fits. On a page 10 wide:
//
//	put A, 4 × 3     put B, 3 × 1     put C, 5 × 2
//	AAAA......       AAAABBB...       AAAABBB~~.     C starts at B's stretch, and
//	AAAA......       AAAA......       AAAACCCCC.     hangs from the lowest that it
//	AAAA......       AAAA......       AAAACCCCC.     spans. The ~ are wasted.
//
// The last stretch has no right end, so a page can grow either way and keep its contents.
type skyline []stretch

// A stretch runs from x to the next one's.
type stretch struct{ x, filled int }

func newSkyline() skyline { return skyline{{}} }

// find returns the best corner for a rectangle, on a page of the given size.
func (s skyline) find(size, page image.Point) (corner image.Point, ok bool) {
	corner.Y = math.MaxInt
	for i, first := range s {
		right := first.x + size.X
		if right > page.X {
			break
		}
		top := first.filled
		for j := i + 1; j < len(s) && s[j].x < right && top < corner.Y; j++ {
			top = max(top, s[j].filled)
		}
		if top < corner.Y {
			corner = image.Pt(first.x, top)
		}
	}
	return corner, corner.Y <= page.Y-size.Y
}

// fill takes an area whose corner find returned.
func (s *skyline) fill(area image.Rectangle) {
	old := *s
	first, _ := slices.BinarySearchFunc(old, area.Min.X, func(a stretch, x int) int { return a.x - x })
	last := first // the stretch at the area's right edge
	for last+1 < len(old) && old[last+1].x <= area.Max.X {
		last++
	}
	filled := slices.Replace(old, first, last+1, stretch{area.Min.X, area.Max.Y}, stretch{area.Max.X, old[last].filled})
	*s = slices.CompactFunc(filled, func(a, b stretch) bool { return a.filled == b.filled })
}
