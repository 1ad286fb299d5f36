package archetype

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"
)

// A field is an unexported field of type F, in a struct S of donburi's.
type field[S, F any] struct {
	offset uintptr
	found  bool
}

func findField[S, F any](name string) field[S, F] {
	f, ok := reflect.TypeFor[S]().FieldByName(name)
	return field[S, F]{offset: f.Offset, found: ok && len(f.Index) == 1 && f.Type == reflect.TypeFor[F]()}
}

// findFieldOf is findField for a struct that cannot be named.
func findFieldOf[F, S any](_ *S, name string) field[S, F] { return findField[S, F](name) }

// read returns the field's value, or zero if this version of donburi has no such field.
func (f field[S, F]) read(s *S) (value F) {
	if !f.found {
		return value
	}
	return *(*F)(unsafe.Add(unsafe.Pointer(s), f.offset))
}

var (
	timeSleep   = findField[ecs.Time, time.Duration]("sleep")
	queryFilter = findField[donburi.Query, filter.LayoutFilter]("filter")
)

// SleepLeft returns what is left of a Time.SetSleep. DeltaTime cannot tell, as it is also 0 for a quick or a slowed tick.
func SleepLeft(t *ecs.Time) time.Duration { return timeSleep.read(t) }

// Filter returns a query's filter, and panics if there is none to read. Running the query
// would write to its cache, which has no lock and never forgets a world.
func Filter(q *donburi.Query) filter.LayoutFilter {
	f := queryFilter.read(q)
	if f == nil {
		panic("parapara: a Query needs a filter, and a version of donburi that keeps it as v1.15.7 does")
	}
	return f
}

// A location is the start of donburi's record of where an entity lies.
type location struct{ Archetype, Component int }

// entryLocation returns a pointer to an entry's location, or nil if this version of donburi keeps it in another way.
var entryLocation = func() func(*donburi.Entry) unsafe.Pointer {
	f, ok := reflect.TypeFor[donburi.Entry]().FieldByName("loc")
	if !ok || f.Type.Kind() != reflect.Pointer || !startsLike(f.Type.Elem(), reflect.TypeFor[location]()) {
		return func(*donburi.Entry) unsafe.Pointer { return nil }
	}
	return (field[donburi.Entry, unsafe.Pointer]{offset: f.Offset, found: true}).read
}()

// startsLike reports whether a struct's first fields have the names and kinds of another's.
func startsLike(t, start reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() < start.NumField() {
		return false
	}
	for i := range start.NumField() {
		if t.Field(i).Name != start.Field(i).Name || t.Field(i).Type.Kind() != start.Field(i).Type.Kind() {
			return false
		}
	}
	return true
}
