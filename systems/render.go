package systems

import (
	"cmp"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/archetype"
)

// RenderOptions configures a [RenderSystem]. The zero value is the defaults.
type RenderOptions struct {
	// Query narrows the entities that are drawn, as ecs.NewQuery does to one
	// layer. Default: all that have an Animation and a position.
	Query *donburi.Query

	// Locator says where the entities are. Default: [Transforms].
	Locator *Locator

	// Camera takes the world to the destination image.
	Camera ebiten.GeoM

	// SortByY draws, within each layer, the lower pivots in front.
	SortByY bool

	// Filter is for the types that name none. Default: anim.Nearest.
	Filter anim.Filter

	// NoTween shows whole frames only. Cross-fades still mix.
	NoTween bool

	// Effect is the game's own shader code, applied after the mix.
	Effect *Effect

	// Ahead, if set, is asked once a draw how far beyond their states to show
	// the animations; no state changes. With [AnimationSystem.SinceTick] they
	// are smooth on a display that is faster than the ticks.
	Ahead func() anim.Time
}

// RenderSystem draws every visible Animation. Each sprite's two frames and fade
// ride in its vertices, so sprites of any types, tints and blending draw
// together. Its options may be changed between draws.
type RenderSystem struct {
	RenderOptions

	views   views
	scene   scene
	order   order
	batch   batch
	scratch scratch
}

// NewRenderSystem returns a system; nil means the default options.
func NewRenderSystem(options *RenderOptions) *RenderSystem {
	return &RenderSystem{RenderOptions: *cmp.Or(options, &RenderOptions{})}
}

// DrawECS is Draw for ecs.ECS.AddRenderer.
func (r *RenderSystem) DrawECS(e *ecs.ECS, dst *ebiten.Image) { r.Draw(e.World, dst) }

// Draw draws the world's sprites on dst, and skips those that are outside it.
func (r *RenderSystem) Draw(w donburi.World, dst *ebiten.Image) {
	locator := cmp.Or(r.Locator, Transforms)
	groups := r.views.of(w, locator.component, r.Query).groups
	r.scene.begin(&r.RenderOptions, dst.Bounds())
	gpu.Lock()
	defer gpu.Unlock()
	for _, g := range groups {
		r.gather(archetype.Open(w, g.index), g, locator)
	}
	r.submit(dst)
}

// DrawState draws one state, for a game that has its own drawing loop. look may
// be nil. The options apply, apart from those that choose and sort entities.
// Calls in a row still reach the GPU together.
func (r *RenderSystem) DrawState(dst *ebiten.Image, state *anim.State, at Placement, look *components.SpriteData) {
	r.scene.begin(&r.RenderOptions, dst.Bounds())
	gpu.Lock()
	defer gpu.Unlock()
	r.scene.add(state, &at, cmp.Or(look, &plainLook), nil, 0)
	// Going back to a simpler shader for the next state would split the batch.
	r.scene.needs = max(r.scene.needs, r.batch.level)
	r.submit(dst)
}

func (r *RenderSystem) gather(table archetype.Table, g group, locator *Locator) {
	var states, places, looks, flashes [chunk]unsafe.Pointer
	entities := table.Entities()
	for from := 0; from < len(entities); from += chunk {
		rows := entities[from:min(from+chunk, len(entities))]
		table.Column(components.Animation, from, states[:len(rows)])
		table.Column(locator.component, from, places[:len(rows)])
		if g.sprite {
			table.Column(components.Sprite, from, looks[:len(rows)])
		}
		if g.flash {
			table.Column(components.Flash, from, flashes[:len(rows)])
		}
		for i, entity := range rows {
			look := &plainLook
			if g.sprite {
				look = (*components.SpriteData)(looks[i])
			}
			var at Placement
			if g.nested && locator.nests {
				at = locator.of(table.World.Entry(entity))
			} else {
				at = locator.place(places[i])
			}
			r.scene.add((*anim.State)(states[i]), &at, look, (*components.FlashData)(flashes[i]), uint32(entity.Id()))
		}
	}
}

func (r *RenderSystem) submit(dst *ebiten.Image) {
	s := &r.scene
	defer s.release()
	if len(s.sprites) == 0 {
		return
	}
	upload(s.absent)
	r.scratch.resolve(s.extras, &r.batch)
	r.batch.begin(dst, s.needs, r.Effect)
	for _, e := range r.order.sort(s.keys, r.SortByY) {
		if sp := &s.sprites[e.index]; sp.extra == 0 {
			r.batch.mix(sp)
		} else {
			s.extras[sp.extra-1].draw(&r.batch, sp)
		}
	}
	r.batch.end()
}
