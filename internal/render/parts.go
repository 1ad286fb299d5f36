package render

import (
	"math"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/pages"
)

// An entity with parts is one entry of the list, with a layer for each sheet. An
// opaque one draws them one over another. Where that would let the body show
// through its clothes, they are first made one picture; see stack.go.

// A layer is one sheet of a sprite.
type layer struct {
	first, second *pages.Frame
	x, y          float32 // the sprite's, snapped for this sheet
	colour        uint32
	filter        filter
}

// A span is some of the list's layers, from back to front, and their fade.
type span struct {
	from, to int
	fade     float32
}

// chooseParts is the part of chooseFrames for a row that has parts, and is not cross-fading.
func (l *List) chooseParts(r *Row, sp *sprite) {
	look := r.Look
	dissolves := r.pose.Fade != 0 && !l.NoTween && !l.moves(r.clip)
	opaque := look.Alpha() == 1 && !look.Additive && !dissolves
	if !opaque || r.flashes() || l.Effect != nil || len(r.Parts.Worn) >= math.MaxUint16 {
		l.chooseStack(r, sp)
		return
	}
	over := plainColour.rgba
	if r.isColoured() {
		over = tinted(look.Tint, brightnessOf(look))
	}
	layers := l.addLayers(r, sp, r.State, &r.pose, r.sampling, over)
	bottom := &l.layers[layers.from]
	sp.show(pair{bottom.first, bottom.second, layers.fade})
	sp.colour = uint32(layers.from)
	sp.layers = uint16(layers.to - layers.from)
}

// A dresser adds the layers of one state.
type dresser struct {
	*List
	body        *art.Clip
	fit         fit
	row         *Row
	sprite      *sprite
	frame, next int
	sampling    sampling // the body's
	over        rgba     // multiplies every layer's colour
	coloured    bool     // over is not plain

	// Where and how the next layer is drawn. With alike set, that suits every garment that is alike.
	x, y   float32
	filter filter
	alike  bool
}

// addLayers adds a layer for each sheet that a state shows. s is the body's
// sampling, and over multiplies every layer's colour.
func (l *List) addLayers(r *Row, sp *sprite, state *anim.State, pose *anim.Pose, s sampling, over rgba) span {
	body, ok := pose.Art.(*art.Clip)
	if !ok {
		return span{}
	}
	added := span{from: len(l.layers)}
	var d dresser // set field by field, as a literal would be built and then copied
	d.List = l
	d.body, d.fit = body, l.worn.open(state, body)
	d.row, d.sprite = r, sp
	d.sampling = s
	d.over = over
	d.coloured = over != plainColour.rgba
	d.frame, d.next = pose.Frame, pose.Frame
	if pose.Fade != 0 && !l.NoTween {
		l.needs |= fades
		added.fade = float32(pose.Fade)
		d.next = pose.Next
	}

	facing, worn := state.Facing(), r.Parts.Worn
	l.layers = slices.Grow(l.layers, len(worn)+1)
	for i := range worn {
		if worn[i].Behind&facing != 0 && worn[i].Skin != nil {
			d.add(state, &worn[i], worn[i].Skin)
		}
	}
	if !d.add(state, &r.Parts.Body, r.Parts.Body.Skin) {
		d.add(state, &r.Parts.Body, nil)
	}
	for i := range worn {
		if worn[i].Behind&facing == 0 && worn[i].Skin != nil {
			d.add(state, &worn[i], worn[i].Skin)
		}
	}
	added.to = len(l.layers)
	return added
}

// add adds a part's layer, in a skin or in the body's own art, and reports whether that has the clip.
func (d *dresser) add(state *anim.State, part *components.Part, skin *anim.Type) bool {
	g := d.worn.slot(skin, d.fit)
	if !g.is(skin, d.fit) {
		g = d.worn.find(skin, state, d.body)
	}
	if g.clip == nil {
		return false
	}
	if !d.alike || !g.alike || !g.has(d.sampling.version) {
		d.prepare(g)
	}
	l, n := d.List, len(d.layers)
	l.layers = l.layers[:n+1]
	added := &l.layers[n]
	added.first, added.second = &g.frames[d.frame+g.shift], &g.frames[d.next+g.shift]
	added.x, added.y = d.x, d.y
	added.filter = d.filter
	added.colour = 0
	if part.Tint.A != 0 || g.additive || d.coloured {
		added.colour = d.colourFor(part, g.clip)
	}
	return true
}

// prepare gets a garment its frames, and finds where and how they are drawn.
func (d *dresser) prepare(g *garment) {
	s := d.sampling
	if !g.alike {
		s = d.samplingOf(g.clip, d.sprite, d.row)
	}
	if !g.has(s.version) {
		g.version = s.version
		g.frames = pages.Frames(g.clip, s.version)
	}
	dx, dy := d.screen.alignment(d.sprite, &g.frames[d.frame+g.shift], s)
	d.x, d.y = d.sprite.x+dx, d.sprite.y+dy
	d.filter = s.filter
	d.alike = g.alike
}

func (d *dresser) colourFor(part *components.Part, clip *art.Clip) uint32 {
	c := tinted(part.Tint, 1)
	return d.addColour(colour{rgba: rgba{c.r * d.over.r, c.g * d.over.g, c.b * d.over.b, 1 - clip.Additive}})
}

func (l *List) drawLayers(sp *sprite) {
	layers := l.layers[sp.colour:][:sp.layers]
	for i := range layers {
		one := &layers[i]
		sp.first, sp.second = one.first, one.second
		sp.x, sp.y = one.x, one.y
		sp.filter = one.filter
		l.batch.sprite(sp, l.colourOf(one.colour))
	}
}
