// Package render draws states. Package systems gathers them into a [List], which
// culls them, turns them into sprites, sorts those, and writes their quads:
//
//	Row → sprite → order → quads in a batch → a material → Ebitengine
package render

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/pages"
)

// Options are the settings of one draw.
type Options struct {
	Camera   geom.Matrix
	Ahead    anim.Time
	Filter   anim.Filter
	NoTween  bool
	NoMotion bool

	Effect   *Effect
	Uniforms map[string]any // the effect's

	// Sorted orders the entries; otherwise they are drawn as they were added.
	// Layered says that some may differ in layer.
	Sorted, Layered, SortByY bool
}

// A Row is an entity, or an item, on its way to being a sprite.
type Row struct {
	State *anim.State
	Look  *components.SpriteData // [PlainLook] for none
	Flash *components.FlashData  // or nil
	Parts *components.PartsData  // or nil
	Kin   *Kin                   // or nil
	Place geom.Place

	Entity donburi.Entity // orders copies of one state

	pose anim.Pose // the list works it out
}

// PlainLook is the look of a row that has none of its own. It must not be changed.
var PlainLook components.SpriteData

// ChunkRows is how many rows go through the stages together. The processor
// overlaps many entities in a short loop, and hardly two in a long one.
const ChunkRows = 16

// A List is what one draw shows. Its entries are sprites, some with something
// extra: a flash, a cross-fade, an outfit, or the game's own drawing in place of frames. It
// keeps its memory from one draw to the next.
type List struct {
	Options
	dst      *ebiten.Image
	screen   screen
	sampling art.Sampling  // Options.Filter
	exact    pages.Version // for the nearest filter

	sprites    []sprite
	colours    []colour // the first stands for plainColour
	extras     []extra
	layers     []layer
	slims      []slimLayer
	outfits    []outfit
	keys       sortKeys
	needs      features
	crossFades int
	manyPages  bool // set by Submit

	rows       [ChunkRows]Row
	later      [ChunkRows]anim.State // the rows' states, when they are drawn ahead
	rowsUsed   int
	lastLength int // of sprites, in the last draw

	scratch scratch
	stacks  stacks
	worn    wardrobe
	pick    pick
	standIn pages.Frame // see crossFade.mix

	// These end in large arrays, and come last so that the rest lies together.
	sorter sorter
	batch  batch
}

// A sprite is ready for the batch: on the screen, with its frames. Drawing
// waits on memory, so it takes exactly one cache line.
type sprite struct {
	first, second *pages.Frame // nil if there is nothing to show
	x, y          float32      // of the pivot
	ux, uy        float32      // a pixel across
	vx, vy        float32      // a pixel down
	fade          float32
	colour        uint32 // an index, or 0 for plain
	extra         uint32 // 1 + an index, or 0
	firstLayer    uint32
	layers        uint16 // so many are drawn in its place
	slim          bool   // those are slim ones
	filter        filter
}

// An extra is what few sprites have.
type extra struct {
	flash     colour // the light that it adds; only if its alpha is shapeOnly
	crossFade crossFade
	outfit    uint32 // 1 + an index, or 0
	drawing   func(*ebiten.Image)
}

// Begin starts a draw on dst, once the list has its Options. [List.End] must follow, even after a panic.
func (l *List) Begin(dst *ebiten.Image) {
	l.dst = dst
	l.begin(dst.Bounds())
}

func (l *List) begin(bounds image.Rectangle) {
	l.sampling = art.SamplingOf(l.Filter, "")
	l.exact = pages.VersionOf(0, l.edges(pages.Exact))
	l.screen.set(bounds, &l.Camera)
	l.colours = append(l.colours[:0], plainColour)
	l.keys.begin(&l.Options)
	l.needs = 0
	l.crossFades = 0
	pages.Lock()
	pages.Tidy()
}

// End empties the list, and lets go of what would keep a finished level alive.
func (l *List) End() {
	l.scratch.rest()
	l.stacks.rest()
	pages.Unlock()
	clear(l.sprites[len(l.sprites):max(len(l.sprites), l.lastLength)])
	l.lastLength = len(l.sprites)
	l.sprites = l.sprites[:0]
	clear(l.extras)
	l.extras = l.extras[:0]
	if l.worn.slots != nil {
		l.forgetParts()
	}
	l.pick.on = false
	if l.Ahead != 0 {
		clear(l.later[:l.rowsUsed])
	}
	clear(l.rows[:l.rowsUsed])
	l.rowsUsed = 0
	l.dst = nil
	l.batch.dst = nil
	l.batch.quads = 0
}

// Rows returns room for up to [ChunkRows] rows, to fill in and pass to [List.Add].
func (l *List) Rows(n int) []Row {
	l.rowsUsed = max(l.rowsUsed, n)
	return l.rows[:n]
}

// Add makes sprites of the rows that show.
func (l *List) Add(rows []Row) {
	if l.Ahead != 0 {
		l.advance(rows)
	}
	first := len(l.sprites)
	sprites := slices.Grow(l.sprites, len(rows))[:first+len(rows)]
	rows = l.cull(rows, sprites[first:])
	l.sprites = sprites[:first+len(rows)]
	if l.pick.on {
		l.addHits(rows)
		return
	}
	for i := range rows {
		rows[i].State.Pose(&rows[i].pose)
	}
	l.chooseFrames(rows, l.sprites[first:])
	if l.needs&moves != 0 {
		warmMotions(l.sprites[first:])
	}
	l.keys.add(rows)
}

// advance gives the rows copies of their states that are further on.
func (l *List) advance(rows []Row) {
	for i := range rows {
		later := &l.later[i]
		*later = *rows[i].State
		later.Advance(l.Ahead, nil)
		rows[i].State = later
	}
}

// AddDrawing adds the game's own drawing. It comes after the sprites and the
// drawings that it ties with, so call it after the last [List.Add].
func (l *List) AddDrawing(layer int, y float64, tie int32, draw func(*ebiten.Image)) {
	var sp sprite
	l.extraOf(&sp).drawing = draw
	l.sprites = append(l.sprites, sp)
	l.keys.addLast(layer, y, tie)
}

// extraOf returns a sprite's extra, which it makes if need be.
func (l *List) extraOf(sp *sprite) *extra {
	if sp.extra == 0 {
		l.extras = append(l.extras, extra{})
		sp.extra = uint32(len(l.extras))
	}
	return &l.extras[sp.extra-1]
}
