package stroke

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"
)

var halfWhite = color.NRGBA{R: 255, G: 255, B: 255, A: 128}

func drawChains(width float64, chains ...[]Point) (*image.RGBA, image.Rectangle) {
	img := image.NewRGBA(image.Rect(-100, -100, 100, 100))
	pen := Pen{Width: width}
	pen.Begin(img)
	for _, chain := range chains {
		var vertices []Vertex
		for _, p := range chain {
			vertices = append(vertices, Vertex{p, halfWhite})
		}
		pen.Chain(vertices)
	}
	return img, pen.Inked()
}

func distanceTo(chain []Point, p Point) float64 {
	least := math.Inf(1)
	for i, to := range chain[1:] {
		step := to.sub(chain[i])
		share := min(max(p.sub(chain[i]).dot(step)/max(step.dot(step), tiny), 0), 1)
		least = min(least, p.sub(chain[i].add(step.times(share))).length())
	}
	return least
}

func TestAJoinIsAsBrightAsTheLine(t *testing.T) {
	const width, slack = 6, 4
	corner := Point{0.3, 0.6}
	chains := map[string][]Point{
		"closed triangle": {{-40, -30}, {45.5, -20}, {3, 50}, {-40, -30}},
		"repeated vertex": {{-60, 1}, corner, corner, {5, 60}},
	}
	for degrees := 0; degrees <= 180; degrees += 5 {
		sin, cos := math.Sincos(float64(degrees)*math.Pi/180 + 0.2)
		before := corner.sub(Point{math.Cos(0.2), math.Sin(0.2)}.times(80))
		chains[fmt.Sprintf("turn of %d°", degrees)] = []Point{before, corner, corner.add(Point{cos, sin}.times(30))}
	}
	for name, chain := range chains {
		t.Run(name, func(t *testing.T) {
			img, inked := drawChains(width, chain)
			first, last := chain[0], chain[len(chain)-1]
			for y := -100; y < 100; y++ {
				for x := -100; x < 100; x++ {
					centre := Point{float64(x) + 0.5, float64(y) + 0.5}
					got := int(img.RGBAAt(x, y).R)
					distance := distanceTo(chain, centre)
					atEnd := first != last && min(centre.sub(first).length(), centre.sub(last).length()) < width
					switch {
					case got > 0 && (distance > Reach(width)+1 || !image.Pt(x, y).In(inked)):
						t.Fatalf("(%d, %d) is lit, want it dark: it is %.1f from the line, and Inked is %v", x, y, distance, inked)
					case atEnd:
					case got > 128+slack, distance < width/2-0.75 && got < 128-slack:
						t.Fatalf("(%d, %d) has %d, want 128", x, y, got)
					}
				}
			}
		})
	}
}

func TestLinesThatCrossAddTheirLight(t *testing.T) {
	img, inked := drawChains(2, []Point{{-10, 0}, {10, 0}}, []Point{{0, -5}, {0, 5}})
	if one, both := img.RGBAAt(5, 0).R, img.RGBAAt(0, 0).R; one != 128 || both != 255 {
		t.Errorf("one line has %d and the crossing %d, want 128 and 255", one, both)
	}
	if want := image.Rect(-10, -5, 10, 5); inked != want {
		t.Errorf("Inked is %v, want %v", inked, want)
	}
}

func TestColoursBlendAlongASegment(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 255, 2))
	pen := Pen{Width: 2}
	pen.Begin(img)
	pen.Chain([]Vertex{{Point{0.5, 1}, color.NRGBA{R: 255, A: 255}}, {Point{255.5, 1}, color.NRGBA{B: 255, A: 255}}})
	for _, x := range []int{1, 50, 128, 254} {
		if got, want := img.RGBAAt(x, 0), (color.RGBA{R: uint8(255 - x), B: uint8(x), A: 255}); got != want {
			t.Errorf("pixel %d is %v, want %v", x, got, want)
		}
	}
}
