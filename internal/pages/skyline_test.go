package pages

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestTheSkylinesWorkedCase(t *testing.T) {
	s := newSkyline()
	for _, want := range []image.Rectangle{image.Rect(0, 0, 4, 3), image.Rect(4, 0, 7, 1), image.Rect(4, 1, 9, 3)} {
		corner, ok := s.find(want.Size(), image.Pt(10, 3))
		if !ok || corner != want.Min {
			t.Fatalf("a rectangle of %v went to %v (%t), want %v", want.Size(), corner, ok, want.Min)
		}
		s.fill(want)
	}
	if corner, ok := s.find(image.Pt(2, 1), image.Pt(10, 3)); ok {
		t.Errorf("a full page found room at %v", corner)
	}
}

func TestRectanglesNeverOverlapAndFillMostOfAGrowingPage(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	s, taken := newSkyline(), image.NewAlpha(image.Rect(0, 0, 1024, 1024))
	pixels := 0
	for _, page := range []image.Point{{256, 256}, {512, 256}, {512, 512}, {1024, 512}, {1024, 1024}} {
		for {
			size := image.Pt(3+rng.IntN(40), 3+rng.IntN(40))
			corner, ok := s.find(size, page)
			if !ok {
				break
			}
			area := image.Rectangle{corner, corner.Add(size)}
			s.fill(area)
			for i := range size.X * size.Y {
				at := corner.Add(image.Pt(i%size.X, i/size.X))
				if !at.In(image.Rectangle{Max: page}) || taken.Pix[taken.PixOffset(at.X, at.Y)] != 0 {
					t.Fatalf("%v overlaps another, or leaves a page of %v", area, page)
				}
				taken.Pix[taken.PixOffset(at.X, at.Y)] = 1
			}
			pixels += size.X * size.Y
		}
	}
	if share := float64(pixels) / (1024 * 1024); share < 0.7 {
		t.Errorf("the rectangles fill %.2f of the page, want at least 0.7", share)
	}
}
