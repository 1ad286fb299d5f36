package systems_test

import (
	"image"
	"image/color"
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

func TestAFlashRunsOutAlsoWhileTimeRunsBackwards(t *testing.T) {
	w := donburi.NewWorld()
	flash := components.Flash.Get(spawn(w, slow(t), 0, 0, components.Flash))
	flash.For = 50 * ms
	hundredTPS().Advance(w, -20*ms)
	fixture.Equal(t, flash.For, 30*ms)
}

func TestAParentScalesEachAxisOfItsChild(t *testing.T) {
	w := donburi.NewWorld()
	parent, child := spawn(w, nil, 0, 0), spawn(w, slow(t), 0, 0)
	transform.GetTransform(parent).LocalScale = dmath.NewVec2(2, 3)
	transform.AppendChild(parent, child, false)
	bounds, _ := systems.Transforms.Bounds(child)
	fixture.Equal(t, bounds.Rect(), anim.Rect{X: -4, Y: -6, W: 8, H: 12})
}

func TestBoundsCoverTheFrameThatIsFadingIn(t *testing.T) {
	square := func(side int) image.Image {
		return fixture.Paint(side, side, func(int, int) color.NRGBA { return red })
	}
	e := spawn(donburi.NewWorld(), made(t, anim.Looping(10), square(2), square(8)), 0, 0)
	for frame, want := range map[float64]float64{0: 2, 0.5: 8} {
		state(e).SeekFrame(frame)
		bounds, _ := systems.Transforms.Bounds(e)
		if got := bounds.Rect().W; got != want {
			t.Errorf("at frame %v the bounds are %v wide, want %v", frame, got, want)
		}
	}
}

func TestQuadsThatOnlyTouchDoNotOverlap(t *testing.T) {
	left := systems.Quad{{X: 0}, {X: 1}, {X: 1, Y: 1}, {X: 0, Y: 1}}
	right := systems.Quad{{X: 1}, {X: 2}, {X: 2, Y: 1}, {X: 1, Y: 1}}
	expect(t, "Overlaps", left.Overlaps(right), false)
	expect(t, "Contains of a shared corner", left.Contains(right[0]), true)
}

func TestAHandlerKeepsAnEffectByTakingItsTag(t *testing.T) {
	w := donburi.NewWorld()
	effect := spawn(w, k(t, anim.Once(10)), 0, 0, components.RemoveWhenDone)
	systems.Finished.Subscribe(w, func(donburi.World, systems.FinishedEvent) { effect.RemoveComponent(components.RemoveWhenDone) })
	hundredTPS().Advance(w, anim.Second)
	expect(t, "the effect's Valid", effect.Valid(), true)
}

func TestFoldedEventsCountEveryCycle(t *testing.T) {
	w, loops := donburi.NewWorld(), 0
	spawn(w, k(t, anim.Looping(10)), 0, 0)
	systems.Looped.Subscribe(w, func(_ donburi.World, e systems.LoopedEvent) { loops += e.Count })
	hundredTPS().Advance(w, 1000*400*ms)
	fixture.Equal(t, loops, 1000)
}

func TestTheLocatorMayChangeBetweenDraws(t *testing.T) {
	bodyOf := donburi.NewComponentType[systems.Placement]()
	w, system, screen := donburi.NewWorld(), systems.NewRenderSystem(nil), ebiten.NewImage(160, 120)
	body := w.Entry(w.Create(bodyOf, components.Animation))
	bodyOf.SetValue(body, systems.Placement{X: 20, Y: 20})
	state(body).Play(slow(t))
	system.Draw(w, screen)
	fixture.Equal(t, inked(display.Read(screen)), image.Rectangle{})
	system.Locator = systems.LocateBy(bodyOf, func(p *systems.Placement) systems.Placement { return *p })
	system.Draw(w, screen)
	fixture.Equal(t, inked(display.Read(screen)), image.Rect(18, 18, 22, 22))
}
