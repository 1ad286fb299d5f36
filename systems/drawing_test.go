package systems_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/systems"
)

// bar fills the columns from 0 up to some width.
func bar(c color.NRGBA, width int) func(*ebiten.Image) {
	return func(dst *ebiten.Image) {
		area := dst.RecyclableSubImage(image.Rect(0, 0, width, 120))
		area.Fill(c)
		area.Recycle()
	}
}

func TestADrawingTakesItsPlaceBetweenSprites(t *testing.T) {
	for _, c := range []struct {
		name       string
		layer      int
		y          float64
		sortByY    bool
		left, next color.NRGBA // under both sprites, and under the back one alone
	}{
		{"behind both, by y", 0, 9, true, blue, red},
		{"between them, by y", 0, 11, true, blue, green},
		{"over the one that it ties with", 0, 12, true, green, green},
		{"on a lower layer", -1, 99, true, blue, red},
		{"last of its layer, without SortByY", 0, 0, false, green, green},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := donburi.NewWorld()
			spawn(w, solids(t, anim.Spec{}, 16, red), 8, 10)
			spawn(w, solids(t, anim.Spec{}, 8, blue), 4, 12)
			drawings := []systems.Drawing{{Layer: c.layer, Y: c.y, Draw: bar(green, 20)}, {}}
			img := shot(w, &systems.RenderOptions{SortByY: c.sortByY, Drawings: drawings})
			pixel(t, img, 2, 12, c.left.R, c.left.G, c.left.B, 255)
			pixel(t, img, 12, 12, c.next.R, c.next.G, c.next.B, 255)
		})
	}
}

func TestDrawingsThatTieKeepTheirOrder(t *testing.T) {
	var drawings []systems.Drawing
	for i := range 100 {
		drawings = append(drawings, systems.Drawing{Layer: i / 50, Draw: bar(color.NRGBA{R: uint8(2 * i), A: 255}, 100-i)})
	}
	drawings = append(drawings[50:], drawings[:50]...)
	img := shot(donburi.NewWorld(), &systems.RenderOptions{Drawings: drawings})
	for x := range 100 {
		pixel(t, img, x, 0, uint8(2*(99-x)), 0, 0, 255)
	}
}

func TestADrawingMayDrawSpritesWithTheSameSystem(t *testing.T) {
	w, system, screen := donburi.NewWorld(), systems.NewRenderSystem(nil), ebiten.NewImage(16, 16)
	spawn(w, solids(t, anim.Spec{}, 16, red), 8, 8)
	look(spawn(w, solids(t, anim.Spec{}, 4, blue), 2, 2)).Layer = 1
	var icon anim.State
	icon.Play(solids(t, anim.Spec{}, 8, green))
	system.Drawings = []systems.Drawing{{Draw: func(dst *ebiten.Image) {
		anim.Preload(solids(t, anim.Spec{}, 900, white)) // grows the page under the outer draw
		system.DrawItems(dst, systems.Item{State: &icon, At: systems.Placement{X: 4, Y: 4}})
	}}}
	system.Draw(w, screen)
	img := display.Read(screen)
	pixel(t, img, 1, 1, 0, 0, 255, 255)
	pixel(t, img, 6, 6, 0, 255, 0, 255)
	pixel(t, img, 12, 12, 255, 0, 0, 255)
}

func TestTheRendererOutlivesAPanicInADrawing(t *testing.T) {
	w, system, screen := donburi.NewWorld(), systems.NewRenderSystem(nil), ebiten.NewImage(4, 4)
	spawn(w, solids(t, anim.Spec{}, 4, red), 2, 2)
	system.Drawings = []systems.Drawing{{Layer: -1, Draw: func(*ebiten.Image) { panic("the game's fault") }}}
	func() {
		defer func() { _ = recover() }()
		system.Draw(w, screen)
	}()
	system.Drawings = nil
	system.Draw(w, screen)
	pixel(t, display.Read(screen), 0, 0, 255, 0, 0, 255)
}
