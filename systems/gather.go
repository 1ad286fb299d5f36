package systems

import (
	"cmp"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
)

const (
	chunk  = 16        // rows that go through the stages together
	warmed = 8 * chunk // rows that are fetched together
)

// A row is an entity, or an item, on its way to being a sprite.
type row struct {
	state *anim.State
	look  *components.SpriteData // never nil
	flash *components.FlashData
	place Placement
	id    uint32

	// Worked out by the scene.
	start   uint64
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
	var hierarchy *archetype.Hierarchy // nil where no entity has a parent
	if g.nested && locator.place == nil {
		hierarchy = archetype.HierarchyOf(table.World)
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
		for i := 0; hierarchy != nil && i < len(rows); i++ {
			rows[i].place.inherit(hierarchy, table.World.Entry(entities[from+i]))
		}
		s.add(rows)
	}
}

// read gives rows their placements, without their ancestors'.
func (l *Locator) read(positions archetype.Column, from int, rows []row) {
	if l.place != nil {
		for i := range rows {
			p := &rows[i].place
			p.X, p.Y, p.Rotation, p.GrowX, p.GrowY = l.place(positions.At(from + i))
		}
		return
	}
	for i := range rows {
		p := &rows[i].place
		p.X, p.Y, p.Rotation, p.GrowX, p.GrowY = placeByTransform(positions.At(from + i))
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
