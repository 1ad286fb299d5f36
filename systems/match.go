package systems

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/components"
)

const maxWorlds = 16 // that a system remembers; another costs only a fresh look

// A group is an archetype that a system works on, and what its entities have.
type group struct {
	index                          int
	sprite, flash, removes, nested bool
}

// A view is what a system knows of one world. It does not refer to the world,
// so a finished level is free to go.
type view struct {
	id      donburi.WorldId
	query   *donburi.Query
	needs   donburi.IComponentType
	seen    int
	groups  []group
	unsure  []group // not yet tried against the query, having had no entities
	listens [len(eventTypes)]bool

	// For AnimationSystem.
	ticks   int
	updated time.Time
	reloads uint64
}

type views []*view

// of returns the view of the entities with Animation and needs that match query, which may be nil.
func (vs *views) of(w donburi.World, needs donburi.IComponentType, query *donburi.Query) *view {
	id := w.Id()
	i := slices.IndexFunc(*vs, func(v *view) bool { return v.id == id && v.query == query && v.needs == needs })
	if i < 0 {
		if len(*vs) == maxWorlds {
			*vs = slices.Delete(*vs, 0, 1)
		}
		i, *vs = len(*vs), append(*vs, &view{id: id, query: query, needs: needs})
	}
	v := (*vs)[i]
	v.catchUp(w)
	return v
}

// catchUp looks at the archetypes that are new. A world never drops one.
func (v *view) catchUp(w donburi.World) {
	all := w.Archetypes()
	for ; v.seen < len(all); v.seen++ {
		types := all[v.seen].ComponentTypes()
		for _, c := range types {
			// An event type's queue is a component, which its first subscriber adds to the world.
			if kind := slices.Index(eventTypes[:], c.Typ()); kind >= 0 {
				v.listens[kind] = true
			}
		}
		has := all[v.seen].Layout().HasComponent
		if !has(components.Animation) || !has(v.needs) {
			continue
		}
		g := group{v.seen, has(components.Sprite), has(components.Flash), has(components.RemoveWhenDone), has(parentLink)}
		if v.query == nil {
			v.groups = append(v.groups, g)
		} else {
			v.unsure = append(v.unsure, g)
		}
	}

	// A query hides its filter, so it is run once to learn which archetypes it takes.
	empty := func(g group) bool { return all[g.index].Count() == 0 }
	if !slices.ContainsFunc(v.unsure, func(g group) bool { return !empty(g) }) {
		return
	}
	v.tryQuery(w)
	v.unsure = slices.DeleteFunc(v.unsure, func(g group) bool { return !empty(g) })
	slices.SortFunc(v.groups, func(a, b group) int { return a.index - b.index })
}

func (v *view) tryQuery(w donburi.World) {
	all, last := w.Archetypes(), -1
	for entry := range v.query.Iter(w) {
		if a := entry.Archetype(); last < 0 || all[last] != a {
			last = slices.Index(all, a)
			if i := slices.IndexFunc(v.unsure, func(g group) bool { return g.index == last }); i >= 0 {
				v.groups = append(v.groups, v.unsure[i])
			}
		}
	}
}
