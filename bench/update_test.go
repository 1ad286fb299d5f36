package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"
	"github.com/yohamta/ganim8/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
	"github.com/parapara/parapara/systems"
)

// A peer is ganim8's animation, by value. It has no speed of its own, so each keeps its tick.
type peer struct {
	ganim8.Animation
	tick time.Duration
}

var peerOf = donburi.NewComponentType[peer]()

func theirs(kinds []kind) (animations []*ganim8.Animation) {
	for _, k := range kinds {
		grid := ganim8.NewGrid(k.side, k.side, k.sheet.Rect.Dx(), k.side)
		a := ganim8.New(ebiten.NewImageFromImage(k.sheet), grid.Frames(), k.durations)
		if k.once {
			a.SetOnLoop(func(a *ganim8.Animation, _ int) { a.GoToFrame(1) }) // the listener that replays it
		}
		animations = append(animations, a)
	}
	return animations
}

type updateLoad struct {
	name     string
	n, churn int
	mixed    bool
}

// An actor is one entity's share of a load, drawn alike for every implementation.
type actor struct {
	kind, tags int
	speed      float64
	phase      time.Duration
}

func (l updateLoad) kinds() []kind {
	if l.mixed {
		return varied(8, true)
	}
	return uniform(8)
}

func (l updateLoad) actor(rng *rand.Rand, kinds []kind) actor {
	a := actor{speed: 1}
	if l.mixed {
		a = actor{kind: rng.IntN(len(kinds)), tags: rng.IntN(8), speed: 0.5 + rng.Float64()}
	}
	a.phase = phase(rng, kinds[a.kind])
	return a
}

func (l updateLoad) world(b *testing.B) donburi.World {
	w, kinds := donburi.NewWorld(), l.kinds()
	types := ours(b, kinds, nil)
	populate(w, l.n, l.churn, func(rng *rand.Rand) donburi.Entity {
		a := l.actor(rng, kinds)
		e := w.Create(append(someTags(a.tags), components.Animation, transform.Transform)...)
		s := components.Animation.Get(w.Entry(e))
		s.Play(types[a.kind])
		s.Seek(anim.Seconds(a.phase.Seconds()))
		s.SetSpeed(a.speed)
		return e
	})
	if l.mixed {
		systems.Finished.Subscribe(w, func(w donburi.World, e systems.FinishedEvent) { components.Animation.Get(w.Entry(e.Entity)).Restart() })
	}
	return w
}

func (l updateLoad) peers() func(*rand.Rand) (peer, actor) {
	kinds := l.kinds()
	animations := theirs(kinds)
	return func(rng *rand.Rand) (peer, actor) {
		a := l.actor(rng, kinds)
		p := peer{*animations[a.kind], time.Duration(float64(tick) * a.speed)}
		p.UpdateWithDelta(a.phase)
		return p, a
	}
}

func BenchmarkUpdate(b *testing.B) {
	for _, l := range []updateLoad{
		{name: "fresh", n: 10}, {name: "fresh", n: 1000}, {name: "fresh", n: 10_000}, {name: "fresh", n: 100_000}, {name: "fresh", n: 1_000_000},
		{name: "churned", n: 100_000, churn: 200_000}, {name: "mixed", n: 100_000, mixed: true},
	} {
		name := fmt.Sprintf("load=%s/n=%d/impl=", l.name, l.n)
		b.Run(name+"parapara", func(b *testing.B) {
			w, system := l.world(b), systems.NewAnimationSystem(nil)
			perEntity(b, l.n, func() { system.Update(w) })
		})
		b.Run(name+"ganim8", func(b *testing.B) {
			w, next := donburi.NewWorld(), l.peers()
			populate(w, l.n, l.churn, func(rng *rand.Rand) donburi.Entity {
				p, a := next(rng)
				e := w.Create(append(someTags(a.tags), peerOf, transform.Transform)...)
				peerOf.SetValue(w.Entry(e), p)
				return e
			})
			query := donburi.NewQuery(filter.Contains(peerOf))
			perEntity(b, l.n, func() {
				for e := range query.Iter(w) {
					p := peerOf.Get(e)
					p.UpdateWithDelta(p.tick)
				}
			})
		})
		b.Run(name+"ganim8-slice", func(b *testing.B) {
			all, next, rng := make([]peer, l.n), l.peers(), seeded()
			for i := range all {
				all[i], _ = next(rng)
			}
			perEntity(b, l.n, func() {
				for i := range all {
					all[i].UpdateWithDelta(all[i].tick)
				}
			})
		})
		b.Run(name+"floor", func(b *testing.B) {
			w := l.world(b)
			perEntity(b, l.n, func() { touchEach(w) })
		})
	}
}

// touchEach changes one word of each Animation, reaching it as the system does.
func touchEach(w donburi.World) {
	for i, a := range w.Archetypes() {
		if !a.Layout().HasComponent(components.Animation) {
			continue
		}
		for _, state := range archetype.Column(archetype.StoreOf(w).Table(i), components.Animation) {
			*(*int64)(unsafe.Pointer(state))++
		}
	}
}
