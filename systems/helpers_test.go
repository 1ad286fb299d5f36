package systems_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/gputest"
	"github.com/parapara/parapara/layouts"
	_ "github.com/parapara/parapara/layouts/atlas"
	"github.com/parapara/parapara/systems"
)

const ms = anim.Millisecond

var (
	red, green, blue = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}
	white, black     = color.NRGBA{255, 255, 255, 255}, color.NRGBA{0, 0, 0, 255}
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }

func made(t testing.TB, spec anim.Spec, images ...image.Image) *anim.Type {
	t.Helper()
	typ, err := layouts.FromImages(spec, images...)
	if err != nil {
		t.Fatal(err)
	}
	return typ
}

// solids makes a type of square frames, each of one colour.
func solids(t testing.TB, spec anim.Spec, side int, colours ...color.NRGBA) *anim.Type {
	t.Helper()
	return made(t, spec.Grid(side, side), fixture.Paint(side*len(colours), side, func(x, _ int) color.NRGBA { return colours[x/side] }))
}

// k is four frames of 100 ms.
func k(t testing.TB, spec anim.Spec) *anim.Type { return solids(t, spec, 4, red, green, blue, white) }

func spawn(w donburi.World, typ *anim.Type, x, y float64, more ...donburi.IComponentType) *donburi.Entry {
	e := w.Entry(w.Create(append(more, components.Animation, components.Sprite, transform.Transform)...))
	transform.SetWorldPosition(e, math.NewVec2(x, y))
	state(e).Play(typ)
	return e
}

func state(e *donburi.Entry) *anim.State           { return components.Animation.Get(e) }
func look(e *donburi.Entry) *components.SpriteData { return components.Sprite.Get(e) }

func shot(w donburi.World, options *systems.RenderOptions) *image.RGBA {
	dst := ebiten.NewImage(160, 120)
	defer dst.Deallocate()
	systems.NewRenderSystem(options).Draw(w, dst)
	return display.Read(dst)
}

func near(a, b color.RGBA, by int) bool {
	d := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(d(a.R, b.R), d(a.G, b.G), d(a.B, b.B), d(a.A, b.A)) <= by
}

func pixel(t *testing.T, img *image.RGBA, x, y int, r, g, b, a uint8) {
	t.Helper()
	if got, want := img.RGBAAt(x, y), (color.RGBA{r, g, b, a}); !near(got, want, 1) {
		t.Errorf("(%d, %d) is %v, want %v", x, y, got, want)
	}
}

func inked(img *image.RGBA) (r image.Rectangle) {
	for i := 0; i < len(img.Pix); i += 4 {
		x, y := i%img.Stride/4, i/img.Stride
		if img.RGBAAt(x, y) != (color.RGBA{}) {
			r = r.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return r
}

// expect is for a value that needs its name to make sense of a failure.
func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// samePixels names the first pixel in which two images differ.
func samePixels(t *testing.T, got, want *image.RGBA) {
	t.Helper()
	if got.Rect != want.Rect {
		t.Fatalf("the image covers %v, want %v", got.Rect, want.Rect)
	}
	for y := want.Rect.Min.Y; y < want.Rect.Max.Y; y++ {
		for x := want.Rect.Min.X; x < want.Rect.Max.X; x++ {
			if got.RGBAAt(x, y) != want.RGBAAt(x, y) {
				t.Fatalf("(%d, %d) is %v, want %v", x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
			}
		}
	}
}

// maybeFlash returns the Flash component half of the time, to spread sprites over two archetypes.
func maybeFlash(rng *rand.Rand) []donburi.IComponentType {
	if rng.IntN(2) == 0 {
		return nil
	}
	return []donburi.IComponentType{components.Flash}
}
