package aseprite

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/source"
)

// maxBlended bounds the work of flattening, which linked cels multiply without adding to the file.
const maxBlended = 1 << 30

// maxUnseen bounds the pixels that are inflated but lie off the canvas, or in tilesets.
const maxUnseen = 2 * art.MaxSide * art.MaxSide

// flatten composes each frame's visible cels, on an image just large enough for them.
func (d *document) flatten(l *source.Loader, name string) error {
	bounds, err := d.measure(l)
	if err != nil {
		return err
	}
	uses := map[*block]int{}
	for _, cels := range d.cels {
		for _, c := range cels {
			uses[c.image]++
		}
	}
	for frame, cels := range d.cels {
		for _, c := range cels {
			if err = d.inflate(c.image); err == nil && c.image.tiles {
				err = d.inflate(d.tilesets[c.layer.tileset].strip)
			}
			if err != nil {
				return fmt.Errorf("frame %d, layer %d: %w", frame, c.layer.index, err)
			}
		}
		canvas := image.NewNRGBA(bounds[frame])
		d.compose(canvas, cels, nil, d.palettes[frame])
		for _, c := range cels {
			if uses[c.image]--; uses[c.image] == 0 {
				c.image.data = nil
			}
		}
		f := (&source.Sheet{Name: name, Image: canvas}).Whole()
		f.Size, f.Offset = d.size, canvas.Rect.Min
		d.frames = append(d.frames, f)
	}
	return nil
}

// measure drops the cels that do not show, and returns each frame's bounds. It
// applies every limit before any pixel is allocated.
func (d *document) measure(l *source.Loader) ([]image.Rectangle, error) {
	bounds, counted := make([]image.Rectangle, len(d.cels)), map[*block]bool{}
	var blended, unseen, groupCanvases int64
	for frame, cels := range d.cels {
		var shown []*cel
		groups := map[*layer]bool{}
		for _, c := range cels {
			if c.text != "" { // markers often live on a hidden layer
				d.notes[frame] = append(d.notes[frame], c.text)
			}
			if !c.layer.shown || c.layer.kind == groupLayer {
				continue
			}
			blocks, err := d.blocks(c)
			for _, b := range blocks {
				if counted[b] || err != nil {
					continue
				}
				size := source.Area(b.size)
				counted[b], err = true, l.SpendPixels(size)
				if unseen += max(0, size-source.Area(d.area(c).Size())); unseen > maxUnseen {
					err = fmt.Errorf("a cel or tileset is %d × %d; the limit is %d pixels in all that lie off the canvas", b.size.X, b.size.Y, maxUnseen)
				}
			}
			if err != nil {
				return nil, fmt.Errorf("frame %d, layer %d: %w", frame, c.layer.index, err)
			}
			if area := d.area(c); !area.Empty() {
				shown, bounds[frame], blended = append(shown, c), bounds[frame].Union(area), blended+source.Area(area.Size())
				for g := c.layer.parent; g != nil && d.flags&headerGroupBlend != 0; g = g.parent {
					groups[g] = true
				}
			}
		}
		canvas := source.Area(bounds[frame].Size())
		d.cels[frame], blended = shown, blended+int64(len(groups))*canvas
		if blended > maxBlended {
			return nil, fmt.Errorf("flattening its layers would blend more than the limit of %d pixels", maxBlended)
		}
		// A group that is blended as a whole needs a canvas for a moment, at each level of nesting.
		for g := range groups {
			groupCanvases = max(groupCanvases, int64(g.level+1)*canvas)
		}
		if err := l.SpendPixels(canvas); err != nil {
			return nil, err
		}
	}
	return bounds, l.SpendPixels(groupCanvases)
}

// blocks returns what must be inflated to draw c.
func (d *document) blocks(c *cel) ([]*block, error) {
	if !c.image.tiles {
		return []*block{c.image}, nil
	}
	switch t := d.tilesets[c.layer.tileset]; {
	case t == nil:
		return nil, fmt.Errorf("there is no tileset %d", c.layer.tileset)
	case t.strip == nil:
		return nil, fmt.Errorf("tileset %q is in another file; embed it, or export a sheet", t.name)
	default:
		return []*block{c.image, t.strip}, nil
	}
}

// area returns the part of the canvas that c covers.
func (d *document) area(c *cel) image.Rectangle {
	size := c.image.size
	if c.image.tiles {
		tile := d.tilesets[c.layer.tileset].size
		size = image.Pt(int(min(int64(size.X)*int64(tile.X), 1<<20)), int(min(int64(size.Y)*int64(tile.Y), 1<<20)))
	}
	return image.Rectangle{c.at, c.at.Add(size)}.Intersect(image.Rectangle{Max: d.size})
}

// compose draws the cels inside a group, or all of them for nil, from the bottom up.
func (d *document) compose(dst *image.NRGBA, cels []*cel, group *layer, colours *palette) {
	type item struct {
		layer  *layer
		z      int
		cel    *cel
		inside []*cel
	}
	var items []*item
	groups := map[*layer]*item{}
	for _, c := range cels {
		top := c.layer
		for d.flags&headerGroupBlend != 0 && top.parent != group {
			top = top.parent
		}
		if top == c.layer {
			items = append(items, &item{layer: top, z: c.z, cel: c})
			continue
		}
		if groups[top] == nil {
			groups[top] = &item{layer: top}
			items = append(items, groups[top])
		}
		groups[top].inside = append(groups[top].inside, c)
	}
	slices.SortFunc(items, func(a, b *item) int { return cmp.Or(a.layer.index+a.z-b.layer.index-b.z, a.z-b.z) })

	var row []byte
	for _, it := range items {
		mode := it.layer.mode
		if d.depth == 2 && mode >= hue && mode <= luminosity {
			mode = normal // grey has no colour to work with
		}
		if it.cel == nil {
			own := image.NewNRGBA(dst.Rect)
			d.compose(own, it.inside, it.layer, colours)
			blendRow(dst.Pix, own.Pix, mode, it.layer.opacity)
			continue
		}
		area := d.area(it.cel)
		row = slices.Grow(row[:0], 4*area.Dx())[:4*area.Dx()]
		for y := area.Min.Y; y < area.Max.Y; y++ {
			d.readRow(row, it.cel, image.Pt(area.Min.X, y).Sub(it.cel.at), colours)
			blendRow(dst.Pix[dst.PixOffset(area.Min.X, y):], row, mode, uint8(mul(int(it.cel.opacity), int(it.layer.opacity))))
		}
	}
}

// readRow fills row with straight RGBA, starting at a point of the cel.
func (d *document) readRow(row []byte, c *cel, at image.Point, colours *palette) {
	b, tiles := c.image, (*tileset)(nil)
	if b.tiles {
		tiles = d.tilesets[c.layer.tileset]
	} else if d.depth == 4 {
		copy(row, b.data[4*(at.Y*b.size.X+at.X):])
		return
	}
	for ; len(row) > 0; row, at.X = row[4:], at.X+1 {
		var stored []byte
		if tiles != nil {
			stored = tiles.pixelAt(b, at)
		} else {
			stored = b.data[d.depth*(at.Y*b.size.X+at.X):]
		}
		var p pixel
		switch {
		case stored == nil:
		case d.depth == 4:
			p = pixel(stored)
		case d.depth == 2:
			p = pixel{stored[0], stored[0], stored[0], stored[1]}
		case stored[0] != d.transparent || c.layer.background:
			p = colours[stored[0]]
		}
		*(*pixel)(row) = p
	}
}

// pixelAt returns the stored pixel at a point of a tilemap, or nil where there is no tile.
func (t *tileset) pixelAt(grid *block, at image.Point) []byte {
	var tile uint32
	for i, b := range grid.data[grid.unit*(at.Y/t.size.Y*grid.size.X+at.X/t.size.X):][:grid.unit] {
		tile |= uint32(b) << (8 * i)
	}
	x, y := at.X%t.size.X, at.Y%t.size.Y
	if tile&grid.flipX != 0 {
		x = t.size.X - 1 - x
	}
	if tile&grid.flipY != 0 {
		y = t.size.Y - 1 - y
	}
	if tile&grid.flipOblique != 0 {
		x, y = y, x
	}
	id := tile & grid.id
	if id >= uint32(t.count) || x >= t.size.X || y >= t.size.Y {
		return nil
	}
	return t.strip.data[t.strip.unit*((int(id)*t.size.Y+y)*t.size.X+x):]
}
