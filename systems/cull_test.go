package systems_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/systems"
)

func TestCamerasAndCulling(t *testing.T) {
	w := donburi.NewWorld()
	spawn(w, k(t, anim.Looping(10)), 100, 50)
	system, screen := systems.NewRenderSystem(nil), ebiten.NewImage(160, 120)
	system.Camera.Translate(-90, -40)
	system.Camera.Scale(2, 2)
	system.Draw(w, screen)
	fixture.Equal(t, inked(display.Read(screen)), image.Rect(16, 16, 24, 24))

	// A second view, on part of the screen, that shows only a corner of the sprite.
	screen.Clear()
	system.Camera.Translate(57, 37)
	half, _ := screen.SubImage(image.Rect(80, 60, 160, 120)).(*ebiten.Image)
	system.Draw(w, half)
	fixture.Equal(t, inked(display.Read(screen)), image.Rect(80, 60, 81, 61))
}

func TestWhatIsNotDrawn(t *testing.T) {
	typ := k(t, anim.Looping(10))
	hiding := k(t, anim.Spec{Actions: []anim.Action{anim.Wait(1), anim.Loop(0, 4)}})
	numbersOnly, err := anim.New(anim.Spec{FrameAmount: 2})
	if err != nil {
		t.Fatal(err)
	}
	together := donburi.NewWorld()
	for _, c := range []struct {
		name string
		add  func(donburi.World)
	}{
		{"a hidden sprite", func(w donburi.World) { look(spawn(w, typ, 9, 9)).Hidden = true }},
		{"a state that plays nothing", func(w donburi.World) { spawn(w, nil, 9, 9) }},
		{"a position of NaN", func(w donburi.World) { spawn(w, typ, math.NaN(), 9) }},
		{"a rotation of NaN", func(w donburi.World) { transform.GetTransform(spawn(w, typ, 9, 9)).LocalRotation = math.NaN() }},
		{"an infinite scale", func(w donburi.World) { transform.GetTransform(spawn(w, typ, 9, 9)).LocalScale.Y = math.Inf(1) }},
		{"a wait before the first picture", func(w donburi.World) { spawn(w, hiding, 9, 9) }},
		{"an entity with no transform", func(w donburi.World) { state(w.Entry(w.Create(components.Animation))).Play(typ) }},
		{"a type with no art", func(w donburi.World) { spawn(w, numbersOnly, 9, 9) }},
	} {
		c.add(together)
		t.Run(c.name, func(t *testing.T) {
			w := donburi.NewWorld()
			c.add(w)
			expect(t, "the area drawn", inked(shot(w, nil)), image.Rectangle{})
		})
	}
	t.Run("all in one world", func(t *testing.T) {
		expect(t, "the area drawn", inked(shot(together, nil)), image.Rectangle{})
	})
}

func TestACrossFadeIsCulledByItsLargerClip(t *testing.T) {
	w := donburi.NewWorld()
	s := state(spawn(w, solids(t, anim.Spec{}, 60, red), -20, 30))
	s.CrossFade(solids(t, anim.Spec{}, 2, blue), 100*ms)
	s.Advance(50*ms, nil)
	fixture.Equal(t, s.Reach(), math.Hypot(30, 30))
	pixel(t, shot(w, nil), 9, 30, 128, 0, 0, 128)
	s.Advance(50*ms, nil)
	fixture.Equal(t, s.Reach(), math.Hypot(1, 1))
}

// Rows that are culled, hidden or blank drop out at different stages. The others must keep what is theirs.
func TestEachSpriteOfACrowdKeepsItsOwnLook(t *testing.T) {
	rng, w, typ := rand.New(rand.NewPCG(5, 5)), donburi.NewWorld(), k(t, anim.Looping(10))
	want := image.NewRGBA(image.Rect(0, 0, 160, 120))
	colours := []color.NRGBA{red, green, blue, white}
	for i := range 40 * 30 {
		cell, frame := image.Rect(0, 0, 4, 4).Add(image.Pt(i%40*4, i/40*4)), rng.IntN(4)
		e := spawn(w, typ, float64(cell.Min.X+2), float64(cell.Min.Y+2), maybeFlash(rng)...)
		c := colours[frame]
		at := transform.WorldPosition(e)
		state(e).SeekFrame(float64(frame))
		look(e).Layer = rng.IntN(3)
		switch rng.IntN(8) {
		case 0:
			look(e).Hidden, c.A = true, 0
		case 1:
			state(e).Play(nil)
			c.A = 0
		case 2:
			transform.GetTransform(e).LocalPosition.X, c.A = -50, 0
		case 3:
			look(e).Tint, c.G = color.NRGBA{255, 0, 255, 255}, 0
		case 4:
			if e.HasComponent(components.Flash) {
				components.Flash.SetValue(e, components.FlashData{Color: black, For: 1})
				c = black
			}
		case 5:
			e.Remove()
			bare := w.Entry(w.Create(components.Animation, transform.Transform))
			transform.GetTransform(bare).LocalPosition = at
			state(bare).Play(typ)
			c = red
		}
		draw.Draw(want, cell, image.NewUniform(c), image.Point{}, draw.Src)
	}
	for name, options := range map[string]*systems.RenderOptions{
		"by default":  {},
		"sorted by y": {SortByY: true},
		"drawn ahead": {Ahead: func() anim.Time { return 1 }},
	} {
		t.Run(name, func(t *testing.T) { samePixels(t, shot(w, options), want) })
	}
}
