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
	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/render"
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

	// Drawings are the game's own, and are sorted among the sprites.
	Drawings []Drawing

	// Filter is for the types that name none. Default: what suits each
	// type's style.
	Filter anim.Filter

	// NoTween shows whole frames only. Cross-fades still mix.
	NoTween bool

	// NoMotion dissolves the types that have anim.Spec.Motion, as it does the others.
	NoMotion bool

	// Effect is the game's own shader code, applied after the mix.
	Effect *Effect

	// Ahead, if set, is asked once a draw how far beyond their states to show
	// the animations; no state changes. With [AnimationSystem.SinceTick] they
	// are smooth on a display that is faster than the ticks.
	Ahead func() anim.Time
}

// A Drawing is something that the game draws itself, such as a wall or a health
// bar, at a place in the sprites' order. It covers the sprites, and the earlier
// drawings, that it ties with. The sprites before it and after it are separate
// GPU commands, so put many small things in one.
type Drawing struct {
	// Layer is as in components.SpriteData.
	Layer int
	// Y is in the world, and counts under SortByY.
	Y float64
	// Draw draws on the destination, and applies any camera itself. It may draw
	// sprites too, but must not change the system's options.
	Draw func(dst *ebiten.Image)
}

// RenderSystem draws every visible Animation. Each sprite's two frames and fade
// ride in its vertices, so sprites of any types, tints and blending draw
// together. Its options may be changed between draws.
type RenderSystem struct {
	RenderOptions

	views archetype.PerWorld[view]
	lists []*render.List // one for each draw under way, as a Drawing may begin another
	depth int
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
	v := r.views.Of(w)
	v.look(w, locator.component, r.Query)

	options := r.listOptions()
	options.Sorted = true
	options.SortByY = r.SortByY
	options.Layered = len(r.Drawings) > 0 || slices.ContainsFunc(v.groups, func(g group) bool { return g.sprite })
	list := r.begin(dst, &options)
	defer r.end(list)

	store := archetype.StoreOf(w)
	for _, g := range v.groups {
		gather(list, store.Table(g.index), g, locator)
	}
	for _, d := range r.Drawings {
		if d.Draw != nil {
			list.AddDrawing(d.Layer, d.Y, d.Draw)
		}
	}
	list.Submit()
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
	options := r.listOptions()
	list := r.begin(dst, &options)
	defer r.end(list)
	gatherItems(list, items)
	list.Submit()
}

func (r *RenderSystem) listOptions() render.Options {
	options := render.Options{Camera: matrixOf(&r.Camera), Filter: r.Filter, NoTween: r.NoTween, NoMotion: r.NoMotion}
	if r.Ahead != nil {
		options.Ahead = r.Ahead()
	}
	if r.Effect != nil {
		options.Effect = r.Effect.compiled
		options.Uniforms = r.Effect.Uniforms
	}
	return options
}

func matrixOf(m *ebiten.GeoM) geom.Matrix {
	return geom.Matrix{
		X: m.Element(0, 2),
		Y: m.Element(1, 2),
		Axes: geom.Axes{
			UX: m.Element(0, 0),
			UY: m.Element(1, 0),
			VX: m.Element(0, 1),
			VY: m.Element(1, 1),
		},
	}
}

func (r *RenderSystem) begin(dst *ebiten.Image, options *render.Options) *render.List {
	if r.depth == len(r.lists) {
		r.lists = append(r.lists, new(render.List))
	}
	list := r.lists[r.depth]
	list.Begin(dst, options)
	r.depth++
	return list
}

func (r *RenderSystem) end(list *render.List) {
	r.depth--
	list.End()
}
