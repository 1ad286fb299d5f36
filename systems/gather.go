package systems

import (
	"cmp"
	"runtime"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
	"github.com/parapara/parapara/internal/render"
)

// warmRows is how many rows are fetched together.
const warmRows = 8 * render.ChunkRows

// gather adds the entities of one archetype to a list. Each column is read in a
// loop of its own, in which the processor fetches many components at once.
func gather(list *render.List, table archetype.Table, g group, kin *kinship) {
	locator := kin.locator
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
	var parts []*components.PartsData
	if g.parts {
		parts = archetype.Column(table, components.Parts)
	}
	related := g.pinned || g.nested && locator.nests
	if related {
		kin.open(table.Store)
	}
	for from := 0; from < len(entities); from += render.ChunkRows {
		if from%warmRows == 0 {
			end := min(from+warmRows, len(entities))
			if g.placed {
				locator.warm(table, from)
			}
			archetype.Warm(states, from, warmRows)
			archetype.Warm(looks, from, warmRows)
			if g.parts {
				warmWorn(parts[from:end])
			}
			if related {
				kin.warm(entities[from:end])
			}
		}
		rows := list.Rows(min(render.ChunkRows, len(entities)-from))
		for i := range rows {
			rows[i].State = states[from+i]
			rows[i].Entity = entities[from+i]
		}
		if from == 0 || related { // otherwise the last chunk's are right still
			for i := range rows {
				r := &rows[i]
				r.Look = &render.PlainLook
				r.Flash = nil
				r.Parts = nil
				r.Kin = nil
			}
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
		if g.parts {
			for i := range rows {
				rows[i].Parts = parts[from+i]
			}
		}
		if related {
			kin.placeRows(table, from, rows)
		} else {
			locator.placeRows(table, from, rows)
		}
		list.Add(rows)
	}
}

// warmWorn is [archetype.Warm] for the lists of parts, each of which lies by itself.
func warmWorn(all []*components.PartsData) {
	var sum anim.Direction
	for _, parts := range all {
		if n := len(parts.Worn); n > 0 {
			sum += parts.Worn[0].Behind + parts.Worn[n-1].Behind
		}
	}
	runtime.KeepAlive(sum)
}

func gatherItems(list *render.List, items []Item, stills *[render.ChunkRows]anim.State) {
	// With slices.Chunk the items would escape, and a call for one would allocate.
	for from := 0; from < len(items); from += render.ChunkRows {
		chunk := items[from:min(from+render.ChunkRows, len(items))]
		rows := list.Rows(len(chunk))
		for i := range chunk {
			item, r := &chunk[i], &rows[i]
			r.State = cmp.Or(item.State, &noState)
			r.Look = cmp.Or(item.Look, &render.PlainLook)
			r.Flash = item.Flash
			r.Parts = item.Parts
			r.Kin = nil
			if item.State == nil && item.Type != nil {
				stills[i] = item.Type.Still(item.Variation, item.Frame)
				r.State = &stills[i]
			}
			item.At.writeTo(&r.Place)
		}
		list.Add(rows)
		clear(stills[:len(rows)])
	}
}
