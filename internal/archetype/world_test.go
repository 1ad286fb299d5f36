package archetype_test

import (
	"runtime"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/internal/archetype"
)

var slot = archetype.NewSlot[struct{ world donburi.World }]()

func TestPerWorldKeepsTheLivingAndForgetsTheDropped(t *testing.T) {
	var numbers archetype.PerWorld[int]
	var kept []donburi.World
	for i := range 2000 {
		w := donburi.NewWorld()
		*numbers.Of(w) = i
		slot.Of(w).world = w // which must not keep it alive
		if i%100 == 0 {
			kept = append(kept, w)
			runtime.GC()
		}
	}
	if n := numbers.Len(); n > 400 {
		t.Errorf("%d worlds are remembered, want at most 400 with %d alive", n, len(kept))
	}
	for i, w := range kept {
		if got := *numbers.Of(w); got != 100*i || slot.Of(w).world != w {
			t.Errorf("world %d has the number %d, or another's slot", 100*i, got)
		}
	}
}
