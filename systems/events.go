package systems

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/archetype"
)

// The events that [AnimationSystem] publishes:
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
	Finished = &EventType[FinishedEvent]{func(b *buses) *bus[FinishedEvent] { return &b.finished }}
	Looped   = &EventType[LoopedEvent]{func(b *buses) *bus[LoopedEvent] { return &b.looped }}
	Marked   = &EventType[MarkedEvent]{func(b *buses) *bus[MarkedEvent] { return &b.marked }}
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

// An EventType is one of [Finished], [Looped] and [Marked]. It has the methods of
// donburi's events.EventType. Unlike that, it adds no entity to a world, and worlds
// share nothing through it, so each may be on its own goroutine.
type EventType[T any] struct {
	pick func(*buses) *bus[T]
}

func (t *EventType[T]) in(w donburi.World) *bus[T] { return t.pick(worldBuses.Of(w)) }

// Subscribe has subscriber called for each such event of the world, after those that subscribed before it.
func (t *EventType[T]) Subscribe(w donburi.World, subscriber events.Subscriber[T]) {
	b := t.in(w)
	b.subscribers = append(b.subscribers, subscriber)
}

// Unsubscribe ends the first subscription of that function, if there is one, from the next event on.
// As in donburi, functions are told apart by their code, and not by what they have captured.
func (t *EventType[T]) Unsubscribe(w donburi.World, subscriber events.Subscriber[T]) {
	b := t.in(w)
	code := reflect.ValueOf(subscriber).Pointer()
	i := slices.IndexFunc(b.subscribers, func(s events.Subscriber[T]) bool { return reflect.ValueOf(s).Pointer() == code })
	if i >= 0 {
		// A delivery may be going through the old list.
		b.subscribers = slices.Concat(b.subscribers[:i], b.subscribers[i+1:])
	}
}

// Publish queues an event of the game's own making. The world's next update delivers
// it, unless [EventType.ProcessEvents] does so first.
func (t *EventType[T]) Publish(w donburi.World, event T) {
	b := t.in(w)
	b.published = append(b.published, event)
}

// ProcessEvents delivers the events that [EventType.Publish] has queued.
func (t *EventType[T]) ProcessEvents(w donburi.World) { t.in(w).flush(w) }

// A bus is one world's side of an EventType.
type bus[T any] struct {
	subscribers []events.Subscriber[T]
	published   []T
}

func (b *bus[T]) send(w donburi.World, event T) {
	for _, subscriber := range b.subscribers {
		subscriber(w, event)
	}
}

// flush sends the published events, and those that their handlers publish.
func (b *bus[T]) flush(w donburi.World) {
	for len(b.published) > 0 {
		event := b.published[0]
		b.published = b.published[1:]
		b.send(w, event)
	}
}

type buses struct {
	finished bus[FinishedEvent]
	looped   bus[LoopedEvent]
	marked   bus[MarkedEvent]
}

// worldBuses is kept in the world, because a subscriber that refers to its world would keep it alive from anywhere else.
var worldBuses = archetype.NewSlot[buses]()

// A pending event waits until every entity has advanced.
type pending struct {
	Event
	kind anim.EventKind
}

func (b *buses) anySubscriber() bool {
	return len(b.finished.subscribers)+len(b.looped.subscribers)+len(b.marked.subscribers) > 0
}

func (b *buses) anyPublished() bool {
	return len(b.finished.published)+len(b.looped.published)+len(b.marked.published) > 0
}

func (b *buses) hasSubscriber(kind anim.EventKind) bool {
	switch kind {
	case anim.Finished:
		return len(b.finished.subscribers) > 0
	case anim.Looped:
		return len(b.looped.subscribers) > 0
	default:
		return len(b.marked.subscribers) > 0
	}
}

// deliver sends an update's events in their order, and then what the game has published.
func (b *buses) deliver(w donburi.World, events []pending) {
	for i := range events {
		e := &events[i]
		if !w.Valid(e.Entity) {
			continue
		}
		switch e.kind {
		case anim.Finished:
			b.finished.send(w, FinishedEvent(e.Event))
		case anim.Looped:
			b.looped.send(w, LoopedEvent(e.Event))
		case anim.Marked:
			b.marked.send(w, MarkedEvent(e.Event))
		}
	}
	b.finished.flush(w)
	b.looped.flush(w)
	b.marked.flush(w)
}
