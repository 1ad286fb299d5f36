package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
)

// chunk is how many rows are worked on at a time. They stay in the nearest cache.
const chunk, warmed = 16, 128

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

// gather adds the entities of one archetype.
func (s *scene) gather(table archetype.Table, g group, locator *Locator) {
	entities, states, positions := table.Entities(), table.Column(components.Animation), table.Column(locator.component)
	var looks, flashes archetype.Column
	if g.sprite {
		looks = table.Column(components.Sprite)
	}
	if g.flash {
		flashes = table.Column(components.Flash)
	}
	for from := 0; from < len(entities); from += chunk {
		if from%warmed == 0 {
			to := min(from+warmed, len(entities))
			table.Warm(locator.component, from, to)
			if table.Warm(components.Animation, from, to); g.sprite {
				table.Warm(components.Sprite, from, to)
			}
		}
		rows := s.rows[:min(chunk, len(entities)-from)]
		for i := range rows {
			r := &rows[i]
			r.state, r.look, r.flash, r.id = (*anim.State)(states.At(from+i)), &plainLook, nil, uint32(entities[from+i].Id())
		}
		for i := 0; g.sprite && i < len(rows); i++ {
			rows[i].look = (*components.SpriteData)(looks.At(from + i))
		}
		for i := 0; g.flash && i < len(rows); i++ {
			rows[i].flash = (*components.FlashData)(flashes.At(from + i))
		}
		locator.read(positions, from, rows)
		for i := 0; g.nested && locator.place == nil && i < len(rows); i++ {
			rows[i].place.inherit(table.World.Entry(entities[from+i]))
		}
		s.add(rows)
	}
}

// read gives rows their placements, without their ancestors'.
func (l *Locator) read(positions archetype.Column, from int, rows []row) {
	if l.place != nil {
		for i := range rows {
			p := &rows[i].place
			p.X, p.Y, p.Rotation, p.extraX, p.extraY = l.place(positions.At(from + i))
		}
		return
	}
	for i := range rows {
		p := &rows[i].place
		p.X, p.Y, p.Rotation, p.extraX, p.extraY = placeByTransform(positions.At(from + i))
	}
}

func (s *scene) gatherItems(items []Item) {
	for part := range slices.Chunk(items, chunk) {
		for i := range part {
			item, r := &part[i], &s.rows[i]
			r.state, r.look, r.flash, r.place = cmp.Or(item.State, &noState), cmp.Or(item.Look, &plainLook), nil, item.At
		}
		s.add(s.rows[:len(part)])
	}
}

// advance gives the rows copies of their states that are further on.
func (s *scene) advance(rows []row) {
	for i := range rows {
		later := &s.later[i]
		*later, rows[i].state = *rows[i].state, later
		later.Advance(s.ahead, nil)
	}
}

// cull returns the rows that may touch the screen.
func (s *scene) cull(rows []row) []row {
	n := 0
	for i := range rows {
		r := &rows[i]
		at := &r.place
		x, y := s.camera.apply(at.X, at.Y)
		x += 0 * (at.Rotation + at.extraX + at.extraY) // NaN if one is not finite, which fails both tests
		r.x, r.y = x, y
		if (x > s.left && x < s.right && y > s.top && y < s.bottom || s.reaches(r)) && !r.look.Hidden {
			if r.heading = turn(at.Rotation); n < i {
				rows[n] = *r
			}
			n++
		}
	}
	return rows[:n]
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
