package systems

import (
	"math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
)

// chunk is how many rows are worked on at a time. They stay in the nearest cache.
const chunk = 32

// A row is an entity, or an item, on its way to being a sprite.
type row struct {
	state *anim.State
	look  *components.SpriteData // never nil
	flash *components.FlashData
	place Placement
	id    uint32

	// Worked out by the scene.
	start   uint32
	x, y    float64 // of the pivot, on the screen
	heading heading
}

// next returns the row to fill in for [scene.admit].
func (s *scene) next() *row { return &s.rows[s.waiting%chunk] }

// admit keeps the next row if it may touch the screen.
func (s *scene) admit(r *row) {
	if s.ahead != 0 {
		later := &s.later[s.waiting]
		*later, r.state = *r.state, later
		later.Advance(s.ahead, nil)
	}
	at := &r.place
	x, y := s.camera.apply(at.X, at.Y)
	x += 0 * (at.Rotation + at.extraX + at.extraY) // NaN if one is not finite, which fails both tests
	r.x, r.y = x, y
	if (x > s.left && x < s.right && y > s.top && y < s.bottom || s.reaches(r)) && !r.look.Hidden {
		r.heading = turn(at.Rotation)
		if s.waiting++; s.waiting == chunk {
			s.convert()
		}
	}
}

// reaches tries a row whose pivot is off the screen. It uses a circle, which needs no angle.
func (s *scene) reaches(r *row) bool {
	const edge = 2 // for the filter and effects
	size := math.Abs(r.place.extraX + 1)
	if other := math.Abs(r.place.extraY + 1); other > size {
		size = other
	}
	radius := (r.state.Reach() + edge + math.Abs(r.look.Pivot.X) + math.Abs(r.look.Pivot.Y)) * size * s.zoom
	return r.x+radius > s.left && r.x-radius < s.right && r.y+radius > s.top && r.y-radius < s.bottom
}
