package systems_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/systems"
)

func hundredTPS() *systems.AnimationSystem {
	return systems.NewAnimationSystem(&systems.AnimationOptions{TPS: 100})
}

func TestECSPauseAndTimeScale(t *testing.T) {
	game := ecs.NewECS(donburi.NewWorld())
	game.AddSystem(systems.NewAnimationSystem(nil).UpdateECS)
	s := state(spawn(game.World, k(t, anim.Looping(10)), 0, 0))
	run := func(ticks int) {
		for range ticks {
			game.Update()
		}
	}
	run(24)
	expect(t, "the frame after a cycle", s.Frame(), 0)
	expect(t, "JustLooped after a cycle", s.JustLooped(), true)

	game.Pause()
	run(9)
	expect(t, "the frame in a pause", s.Frame(), 0)
	expect(t, "JustLooped in a pause", s.JustLooped(), false)

	game.Resume()
	game.Time.SetTimeScale(0.1)
	run(60)
	expect(t, "the frame after a slowed second", s.Frame(), 1)
	expect(t, "JustLooped after a slowed second", s.JustLooped(), false)
}

func TestSyncWithFPSUsesTheClock(t *testing.T) {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	defer ebiten.SetTPS(ebiten.DefaultTPS)
	synctest.Test(t, func(t *testing.T) {
		w, system := donburi.NewWorld(), systems.NewAnimationSystem(nil)
		s := state(spawn(w, k(t, anim.Looping(10)), 0, 0))
		system.Update(w)
		s.Restart()
		for _, pause := range []time.Duration{50 * time.Millisecond, time.Hour} {
			time.Sleep(pause)
			system.Update(w)
		}
		fixture.Equal(t, s.Time(), 300*ms)
	})
}

func TestSinceTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game, system := ecs.NewECS(donburi.NewWorld()), hundredTPS()
		fixture.Equal(t, system.SinceTick(), 0)
		game.Time.SetTimeScale(0.5)
		system.UpdateECS(game)
		time.Sleep(4 * time.Millisecond)
		fixture.Equal(t, system.SinceTick(), 2*ms)
		time.Sleep(time.Second)
		fixture.Equal(t, system.SinceTick(), 5*ms-1)
		game.Pause()
		system.UpdateECS(game)
		time.Sleep(time.Second)
		fixture.Equal(t, system.SinceTick(), 0)
	})
}

func TestAQueryNarrowsTheSystem(t *testing.T) {
	game, typ := ecs.NewECS(donburi.NewWorld()), k(t, anim.Looping(10))
	system := systems.NewAnimationSystem(&systems.AnimationOptions{Query: ecs.NewQuery(1, nil), TPS: 10})
	outside := spawn(game.World, typ, 0, 0)
	game.World.Remove(game.CreateMany(1, 1, components.Animation)[0]) // its archetype is first seen empty
	system.Update(game.World)
	inside := game.World.Entry(game.Create(1, components.Animation))
	state(inside).Play(typ)
	system.Update(game.World)
	expect(t, "the frame outside the query", state(outside).Frame(), 0)
	expect(t, "the frame inside the query", state(inside).Frame(), 1)
}

func TestSetAndSetValueKeepWorking(t *testing.T) {
	w, system, typ := donburi.NewWorld(), hundredTPS(), k(t, anim.Looping(10))
	w.OnCreate(func(w donburi.World, e donburi.Entity) { state(w.Entry(e)).SetSpeed(2) })
	e := spawn(w, typ, 2, 2)
	system.Update(w)
	replacement := *state(e)
	components.Animation.Set(e, &replacement)
	components.Sprite.SetValue(e, components.SpriteData{FlipX: true})
	system.Update(w)
	fixture.Equal(t, replacement.Time(), 40*ms)
	pixel(t, shot(w, nil), 1, 1, 153, 102, 0, 255)
}

func TestAClipStartedFromTheEndHandlerPlays(t *testing.T) {
	w, system, once := donburi.NewWorld(), hundredTPS(), k(t, anim.Once(10))
	spawn(w, once, 0, 0, components.RemoveWhenDone)
	var ends []int
	tick := 0
	systems.Finished.Subscribe(w, func(w donburi.World, e systems.FinishedEvent) {
		ends = append(ends, 10*tick)
		if len(ends) == 1 {
			state(w.Entry(e.Entity)).Restart()
		}
	})
	for tick = 1; tick <= 200; tick++ {
		system.Update(w)
	}
	if want := []int{400, 800}; !slices.Equal(ends, want) {
		t.Errorf("it ended at %v ms, want %v", ends, want)
	}
	if _, left := components.Animation.First(w); left {
		t.Error("the entity is still there, want it removed at its second end")
	}
}

func TestSwitchingInAHandlerNeverShowsTheOldClip(t *testing.T) {
	w, system := donburi.NewWorld(), hundredTPS()
	b := solids(t, anim.Looping(10), 4, black)
	spawn(w, k(t, anim.Looping(10)), 2, 2)
	systems.Looped.Subscribe(w, func(w donburi.World, e systems.LoopedEvent) { state(w.Entry(e.Entity)).Play(b) })
	system.Advance(w, 390*ms)
	pixel(t, shot(w, &systems.RenderOptions{NoTween: true}), 1, 1, 255, 255, 255, 255)
	system.Update(w)
	pixel(t, shot(w, nil), 1, 1, 0, 0, 0, 255)
}

func TestHandlersMayChangeTheWorld(t *testing.T) {
	spec := anim.Once(10)
	spec.Markers = map[string][]int{"step": {1}}
	w, system, once, tag := donburi.NewWorld(), hundredTPS(), k(t, spec), donburi.NewTag()
	loop := spawn(w, k(t, anim.Looping(1)), 0, 0, tag)
	first, second, third := spawn(w, once, 0, 0).Entity(), spawn(w, once, 0, 0).Entity(), spawn(w, once, 0, 0).Entity()
	names, log := map[donburi.Entity]string{first: "first", second: "second", third: "third"}, []string{}
	var born *donburi.Entry
	systems.Marked.Subscribe(w, func(_ donburi.World, e systems.MarkedEvent) { log = append(log, names[e.Entity]+" "+e.Marker) })
	systems.Finished.Subscribe(w, func(w donburi.World, e systems.FinishedEvent) {
		log = append(log, names[e.Entity]+" end")
		w.Entry(e.Entity).AddComponent(tag)
		if e.Entity == first {
			w.Remove(second)
			born = spawn(w, once, 0, 0) // takes over the second's entry
		}
	})
	system.Advance(w, 500*ms)
	fixture.Equal(t, strings.Join(log, ", "), "first step, first end, third step, third end")
	expect(t, "the loop's time", state(loop).Time(), 500*ms)
	expect(t, "the new entity's time", state(born).Time(), 0)
	expect(t, "the new entity's Valid", born.Valid(), true)
}

func TestRemoveWhenDoneLeavesTheHierarchySound(t *testing.T) {
	w, system, once, loop := donburi.NewWorld(), hundredTPS(), k(t, anim.Once(10)), k(t, anim.Looping(10))
	ship, effect, ember := spawn(w, loop, 0, 0), spawn(w, once, 0, 0, components.RemoveWhenDone), spawn(w, loop, 0, 0)
	transform.AppendChild(ship, effect, false)
	transform.AppendChild(effect, ember, false)
	system.Advance(w, 399*ms)
	fixture.Equal(t, w.Len(), 3)
	system.Advance(w, ms)
	fixture.Equal(t, w.Len(), 1)
	for range 3 {
		spawn(w, loop, 0, 0)
	}
	transform.RemoveRecursive(ship)
	fixture.Equal(t, w.Len(), 3)
}

func TestOneSystemServesManyWorlds(t *testing.T) {
	system, typ := hundredTPS(), k(t, anim.Looping(10))
	var states []*anim.State
	var worlds []donburi.World
	for i := range 40 {
		w := donburi.NewWorld()
		for range i % 3 {
			w.Create(donburi.NewTag()) // so that the archetypes' numbers differ
		}
		worlds, states = append(worlds, w), append(states, state(spawn(w, typ, 0, 0)))
	}
	for _, w := range slices.Concat(worlds, worlds) {
		system.Update(w)
	}
	for _, s := range states {
		fixture.Equal(t, s.Time(), 20*ms)
	}
}

func TestAReloadReachesEvenAPausedEntity(t *testing.T) {
	w, system, typ := donburi.NewWorld(), hundredTPS(), k(t, anim.Looping(10))
	s := state(spawn(w, typ, 2, 2))
	system.Advance(w, 300*ms)
	s.Pause()
	system.Update(w)
	typ.Replace(solids(t, anim.Looping(10), 4, black, green))
	pixel(t, shot(w, nil), 1, 1, 255, 255, 255, 255)
	system.Update(w)
	pixel(t, shot(w, nil), 1, 1, 0, 255, 0, 255)
}

func TestRollback(t *testing.T) {
	clips := make([]anim.Spec, 4)
	for i := range clips {
		clips[i] = anim.Spec{
			Name: fmt.Sprint(i), FrameAmount: 3 + i, VariationAmount: 1 + i, FrameRate: 29.97 + 20*float64(i), NoRepeat: i%2 == 1, Next: "0",
			RandomStartFrame: true, RandomVariation: true, Markers: map[string][]int{"m": {1}},
		}
	}
	typ, err := anim.New(clips[0], clips[1:]...)
	if err != nil {
		t.Fatal(err)
	}
	type game struct {
		donburi.World
		states []*anim.State
		log    []string
	}
	newGame := func() *game {
		g := &game{World: donburi.NewWorld()}
		for i := range uint64(1000) {
			g.states = append(g.states, state(g.Entry(g.Create(components.Animation))))
			g.states[i].Seed(i)
		}
		systems.Marked.Subscribe(g.World, func(_ donburi.World, e systems.MarkedEvent) { g.log = append(g.log, fmt.Sprint(e)) })
		return g
	}
	system := systems.NewAnimationSystem(nil)
	play := func(g *game, from, to uint64) (states [][]byte, sums []uint64) {
		g.log = nil
		for tick := from; tick < to; tick++ {
			input := rand.New(rand.NewPCG(tick, 0))
			for _, s := range g.states {
				clip := typ.Clips()[input.IntN(4)]
				switch input.IntN(30) { // most states are left alone
				case 0:
					s.Play(clip)
				case 1:
					s.Queue(clip)
				case 2:
					s.CrossFade(clip, 90*ms)
				case 3:
					s.Restart()
				case 4:
					s.SetSpeed(input.NormFloat64())
				}
			}
			system.Update(g.World)
		}
		for _, s := range g.states {
			data, _ := s.Snapshot().MarshalBinary()
			states = append(states, data)
			sums = append(sums, s.Snapshot().Checksum())
		}
		return states, sums
	}
	g := newGame()
	saved, _ := play(g, 0, 30)
	_, want := play(g, 30, 38)
	wantLog := g.log
	if len(wantLog) < 500 {
		t.Fatalf("the ticks to replay have %d events, want at least 500", len(wantLog))
	}
	for name, g := range map[string]*game{"in the same world": g, "in a new world": newGame()} {
		t.Run(name, func(t *testing.T) {
			for i, data := range saved {
				var snap anim.Snapshot
				if err := snap.UnmarshalBinary(data); err != nil {
					t.Fatalf("entity %d: %v", i, err)
				}
				if err := g.states[i].Restore(snap, typ); err != nil {
					t.Fatalf("entity %d: %v", i, err)
				}
			}
			_, got := play(g, 30, 38)
			if !slices.Equal(got, want) {
				t.Error("the replay ends with other checksums, want those of the first run")
			}
			if !slices.Equal(g.log, wantLog) {
				t.Errorf("the replay's %d events differ, want the first run's %d", len(g.log), len(wantLog))
			}
		})
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	spec := anim.Looping(100)
	spec.Markers = map[string][]int{"a": {1}, "b": {1, 2}}
	w, system, typ := donburi.NewWorld(), hundredTPS(), k(t, spec)
	for range 500 {
		spawn(w, typ, 0, 0, components.Flash, components.RemoveWhenDone)
	}
	cycle := func() {
		for range 4 {
			system.Update(w)
		}
	}
	expect(t, "the number of allocations with no handler", testing.AllocsPerRun(10, cycle), 0)

	delivered := 0
	systems.Looped.Subscribe(w, func(donburi.World, systems.LoopedEvent) { delivered++ })
	expect(t, "the number of allocations with a handler", testing.AllocsPerRun(10, cycle), 0)
	expect(t, "the number of events delivered", delivered, 11*500)
}

func TestAMillionSpawnsLeaveTheHeapAsItWas(t *testing.T) {
	w, system, once := donburi.NewWorld(), hundredTPS(), k(t, anim.Once(200))
	ends := 0
	systems.Finished.Subscribe(w, func(donburi.World, systems.FinishedEvent) { ends++ })
	churn := func(ticks int) uint64 {
		for range ticks {
			for range 1000 {
				spawn(w, once, 0, 0, components.RemoveWhenDone)
			}
			system.Update(w)
		}
		return fixture.Heap()
	}
	warm := churn(10)
	now := churn(1000)
	if now > warm+64<<10 {
		t.Errorf("the heap grew from %d to %d bytes, want at most 64 KB more", warm, now)
	}
	expect(t, "the number of ends", ends, 1_009_000)
	runtime.KeepAlive(w)
}
