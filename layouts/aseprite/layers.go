package aseprite

import (
	"fmt"
	"image"

	"github.com/parapara/parapara/layouts/tree"
)

// The flags of a layer.
const (
	layerVisible    = 1
	layerBackground = 8
	layerReference  = 64
)

// The kinds of layer, other than a plain one.
const (
	groupLayer   = 1
	tilemapLayer = 2
)

// The kinds of cel.
const (
	rawCel = iota
	linkedCel
	compressedCel
	tilemapCel
)

const maxCels = 1 << 20

type layer struct {
	index      int // from the bottom
	order      int // what a cel's z is added to
	kind       int
	level      int    // how many groups it is inside
	parent     *layer // nil at the top level
	name       string
	path       string // its groups' names and its own, as "gear/hat"
	visible    bool   // in the editor
	reference  bool   // a picture to trace, which is never exported
	leftOut    bool   // by hide_layers, itself or with its group
	shown      bool
	background bool
	mode       int // of blending
	opacity    uint8
	tileset    uint32
}

// A cel is what one layer holds in one frame.
type cel struct {
	layer   *layer
	at      image.Point // its corner on the canvas
	opacity uint8
	z       int    // how many layers higher it is drawn
	image   *block // shared by linked cels
	text    string // its user data
}

type celPlace struct{ layer, frame int }

func (d *document) readLayer(r *reader) {
	l := &layer{index: len(d.layers)}
	flags := r.word()
	l.kind = r.word()
	l.level = r.word()
	r.skip(4) // an unused size
	l.mode = r.word()
	l.opacity = r.byte()
	r.skip(3) // reserved
	name := r.text()
	if l.kind == tilemapLayer {
		l.tileset = r.dword()
	}

	l.background = flags&layerBackground != 0
	if l.background || !d.hasLayerOpacity {
		l.opacity = opaque
	}
	if l.background {
		l.mode = normal
	}
	l.parent = d.groupAbove(l.level)
	l.name = name
	l.visible = flags&layerVisible != 0
	l.reference = flags&layerReference != 0

	switch {
	case l.level > tree.MaxDepth || l.index > maxWord:
		r.fail(fmt.Errorf("layer %d is nested %d deep; the limits are %d layers, %d deep", l.index, l.level, maxWord, tree.MaxDepth))
	case l.mode > divide:
		r.fail(fmt.Errorf("layer %q has blend mode %d; the last known one is %d", name, l.mode, divide))
	}
	d.layers = append(d.layers, l)
	d.awaitText(func(text string) { keepText(d.data.Layers, name, text) })
}

// groupAbove returns the parent of the next layer: the latest one of a lesser
// level. After layers of levels 0, 1 and 2, one of level 1 is inside the first.
func (d *document) groupAbove(level int) *layer {
	if len(d.layers) == 0 {
		return nil
	}
	group := d.layers[len(d.layers)-1]
	for group != nil && group.level >= level {
		group = group.parent
	}
	return group
}

func (d *document) readCel(r *reader, frame int) {
	layerIndex := r.word()
	if layerIndex >= len(d.layers) {
		r.fail(fmt.Errorf("a cel is on layer %d, and there are %d layers", layerIndex, len(d.layers)))
		return
	}
	c := &cel{layer: d.layers[layerIndex]}
	c.at = image.Pt(r.short(), r.short())
	c.opacity = r.byte()
	kind := r.word()
	c.z = r.short()
	r.skip(5) // reserved

	switch kind {
	case rawCel, compressedCel:
		size := r.size()
		c.image = &block{size: size, unitBytes: d.pixelBytes, data: r.data, compressed: kind == compressedCel}
	case tilemapCel:
		c.image = readTilemap(r)
	case linkedCel:
		linkedFrame := r.word()
		origin := d.celAt[celPlace{layerIndex, linkedFrame}]
		if origin == nil {
			r.fail(fmt.Errorf("a cel is linked to frame %d, where layer %d has no earlier cel", linkedFrame, layerIndex))
			return
		}
		c.image = origin.image
		c.text = origin.text
	default:
		r.fail(fmt.Errorf("a cel is of kind %d; the last known one is %d", kind, tilemapCel))
	}

	place := celPlace{layerIndex, frame}
	if d.celAt[place] != nil || len(d.celAt) == maxCels {
		r.fail(fmt.Errorf("layer %d has two cels in one frame, or there are more than the limit of %d", layerIndex, maxCels))
	}
	d.celAt[place] = c
	d.cels[frame] = append(d.cels[frame], c)
	d.awaitText(func(text string) { c.text = text })
}
