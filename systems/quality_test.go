package systems_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/realart"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

// A view is one sprite, turned and scaled, near the middle of a picture that just holds it.
type view struct {
	scale, radians float64
	size           image.Point // of the frame
}

func (v view) side() int { return int(math.Hypot(float64(v.size.X), float64(v.size.Y))*v.scale) + 8 }

func (v view) placement() systems.Placement {
	middle := float64(v.side() / 2)
	return systems.Placement{X: middle + 0.3, Y: middle - 0.4, Rotation: v.radians}.Scaled(v.scale, v.scale)
}

func (v view) draw(s *anim.State, options *systems.RenderOptions) *image.RGBA {
	dst := ebiten.NewImage(v.side(), v.side())
	defer dst.Deallocate()
	systems.NewRenderSystem(options).DrawItems(dst, systems.Item{State: s, At: v.placement()})
	return display.Read(dst)
}

// trueAverage returns, for each pixel, the average of the frame over the area that the pixel covers.
func (v view) trueAverage(frame *image.NRGBA, leastSamples int) []rgba {
	at := v.placement()
	var m ebiten.GeoM
	m.Translate(-float64(v.size.X)/2, -float64(v.size.Y)/2)
	m.Scale(v.scale, v.scale)
	m.Rotate(v.radians)
	m.Translate(at.X, at.Y)
	m.Invert()

	n := max(leastSamples, int(4/v.scale)) // samples each way
	truth := make([]rgba, v.side()*v.side())
	for i := range truth {
		for sample := range n * n {
			x, y := m.Apply(float64(i%v.side())+(float64(sample%n)+0.5)/float64(n), float64(i/v.side())+(float64(sample/n)+0.5)/float64(n))
			p := frame.NRGBAAt(int(math.Floor(x)), int(math.Floor(y)))
			truth[i] = truth[i].plus(rgba{float64(p.R), float64(p.G), float64(p.B), 255}, float64(p.A)/255/float64(n*n))
		}
	}
	return truth
}

// psnr compares the pixels at which either picture shows anything.
func psnr(got *image.RGBA, want []rgba) (decibels float64) {
	squares, count := 0.0, 0
	for i, w := range want {
		g := got.Pix[4*i:][:4]
		if w[3] == 0 && g[3] == 0 {
			continue
		}
		for channel := range 4 {
			squares += math.Pow(float64(g[channel])-w[channel], 2)
			count++
		}
	}
	return 10 * math.Log10(255*255*float64(count)/squares)
}

func playing(typ *anim.Type) *anim.State {
	s := new(anim.State)
	s.Play(typ)
	return s
}

func TestPaintedArtIsNearTheTrueAverageAtEveryZoom(t *testing.T) {
	images := realart.EndlessSky(t)
	for _, name := range []string{"ship/bactrian.png", "ship/falcon.png", "ship/leviathan.png", "planet/earth.png", "asteroid/large rock/spin-00.png"} {
		typ, err := layouts.FromFS(images, anim.Spec{Path: name, FrameAmount: 1, Style: anim.Painted})
		if err != nil {
			t.Fatal(err)
		}
		var report string
		worst := math.Inf(1)
		for scale := 1.0; scale >= 0.15; scale *= 0.93 {
			v := view{scale, 0.5, typ.Size()}
			decibels := psnr(v.draw(playing(typ), nil), v.trueAverage(typ.Image(0, 0), 6))
			worst = min(worst, decibels)
			report += fmt.Sprintf(" %.2f×:%.1f", scale, decibels)
		}
		t.Log(name, report)
		if worst < 30 {
			t.Errorf("%s is %.1f dB from the true average at worst, want at least 30", name, worst)
		}
	}
}

// figure is pixel art: a disc of three random colours, with a clear margin.
func figure(side int, seed uint64) *image.NRGBA {
	rng := rand.New(rand.NewPCG(seed, 1))
	colours := []color.NRGBA{{200, 60, 40, 255}, {240, 200, 150, 255}, {30, 40, 90, 255}}
	return fixture.Paint(side, side, func(x, y int) color.NRGBA {
		if r := float64(side) / 2; math.Hypot(float64(x)+0.5-r, float64(y)+0.5-r) > r-1 {
			return color.NRGBA{}
		}
		return colours[rng.IntN(len(colours))]
	})
}

func TestPixelArtIsEvenAndSharpAtAnyZoom(t *testing.T) {
	frame := figure(48, 1)
	typ := made(t, anim.Spec{}, frame)
	for _, c := range []struct {
		name           string
		scale, radians float64
		least          float64
	}{
		{"2.6 times", 2.6, 0, 38},
		{"1.37 times", 1.37, 0, 38},
		{"turned", 3, 0.5, 38},
		{"shrunk", 0.4, 0, 25},
		{"shrunk and turned", 0.2, 0.5, 25},
	} {
		v := view{c.scale, c.radians, typ.Size()}
		if got := psnr(v.draw(playing(typ), nil), v.trueAverage(frame, 30)); got < c.least {
			t.Errorf("%s: it is %.1f dB from the true average, want at least %v", c.name, got, c.least)
		}
	}
}

func TestPixelArtAtAWholeScaleIsWhatDrawImageDraws(t *testing.T) {
	rng, system := rand.New(rand.NewPCG(2, 2)), systems.NewRenderSystem(nil)
	ours, theirs := ebiten.NewImage(96, 96), ebiten.NewImage(96, 96)
	for i := range 300 {
		side := 7 + i%10
		frame := figure(side, uint64(i))
		at := systems.Placement{X: 40 + float64(rng.IntN(80))/8, Y: 40 + float64(rng.IntN(100))/10, Rotation: float64(i%4) * math.Pi / 2}
		scaleX, scaleY := float64(1+rng.IntN(3)), float64(1+rng.IntN(3))
		flip := rng.IntN(2) == 0
		ours.Clear()
		system.DrawItems(ours, systems.Item{State: playing(made(t, anim.Spec{}, frame)), At: at.Scaled(scaleX, scaleY), Look: &components.SpriteData{FlipX: flip}})

		var o ebiten.DrawImageOptions
		o.GeoM.Translate(-float64(side)/2, -float64(side)/2)
		if flip {
			scaleX = -scaleX
		}
		o.GeoM.Scale(scaleX, scaleY)
		o.GeoM.Rotate(at.Rotation)
		o.GeoM.Translate(at.X, at.Y)
		theirs.Clear()
		theirs.DrawImage(ebiten.NewImageFromImage(frame), &o)
		if got, want := display.Read(ours), display.Read(theirs); string(got.Pix) != string(want.Pix) {
			t.Fatalf("a frame of %d at %+v × (%v, %v) covers %v, and differs from DrawImage's at %v", side, at, scaleX, scaleY, inked(got), inked(want))
		}
	}
}

func TestPixelArtKeepsItsPlacesAsTheCameraPans(t *testing.T) {
	for _, zoom := range []float64{1, 3} {
		w := donburi.NewWorld()
		spawn(w, solids(t, anim.Spec{}, 7, red), 10, 10)
		spawn(w, solids(t, anim.Spec{}, 8, blue), 30.3, 20.7)
		first := image.Point{}
		for tenths := range 25 {
			var options systems.RenderOptions
			options.Camera.Translate(0.1*float64(tenths), -0.1*float64(tenths))
			options.Camera.Scale(zoom, zoom)
			span := inked(shot(w, &options)).Size()
			if tenths == 0 {
				first = span
			}
			if span != first {
				t.Errorf("at %v× and a pan of %d tenths the two span %v, want %v", zoom, tenths, span, first)
			}
		}
	}
}

func TestTilesHaveNoSeams(t *testing.T) {
	for _, style := range []anim.Style{"", anim.Pixel, anim.Painted} {
		w, tile := donburi.NewWorld(), solids(t, anim.Spec{Style: style}, 15, green)
		for i := range 60 * 60 {
			spawn(w, tile, float64(i%60-20)*15, float64(i/60-20)*15)
		}
		for _, c := range []struct{ zoom, radians float64 }{{1.37, 0}, {2.5, 0}, {1, 0}, {0.8, 0}, {0.37, 0}, {1.37, 0.3}} {
			var options systems.RenderOptions
			options.Camera.Translate(0.21, 0.6)
			options.Camera.Rotate(c.radians)
			options.Camera.Scale(c.zoom, c.zoom)
			img := shot(w, &options)
			for i := range 160 * 120 {
				if got := img.RGBAAt(i%160, i/160); got != color.RGBA(green) {
					t.Fatalf("style %q, camera %+v: (%d, %d) is %v, want %v", style, c, i%160, i/160, got, green)
				}
			}
		}
	}
}

func TestMipLevelsNeverBleedAndKeepFadesFlashesAndEffects(t *testing.T) {
	swap, err := systems.NewEffect([]byte("package main\nfunc Effect(c vec4, s vec2, p vec4) vec4 { return Neighbor(s, p, vec2(1, 0)).bgra }"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name   string
		flash  color.NRGBA
		effect *systems.Effect
		want   color.RGBA
	}{
		{"a fade", color.NRGBA{}, nil, color.RGBA{191, 0, 64, 255}},
		{"a flash", blue, nil, color.RGBA{0, 0, 255, 255}},
		{"an effect", color.NRGBA{}, swap, color.RGBA{64, 0, 191, 255}},
	} {
		for _, zoom := range []float64{0.5, 0.3, 0.1, 0.04} {
			w := donburi.NewWorld()
			e := spawn(w, solids(t, anim.Spec{Filter: anim.Linear}, 201, green, red, blue, green), 80/zoom, 60/zoom, components.Flash)
			state(e).SeekFrame(1.25)
			components.Flash.SetValue(e, components.FlashData{Color: c.flash, For: 1})
			options := systems.RenderOptions{Effect: c.effect}
			options.Camera.Scale(zoom, zoom)
			img := shot(w, &options)
			if got := img.RGBAAt(80, 60); !near(got, c.want, 1) {
				t.Errorf("%s at %v×: the middle is %v, want %v", c.name, zoom, got, c.want)
			}
			for i := 1; i < len(img.Pix); i += 4 {
				if img.Pix[i] != 0 {
					t.Fatalf("%s at %v×: a neighbouring frame's green shows", c.name, zoom)
				}
			}
		}
	}
}

func TestBoundsAreWhatIsDrawn(t *testing.T) {
	ink := image.Rect(17, 15, 47, 62)
	cell := fixture.Paint(64, 64, func(x, y int) color.NRGBA {
		if image.Pt(x, y).In(ink) {
			return red
		}
		return color.NRGBA{R: 9} // colour without alpha is still clear
	})
	w, typ := donburi.NewWorld(), made(t, anim.Spec{}, cell)
	bounds, _ := systems.Transforms.Bounds(spawn(w, typ, 32, 32))
	fixture.Equal(t, bounds.Rect(), anim.Rect{X: 17, Y: 15, W: 30, H: 47})
	fixture.Equal(t, inked(shot(w, nil)), ink)
	fixture.Equal(t, typ.Size(), image.Pt(64, 64))
	fixture.Equal(t, string(typ.Image(0, 0).Pix), string(cell.Pix))

	_, drawn := systems.Transforms.Bounds(spawn(w, made(t, anim.Spec{}, image.NewNRGBA(cell.Rect)), 32, 32))
	fixture.Equal(t, drawn, false)
}

func TestDensityShrinksArtAndItsShapes(t *testing.T) {
	spec := anim.Spec{Density: 4, Pivot: map[int]anim.Point{anim.EveryFrame: {X: 8, Y: 32}}}
	spec.Boxes = map[string]map[int]anim.Rect{"all": {anim.EveryFrame: {W: 32, H: 32}}}
	w := donburi.NewWorld()
	e := spawn(w, solids(t, spec, 32, red), 20, 20)
	box, _ := systems.Transforms.Box(e, "all")
	bounds, _ := systems.Transforms.Bounds(e)
	fixture.Equal(t, box.Rect(), anim.Rect{X: 18, Y: 12, W: 8, H: 8})
	fixture.Equal(t, bounds, box)
	fixture.Equal(t, inked(shot(w, nil)), image.Rect(18, 12, 26, 20))
}
