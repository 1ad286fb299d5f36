package systems_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/systems"
)

// randomCharacter is mostly plain, so that a crowd has runs of those.
func randomCharacter(rng *rand.Rand, body *anim.Type, skins []*anim.Type, dressed bool) systems.Item {
	seldom := func() bool { return rng.IntN(6) == 0 }
	someTint := func() (tint color.NRGBA) {
		if seldom() {
			tint = color.NRGBA{uint8(rng.IntN(256)), uint8(rng.IntN(256)), uint8(rng.IntN(256)), 255}
		}
		return tint
	}
	item := systems.Item{
		State: playing(body),
		At:    systems.Placement{X: 1280 * rng.Float64(), Y: 720 * rng.Float64()},
		Look:  &components.SpriteData{Tint: someTint(), FlipX: seldom()},
	}
	item.State.SeekFrame(float64(rng.IntN(2)))
	if seldom() {
		item.State.SeekFrame(0.5)
	}
	if seldom() {
		item.Look.Brighten = 0.5
	}
	if !dressed {
		return item
	}
	item.Parts = &components.PartsData{Body: components.Part{Tint: someTint()}}
	for range rng.IntN(5) {
		item.Parts.Worn = append(item.Parts.Worn, components.Part{Skin: skins[rng.IntN(len(skins))], Tint: someTint()})
	}
	return item
}

// One alone takes the general way through the renderer, and a crowd the shorter ones.
func TestACrowdDrawsAsItsMembersDoAlone(t *testing.T) {
	const pageSide = 4096 // a frame so wide has a page to itself
	wide := anim.Looping(10).Grid(pageSide, 32)
	wide.Style = anim.Pixel
	rope := made(t, wide, fixture.Paint(2*pageSide, 32, func(x, y int) (c color.NRGBA) {
		if y == 4+x/pageSide {
			c = white
		}
		return c
	}))
	body, armour, hat := doll(t, bodySheet), doll(t, armourSheet), doll(t, hatSheet)
	for _, c := range []struct {
		name    string
		skins   []*anim.Type
		dressed bool
	}{
		{"bare", nil, false},
		{"dressed", []*anim.Type{armour, hat, armour, hat, nil}, true},
		{"dressed from two pages", []*anim.Type{armour, hat, armour, hat, armour, hat, rope}, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(7, 7))
			together, alone := ebiten.NewImage(1280, 720), ebiten.NewImage(1280, 720)
			defer together.Deallocate()
			defer alone.Deallocate()
			system := systems.NewRenderSystem(nil)
			crowd := make([]systems.Item, 2500) // several batches
			for i := range crowd {
				crowd[i] = randomCharacter(rng, body, c.skins, c.dressed)
				system.DrawItems(alone, crowd[i])
			}
			system.DrawItems(together, crowd...)
			nearPixels(t, display.Read(together), display.Read(alone), 1)
		})
	}
}

func TestAFewCrossFadingItemsAllocateNothing(t *testing.T) {
	s := playing(doll(t, bodySheet))
	s.SeekFrame(0.5)
	s.CrossFade(doll(t, armourSheet), anim.Second)
	s.Advance(30*ms, nil)
	system, dst := systems.NewRenderSystem(nil), ebiten.NewImage(160, 120)
	draw := func() { system.DrawItems(dst, systems.Item{State: s, At: systems.Placement{X: 80, Y: 60}}) }
	expect(t, "the allocations in a draw", testing.AllocsPerRun(50, draw), 0)
	if inked(display.Read(dst)) == (image.Rectangle{}) {
		t.Error("nothing was drawn")
	}
}
