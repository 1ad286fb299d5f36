package systems_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/systems"
)

// noisyAtlas has three frames of random pixels, trims and turns, on two sheets that are noise all over.
// On a canvas of whole quarters, the pixels of any two such types line up.
func noisyAtlas(t *testing.T, rng *rand.Rand, quarters bool) *anim.Type {
	noise := func() string {
		return fixture.PNG(fixture.Paint(40, 40, func(int, int) color.NRGBA {
			return color.NRGBA{uint8(rng.IntN(256)), uint8(rng.IntN(256)), uint8(rng.IntN(256)), uint8(min(rng.IntN(400), 255))}
		}))
	}
	canvas := 11 + rng.IntN(8)
	least := 1
	if rng.IntN(2) == 1 {
		least = 10 // nearly equal trims are padded, and others split
	}
	if quarters {
		canvas = (canvas + 1) &^ 3
	}
	var frames []string
	for i := range 3 {
		w, h := least+rng.IntN(12-least), least+rng.IntN(12-least)
		frames = append(frames, fmt.Sprintf(`{"filename": "f%d", "frame": {"x": %d, "y": %d, "w": %d, "h": %d}, "rotated": %t,
		  "spriteSourceSize": {"x": %d, "y": %d}, "sourceSize": {"w": %d, "h": %d}, "pivot": {"x": 0.25, "y": 0.5}}`,
			i, rng.IntN(20), rng.IntN(20), w, h, rng.IntN(2) == 0, rng.IntN(min(canvas-w+1, 13-least)), rng.IntN(min(canvas-h+1, 13-least)), canvas, canvas))
	}
	return fixture.Load(t, fixture.Files("1.png", noise(), "2.png", noise(), "a.json",
		`{"textures": [{"image": "1.png", "frames": [`+strings.Join(frames[:2], ",")+`]}, {"image": "2.png", "frames": [`+frames[2]+`]}]}`), "a.json")
}

type rgba [4]float64

func (c rgba) plus(o rgba, k float64) rgba {
	return rgba{c[0] + k*o[0], c[1] + k*o[1], c[2] + k*o[2], c[3] + k*o[3]}
}

// sampler returns a state's mix on the CPU, at a point measured from its pivot,
// and whether that is too near the edge of a texel to be sure of.
func sampler(s *anim.State, linear bool) func(u, v float64) (rgba, bool) {
	frame, next, fade := s.Pair()
	a, b, pivot := s.Type().Image(0, frame), s.Type().Image(0, next), s.Pivot()
	texel := func(x, y float64) (c rgba) {
		for img, share := range map[*image.NRGBA]float64{a: 1 - fade, b: fade} {
			p := img.NRGBAAt(int(math.Floor(x)), int(math.Floor(y)))
			c = c.plus(rgba{float64(p.R), float64(p.G), float64(p.B), 255}, share*float64(p.A)/255)
		}
		return c
	}
	return func(u, v float64) (c rgba, unsure bool) {
		x, y := u+pivot.X, v+pivot.Y
		if x < -1 || y < -1 || x > 20 || y > 20 {
			return c, false
		}
		if !linear {
			return texel(x, y), min(math.Abs(x-math.Round(x)), math.Abs(y-math.Round(y))) < 0.05
		}
		fx, fy := x-0.5-math.Floor(x-0.5), y-0.5-math.Floor(y-0.5)
		return c.plus(texel(x-0.5, y-0.5), (1-fx)*(1-fy)).plus(texel(x+0.5, y-0.5), fx*(1-fy)).plus(texel(x-0.5, y+0.5), (1-fx)*fy).plus(texel(x+0.5, y+0.5), fx*fy), false
	}
}

func TestTheShaderMatchesAMixOnTheCPU(t *testing.T) {
	for seed := range uint64(120) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 3))
			coin := func() bool { return rng.IntN(2) == 0 }
			w, options, linear, crossFade := donburi.NewWorld(), &systems.RenderOptions{}, coin(), seed%3 == 0
			e := spawn(w, noisyAtlas(t, rng, seed%2 == 0), 50+rng.Float64(), 40+rng.Float64(), components.Flash)
			s, sprite, place := state(e), look(e), transform.GetTransform(e)
			s.SeekFrame(3 * rng.Float64())
			from, share := *s, 0.0
			if crossFade {
				s.CrossFade(noisyAtlas(t, rng, seed%2 == 0), 200*ms)
				s.Advance(50*ms, nil)
				from.Advance(50*ms, nil)
				share = 0.75
			}
			place.LocalRotation, place.LocalScale = 720*rng.Float64()-360, dmath.NewVec2(1+rng.Float64(), 1+rng.Float64())
			*sprite = components.SpriteData{FlipX: coin(), FlipY: coin(), Additive: seed%5 == 0, Pivot: dmath.NewVec2(2*rng.Float64(), -1), Tint: color.NRGBA{255, 200, 100, 255}}
			sprite.SetAlpha(0.8)
			flash := 0.0
			if seed%4 == 3 {
				flash = 0.6
			}
			components.Flash.SetValue(e, components.FlashData{Color: color.NRGBA{0, 255, 255, uint8(255 * flash)}, For: 1})
			options.Camera.Rotate(0.2 * rng.Float64())
			options.Camera.Scale(1.3, 1.2)
			options.Filter = anim.Nearest
			if linear {
				options.Filter = anim.Linear
			}

			var m ebiten.GeoM
			m.Translate(-sprite.Pivot.X, -sprite.Pivot.Y)
			if sprite.FlipX {
				m.Scale(-1, 1)
			}
			if sprite.FlipY {
				m.Scale(1, -1)
			}
			m.Scale(place.LocalScale.XY())
			m.Rotate(place.LocalRotation * math.Pi / 180)
			m.Translate(place.LocalPosition.XY())
			m.Concat(options.Camera)
			m.Invert()

			got, incoming, outgoing, compared := shot(w, options), sampler(s, linear), sampler(&from, linear), 0
			if flash == 0 && seed%9 < 5 { // an item's cross-fade is drawn in place, with no scratch page
				at := systems.Placement{X: place.LocalPosition.X, Y: place.LocalPosition.Y, Rotation: place.LocalRotation * math.Pi / 180}
				dst := ebiten.NewImage(160, 120)
				systems.NewRenderSystem(options).DrawItems(dst, systems.Item{State: s, At: at.Scaled(place.LocalScale.XY()), Look: sprite})
				got = display.Read(dst)
			}
			for i := range 160 * 120 {
				u, v := m.Apply(float64(i%160)+0.5, float64(i/160)+0.5)
				in, unsureIn := incoming(u, v)
				out, unsureOut := outgoing(u, v)
				if unsureIn || unsureOut {
					continue
				}
				c := rgba{}.plus(in, 0.8*(1-share)).plus(out, 0.8*share)
				want := color.RGBA{uint8(c[0]*(1-flash) + 0.5), uint8(c[1]*200/255*(1-flash) + c[3]*flash + 0.5), uint8(c[2]*100/255*(1-flash) + c[3]*flash + 0.5), uint8(c[3] + 0.5)}
				compared += int(c[3])
				if sprite.Additive {
					want.A = 0
				}
				if p := got.RGBAAt(i%160, i/160); !near(p, want, 2) {
					t.Fatalf("linear %t, cross-fade %t: (%d, %d) is %v, want %v", linear, crossFade, i%160, i/160, p, want)
				}
			}
			if compared == 0 {
				t.Error("no visible pixel was compared, want some")
			}
		})
	}
}

// So many outgrow the first scratch page.
func TestManyCrossFadesBetweenSizes(t *testing.T) {
	w, small, large := donburi.NewWorld(), solids(t, anim.Spec{}, 8, red, green), solids(t, anim.Spec{}, 10, blue, black)
	for i := range 4 * 16 * 12 { // four deep, each opaque in its middle
		s := state(spawn(w, small, float64(i%16*10+5), float64(i/16%12*10+5)))
		s.CrossFade(large, 4*small.Duration())
		s.Advance(small.Duration()/4, nil)
	}
	img := shot(w, nil)
	for i := range 16 * 12 {
		x, y := i%16*10, i/16*10
		pixel(t, img, x+1, y+8, 120, 120, 8, 255) // 15/16 of red and green, and 1/16 of blue and black
		edge, want := img.RGBAAt(x, y+9), color.RGBA{0, 0, 29, 58}
		if !near(edge, want, 2) {
			t.Fatalf("the larger clip's edge at (%d, %d) is %v, want %v", x, y+9, edge, want)
		}
	}
}

func TestCrossFadesKeepTweeningWhenTheScratchPageIsFull(t *testing.T) {
	const side, count = 128, 1200 // their mixes need three pages of the largest size
	w, from, to := donburi.NewWorld(), solids(t, anim.Looping(10), side, red, green), solids(t, anim.Looping(10), side, blue, black)
	for i := range count {
		// Each covers the last but for one row or column.
		s := state(spawn(w, from, float64(i%100+side/2), float64(i/100+side/2)))
		s.CrossFade(to, 100*ms)
		s.Advance(50*ms, nil)
	}
	img := shot(w, nil)
	for i := range count {
		pixel(t, img, i%100, i/100, 64, 64, 64, 255)
	}
}

func TestTheLargestFramesCrossFadeAndTween(t *testing.T) {
	w := donburi.NewWorld()
	s := state(spawn(w, solids(t, anim.Looping(10), 4096, red, green), 2048+8, 60))
	s.Advance(50*ms, nil)
	img := shot(w, &systems.RenderOptions{Filter: anim.Linear})
	pixel(t, img, 7, 60, 0, 0, 0, 0)
	pixel(t, img, 8, 60, 128, 128, 0, 255)
	s.CrossFade(solids(t, anim.Spec{}, 200, blue), 400*ms)
	s.Advance(200*ms, nil)
	pixel(t, shot(w, nil), 80, 60, 64, 64, 0, 128)
}

func TestACrossFadeStartsOnThePixelsThatWereShowing(t *testing.T) {
	for _, sides := range [][2]int{{7, 8}, {8, 7}} {
		w := donburi.NewWorld()
		s := state(spawn(w, made(t, anim.Spec{}, figure(sides[0], 1)), 20.2, 20))
		before := shot(w, nil)
		s.CrossFade(made(t, anim.Spec{}, figure(sides[1], 2)), anim.Second)
		samePixels(t, shot(w, nil), before)
	}
}
