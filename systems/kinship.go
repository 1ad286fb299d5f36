package systems

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/render"
)

// A kinship gathers the entities that have a parent or a holder. From those they
// take their place, their hiding and their alpha, and maybe their place in the order.
type kinship struct {
	locator *Locator
	ahead   anim.Time
	sortByY bool
	relatives

	// The rows of one chunk point here.
	ownLooks [render.ChunkRows]components.SpriteData
	kin      [render.ChunkRows]render.Kin
}

// relatives reads any entity of a world, while that does not change.
type relatives struct {
	store     archetype.Store
	ancestors archetype.Ancestors
	states    archetype.Columns[anim.State]
	looks     archetype.Columns[components.SpriteData]
	pins      archetype.Columns[components.PinData]
}

func (k *kinship) open(store archetype.Store) {
	k.relatives = relatives{
		store:     store,
		ancestors: archetype.AncestorsIn(store),
		states:    archetype.ColumnsOf(store, components.Animation),
		looks:     archetype.ColumnsOf(store, components.Sprite),
		pins:      archetype.ColumnsOf(store, components.Pin),
	}
}

// close lets go of the world.
func (k *kinship) close() {
	if k.store.World != nil {
		k.relatives = relatives{}
	}
}

// warm is [archetype.Warm] for the parents of up to warmRows entities.
func (k *kinship) warm(children []donburi.Entity) {
	var parents [warmRows]archetype.Member
	k.ancestors.LastParents(parents[:], children)
	k.ancestors.Transforms.Warm(parents[:len(children)])
	k.looks.Warm(parents[:len(children)])
	k.states.Warm(parents[:len(children)])
}

func (k *kinship) placeRows(table archetype.Table, from int, rows []render.Row) {
	for i := range rows {
		member := table.Member(from + i)
		k.place(&rows[i].Place, member)
		k.follow(&rows[i], member, &k.ownLooks[i], &k.kin[i])
	}
}

// place finds an entity. One that is nowhere gets a place that is never drawn.
func (k *kinship) place(p *geom.Place, m archetype.Member) {
	if t := k.ancestors.Transforms.At(m); k.locator.nests && t != nil && k.pins.At(m) == nil {
		readTransform(p, t)
		inherit(p, &k.ancestors, m)
		return
	}
	if !k.locator.find(p, k.store.World.Entry(k.store.Entity(m)), k.ahead, 0) {
		p.X = math.NaN()
	}
}

func (k *kinship) lookOf(m archetype.Member) *components.SpriteData {
	if look := k.looks.At(m); look != nil {
		return look
	}
	return &render.PlainLook
}

// above returns an entity's holder, with the side that it is held on, or else its parent, with 0.
func (k *kinship) above(m archetype.Member) (next archetype.Member, side float64, ok bool) {
	if pin := k.pins.At(m); pin != nil && k.store.World.Valid(pin.Holder) {
		next = archetype.MemberOf(k.store.World.Entry(pin.Holder))
		if state := k.states.At(next); state != nil && pin.Behind&state.Facing() != 0 {
			return next, -1, true
		}
		return next, 1, true
	}
	if !k.locator.nests {
		return next, 0, false
	}
	next, ok = k.ancestors.Parent(m)
	return next, 0, ok
}

// follow goes up through a row's parents and holders. Its leader is the last one
// that it stays with. Each step up counts three times the one before, so a gem
// behind a staff that is in front of its holder has the side 1 - 1/3.
func (k *kinship) follow(r *render.Row, own archetype.Member, lookRoom *components.SpriteData, kinRoom *render.Kin) {
	alpha, hidden := 1.0, false
	leader, side := own, 0.0
	stays := true
	m := own
	for range maxAncestors {
		next, step, ok := k.above(m)
		if !ok {
			break
		}
		look := k.lookOf(next)
		alpha *= look.Alpha()
		hidden = hidden || look.Hidden
		asChild := k.sortByY && look.Layer == k.lookOf(m).Layer
		stays = stays && k.states.At(next) != nil && (step != 0 || asChild)
		if stays {
			leader, side = next, step+side/3
		}
		m = next
	}
	if alpha != 1 || hidden {
		*lookRoom = *r.Look
		lookRoom.SetAlpha(alpha * r.Look.Alpha())
		lookRoom.Hidden = hidden || r.Look.Hidden
		r.Look = lookRoom
	}
	if leader != own {
		k.describe(kinRoom, leader, side)
		r.Kin = kinRoom
	}
}

func (k *kinship) describe(kin *render.Kin, leader archetype.Member, side float64) {
	var place geom.Place
	k.place(&place, leader)
	look := k.lookOf(leader)
	kin.Leader = k.store.Entity(leader)
	kin.Layer = look.Layer
	kin.Y = place.Y + float64(look.SortOffset)
	kin.Tie = look.Tie
	kin.Order = k.states.At(leader).Order()
	kin.Side = side
}
