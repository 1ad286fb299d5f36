package bench

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/systems"
)

// A crowd is n entities that play a, and what a benchmark needs to work on them.
type crowd struct {
	donburi.World
	entries []*donburi.Entry
	states  []*anim.State
	a, b    *anim.Type
	system  *systems.AnimationSystem
}

func newCrowd(b *testing.B, n int) *crowd {
	types := ours(b, append(uniform(8), uniform(10)...), func(s *anim.Spec) {
		s.Name, s.Markers = fmt.Sprint(s.FrameSize), map[string][]int{"step": {1, 5, 9, 13}}
		s.Boxes = map[string]map[int]anim.Rect{"body": {anim.EveryFrame: {W: 4, H: 4}}}
	})
	c, rng := &crowd{World: donburi.NewWorld(), a: types[0], b: types[1], system: systems.NewAnimationSystem(nil)}, seeded()
	for i := range n {
		c.entries = append(c.entries, c.Entry(c.Create(components.Animation, transform.Transform)))
		c.states = append(c.states, components.Animation.Get(c.entries[i]))
		c.states[i].Play(c.a)
		c.states[i].SeekProgress(rng.Float64())
	}
	return c
}

// each returns a step that calls do for every state, and swaps the two types afterwards.
func (c *crowd) each(do func(*anim.State)) func() {
	return func() {
		for _, s := range c.states {
			do(s)
		}
		c.a, c.b = c.b, c.a
	}
}

// BenchmarkControlRestore restores ten states for each type, among all the types.
func BenchmarkControlRestore(b *testing.B) {
	for _, n := range []int{2000, 20_000} {
		b.Run(fmt.Sprintf("load=restore-among-many/n=%d/impl=parapara", n), func(b *testing.B) {
			var types []*anim.Type
			var snapshots []anim.Snapshot
			var s anim.State
			for i := range n / 10 {
				t, err := anim.New(anim.Spec{File: fmt.Sprint(i, ".json"), Name: "idle", FrameAmount: 4})
				if err != nil {
					b.Fatal(err)
				}
				s.Play(t)
				types = append(types, t)
				snapshots = append(snapshots, s.Snapshot())
			}
			perEntity(b, n, func() {
				for i := range n {
					if err := s.Restore(snapshots[i%len(snapshots)], types...); err != nil {
						b.Fatal(err)
					}
				}
			})
		})
	}
}

// BenchmarkControl times each call once for each entity. A name that starts with tick- is one update.
func BenchmarkControl(b *testing.B) {
	var sink int
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	respawn := func(c *crowd, spawn func() *donburi.Entry) func() {
		return func() {
			for i, e := range c.entries {
				e.Remove()
				c.entries[i] = spawn()
				components.Animation.Get(c.entries[i]).Play(c.a)
			}
		}
	}
	for _, job := range []struct {
		name  string
		setUp func(*crowd) func()
	}{
		{"spawn-and-remove", func(c *crowd) func() {
			return respawn(c, func() *donburi.Entry { return c.Entry(c.Create(components.Animation, transform.Transform)) })
		}},
		{"attach", func(c *crowd) func() {
			return respawn(c, func() *donburi.Entry {
				e := c.Entry(c.Create(transform.Transform))
				components.Attach(e)
				return e
			})
		}},
		{"play-same", func(c *crowd) func() { return c.each(func(s *anim.State) { s.Play(s.Type()) }) }},
		{"play-other", func(c *crowd) func() { return c.each(func(s *anim.State) { s.Play(c.b) }) }},
		{"switch", func(c *crowd) func() { return c.each(func(s *anim.State) { s.Switch(c.b) }) }},
		{"cross-fade", func(c *crowd) func() {
			return c.each(func(s *anim.State) { s.Play(c.a); s.CrossFade(c.b, anim.Second) })
		}},
		{"seek", func(c *crowd) func() { return c.each(func(s *anim.State) { s.Seek(1e5 * anim.Second) }) }},
		{"seek-frame", func(c *crowd) func() { return c.each(func(s *anim.State) { s.SeekFrame(11.5) }) }},
		{"advance-a-day", func(c *crowd) func() { return c.each(func(s *anim.State) { s.Advance(86400*anim.Second, nil) }) }},
		{"hit-box", func(c *crowd) func() {
			return func() {
				for _, e := range c.entries {
					q, _ := systems.Transforms.Box(e, "body")
					sink += int(q[0].X)
				}
			}
		}},
		{"snapshot-binary", func(c *crowd) func() {
			return c.each(func(s *anim.State) {
				var snap anim.Snapshot
				data, err := s.Snapshot().MarshalBinary()
				check(err)
				check(snap.UnmarshalBinary(data))
				check(s.Restore(snap, c.a, c.b))
			})
		}},
		{"snapshot-json", func(c *crowd) func() {
			return c.each(func(s *anim.State) {
				var snap anim.Snapshot
				data, err := s.Snapshot().MarshalJSON()
				check(err)
				check(snap.UnmarshalJSON(data))
				check(s.Restore(snap, c.a, c.b))
			})
		}},
		{"tick-markers-polled", func(c *crowd) func() {
			poll := c.each(func(s *anim.State) {
				if s.JustPassed("step") {
					sink++
				}
			})
			return func() { c.system.Update(c.World); poll() }
		}},
		{"tick-markers-heard", func(c *crowd) func() {
			systems.Marked.Subscribe(c.World, func(donburi.World, systems.MarkedEvent) { sink++ })
			return func() { c.system.Update(c.World) }
		}},
		{"tick-cross-fading", func(c *crowd) func() {
			c.each(func(s *anim.State) { s.CrossFade(c.b, 1e8*anim.Second) })()
			return func() { c.system.Update(c.World) }
		}},
		{"tick-changing-speed", func(c *crowd) func() {
			set := c.each(func(s *anim.State) { s.SetSpeed(2.25 - s.Speed()) })
			return func() { set(); c.system.Update(c.World) }
		}},
	} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("load=%s/n=%d/impl=parapara", job.name, n), func(b *testing.B) { perEntity(b, n, job.setUp(newCrowd(b, n))) })
		}
	}
}
