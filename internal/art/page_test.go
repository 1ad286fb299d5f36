package art_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/parapara/parapara/internal/art"
)

func clipOf(n int, size func() image.Point) (clip *art.Clip, pixels int) {
	clip = &art.Clip{}
	for range n {
		s := size()
		clip.Add(art.Picture{Cell: &art.Cell{Box: image.Rectangle{Max: s}, Cut: art.Cut{Rect: image.Rectangle{Max: s}}}}, 0, 0)
		pixels += s.X * s.Y
	}
	return clip, pixels
}

func TestPagesHoldAtMostTwiceTheirSourcesAndCellsKeepApart(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	square := func(side int) func() image.Point { return func() image.Point { return image.Pt(side, side) } }
	between := func(least, most int) func() image.Point {
		return func() image.Point { return image.Pt(least+rng.IntN(most-least), least+rng.IntN(most-least)) }
	}
	for name, c := range map[string]struct {
		clips, frames int
		size          func() image.Point
	}{
		"an atlas": {1, 2000, between(60, 120)}, "8-pixel cells": {1, 16384, square(8)}, "one image": {1, 1, square(1024)},
		"the largest frames": {1, 2, square(4096)}, "just over half a page": {1, 3, square(2100)}, "all sizes": {1, 300, between(2, 600)},
		"a type at a time": {200, 16, between(16, 128)}, "many pages": {12, 30, between(200, 700)},
	} {
		var packer art.Packer
		cells, total := map[*art.Page][]*art.Cell{}, 0
		var clips []*art.Clip
		for range c.clips {
			clip, pixels := clipOf(c.frames, c.size)
			packer.Pack([]*art.Clip{clip})
			clips, total = append(clips, clip), total+pixels
		}
		for _, clip := range clips {
			for _, f := range clip.Frames {
				cells[f.Cell.Page] = append(cells[f.Cell.Page], f.Cell)
			}
		}
		held := 0
		for page, onPage := range cells {
			held += page.Size.X * page.Size.Y
			used := image.NewAlpha(image.Rectangle{Max: page.Size})
			for _, cell := range onPage {
				r := cell.Box.Add(cell.Corner()).Inset(-1)
				if !r.In(image.Rect(1, 3, page.Size.X-1, page.Size.Y-1)) {
					t.Fatalf("%s: a cell at %v is off its page of %v", name, r, page.Size)
				}
				for i := range r.Dx() * r.Dy() {
					at := used.PixOffset(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx())
					if used.Pix[at]++; used.Pix[at] > 1 {
						t.Fatalf("%s: two cells overlap in %v", name, r)
					}
				}
			}
		}
		if t.Logf("%s: %.2f×", name, float64(held)/float64(total)); held > 2*total || total < 1<<20 {
			t.Errorf("%s: %d pages hold %d pixels for %d", name, len(cells), held, total)
		}
	}
}
