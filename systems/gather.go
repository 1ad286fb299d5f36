package systems

import (
	"cmp"
	"math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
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

// gather admits the entities of one archetype.
func (s *scene) gather(table archetype.Table, g group, locator *Locator) {
	const warmed = 128 // rows at a time
	positions, states := table.Column(locator.component), table.Column(components.Animation)
	var looks, flashes archetype.Column
	if g.sprite {
		looks = table.Column(components.Sprite)
	}
	if g.flash {
		flashes = table.Column(components.Flash)
	}
	entities := table.Entities()
	for i, entity := range entities {
		if i%warmed == 0 {
			to := min(i+warmed, len(entities))
			table.Warm(locator.component, i, to)
			if table.Warm(components.Animation, i, to); g.sprite {
				table.Warm(components.Sprite, i, to)
			}
		}
		look, flash := &plainLook, (*components.FlashData)(nil)
		if g.sprite {
			look = (*components.SpriteData)(looks.At(i))
		}
		if g.flash {
			flash = (*components.FlashData)(flashes.At(i))
		}
		r := &s.rows[s.waiting]
		r.state, r.look, r.flash, r.id = (*anim.State)(states.At(i)), look, flash, uint32(entity.Id())
		if p := &r.place; locator.place != nil {
			p.X, p.Y, p.Rotation, p.extraX, p.extraY = locator.place(positions.At(i))
		} else if p.X, p.Y, p.Rotation, p.extraX, p.extraY = placeByTransform(positions.At(i)); g.nested {
			p.inherit(table.World.Entry(entity))
		}
		s.admit(r)
	}
}

func (s *scene) gatherItems(items []Item) {
	for i := range items {
		item, r := &items[i], &s.rows[s.waiting]
		r.state, r.look, r.flash, r.place = cmp.Or(item.State, &noState), cmp.Or(item.Look, &plainLook), nil, item.At
		s.admit(r)
	}
}

// admit keeps the row after those that are waiting, if it may touch the screen.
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
