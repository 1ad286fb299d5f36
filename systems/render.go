package systems

import (
	"cmp"
	"image"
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
	// layer. Default: all that have an Animation, and a position or a Pin.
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
	// Tie is as in components.SpriteData.
	Tie int32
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

	// Gathering is over before any Drawing runs, so draws can share these.
	kin    kinship
	stills [render.ChunkRows]anim.State
}

// NewRenderSystem returns a system; nil means the default options.
func NewRenderSystem(options *RenderOptions) *RenderSystem {
	return &RenderSystem{RenderOptions: *cmp.Or(options, &RenderOptions{})}
}

// DrawECS is Draw for ecs.ECS.AddRenderer.
func (r *RenderSystem) DrawECS(e *ecs.ECS, dst *ebiten.Image) { r.Draw(e.World, dst) }

// Draw draws the world's sprites on dst, and skips those that are outside it.
func (r *RenderSystem) Draw(w donburi.World, dst *ebiten.Image) {
	list := r.nextList()
	v := r.viewOf(w, &list.Options)
	list.Begin(dst)
	r.depth++
	defer r.end(list)
	r.gather(list, w, v)
	for _, d := range r.Drawings {
		if d.Draw != nil {
			list.AddDrawing(d.Layer, d.Y, d.Tie, d.Draw)
		}
	}
	list.Submit()
}

// At returns the topmost entity that Draw shows at a pixel of its destination, such
// as the cursor's. It goes by the art's own pixels, those at least a tenth opaque, and needs no display.
func (r *RenderSystem) At(w donburi.World, x, y int) (entry *donburi.Entry, ok bool) {
	list := r.nextList()
	v := r.viewOf(w, &list.Options)
	list.BeginPick(image.Pt(x, y))
	r.depth++
	defer r.end(list)
	r.gather(list, w, v)
	entity, ok := list.Topmost()
	if !ok {
		return nil, false
	}
	return w.Entry(entity), true
}

// viewOf returns the entities of a world that are drawn, and sets how they are sorted.
func (r *RenderSystem) viewOf(w donburi.World, options *render.Options) *view {
	v := r.views.Of(w)
	v.look(w, cmp.Or(r.Locator, Transforms).component, r.Query)
	options.Sorted = true
	options.SortByY = r.SortByY
	options.Layered = len(r.Drawings) > 0 || slices.ContainsFunc(v.groups, func(g group) bool { return g.sprite || g.pinned })
	return v
}

func (r *RenderSystem) gather(list *render.List, w donburi.World, v *view) {
	r.kin.locator = cmp.Or(r.Locator, Transforms)
	r.kin.ahead = list.Ahead
	r.kin.sortByY = r.SortByY
	store := archetype.StoreOf(w)
	for _, g := range v.groups {
		gather(list, store.Table(g.index), g, &r.kin)
	}
	r.kin.close()
}

// An Item is a state to draw from the game's own loop.
type Item struct {
	State *anim.State
	At    Placement
	Look  *components.SpriteData // nil is the zero value; what orders sprites is not used
	Flash *components.FlashData  // or nil; the game counts it down
	Parts *components.PartsData  // or nil

	// With no State, a stored frame of Type is drawn, as for a HUD. One that it lacks is not.
	Type             *anim.Type
	Variation, Frame int
}

// DrawItems draws states in the order given, for a game that has its own drawing
// loop. The options apply, apart from those that choose and sort entities. Calls
// in a row reach the GPU together, but one call for many items is several times cheaper.
func (r *RenderSystem) DrawItems(dst *ebiten.Image, items ...Item) {
	list := r.nextList()
	list.Begin(dst)
	r.depth++
	defer r.end(list)
	gatherItems(list, items, &r.stills)
	list.Submit()
}

// nextList returns a list that is not in use, with the options for an unsorted draw.
func (r *RenderSystem) nextList() *render.List {
	var ahead anim.Time
	if r.Ahead != nil {
		ahead = r.Ahead()
	}
	if r.depth == len(r.lists) {
		r.lists = append(r.lists, new(render.List))
	}
	list := r.lists[r.depth]
	list.Options = render.Options{}
	list.Ahead = ahead
	list.Filter = r.Filter
	list.NoTween, list.NoMotion = r.NoTween, r.NoMotion
	setMatrix(&list.Camera, &r.Camera)
	if r.Effect != nil {
		list.Effect = r.Effect.compiled
		list.Uniforms = r.Effect.Uniforms
	}
	return list
}

func setMatrix(m *geom.Matrix, from *ebiten.GeoM) {
	m.X, m.Y = from.Element(0, 2), from.Element(1, 2)
	m.UX, m.UY = from.Element(0, 0), from.Element(1, 0)
	m.VX, m.VY = from.Element(0, 1), from.Element(1, 1)
}

func (r *RenderSystem) end(list *render.List) {
	r.depth--
	list.End()
}
