package systems

import (
	"reflect"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"

	"github.com/parapara/parapara/anim"
)

// The donburi events that [AnimationSystem] publishes:
//
//	systems.Marked.Subscribe(world, func(w donburi.World, e systems.MarkedEvent) { … })
//
// The system delivers them itself, once every entity has advanced, so a handler
// may spawn, remove and switch. An entity's events come in the order in which
// they happened, and stop when it is removed. A kind with no subscriber is never queued.
//
// Where one event has several subscribers and one may remove the entity, the
// others must check w.Valid(e.Entity) before w.Entry(e.Entity).
var (
	Finished = events.NewEventType[FinishedEvent]()
	Looped   = events.NewEventType[LoopedEvent]()
	Marked   = events.NewEventType[MarkedEvent]()
)

// An Event is what each kind of event holds.
type Event struct {
	Entity donburi.Entity
	Type   *anim.Type // what was playing
	Marker string     // the name, in a MarkedEvent
	Count  int        // 1, unless more than anim.FoldCycles cycles were folded into it
}

type (
	// A FinishedEvent says that an animation's last picture has had its time.
	FinishedEvent Event
	// A LoopedEvent says that a loop or a restart has come round.
	LoopedEvent Event
	// A MarkedEvent says that a frame with a marker has come up.
	MarkedEvent Event
)

var eventTypes = [...]reflect.Type{
	anim.Finished: reflect.TypeFor[FinishedEvent](),
	anim.Looped:   reflect.TypeFor[LoopedEvent](),
	anim.Marked:   reflect.TypeFor[MarkedEvent](),
}

type pending struct {
	Event
	kind anim.EventKind
}

// deliver sends events one at a time, which keeps their order across kinds.
func (p *pending) deliver(w donburi.World) {
	if !w.Valid(p.Entity) {
		return
	}
	switch p.kind {
	case anim.Finished:
		Finished.Publish(w, FinishedEvent(p.Event))
		Finished.ProcessEvents(w)
	case anim.Looped:
		Looped.Publish(w, LoopedEvent(p.Event))
		Looped.ProcessEvents(w)
	case anim.Marked:
		Marked.Publish(w, MarkedEvent(p.Event))
		Marked.ProcessEvents(w)
	}
}
