package render

import (
	"image/color"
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
// slim.go has a smaller form for the usual case.

// A layer is one sheet of a sprite.
type layer struct {
	first, second *pages.Frame
	x, y          float32 // the sprite's, snapped for this sheet
	tint          color.NRGBA
	additive      uint16 // of math.MaxUint16
	filter        filter
}

// colour returns a layer's, under one for the whole sprite. room holds it, if it is another.
func (one *layer) colour(over, room *colour) *colour {
	if one.tint.A == 0 && one.additive == 0 {
		return over
	}
	room.rgba = tinted(one.tint, 1).times(over.rgba)
	room.a = 1 - float32(one.additive)*(1.0/math.MaxUint16)
	return room
}

// A span is some of the list's layers, from back to front, and their fade.
type span struct {
	from, to int
	fade     float32
}

// chooseParts is the part of chooseFrames for a row that has parts, and is not cross-fading.
func (l *List) chooseParts(r *Row, sp *sprite, body *art.Clip) {
	s := l.samplingOf(body, sp, r)
	look := r.Look
	dissolves := r.pose.Fade != 0 && !l.NoTween && !l.moves(body)
	opaque := look.Transparency <= 0 && !look.Additive && !dissolves
	if !opaque || r.flashes() || l.Effect != nil || len(r.Parts.Worn) >= math.MaxUint16 {
		l.chooseStack(r, sp, s)
		return
	}
	if r.isColoured() {
		l.colour(sp, r, 0) // each layer has its own additive
	}
	if l.addSlims(r, sp, body, s) {
		return
	}
	layers := l.addLayers(r, sp, r.State, &r.pose, s)
	bottom := &l.layers[layers.from]
	sp.show(pair{bottom.first, bottom.second, layers.fade})
	sp.slim = false
	sp.firstLayer = uint32(layers.from)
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

	// Where and how the next layer is drawn. With alike set, that suits every garment that is alike.
	x, y   float32
	filter filter
	alike  bool
}

// addLayers adds a layer for each sheet that a state shows. s is the body's sampling.
func (l *List) addLayers(r *Row, sp *sprite, state *anim.State, pose *anim.Pose, s sampling) span {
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
	added.tint = part.Tint
	added.additive = g.additive
	if part.Tint.A != 0 || g.additive != 0 {
		l.needs |= tints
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

func (l *List) drawLayers(sp *sprite) {
	layers := l.layers[sp.firstLayer:][:sp.layers]
	over := l.colourOf(sp.colour)
	var room colour
	for i := range layers {
		one := &layers[i]
		sp.first, sp.second = one.first, one.second
		sp.x, sp.y = one.x, one.y
		sp.filter = one.filter
		l.batch.sprite(sp, one.colour(over, &room))
	}
}
