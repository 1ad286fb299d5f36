package motion

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

const plentyOfNodes = 1 << 20

// A pose places a patterned oval on a canvas of 96 × 96.
type pose struct{ x, y, radius, turn, light float64 }

func (p pose) halfWayTo(o pose) pose {
	return pose{(p.x + o.x) / 2, (p.y + o.y) / 2, (p.radius + o.radius) / 2, (p.turn + o.turn) / 2, (p.light + o.light) / 2}
}

func (p pose) frame() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 96, 96))
	sin, cos := math.Sincos(p.turn)
	for y := range 96 {
		for x := range 96 {
			dx, dy := float64(x)-p.x, float64(y)-p.y
			u, v := (cos*dx+sin*dy)/p.radius, (cos*dy-sin*dx)/p.radius
			alpha := max(0, min(p.radius*(1-math.Hypot(u, 2*v)), 2)) / 2
			level := func(wave float64) uint8 { return uint8(110 + p.light + 70*wave) }
			img.Set(x, y, color.NRGBA{level(math.Sin(7 * u)), level(math.Cos(6 * v)), level(math.Sin(9 * u * v)), uint8(255 * alpha)})
		}
	}
	return img
}

// speckle fills part of an image with opaque noise.
func speckle(img *image.RGBA, area image.Rectangle, seed uint64) *image.RGBA {
	rng := rand.New(rand.NewPCG(seed, 1))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			img.SetRGBA(x, y, color.RGBA{uint8(rng.IntN(256)), uint8(rng.IntN(256)), uint8(rng.IntN(256)), 255})
		}
	}
	return img
}

func squaredError(a, b *image.RGBA) (sum float64) {
	for i := range a.Pix {
		difference := float64(a.Pix[i]) - float64(b.Pix[i])
		sum += difference * difference
	}
	return sum
}

var resting = pose{x: 42, y: 44, radius: 24}

func TestFindDrawsThePoseHalfWay(t *testing.T) {
	for name, next := range map[string]pose{
		"sliding a little":     {x: 45, y: 42, radius: 24},
		"sliding far":          {x: 58, y: 54, radius: 24},
		"turning":              {x: 42, y: 44, radius: 24, turn: 0.25},
		"growing":              {x: 42, y: 44, radius: 34},
		"sliding into a light": {x: 48, y: 44, radius: 24, light: 30},
	} {
		t.Run(name, func(t *testing.T) {
			first, second, truth := resting.frame(), next.frame(), resting.halfWayTo(next).frame()
			dissolved := squaredError(Between(first, second, nil, 0.5), truth)
			moved := squaredError(Between(first, second, Find(first, second, plentyOfNodes), 0.5), truth)
			if gain := 10 * math.Log10(dissolved/moved); gain < 10 {
				t.Errorf("motion gains %.1f dB on the dissolve, want at least 10", gain)
			}
		})
	}
}

func TestFindGivesUpWhereNoMotionExplainsTheFrames(t *testing.T) {
	blank := func() *image.RGBA { return pose{}.frame() }
	for name, pair := range map[string][2]*image.RGBA{
		"the same frame":             {resting.frame(), resting.frame()},
		"two blanks":                 {blank(), blank()},
		"no pixels":                  {{}, {}},
		"appearing":                  {blank(), resting.frame()},
		"like outlines, unlike fill": {speckle(blank(), image.Rect(20, 20, 60, 60), 1), speckle(blank(), image.Rect(32, 28, 72, 68), 2)},
	} {
		if Find(pair[0], pair[1], plentyOfNodes) != nil {
			t.Errorf("%s: got a field, want none", name)
		}
	}
}

func TestAFlickeringRegionDissolvesWhileTheRestMoves(t *testing.T) {
	flicker := image.Rect(76, 4, 94, 22)
	first := speckle(pose{x: 30, y: 62, radius: 26}.frame(), flicker, 1)
	second := speckle(pose{x: 38, y: 62, radius: 26}.frame(), flicker, 2)
	field := Find(first, second, plentyOfNodes)
	if field == nil {
		t.Fatal("got no field, want one for the oval")
	}
	moveAt := func(x, y int) vector {
		node := field.RGBAAt(x*(field.Rect.Dx()-1)/96, y*(field.Rect.Dy()-1)/96)
		return vector{moveOfByte[node.R], moveOfByte[node.G]}
	}
	if off := moveAt(34, 62).minus(vector{8, 0}); off.dot(off) > 0.25 {
		t.Errorf("the oval moves by %v, want {8 0}", moveAt(34, 62))
	}
	if move := moveAt(87, 13); move.dot(move) > 1 {
		t.Errorf("the flicker moves by %v, want under a pixel", move)
	}
}

func TestAFieldHasNoMoreNodesThanAllowed(t *testing.T) {
	first, second := resting.frame(), pose{x: 46, y: 44, radius: 24}.frame()
	for _, most := range []int{4, 9, 100, 500} {
		if field := Find(first, second, most); field == nil || len(field.Pix) > 4*most {
			t.Errorf("with at most %d nodes, got none or too many", most)
		}
	}
	if Find(first, second, 3) != nil {
		t.Error("got a field within 3 nodes, want none")
	}
}

func TestAFieldDoesNotDependOnThePairsBeforeIt(t *testing.T) {
	first, second := resting.frame(), pose{x: 46, y: 44, radius: 24}.frame()
	want := Find(first, second, plentyOfNodes)
	for _, size := range []image.Point{{1, 1}, {1, 70}, {300, 2}, {17, 33}, {130, 130}} {
		area := image.Rectangle{Max: size}
		Find(speckle(image.NewRGBA(area), area, 1), speckle(image.NewRGBA(area), area, 2), plentyOfNodes)
		if !bytes.Equal(Find(first, second, plentyOfNodes).Pix, want.Pix) {
			t.Errorf("after a pair of %v, the field differs", size)
		}
	}
}

func TestEveryByteOfAMoveReadsBack(t *testing.T) {
	for b, move := range moveOfByte {
		if got := byteOfMove(move); int(got) != b {
			t.Errorf("a move of %v is the byte %d, want %d", move, got, b)
		}
	}
}
