package components_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/testing/fixture"
)

var health = donburi.NewComponentType[int]()

// If this stops panicking, donburi has mended the fault and archetype.AddComponent can go.
func TestAddComponentBreaksALaterCreate(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("Create returned, want donburi's panic")
		}
	}()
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
		if !other.Valid() {
			t.Fatalf("a later entity with %d components is not valid, want it valid", len(layout))
		}
		if speed := components.Animation.Get(other).Speed(); speed != 1 {
			t.Errorf("a later entity with %d components has speed %v, want 1", len(layout), speed)
		}
	}
	fixture.Equal(t, health.GetValue(e), 7)
}

func TestAlpha(t *testing.T) {
	var s components.SpriteData
	fixture.Equal(t, s.Alpha(), 1)
	for _, c := range []struct {
		name      string
		set, want float64
	}{
		{"in range", 0.25, 0.25},
		{"above 1", 7, 1},
		{"below 0", -1, 0},
		{"NaN", math.NaN(), 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			s.SetAlpha(c.set)
			fixture.Equal(t, s.Alpha(), c.want)
		})
	}
}
