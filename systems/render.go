package systems

import (
	"cmp"
	"slices"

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

	views   archetype.PerWorld[view]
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
	view := r.views.Of(w)
	view.look(w, locator.component, r.Query)
	groups := view.groups
	r.scene.begin(&r.RenderOptions, dst.Bounds())
	defer r.scene.release()
	layered := slices.ContainsFunc(groups, func(g group) bool { return g.sprite })
	r.scene.keys.begin([partCount]bool{byLayer: layered, byY: r.SortByY, byStart: true, byID: true})
	gpu.Lock()
	defer gpu.Unlock()
	for _, g := range groups {
		r.scene.gather(archetype.Open(w, g.index), g, locator)
	}
	r.submit(dst)
}

// An Item is a state to draw from the game's own loop.
type Item struct {
	State *anim.State
	At    Placement
	Look  *components.SpriteData // nil is the zero value; Layer is not used
}

// DrawItems draws states in the order given, for a game that has its own drawing
// loop. The options apply, apart from those that choose and sort entities. Calls
// in a row reach the GPU together, but one call for many items is several times cheaper.
func (r *RenderSystem) DrawItems(dst *ebiten.Image, items ...Item) {
	r.scene.begin(&r.RenderOptions, dst.Bounds())
	defer r.scene.release()
	r.scene.keys.begin([partCount]bool{})
	gpu.Lock()
	defer gpu.Unlock()
	r.scene.gatherItems(items)
	// Going back to a simpler shader for the next call would split the batch.
	r.scene.needs = max(r.scene.needs, r.batch.level)
	r.submit(dst)
}

func (r *RenderSystem) submit(dst *ebiten.Image) {
	s := &r.scene
	if len(s.sprites) == 0 {
		return
	}
	upload(s.absent)
	defer r.scratch.release()
	r.scratch.resolve(s.extras, &r.batch)
	r.batch.begin(dst, s.needs, r.Effect)
	if s.keys.inOrder() {
		r.batch.draw(s.sprites, s)
	} else {
		// Sorted sprites are scattered in memory, and are fetched faster together than one by one.
		var run [64]sprite
		for entries := range slices.Chunk(r.order.sort(&s.keys), len(run)) {
			for i, e := range entries {
				run[i] = s.sprites[e.index]
			}
			r.batch.draw(run[:len(entries)], s)
		}
	}
	r.batch.end()
}
