package aseprite

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/parapara/parapara/layouts"
)

// flatten composes each frame's visible cels, on an image just large enough for them.
func (d *document) flatten(file *layouts.File) error {
	d.keepCelTexts() // before hidden cels are dropped: markers often live on a hidden layer
	d.orderLayers()
	bounds, err := d.measure(file)
	if err != nil {
		return err
	}
	usesLeft := map[*block]int{}
	for _, cels := range d.cels {
		for _, c := range cels {
			usesLeft[c.image]++
		}
	}
	for frame, cels := range d.cels {
		for _, c := range cels {
			if err := d.inflateCel(c); err != nil {
				return inCel(frame, c, err)
			}
		}
		canvas := image.NewNRGBA(bounds[frame])
		d.compose(canvas, cels, nil, d.palettes[frame])
		for _, c := range cels {
			usesLeft[c.image]--
			if usesLeft[c.image] == 0 {
				c.image.data = nil
			}
		}
		d.frames = append(d.frames, layouts.Frame{Image: canvas, Rect: canvas.Rect, Size: d.size, Offset: canvas.Rect.Min})
	}
	return nil
}

func (d *document) keepCelTexts() {
	for frame, cels := range d.cels {
		for _, c := range cels {
			if c.text != "" {
				d.celTexts[frame] = append(d.celTexts[frame], c.text)
			}
		}
	}
}

func (d *document) inflateCel(c *cel) error {
	if err := d.inflate(c.image); err != nil {
		return err
	}
	if c.image.isTilemap {
		return d.inflate(d.tilesets[c.layer.tileset].strip)
	}
	return nil
}

// orderLayers numbers the layers as a cel's z counts them. Where groups are composed
// by themselves it counts siblings, and elsewhere all but what is inside a hidden group.
func (d *document) orderLayers() {
	counts := map[*layer]int{} // by the group that composes them
	inHiddenGroup := map[*layer]bool{}
	for _, l := range d.layers {
		inHiddenGroup[l] = l.parent != nil && (!l.parent.visible || inHiddenGroup[l.parent])
		var group *layer
		if d.blendsGroups {
			group = l.parent
		}
		l.order = counts[group]
		if d.blendsGroups || l.shown || !inHiddenGroup[l] {
			counts[group]++
		}
	}
}

// A member is one thing that a group draws: a cel, or an inner group with its cels.
type member struct {
	layer  *layer
	z      int
	cel    *cel // nil for a group
	inside []*cel
}

// members sorts the cels inside a group into what it draws, from the bottom up.
//
// A cel's z moves it by that many layers, and the greater z wins a tie. So a cel
// on layer 0 with a z of 2 is drawn just over layer 2. Nothing goes under the background.
func (d *document) members(cels []*cel, group *layer) []*member {
	var members []*member
	innerGroups := map[*layer]*member{}
	for _, c := range cels {
		child := c.layer // becomes the layer directly in group that holds c
		for d.blendsGroups && child.parent != group {
			child = child.parent
		}
		if child == c.layer {
			members = append(members, &member{layer: child, z: c.z, cel: c})
			continue
		}
		inner := innerGroups[child]
		if inner == nil {
			inner = &member{layer: child}
			innerGroups[child] = inner
			members = append(members, inner)
		}
		inner.inside = append(inner.inside, c)
	}
	slices.SortFunc(members, func(a, b *member) int {
		return cmp.Or(cmp.Compare(a.height(), b.height()), cmp.Compare(a.z, b.z), cmp.Compare(a.layer.index, b.layer.index))
	})
	return members
}

func (m *member) height() int {
	if m.layer.background {
		return math.MinInt
	}
	return m.layer.order + m.z
}

// compose draws the cels inside a group, or all of them for nil, from the bottom up.
func (d *document) compose(dst *image.NRGBA, cels []*cel, group *layer, colours *palette) {
	var row []byte
	for _, m := range d.members(cels, group) {
		mode := m.layer.mode
		if d.pixelBytes == greyBytes && mixesChannels(mode) {
			mode = normal // grey has no colour to work with
		}
		if m.cel == nil {
			groupCanvas := image.NewNRGBA(dst.Rect)
			d.compose(groupCanvas, m.inside, m.layer, colours)
			blendRow(dst.Pix, groupCanvas.Pix, mode, m.layer.opacity)
			continue
		}
		area := d.area(m.cel)
		opacity := uint8(mul(int(m.cel.opacity), int(m.layer.opacity)))
		rowBytes := rgbaBytes * area.Dx()
		row = slices.Grow(row[:0], rowBytes)[:rowBytes]
		for y := area.Min.Y; y < area.Max.Y; y++ {
			start := image.Pt(area.Min.X, y)
			d.readRow(row, m.cel, start.Sub(m.cel.at), colours)
			blendRow(dst.Pix[dst.PixOffset(start.X, start.Y):], row, mode, opacity)
		}
	}
}

// readRow fills row with straight RGBA, starting at a point of the cel.
func (d *document) readRow(row []byte, c *cel, at image.Point, colours *palette) {
	var tiles *tileset
	if c.image.isTilemap {
		tiles = d.tilesets[c.layer.tileset]
	}
	if tiles == nil && d.pixelBytes == rgbaBytes {
		copy(row, c.image.from(at.X, at.Y))
		return
	}
	for ; len(row) > 0; row = row[rgbaBytes:] {
		var stored []byte
		if tiles != nil {
			stored = tiles.pixelAt(c.image, at)
		} else {
			stored = c.image.from(at.X, at.Y)
		}
		var p pixel
		switch {
		case stored == nil: // no tile is here
		case d.pixelBytes == rgbaBytes:
			p = pixel(stored)
		case d.pixelBytes == greyBytes:
			p = pixel{stored[0], stored[0], stored[0], stored[1]}
		case stored[0] != d.transparentIndex || c.layer.background:
			p = colours[stored[0]]
		}
		*(*pixel)(row) = p
		at.X++
	}
}
