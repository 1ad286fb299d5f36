package systems_test

import (
	"image"
	"image/color"
	"image/draw"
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

// blocks is a sheet of two cells of 32 pixels. The second's block is 6 pixels to the right of the first's.
func blocks(block image.Rectangle, c color.NRGBA) *image.NRGBA {
	return fixture.Paint(64, 32, func(x, y int) color.NRGBA {
		if image.Pt(x%32-6*(x/32), y).In(block) {
			return c
		}
		return color.NRGBA{}
	})
}

func flattened(sheets ...*image.NRGBA) *image.NRGBA {
	all := image.NewNRGBA(sheets[0].Rect)
	for _, sheet := range sheets {
		draw.Draw(all, all.Rect, sheet, image.Point{}, draw.Over)
	}
	return all
}

var (
	bodySheet   = blocks(image.Rect(8, 8, 20, 28), red)
	armourSheet = blocks(image.Rect(6, 12, 22, 22), blue)
	hatSheet    = blocks(image.Rect(4, 2, 18, 10), green)
)

func doll(t testing.TB, sheet image.Image) *anim.Type {
	spec := anim.Looping(10).Grid(32, 32)
	spec.Style, spec.Tween = anim.Pixel, true
	return made(t, spec, sheet)
}

func wear(t testing.TB, e *donburi.Entry, parts ...components.Part) {
	t.Helper()
	if err := components.Wear(e, parts...); err != nil {
		t.Fatal(err)
	}
}

func nearPixels(t *testing.T, got, want *image.RGBA, by int) {
	t.Helper()
	if inked(want).Empty() {
		t.Fatal("the wanted picture is empty")
	}
	for i := 0; i < len(want.Pix); i += 4 {
		x, y := i%want.Stride/4, i/want.Stride
		if !near(got.RGBAAt(x, y), want.RGBAAt(x, y), by) {
			t.Fatalf("(%d, %d) is %v, want %v", x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
		}
	}
}

func TestPartsDrawAsOneFlattenedSheetDoes(t *testing.T) {
	outline, err := systems.NewEffect([]byte("package main\nfunc Effect(c vec4, s vec2, p vec4) vec4 { return c + Neighbor(s, p, vec2(1, 0)).a*(1-c.a) }"))
	if err != nil {
		t.Fatal(err)
	}
	copyOf := func(s *anim.State) *anim.Type {
		typ, err := anim.New(s.Type().Spec())
		if err != nil {
			t.Fatal(err)
		}
		return typ
	}
	type change = func(*donburi.Entry, *systems.RenderOptions)
	for name, change := range map[string]change{
		"plain":               func(*donburi.Entry, *systems.RenderOptions) {},
		"on the second frame": func(e *donburi.Entry, _ *systems.RenderOptions) { state(e).SeekFrame(1) },
		"flipped":             func(e *donburi.Entry, _ *systems.RenderOptions) { look(e).FlipX = true },
		"tinted":              func(e *donburi.Entry, _ *systems.RenderOptions) { look(e).Tint = color.NRGBA{100, 200, 50, 255} },
		"faded":               func(e *donburi.Entry, _ *systems.RenderOptions) { look(e).SetAlpha(0.5) },
		"additive":            func(e *donburi.Entry, _ *systems.RenderOptions) { look(e).Additive = true },
		"tweening":            func(e *donburi.Entry, _ *systems.RenderOptions) { state(e).SeekFrame(0.4) },
		"under an effect":     func(_ *donburi.Entry, o *systems.RenderOptions) { o.Effect = outline },
		"between pixels":      func(_ *donburi.Entry, o *systems.RenderOptions) { o.Camera.Translate(0.5, 0.3) },
		"flashing": func(e *donburi.Entry, _ *systems.RenderOptions) {
			components.Flash.SetValue(e, components.FlashData{Color: color.NRGBA{255, 255, 0, 128}, For: 1})
		},
		"faded, turned and large": func(e *donburi.Entry, _ *systems.RenderOptions) {
			look(e).SetAlpha(0.5)
			transform.SetWorldRotation(e, 20)
			transform.SetWorldScale(e, dmath.NewVec2(2.3, 2.3))
		},
		"cross-fading between tweens": func(e *donburi.Entry, _ *systems.RenderOptions) {
			state(e).SeekFrame(1.1)
			state(e).CrossFade(copyOf(state(e)), 100*ms)
			state(e).Advance(40*ms, nil)
		},
		"fading out": func(e *donburi.Entry, _ *systems.RenderOptions) {
			state(e).CrossFade(nil, 200*ms)
			state(e).Advance(100*ms, nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			draw := func(sheet image.Image, parts ...components.Part) *image.RGBA {
				w, options := donburi.NewWorld(), &systems.RenderOptions{}
				e := spawn(w, doll(t, sheet), 80, 60, components.Flash)
				if parts != nil {
					wear(t, e, parts...)
				}
				change(e, options)
				return shot(w, options)
			}
			got := draw(bodySheet, components.Part{Skin: doll(t, armourSheet)}, components.Part{Skin: doll(t, hatSheet), Behind: anim.EveryDirection})
			nearPixels(t, got, draw(flattened(hatSheet, bodySheet, armourSheet)), 2)
		})
	}
}

func TestManyFadedCharactersOutgrowTheScratchPage(t *testing.T) {
	draw := func(body *anim.Type, parts ...components.Part) *image.RGBA {
		w := donburi.NewWorld()
		for i := range 400 {
			e := spawn(w, body, float64(i*7%160), float64(i*13%120))
			wear(t, e, parts...)
			state(e).SeekFrame(float64(i%4) / 2)
			look(e).SetAlpha(0.8 + 0.1*float64(i%3))
		}
		return shot(w, &systems.RenderOptions{SortByY: true})
	}
	nearPixels(t, draw(doll(t, bodySheet), components.Part{Skin: doll(t, armourSheet)}), draw(doll(t, flattened(bodySheet, armourSheet))), 2)
}

// facingEastAndWest is a clip whose west is its east, mirrored.
func facingEastAndWest(t *testing.T, name string, side int, sheet image.Image) anim.Spec {
	spec := anim.Looping(10).Grid(side, side)
	spec.Name, spec.NoTween = name, true
	spec.Directions, spec.Mirror = []anim.Direction{anim.East}, true
	return made(t, spec, sheet).Spec()
}

func family(t *testing.T, first anim.Spec, others ...anim.Spec) *anim.Type {
	t.Helper()
	typ, err := anim.New(first, others...)
	if err != nil {
		t.Fatal(err)
	}
	return typ
}

func TestEachPartHasItsOwnTintCellAndOrder(t *testing.T) {
	hero := family(t, facingEastAndWest(t, "walk", 32, bodySheet), facingEastAndWest(t, "slash", 32, bodySheet))
	blade := fixture.Paint(192, 96, func(x, y int) color.NRGBA {
		if x%96 >= 46 && x%96 < 90 && y >= 46 && y < 50 {
			return white
		}
		return color.NRGBA{}
	})
	sword := family(t, facingEastAndWest(t, "slash", 96, blade))

	w := donburi.NewWorld()
	e := spawn(w, hero, 80, 60)
	wear(t, e, components.Part{Skin: sword, Tint: green, Behind: anim.West})
	expect(t, "the ink in a clip that the sword lacks", inked(shot(w, nil)), image.Rect(72, 52, 84, 72))

	state(e).Play(hero.MustClip("slash"))
	east := shot(w, nil)
	pixel(t, east, 80, 60, 0, 255, 0, 255)
	pixel(t, east, 120, 60, 0, 255, 0, 255)
	bounds, _ := systems.Transforms.Bounds(e)
	expect(t, "the bounds' right side", bounds[1].X, 122)

	state(e).Face(-1, 0)
	west := shot(w, nil)
	pixel(t, west, 80, 60, 255, 0, 0, 255)
	pixel(t, west, 87, 70, 255, 0, 0, 255)
	pixel(t, west, 40, 60, 0, 255, 0, 255)

	transform.SetWorldPosition(e, dmath.NewVec2(195, 60))
	expect(t, "the ink with the body off the screen", inked(shot(w, nil)), image.Rect(153, 58, 160, 62))
}

func TestTheBodyShowsASkinInMidStride(t *testing.T) {
	w := donburi.NewWorld()
	e := spawn(w, doll(t, bodySheet), 80, 60, components.Parts)
	state(e).SeekFrame(1)
	components.Parts.Get(e).Body.Skin = doll(t, armourSheet)
	img := shot(w, nil)
	expect(t, "the ink", inked(img), image.Rect(76, 56, 92, 66))
	pixel(t, img, 80, 60, 0, 0, 255, 255)
}

func TestWearRefusesWhatDoesNotFit(t *testing.T) {
	hero := family(t, facingEastAndWest(t, "walk", 32, bodySheet), facingEastAndWest(t, "slash", 32, bodySheet))
	for want, skin := range map[string]*anim.Type{
		`the choices are ["slash" "walk"]`: family(t, facingEastAndWest(t, "swim", 32, bodySheet)),
		"has 8 frames":                     family(t, facingEastAndWest(t, "walk", 16, bodySheet)),
	} {
		e := spawn(donburi.NewWorld(), hero, 0, 0)
		if err := components.Wear(e, components.Part{Skin: skin}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %s in it", err, want)
		}
		expect(t, "whether it has parts", e.HasComponent(components.Parts), false)
	}
}

func TestItemsTakeFlashesPartsAndStills(t *testing.T) {
	dst := ebiten.NewImage(160, 120)
	body := doll(t, bodySheet)
	armoured := &components.PartsData{Worn: []components.Part{{Skin: doll(t, armourSheet)}}}
	systems.NewRenderSystem(nil).DrawItems(dst,
		systems.Item{Type: k(t, anim.Looping(10)), Frame: 2, At: systems.Placement{X: 10, Y: 10}},
		systems.Item{Type: k(t, anim.Looping(10)), Frame: 4, At: systems.Placement{X: 20, Y: 10}},
		systems.Item{Type: body, At: systems.Placement{X: 50, Y: 60}, Flash: &components.FlashData{Color: green, For: 1}},
		systems.Item{Type: body, Frame: 1, At: systems.Placement{X: 100, Y: 60}, Parts: armoured},
	)
	img := display.Read(dst)
	pixel(t, img, 10, 10, 0, 0, 255, 255)
	pixel(t, img, 20, 10, 0, 0, 0, 0)
	pixel(t, img, 50, 60, 0, 255, 0, 255)
	pixel(t, img, 110, 60, 0, 0, 255, 255)
	pixel(t, img, 108, 70, 255, 0, 0, 255)
}
