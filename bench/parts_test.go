//go:build !js

package bench

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/testing/realart"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

// A partyLoad is a sorted crowd of Liberated Pixel Cup characters, walking in four directions.
type partyLoad struct {
	name  string
	worn  []string
	alpha float64
}

const partySize = 2000

var (
	clothes    = []string{"legs", "chest", "hair", "helm"}
	partyLoads = []partyLoad{{"one-part", nil, 1}, {"five-parts", clothes, 1}, {"five-parts-faded", clothes, 0.5}}
)

// walker loads the four rows of a sheet's walk.
func walker(tb testing.TB, sheet string) *anim.Type {
	spec := anim.Looping(10).Grid(64, 64)
	spec.Path = "characters/lpc-paper-doll/" + sheet + ".png"
	spec.Style = anim.Pixel
	spec.Directions = []anim.Direction{anim.North, anim.West, anim.South, anim.East}
	spec.Rows = []int{8, 9, 10, 11}
	spec.Columns = []int{1, 2, 3, 4, 5, 6, 7, 8}
	typ, err := layouts.FromFS(realart.Corpus(tb), spec)
	check(tb, err)
	return typ
}

func (l partyLoad) scene(tb testing.TB) scene {
	body := walker(tb, "body")
	var parts []components.Part
	for _, sheet := range l.worn {
		parts = append(parts, components.Part{Skin: walker(tb, sheet)})
	}
	w, crowd := donburi.NewWorld(), artLoad{n: partySize, scale: 1}
	for i, a := range crowd.members([]artClip{{typ: body}}) {
		e := crowd.spawn(w, a, components.Sprite)
		components.Sprite.Get(e).SetAlpha(l.alpha)
		s := components.Attach(e)
		s.Play(body)
		s.Seek(anim.FromDuration(a.elapsed))
		s.SetVariation(i % 4)
		if parts != nil {
			parts[2].Tint = color.NRGBA{R: uint8(i), G: 150, B: 80, A: 255}
			check(tb, components.Wear(e, parts...))
		}
	}
	animation := systems.NewAnimationSystem(nil)
	render := systems.NewRenderSystem(&systems.RenderOptions{SortByY: true})
	return scene{func() { animation.Update(w) }, func(dst *ebiten.Image) { render.Draw(w, dst) }}
}

func (l partyLoad) benchName() string {
	return fmt.Sprintf("load=%s/n=%d/impl=parapara", l.name, partySize)
}

func submitParties(b *testing.B) {
	for _, l := range partyLoads {
		b.Run(l.benchName(), func(b *testing.B) { l.scene(b).settled().run(b, partySize, false) })
	}
}

func BenchmarkUpdateParty(b *testing.B) {
	for _, l := range partyLoads[:2] {
		b.Run(l.benchName(), func(b *testing.B) { perEntity(b, partySize, l.scene(b).update) })
	}
}
