package components_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/fixture"
)

var health = donburi.NewComponentType[int]()

// If this stops panicking, donburi has mended the fault and archetype.AddComponent can go.
func TestAddComponentBreaksALaterCreate(t *testing.T) {
	defer func() { fixture.Equal(t, recover() != nil, true) }()
	w := donburi.NewWorld()
	w.Entry(w.Create(health)).AddComponent(components.Animation)
	w.Create(health, components.Animation)
}

func TestAttachLeavesTheWorldSound(t *testing.T) {
	w := donburi.NewWorld()
	e := w.Entry(w.Create(health))
	health.SetValue(e, 7)
	components.Attach(e, components.Sprite, components.RemoveWhenDone).SetSpeed(2)
	fixture.Equal(t, components.Attach(e, components.Sprite).Speed(), 2)
	fixture.Equal(t, w.Len(), 1)

	layout := []donburi.IComponentType{health}
	for i, c := range []donburi.IComponentType{components.Animation, components.Sprite, components.RemoveWhenDone} {
		layout = append(layout, c)
		other := w.Entry(w.Create(layout...))
		health.SetValue(other, i)
		fixture.Equal(t, other.Valid() && components.Animation.Get(other).Speed() == 1, true)
	}
	fixture.Equal(t, health.GetValue(e), 7)
}

func TestAlpha(t *testing.T) {
	var s components.SpriteData
	fixture.Equal(t, s.Alpha(), 1)
	for _, c := range [][2]float64{{0.25, 0.25}, {7, 1}, {-1, 0}, {math.NaN(), 0}} {
		s.SetAlpha(c[0])
		fixture.Equal(t, s.Alpha(), c[1])
	}
}
