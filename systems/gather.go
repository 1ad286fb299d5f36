package systems

import (
	"cmp"
	"slices"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
	"github.com/parapara/parapara/internal/render"
)

// warmRows is how many rows are fetched together.
const warmRows = 8 * render.ChunkRows

// gather adds the entities of one archetype to a list. Each column is read in a
// loop of its own, in which the processor fetches many components at once.
func gather(list *render.List, table archetype.Table, g group, locator *Locator) {
	entities := table.Entities()
	states := archetype.Column(table, components.Animation)
	var looks []*components.SpriteData
	if g.sprite {
		looks = archetype.Column(table, components.Sprite)
	}
	var flashes []*components.FlashData
	if g.flash {
		flashes = archetype.Column(table, components.Flash)
	}
	for from := 0; from < len(entities); from += render.ChunkRows {
		if from%warmRows == 0 {
			locator.warm(table, from)
			archetype.Warm(states, from, warmRows)
			archetype.Warm(looks, from, warmRows)
		}
		rows := list.Rows(min(render.ChunkRows, len(entities)-from))
		for i := range rows {
			r := &rows[i]
			r.State = states[from+i]
			r.Look = &render.PlainLook
			r.Flash = nil
			r.ID = uint32(entities[from+i].Id())
		}
		if g.sprite {
			for i := range rows {
				rows[i].Look = looks[from+i]
			}
		}
		if g.flash {
			for i := range rows {
				rows[i].Flash = flashes[from+i]
			}
		}
		locator.placeRows(table, g, from, rows)
		list.Add(rows)
	}
}

func gatherItems(list *render.List, items []Item) {
	for chunk := range slices.Chunk(items, render.ChunkRows) {
		rows := list.Rows(len(chunk))
		for i := range chunk {
			item, r := &chunk[i], &rows[i]
			r.State = cmp.Or(item.State, &noState)
			r.Look = cmp.Or(item.Look, &render.PlainLook)
			r.Flash = nil
			item.At.writeTo(&r.Place)
		}
		list.Add(rows)
	}
}
