package art

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
)

func TestACellIsMeasuredUprightHoweverItIsStored(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	solidSeen := map[Sides]bool{}
	for range 500 {
		width, height := 1+rng.IntN(12), 1+rng.IntN(12)
		corner := image.Pt(rng.IntN(3), rng.IntN(3))
		upright := image.NewNRGBA(image.Rect(0, 0, width, height))
		turned := image.NewNRGBA(image.Rect(0, 0, height, width).Add(corner))
		var ink image.Rectangle
		for range rng.IntN(10) {
			x, y := rng.IntN(width), rng.IntN(height)
			c := color.NRGBA{A: uint8(254 + rng.IntN(2))}
			upright.SetNRGBA(x, y, c)
			turned.SetNRGBA(corner.X+height-1-y, corner.Y+x, c)
			ink = ink.Union(image.Rect(x, y, x+1, y+1))
		}
		want := NewCell(Cut{Source: upright, Rect: upright.Rect})
		got := NewCell(Cut{Source: turned, Rect: turned.Rect, Rotated: true})
		if want.Ink != ink || got.Ink != ink {
			t.Fatalf("the ink is %v upright and %v turned, want %v", want.Ink, got.Ink, ink)
		}
		if got.Solid() != want.Solid() {
			t.Fatalf("the solid sides are %04b turned, want %04b as upright", got.Solid(), want.Solid())
		}
		solidSeen[got.Solid()] = true
	}
	if len(solidSeen) < 12 {
		t.Errorf("the cells had %d sets of solid sides, want at least 12 of the 16", len(solidSeen))
	}
}
