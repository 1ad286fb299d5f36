package systems

import (
	"cmp"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
	"github.com/parapara/parapara/internal/art"
)

// longestFrame caps a tick that is timed by the clock, so that a stall does not skip ahead.
const longestFrame = 250 * time.Millisecond

// AnimationOptions configures an [AnimationSystem]. The zero value is the defaults.
type AnimationOptions struct {
	// Query narrows the entities that advance. Default: all with an Animation.
	Query *donburi.Query

	// TPS is the number of updates a second. Default: ebiten.TPS() or, under
	// ebiten.SyncWithFPS, the time that has really passed.
	TPS int
}

// AnimationSystem advances every Animation by one tick for each update, then
// delivers the events and removes the finished effects. It needs no display.
// Its options may be changed between updates.
type AnimationSystem struct {
	AnimationOptions

	views   views
	events  []anim.Event
	pending []pending
	done    []donburi.Entity

	// The last update, for SinceTick.
	at        time.Time
	tick, dt  anim.Time
	readClock bool
}

// NewAnimationSystem returns a system; nil means the default options.
func NewAnimationSystem(options *AnimationOptions) *AnimationSystem {
	return &AnimationSystem{AnimationOptions: *cmp.Or(options, &AnimationOptions{})}
}

// Update advances the world by one tick.
func (s *AnimationSystem) Update(w donburi.World) { s.update(w, 1) }

// UpdateECS is Update for ecs.ECS.AddSystem. It follows the ECS's pause and time scale.
func (s *AnimationSystem) UpdateECS(e *ecs.ECS) {
	if e.IsPaused() {
		s.update(e.World, 0)
	} else {
		s.update(e.World, e.Time.TimeScale())
	}
}

// Advance is Update for a game that keeps its own time.
func (s *AnimationSystem) Advance(w donburi.World, dt anim.Time) {
	s.stamp(max(dt, -dt), dt)
	s.advance(w, s.views.of(w, components.Animation, s.Query), dt)
}

// SinceTick returns the animation time that has passed since the last update,
// which is less than one tick's. It is made for [RenderOptions.Ahead].
func (s *AnimationSystem) SinceTick() anim.Time {
	if s.readClock = true; s.at.IsZero() || s.tick == 0 {
		return 0
	}
	passed := min(anim.Seconds(time.Since(s.at).Seconds()), s.tick-1)
	return anim.Time(float64(s.dt) * float64(passed) / float64(s.tick))
}

func (s *AnimationSystem) stamp(tick, dt anim.Time) {
	if s.tick, s.dt = tick, dt; s.readClock {
		s.at = time.Now()
	}
}

func (s *AnimationSystem) update(w donburi.World, scale float64) {
	v := s.views.of(w, components.Animation, s.Query)
	var tick anim.Time
	tps := s.TPS
	if tps == 0 {
		tps = ebiten.TPS()
	}
	switch {
	case tps > 0:
		tick, v.ticks = anim.Tick(v.ticks, tps), (v.ticks+1)%tps
	case tps == ebiten.SyncWithFPS:
		now := time.Now()
		if tick = anim.Second / ebiten.DefaultTPS; !v.updated.IsZero() {
			tick = anim.Seconds(min(now.Sub(v.updated), longestFrame).Seconds())
		}
		v.updated = now
	}
	dt := tick
	if scale != 1 {
		dt = anim.Seconds(tick.Seconds() * scale)
	}
	s.stamp(tick, dt)
	s.advance(w, v, dt)
}

func (s *AnimationSystem) advance(w donburi.World, v *view, dt anim.Time) {
	var events *[]anim.Event
	if v.listens != [len(v.listens)]bool{} {
		events = &s.events
	}
	reloads := art.Reloads.Load()
	for _, g := range v.groups {
		table := archetype.Open(w, g.index)
		entities, states := table.Entities(), table.Column(components.Animation)
		for i := 0; reloads != v.reloads && i < len(entities); i++ {
			(*anim.State)(states.At(i)).Refresh()
		}
		s.advanceColumn(v, states, entities, dt, events)
		for i := 0; g.removes && i < len(entities); i++ {
			if (*anim.State)(states.At(i)).Done() {
				s.done = append(s.done, entities[i])
			}
		}
		if g.flash {
			flashes := table.Column(components.Flash)
			for i := range entities {
				if f := (*components.FlashData)(flashes.At(i)); f.For > 0 {
					f.For = max(0, f.For-max(dt, -dt))
				}
			}
		}
	}
	if v.reloads = reloads; len(s.pending)+len(s.done) > 0 {
		s.finish(w)
	}
}

// advanceColumn is the tick's inner loop. The shorter it is, the more states the processor fetches at once.
func (s *AnimationSystem) advanceColumn(v *view, states archetype.Column, entities []donburi.Entity, dt anim.Time, events *[]anim.Event) {
	if events == nil {
		for i := range entities {
			(*anim.State)(states.At(i)).Advance(dt, nil)
		}
		return
	}
	for i := range entities {
		if (*anim.State)(states.At(i)).Advance(dt, events); len(*events) > 0 {
			s.collect(v, entities[i])
		}
	}
}

func (s *AnimationSystem) collect(v *view, entity donburi.Entity) {
	for _, e := range s.events {
		if v.listens[e.Kind] {
			s.pending = append(s.pending, pending{Event{entity, e.Type, e.Marker, e.Count}, e.Kind})
		}
	}
	clear(s.events)
	s.events = s.events[:0]
}

// finish runs the game's code, which may change the world or call the system again.
func (s *AnimationSystem) finish(w donburi.World) {
	events, done := s.pending, s.done
	s.pending, s.done = nil, nil
	for i := range events {
		events[i].deliver(w)
	}
	for _, entity := range done {
		if !w.Valid(entity) {
			continue
		}
		// A handler may have given it something else to do.
		if e := w.Entry(entity); e.HasComponent(components.RemoveWhenDone) && e.HasComponent(components.Animation) && components.Animation.Get(e).Done() {
			remove(e, 0)
		}
	}
	clear(events)
	s.pending, s.done = events[:0], done[:0]
}
