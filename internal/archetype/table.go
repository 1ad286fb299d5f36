package archetype

import (
	"runtime"
	"unsafe"

	"github.com/yohamta/donburi"
)

// A Store is a world with its storage of components. Asking a world for that
// costs as much as advancing several animations, so an update asks once.
type Store struct {
	World      donburi.World
	components unsafe.Pointer
}

// StoreOf returns the world's store.
func StoreOf(w donburi.World) Store { return Store{w, unsafe.Pointer(w.StorageAccessor().Components)} }

// A Table is one archetype of a world. Reading it by column is several times
// faster than a query, which looks up and locks for every entity.
type Table struct {
	Store
	index int
}

// Table returns the world's i-th archetype.
func (s Store) Table(i int) Table { return Table{s, i} }

// Entities returns the entities, in the order of the columns.
func (t Table) Entities() []donburi.Entity { return t.World.Archetypes()[t.index].Entities() }

// storageColumns is where donburi keeps one component: for each archetype, a pointer for each entity.
var storageColumns = findFieldOf[[][]unsafe.Pointer](someStorage, "storages")

// Column returns a component, which the table has, of each of its entities. It is
// donburi's own slice: do not change it, nor keep it while the world changes.
func Column[T any](t Table, c *donburi.ComponentType[T]) []*T {
	columns := storageColumns.read(pointerLike(someComponents, t.components).Storage(c))
	if t.index >= len(columns) {
		return copyColumn(t, c)
	}
	column := columns[t.index]
	return unsafe.Slice((**T)(unsafe.Pointer(unsafe.SliceData(column))), len(column))
}

// copyColumn is Column by the public calls, for a donburi that stores components in another way.
func copyColumn[T any](t Table, c *donburi.ComponentType[T]) (column []*T) {
	for _, entity := range t.Entities() {
		column = append(column, c.Get(t.World.Entry(entity)))
	}
	return column
}

// Warm brings some rows of a column into the cache. Once entities have come and
// gone, their components lie anywhere in memory, and only in a loop as short as
// this does the processor fetch many at once.
func Warm[T any](column []*T, from, count int) {
	if len(column)-from < 2 {
		return
	}
	rows := column[from:min(from+count, len(column))]
	if follows(rows[0], rows[1]) && follows(rows[len(rows)-2], rows[len(rows)-1]) {
		return // they are fetched ahead without help
	}
	sum := byte(0)
	for _, component := range rows {
		sum += touch(component)
	}
	runtime.KeepAlive(sum)
}

// Warm is [Warm] for some members, which need not have the component.
func (c Columns[T]) Warm(members []Member) {
	sum := byte(0)
	for _, m := range members {
		if component := c.At(m); component != nil {
			sum += touch(component)
		}
	}
	runtime.KeepAlive(sum)
}

// touch reads both ends of a component, which may lie across two cache lines.
func touch[T any](component *T) byte {
	size := unsafe.Sizeof(*component)
	if size == 0 {
		return 0
	}
	const mostBytes = 80 // of a larger one, the start is the likeliest to be read
	p := unsafe.Pointer(component)
	return *(*byte)(p) + *(*byte)(unsafe.Add(p, min(size, mostBytes)-1))
}

func follows[T any](a, b *T) bool {
	const nearBytes = 256
	return uintptr(unsafe.Pointer(b))-uintptr(unsafe.Pointer(a)) <= nearBytes
}
