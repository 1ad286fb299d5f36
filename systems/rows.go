package systems

import (
	"unsafe"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
)

const chunk = 256 // rows read at a time: they stay in cache, and a byte can number them

// rows is some entities' components, and room to work on them. Those that the entities lack are nil.
type rows struct {
	states, looks, flashes [chunk]unsafe.Pointer
	places                 [chunk]Placement

	shown  [chunk]uint8  // the rows that the stages so far have kept
	starts [chunk]uint32 // of those rows, in their order
	spots  [chunk]spot
	later  [chunk]anim.State
}

// A spot is where a row's pivot is on the screen, and which way it faces in the world.
type spot struct {
	x, y float64
	heading
}

func (r *rows) state(i uint8) *anim.State { return (*anim.State)(r.states[i]) }

func (r *rows) look(i uint8) *components.SpriteData {
	if r.looks[i] == nil {
		return &plainLook
	}
	return (*components.SpriteData)(r.looks[i])
}

// advance puts in place of the first n states copies that are dt further on.
func (r *rows) advance(n int, dt anim.Time) {
	for i := range r.later[:n] {
		later := &r.later[i]
		*later = *r.state(uint8(i))
		later.Advance(dt, nil)
		r.states[i] = unsafe.Pointer(later)
	}
}

// release forgets the first n rows.
func (r *rows) release(n int) {
	n = min(n, chunk)
	clear(r.states[:n])
	clear(r.looks[:n])
	clear(r.flashes[:n])
}
