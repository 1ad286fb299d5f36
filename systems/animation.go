package systems

import (
	"cmp"
	"slices"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
	"github.com/parapara/parapara/internal/reloads"
)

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

	worlds  archetype.PerWorld[worldState]
	events  []anim.Event
	pending []pending
	done    []donburi.Entity

	// For SinceTick.
	readClock   bool // it has been called, so updates note their time
	last        *update
	updates     uint64 // of all worlds; each has the next number, from 1
	lastStill   uint64 // the last update that moved nothing
	roundBefore uint64 // the update before the last, of the world that had the last
}

// A worldState is what an AnimationSystem remembers of one world.
type worldState struct {
	view
	clock      clock
	reloads    uint64 // the count of reloads that the view's entities have caught up with
	last       update
	lastUpdate uint64
}

// NewAnimationSystem returns a system; nil means the default options.
func NewAnimationSystem(options *AnimationOptions) *AnimationSystem {
	return &AnimationSystem{AnimationOptions: *cmp.Or(options, &AnimationOptions{})}
}

// Update advances the world by one tick.
func (s *AnimationSystem) Update(w donburi.World) { s.tick(w, s.stateOf(w), 1) }

// UpdateECS is Update for ecs.ECS.AddSystem. It follows the ECS's pause and time scale,
// and waits out a Time.SetSleep, in whole ticks.
func (s *AnimationSystem) UpdateECS(e *ecs.ECS) {
	state := s.stateOf(e.World)
	scale := e.Time.TimeScale()
	asleep := state.clock.followSleep(e.Time)
	if asleep || e.IsPaused() {
		scale = 0
	}
	s.tick(e.World, state, scale)
}

// Advance is Update for a game that keeps its own time.
func (s *AnimationSystem) Advance(w donburi.World, dt anim.Time) {
	s.advance(w, s.stateOf(w), max(dt, -dt), dt)
}

// SinceTick returns the animation time that has passed since the last update,
// which is less than one tick's. It is made for [RenderOptions.Ahead].
//
// It cannot know which world is being drawn, so where the system updates several,
// it is 0 while any of them is paused. [AnimationSystem.SinceTickOf] answers for each.
func (s *AnimationSystem) SinceTick() anim.Time {
	s.readClock = true
	if s.last == nil || s.lastStill > s.roundBefore {
		return 0
	}
	return s.last.since()
}

// SinceTickOf is [AnimationSystem.SinceTick] for one world of several, each with its own pause and time scale.
func (s *AnimationSystem) SinceTickOf(w donburi.World) anim.Time {
	s.readClock = true
	return s.worlds.Of(w).last.since()
}

// stateOf returns the world's state, with its view up to date.
func (s *AnimationSystem) stateOf(w donburi.World) *worldState {
	state := s.worlds.Of(w)
	if state.query != s.Query {
		state.reloads = 0 // it may take entities that missed one
		state.clock.queryChanged = true
	}
	state.look(w, components.Animation, s.Query)
	return state
}

func (s *AnimationSystem) tick(w donburi.World, state *worldState, scale float64) {
	length := state.clock.tick(state.groups, s.TPS, scale == 0)
	dt := length
	if scale != 1 {
		dt = anim.Seconds(length.Seconds() * scale)
	}
	s.advance(w, state, length, dt)
}

// noteUpdate records an update for SinceTick.
func (s *AnimationSystem) noteUpdate(state *worldState, length, dt anim.Time) {
	state.last.length, state.last.dt = length, dt
	if s.readClock {
		state.last.at = time.Now()
	}
	s.last = &state.last
	s.updates++
	s.roundBefore, state.lastUpdate = state.lastUpdate, s.updates
	if dt == 0 {
		s.lastStill = s.updates
	}
}

// advance moves the animations on by dt, for a tick that lasts length in real time.
func (s *AnimationSystem) advance(w donburi.World, state *worldState, length, dt anim.Time) {
	s.noteUpdate(state, length, dt)
	store := archetype.StoreOf(w)
	buses := worldBuses.In(store)
	reloadsNow := reloads.Count()
	for _, g := range state.groups {
		table := store.Table(g.index)
		states := archetype.Column(table, components.Animation)
		if state.reloads != reloadsNow {
			refresh(states)
		}
		if buses.anySubscriber() {
			s.advanceWithEvents(states, table.Entities(), dt, buses)
		} else {
			advanceSilently(states, dt)
		}
		if g.removes {
			s.noteDone(states, table.Entities())
		}
		if g.flash {
			countDown(archetype.Column(table, components.Flash), max(dt, -dt))
		}
	}
	state.reloads = reloadsNow
	if len(s.pending)+len(s.done) > 0 || buses.anyPublished() {
		s.finish(w, buses)
	}
}

func refresh(states []*anim.State) {
	for _, state := range states {
		state.Refresh()
	}
}

// advanceSilently is the tick's inner loop. The shorter it is, the more states the processor fetches at once.
func advanceSilently(states []*anim.State, dt anim.Time) {
	for _, state := range states {
		state.Advance(dt, nil)
	}
}

func (s *AnimationSystem) advanceWithEvents(states []*anim.State, entities []donburi.Entity, dt anim.Time, buses *buses) {
	for i, state := range states {
		state.Advance(dt, &s.events)
		if len(s.events) > 0 {
			s.collect(buses, entities[i])
		}
	}
}

func (s *AnimationSystem) noteDone(states []*anim.State, entities []donburi.Entity) {
	for i, state := range states {
		if state.Done() {
			s.done = append(s.done, entities[i])
		}
	}
}

func countDown(flashes []*components.FlashData, dt anim.Time) {
	for _, f := range flashes {
		if f.For > 0 {
			f.For = max(0, f.For-dt)
		}
	}
}

func (s *AnimationSystem) collect(buses *buses, entity donburi.Entity) {
	for _, e := range s.events {
		if buses.hasSubscriber(e.Kind) {
			s.pending = append(s.pending, pending{Event{entity, e.Type, e.Marker, e.Count}, e.Kind})
		}
	}
	clear(s.events)
	s.events = s.events[:0]
}

// finish runs the game's code, which may change the world or call the system again.
func (s *AnimationSystem) finish(w donburi.World, buses *buses) {
	events, done := s.pending, s.done
	s.pending, s.done = nil, nil
	buses.deliver(w, events)
	// A handler may have removed an effect, or given it something else to do.
	done = slices.DeleteFunc(done, func(entity donburi.Entity) bool { return !isDoneEffect(w, entity) })
	if len(done) > 0 {
		archetype.HierarchyOf(w).Remove(w, done)
	}
	clear(events)
	s.pending, s.done = events[:0], done[:0]
}

func isDoneEffect(w donburi.World, entity donburi.Entity) bool {
	if !w.Valid(entity) {
		return false
	}
	e := w.Entry(entity)
	return e.HasComponent(components.RemoveWhenDone) && e.HasComponent(components.Animation) && components.Animation.Get(e).Done()
}
