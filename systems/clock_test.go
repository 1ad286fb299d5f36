package systems_test

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/systems"
)

var shipTag, sparkTag = donburi.NewTag("ship"), donburi.NewTag("spark")

func having(c donburi.IComponentType) *donburi.Query { return donburi.NewQuery(filter.Contains(c)) }

// slow lasts four seconds, so that its Time says how far it was advanced.
func slow(t *testing.T) *anim.Type { return k(t, anim.Looping(1)) }

func syncWithFPS(t *testing.T) {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	t.Cleanup(func() { ebiten.SetTPS(ebiten.DefaultTPS) })
}

func TestAnimationsWaitOutASleep(t *testing.T) {
	for _, c := range []struct {
		name         string
		sleep, frame time.Duration
		scale        float64
		want         anim.Time // after ten ticks of 10 ms
	}{
		{name: "three ticks", sleep: 30 * time.Millisecond, frame: 10 * time.Millisecond, scale: 1, want: 70 * ms},
		{name: "part of a tick does not count", sleep: 35 * time.Millisecond, frame: 10 * time.Millisecond, scale: 1, want: 70 * ms},
		{name: "longer than the run", sleep: time.Hour, frame: 10 * time.Millisecond, scale: 1, want: 0},
		{name: "slowed with the time scale", sleep: 30 * time.Millisecond, frame: 10 * time.Millisecond, scale: 0.5, want: 20 * ms},
		{name: "no sleep, and ticks that take no time", scale: 1, want: 100 * ms},
		{name: "no sleep, and a scale that donburi rounds to nothing", frame: 10 * time.Millisecond, scale: 0.01, want: ms},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				game := ecs.NewECS(donburi.NewWorld()).AddSystem(hundredTPS().UpdateECS)
				s := state(spawn(game.World, slow(t), 0, 0))
				game.Time.SetTimeScale(c.scale)
				game.Time.SetSleep(c.sleep)
				for range 10 {
					time.Sleep(c.frame)
					game.Update()
				}
				fixture.Equal(t, s.Time(), c.want)
			})
		})
	}
}

func TestEachOfManyWorldsKeepsRealTime(t *testing.T) {
	syncWithFPS(t)
	synctest.Test(t, func(t *testing.T) {
		system, typ := systems.NewAnimationSystem(nil), slow(t)
		var entries []*donburi.Entry
		for range 100 {
			e := spawn(donburi.NewWorld(), typ, 0, 0)
			system.Update(e.World)
			state(e).Restart()
			entries = append(entries, e)
		}
		for range 10 {
			time.Sleep(7 * time.Millisecond)
			for _, e := range entries {
				system.Update(e.World)
			}
		}
		for _, e := range entries {
			fixture.Equal(t, state(e).Time(), 70*ms)
		}
	})
}

func TestTicksAtAnOddRateAddUpToASecond(t *testing.T) {
	const tps = 11 // does not divide anim.Second
	system, typ := systems.NewAnimationSystem(&systems.AnimationOptions{TPS: tps}), slow(t)
	var games []*ecs.ECS
	var states []*anim.State
	for range 40 {
		game := ecs.NewECS(donburi.NewWorld())
		games = append(games, game)
		states = append(states, state(spawn(game.World, typ, 0, 0)))
	}
	for tick := range tps {
		for i, game := range games {
			system.Query = having(components.Sprite)
			system.UpdateECS(game)
			game.Pause()
			for range i * tick % 5 {
				system.UpdateECS(game)
			}
			game.Resume()
		}
	}
	for i, s := range states {
		if s.Time() != anim.Second {
			t.Errorf("world %d is %d units from a second, want 0", i, s.Time()-anim.Second)
		}
	}
}

func TestChangingTheQueryKeepsRealTime(t *testing.T) {
	syncWithFPS(t)
	ships, sparks := having(shipTag), having(sparkTag)
	for _, c := range []struct {
		name                string
		queries             func(frame int) []*donburi.Query // an update for each
		wantShip, wantSpark anim.Time                        // after ten frames of 7 ms
	}{
		{"a new query each time", func(int) []*donburi.Query { return []*donburi.Query{having(shipTag)} }, 70 * ms, 0},
		{"two passes in each frame", func(int) []*donburi.Query { return []*donburi.Query{ships, sparks} }, 70 * ms, 70 * ms},
		{"the ships alone on odd frames", func(frame int) []*donburi.Query {
			if frame%2 != 0 {
				return []*donburi.Query{ships}
			}
			return []*donburi.Query{nil}
		}, 70 * ms, 35 * ms},
		{"the sparks alone for a while", func(frame int) []*donburi.Query {
			if frame >= 3 && frame < 7 {
				return []*donburi.Query{sparks}
			}
			return []*donburi.Query{ships}
		}, 42 * ms, 28 * ms},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w, system := donburi.NewWorld(), systems.NewAnimationSystem(nil)
				a, b := state(spawn(w, slow(t), 0, 0, shipTag)), state(spawn(w, slow(t), 0, 0, sparkTag))
				for frame := -1; frame < 10; frame++ {
					if frame == 0 { // the first frame had no time to go by
						a.Restart()
						b.Restart()
					}
					time.Sleep(7 * time.Millisecond)
					for _, query := range c.queries(frame) {
						system.Query = query
						system.Update(w)
					}
				}
				expect(t, "the ship's time", a.Time(), c.wantShip)
				expect(t, "the spark's time", b.Time(), c.wantSpark)
			})
		})
	}
}

func TestAReloadReachesPausedEntitiesOfTheNextQuery(t *testing.T) {
	w, system, typ := donburi.NewWorld(), hundredTPS(), slow(t)
	state(spawn(w, typ, 2, 2, sparkTag)).Pause()
	typ.Replace(solids(t, anim.Looping(1), 4, black))
	for _, tag := range []donburi.IComponentType{shipTag, sparkTag} {
		system.Query = having(tag)
		system.Update(w)
	}
	pixel(t, shot(w, nil), 1, 1, 0, 0, 0, 255)
}

func TestSinceTickOfAPausedWorldAmongOthersIsZero(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		system := hundredTPS()
		level, menu := ecs.NewECS(donburi.NewWorld()), ecs.NewECS(donburi.NewWorld())
		frames := func(games ...*ecs.ECS) {
			for range 2 {
				for _, game := range games {
					system.UpdateECS(game)
				}
				time.Sleep(4 * time.Millisecond)
			}
		}
		fixture.Equal(t, system.SinceTickOf(level.World), 0)
		level.Pause()
		for _, order := range [][]*ecs.ECS{{level, menu}, {menu, level}} {
			frames(order...)
			fixture.Equal(t, system.SinceTick(), 0)
			fixture.Equal(t, system.SinceTickOf(level.World), 0)
			fixture.Equal(t, system.SinceTickOf(menu.World), 4*ms)
		}
		frames(menu) // the paused level has been left
		fixture.Equal(t, system.SinceTick(), 4*ms)
		level.Resume()
		frames(level, menu)
		fixture.Equal(t, system.SinceTick(), 4*ms)
	})
}

func TestDroppedWorldsLeaveTheHeapAsItWas(t *testing.T) {
	system, typ := systems.NewAnimationSystem(&systems.AnimationOptions{Query: having(shipTag)}), slow(t)
	levels := func(n int) uint64 {
		for range n {
			w := donburi.NewWorld()
			spawn(w, typ, 0, 0, shipTag)
			systems.Marked.Subscribe(w, func(donburi.World, systems.MarkedEvent) { w.Create(sparkTag) })
			system.Update(w)
		}
		return fixture.Heap()
	}
	before, after := levels(500), levels(5000)
	if after > before+512<<10 {
		t.Errorf("5,000 worlds came and went, and the heap grew from %d to %d bytes; want at most 512 KB more", before, after)
	}
	runtime.KeepAlive(system)
}
