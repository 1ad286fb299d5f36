package systems_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/systems"
)

func TestWorldsOnSeveralGoroutinesHearTheirOwnEvents(t *testing.T) {
	spec := anim.Once(10)
	spec.Markers = map[string][]int{"step": {1}}
	once, loop, shared := k(t, spec), k(t, anim.Looping(10)), having(components.Sprite)
	worlds := make([]donburi.World, 8)
	for i := range worlds {
		worlds[i] = donburi.NewWorld()
	}
	var running, inHandler sync.WaitGroup
	inHandler.Add(len(worlds))
	for i, w := range worlds {
		running.Go(func() {
			var marks, ends int
			onMark := func(donburi.World, systems.MarkedEvent) { marks++ }
			systems.Marked.Subscribe(w, onMark)
			systems.Finished.Subscribe(w, func(donburi.World, systems.FinishedEvent) { ends++ })
			systems.Looped.Subscribe(w, func(donburi.World, systems.LoopedEvent) {
				inHandler.Done()
				inHandler.Wait() // until every world is in its handler
			})
			spawn(w, loop, 0, 0)
			for range i {
				spawn(w, once, 0, 0, components.RemoveWhenDone)
			}
			system := systems.NewAnimationSystem(&systems.AnimationOptions{Query: shared})
			for range 30 {
				system.Update(w)
			}
			systems.Marked.Unsubscribe(w, onMark)
			if marks != i || ends != i {
				t.Errorf("world %d heard %d markers and %d ends, want %[1]d of each", i, marks, ends)
			}
		})
	}
	running.Wait()
}

func TestAHandlerMayUnsubscribeItself(t *testing.T) {
	w := donburi.NewWorld()
	spawn(w, k(t, anim.Looping(10)), 0, 0)
	var heard []string
	var first func(donburi.World, systems.LoopedEvent)
	first = func(w donburi.World, _ systems.LoopedEvent) {
		heard = append(heard, "first")
		systems.Looped.Unsubscribe(w, first)
	}
	systems.Looped.Unsubscribe(w, first) // does nothing
	systems.Looped.Subscribe(w, first)
	systems.Looped.Subscribe(w, func(donburi.World, systems.LoopedEvent) { heard = append(heard, "second") })
	systems.Looped.Subscribe(w, func(donburi.World, systems.LoopedEvent) { heard = append(heard, "third") })
	hundredTPS().Advance(w, 800*ms)
	fixture.Equal(t, strings.Join(heard, " "), "first second third second third")
}

func TestTheGameMayPublishItsOwnEvents(t *testing.T) {
	w, heard := donburi.NewWorld(), ""
	systems.Marked.Subscribe(w, func(_ donburi.World, e systems.MarkedEvent) { heard += e.Marker })
	systems.Marked.Publish(w, systems.MarkedEvent{Marker: "a"})
	systems.Marked.Publish(w, systems.MarkedEvent{Marker: "b"})
	fixture.Equal(t, heard, "")
	systems.Marked.ProcessEvents(w)
	fixture.Equal(t, heard, "ab")
	systems.Marked.Publish(w, systems.MarkedEvent{Marker: "c"})
	hundredTPS().Update(w)
	fixture.Equal(t, heard, "abc")
}
