package systems_test

import (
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
	"github.com/parapara/parapara/systems"
)

// holding returns a red holder of 20 pixels whose hand is 6 to the right, at 30°, and then 6 up.
// It holds a green thing of 4 pixels, whose tip is 10 to the right.
func holding(t *testing.T, w donburi.World) (holder, held *donburi.Entry) {
	spec := anim.Looping(10)
	spec.Directions, spec.Mirror = []anim.Direction{anim.East}, true
	spec.Points = map[string]map[int]anim.Point{"hand": {0: {X: 16, Y: 10}, 1: {X: 10, Y: 4}}}
	spec.Angles = map[string]map[int]float64{"hand": {0: 30}}
	thing := anim.Spec{Points: map[string]map[int]anim.Point{"tip": {anim.EveryFrame: {X: 12, Y: 2}}}}

	held = w.Entry(w.Create(components.Animation))
	state(held).Play(solids(t, thing, 4, green))
	holder = spawn(w, solids(t, spec, 20, red, red, red), 80, 60)
	if err := components.PinTo(held, components.PinData{Holder: holder.Entity(), Point: "hand", Angle: 15}); err != nil {
		t.Fatal(err)
	}
	return holder, held
}

func TestAPinnedThingFollowsItsHolder(t *testing.T) {
	const slant = 10 / math.Sqrt2
	for _, c := range []struct {
		name   string
		change func(*donburi.Entry)
		x, y   float64 // of the tip, from the holder
	}{
		{"as it is", func(*donburi.Entry) {}, 6 + slant, slant},
		{"flipped", func(e *donburi.Entry) { look(e).FlipX = true }, -6 - slant, slant},
		{"upside down", func(e *donburi.Entry) { look(e).FlipY = true }, 6 + slant, -slant},
		{"mirrored", func(e *donburi.Entry) { state(e).Face(-1, 0) }, -6 - slant, slant},
		{"mirrored and flipped", func(e *donburi.Entry) { state(e).Face(-1, 0); look(e).FlipX = true }, 6 + slant, slant},
		{"turned", func(e *donburi.Entry) { transform.SetWorldRotation(e, 90) }, -slant, 6 + slant},
		{"scaled", func(e *donburi.Entry) { transform.SetWorldScale(e, dmath.NewVec2(2, 2)) }, 12 + 2*slant, 2 * slant},
		{"stretched", func(e *donburi.Entry) { look(e).StretchX = 1 }, 12 + slant, slant},
	} {
		holder, held := holding(t, donburi.NewWorld())
		c.change(holder)
		tip, ok := systems.Transforms.Point(held, "tip")
		if !ok || math.Hypot(tip.X-80-c.x, tip.Y-60-c.y) > 1e-6 {
			t.Errorf("%s: the tip is at %v (%t), want (%g, %g)", c.name, tip, ok, 80+c.x, 60+c.y)
		}
	}
}

func TestAPinnedThingIsDrawnOnThePoint(t *testing.T) {
	w := donburi.NewWorld()
	holder, held := holding(t, w)
	pixel(t, shot(w, nil), 86, 60, 0, 255, 0, 255)

	ahead := shot(w, &systems.RenderOptions{Ahead: func() anim.Time { return 100 * ms }})
	pixel(t, ahead, 80, 54, 0, 255, 0, 255)
	pixel(t, ahead, 86, 60, 255, 0, 0, 255)

	at, _ := systems.Transforms.Place(held)
	expect(t, "its place", at, systems.Placement{X: 86, Y: 60, Rotation: math.Pi / 4})

	components.Pin.Get(held).Behind = anim.West
	pixel(t, shot(w, nil), 86, 60, 0, 255, 0, 255)
	state(holder).Face(-1, 0)
	pixel(t, shot(w, nil), 74, 60, 255, 0, 0, 255)

	state(holder).SeekFrame(2)
	_, ok := systems.Transforms.Bounds(held)
	expect(t, "whether it is anywhere, on a frame without the point", ok, false)

	w.Remove(holder.Entity())
	expect(t, "the ink with no holder and no position", inked(shot(w, nil)), image.Rectangle{})
	components.Attach(held, transform.Transform)
	transform.SetWorldPosition(held, dmath.NewVec2(10, 10))
	expect(t, "the ink at its own position", inked(shot(w, nil)), image.Rect(8, 8, 12, 12))
}

func TestAPinnedThingKeepsItsOwnScale(t *testing.T) {
	holder, held := holding(t, donburi.NewWorld())
	components.Attach(held, transform.Transform)
	transform.SetWorldPosition(held, dmath.NewVec2(500, 500))
	transform.SetWorldScale(held, dmath.NewVec2(0.25, 0.5))
	transform.SetWorldScale(holder, dmath.NewVec2(2, 2))
	at, _ := systems.Transforms.Place(held)
	expect(t, "its place", at, systems.Placement{X: 92, Y: 60, Rotation: math.Pi / 4}.Scaled(0.5, 1))
}

func TestARingOfPinsDrawsNothing(t *testing.T) {
	w := donburi.NewWorld()
	holder, held := holding(t, w)
	if err := components.PinTo(holder, components.PinData{Holder: held.Entity(), Point: "tip"}); err != nil {
		t.Fatal(err)
	}
	expect(t, "the ink", inked(shot(w, nil)), image.Rectangle{})
}

func TestPinToNamesThePoints(t *testing.T) {
	holder, held := holding(t, donburi.NewWorld())
	err := components.PinTo(held, components.PinData{Holder: holder.Entity(), Point: "saddle"})
	if err == nil || !strings.Contains(err.Error(), `["hand"]`) {
		t.Errorf("the error is %v, want the choices in it", err)
	}
}

func TestWhatIsHeldSortsWithItsHolder(t *testing.T) {
	for name, y := range map[string]float64{"level with it": 60, "just below it": 60.5} {
		w := donburi.NewWorld()
		holder, _ := holding(t, w)
		look(holder).Layer = 3
		other := spawn(w, solids(t, anim.Spec{}, 30, blue), 80, y)
		t.Log(name)
		pixel(t, shot(w, &systems.RenderOptions{SortByY: true}), 86, 60, 0, 255, 0, 255)
		look(other).Layer = 3
		pixel(t, shot(w, &systems.RenderOptions{SortByY: true}), 86, 60, 0, 0, 255, 255)
	}
}

func TestChildrenStayWithTheirParentAndInheritItsLook(t *testing.T) {
	w, byY := donburi.NewWorld(), &systems.RenderOptions{SortByY: true}
	head := spawn(w, solids(t, anim.Spec{}, 20, red), 80, 60)
	hat := spawn(w, solids(t, anim.Spec{}, 10, green), 0, -10)
	transform.AppendChild(head, hat, false)
	pixel(t, shot(w, byY), 80, 52, 0, 255, 0, 255)

	look(hat).Tie = -1
	pixel(t, shot(w, byY), 80, 52, 255, 0, 0, 255)

	behind := spawn(w, solids(t, anim.Spec{}, 30, blue), 80, 55)
	pixel(t, shot(w, byY), 80, 47, 0, 255, 0, 255)
	w.Remove(behind.Entity())

	look(head).SetAlpha(0.5)
	look(hat).SetAlpha(0.5)
	pixel(t, shot(w, nil), 80, 47, 0, 64, 0, 64)
	look(head).Hidden = true
	expect(t, "the ink", inked(shot(w, nil)), image.Rectangle{})
}

func TestSortOffsetAndTieOrderSpritesAndDrawings(t *testing.T) {
	w, options := donburi.NewWorld(), &systems.RenderOptions{SortByY: true}
	first := spawn(w, solids(t, anim.Spec{}, 20, red), 80, 60)
	for range 20 { // so that the ties begin in a later chunk
		spawn(w, solids(t, anim.Spec{}, 20, blue), 80, 60)
	}
	last := spawn(w, solids(t, anim.Spec{}, 20, green), 80, 60)
	look(last).Tie = -1
	pixel(t, shot(w, options), 80, 60, 0, 0, 255, 255)
	look(first).Tie = 1
	options.Drawings = []systems.Drawing{{Y: 60, Draw: func(dst *ebiten.Image) { dst.Fill(white) }}}
	pixel(t, shot(w, options), 80, 60, 255, 0, 0, 255)
	options.Drawings[0].Tie = 1
	pixel(t, shot(w, options), 80, 60, 255, 255, 255, 255)
	look(last).SortOffset = 0.5
	pixel(t, shot(w, options), 80, 60, 0, 255, 0, 255)
}

func TestBrightenStretchAndSkew(t *testing.T) {
	w := donburi.NewWorld()
	e := spawn(w, solids(t, anim.Spec{Filter: anim.Nearest}, 20, color.NRGBA{100, 50, 200, 255}), 80, 60)
	look(e).Brighten = 1
	pixel(t, shot(w, nil), 80, 60, 200, 100, 255, 255)

	*look(e) = components.SpriteData{StretchX: 1, StretchY: -0.5}
	expect(t, "the stretched ink", inked(shot(w, nil)), image.Rect(60, 55, 100, 65))
	transform.SetWorldPosition(e, dmath.NewVec2(-40, 60))
	look(e).StretchX = 4
	expect(t, "the ink of one that reaches the screen", inked(shot(w, nil)), image.Rect(0, 55, 10, 65))

	transform.SetWorldPosition(e, dmath.NewVec2(80, 60))
	for _, flipped := range []bool{false, true} {
		*look(e) = components.SpriteData{SkewX: math.Pi / 4, FlipX: flipped}
		img := shot(w, nil)
		pixel(t, img, 96, 68, 100, 50, 200, 255)
		pixel(t, img, 72, 68, 0, 0, 0, 0)
	}
}

func TestLocateByEntryIsGivenTheEntry(t *testing.T) {
	w, height := donburi.NewWorld(), donburi.NewComponentType[float64](25.0)
	spawn(w, solids(t, anim.Spec{}, 4, red), 80, 60, height)
	locator := systems.LocateByEntry(height, func(e *donburi.Entry) systems.Placement {
		ground := transform.WorldPosition(e)
		return systems.Placement{X: ground.X, Y: ground.Y - *height.Get(e)}
	})
	expect(t, "the ink", inked(shot(w, &systems.RenderOptions{Locator: locator})), image.Rect(78, 33, 82, 37))
}

func TestAtFindsWhatIsDrawnOnTop(t *testing.T) {
	w, rng := donburi.NewWorld(), rand.New(rand.NewPCG(4, 4))
	body, hat := doll(t, blocks(image.Rect(8, 8, 20, 28), white)), doll(t, blocks(image.Rect(4, 2, 18, 10), white))
	for i := range 30 {
		e := spawn(w, body, 80*rng.Float64(), 60*rng.Float64())
		state(e).SeekFrame(float64(i % 2))
		*look(e) = components.SpriteData{Tint: color.NRGBA{uint8(e.Id()), 0, 0, 255}, FlipX: i%3 == 0, Layer: i % 2, Hidden: i == 7}
		if i%4 == 0 {
			wear(t, e, components.Part{Skin: hat})
		}
	}
	options := &systems.RenderOptions{SortByY: true}
	options.Camera.Scale(2, 2)
	img, system := shot(w, options), systems.NewRenderSystem(options)
	for y := 0; y < 120; y += 3 {
		for x := 0; x < 160; x += 3 {
			found := uint8(0)
			if e, ok := system.At(w, x, y); ok {
				found = uint8(e.Id())
			}
			if drawn := img.RGBAAt(x, y).R; found != drawn {
				t.Fatalf("at (%d, %d) it finds entity %d, but %d is drawn", x, y, found, drawn)
			}
		}
	}
}

func TestCharactersAllocateNothing(t *testing.T) {
	w := donburi.NewWorld()
	armour := doll(t, armourSheet)
	for i := range 20 {
		holding(t, w)
		e := spawn(w, doll(t, bodySheet), float64(10*i), 60)
		wear(t, e, components.Part{Skin: armour, Tint: green})
		look(e).Brighten = float32(i % 2)
	}
	system, dst := systems.NewRenderSystem(&systems.RenderOptions{SortByY: true}), ebiten.NewImage(160, 120)
	expect(t, "the allocations in a draw", testing.AllocsPerRun(50, func() { system.Draw(w, dst) }), 0)
}
