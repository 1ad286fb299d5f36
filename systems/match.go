package systems

import (
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
)

// A group is an archetype that a system works on, and what its entities have.
type group struct {
	index                          int
	sprite, flash, removes, nested bool
	parts, pinned, placed          bool
}

// A view is the archetypes of one world that a system works on. It does not
// refer to the world, so a finished level is free to go.
type view struct {
	query  *donburi.Query
	needs  donburi.IComponentType
	seen   int // archetypes that have been looked at; a world never drops one
	groups []group
}

// look makes the view that of the entities with Animation, and needs or a Pin, that match query, which may be nil.
func (v *view) look(w donburi.World, needs donburi.IComponentType, query *donburi.Query) {
	if v.query != query || v.needs != needs {
		*v = view{query: query, needs: needs, groups: v.groups[:0]}
	}
	all := w.Archetypes()
	for ; v.seen < len(all); v.seen++ {
		layout := all[v.seen].Layout()
		placed, pinned := layout.HasComponent(needs), layout.HasComponent(components.Pin)
		if !layout.HasComponent(components.Animation) || !placed && !pinned {
			continue
		}
		if query != nil && !archetype.Filter(query).MatchesLayout(layout.Components()) {
			continue
		}
		v.groups = append(v.groups, group{
			index:   v.seen,
			sprite:  layout.HasComponent(components.Sprite),
			flash:   layout.HasComponent(components.Flash),
			removes: layout.HasComponent(components.RemoveWhenDone),
			parts:   layout.HasComponent(components.Parts),
			pinned:  pinned,
			placed:  placed,
			nested:  archetype.HasParentLink(layout.Components()),
		})
	}
}
