package aseprite

import (
	"fmt"
	"image"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/layouts"
)

const (
	// maxBlendedPixels bounds the work of flattening, which linked cels multiply without adding to the file.
	maxBlendedPixels = 1 << 30

	// maxUnseenPixels bounds the pixels that are inflated but lie off the canvas, or in tilesets.
	maxUnseenPixels = 2 * art.MaxSide * art.MaxSide

	// maxTilemapSide is in pixels. It reaches past any canvas, and keeps sums from overflowing.
	maxTilemapSide = 1 << 20
)

// An estimate adds up what flattening a document will take.
type estimate struct {
	*document
	file          *layouts.File
	charged       map[*block]bool
	blendedPixels int64
	unseenPixels  int64
	groupPixels   int64 // the most that groups' own canvases hold at one time
}

// measure drops the cels that do not show, and returns each frame's bounds. It
// applies every limit before any pixel is allocated.
func (d *document) measure(file *layouts.File) ([]image.Rectangle, error) {
	e := estimate{document: d, file: file, charged: map[*block]bool{}}
	bounds := make([]image.Rectangle, len(d.cels))
	for frame, cels := range d.cels {
		var shown []*cel
		for _, c := range cels {
			if !c.layer.shown || c.layer.kind == groupLayer {
				continue
			}
			if err := e.chargeCel(c); err != nil {
				return nil, inCel(frame, c, err)
			}
			area := d.area(c)
			if area.Empty() {
				continue
			}
			shown = append(shown, c)
			bounds[frame] = bounds[frame].Union(area)
			e.blendedPixels += art.Area(area.Size())
		}
		d.cels[frame] = shown
		if err := e.chargeCanvas(bounds[frame].Size(), shown); err != nil {
			return nil, err
		}
	}
	return bounds, file.SpendPixels(e.groupPixels)
}

// chargeCel counts the blocks that c is the first to need.
func (e *estimate) chargeCel(c *cel) error {
	blocks, err := e.blocks(c)
	if err != nil {
		return err
	}
	seenPixels := art.Area(e.area(c).Size())
	for _, b := range blocks {
		if e.charged[b] {
			continue
		}
		e.charged[b] = true
		pixels := art.Area(b.size)
		e.unseenPixels += max(0, pixels-seenPixels)
		if e.unseenPixels > maxUnseenPixels {
			return fmt.Errorf("a cel or tileset is %d × %d; the limit is %d pixels in all that lie off the canvas", b.size.X, b.size.Y, maxUnseenPixels)
		}
		if err := e.file.SpendPixels(pixels); err != nil {
			return err
		}
	}
	return nil
}

// chargeCanvas counts a frame's image, and those of the groups that its cels are in.
func (e *estimate) chargeCanvas(size image.Point, cels []*cel) error {
	pixels := art.Area(size)
	// A group that is blended as a whole needs a canvas for a moment, at each level of nesting.
	for group := range e.blendedGroups(cels) {
		e.blendedPixels += pixels
		e.groupPixels = max(e.groupPixels, int64(group.level+1)*pixels)
	}
	if e.blendedPixels > maxBlendedPixels {
		return fmt.Errorf("flattening its layers would blend more than the limit of %d pixels", maxBlendedPixels)
	}
	return e.file.SpendPixels(pixels)
}

// blendedGroups returns the groups around some cels that are blended as a whole.
func (d *document) blendedGroups(cels []*cel) map[*layer]bool {
	if !d.blendsGroups {
		return nil
	}
	groups := map[*layer]bool{}
	for _, c := range cels {
		for group := c.layer.parent; group != nil; group = group.parent {
			groups[group] = true
		}
	}
	return groups
}

// blocks returns what must be inflated to draw c.
func (d *document) blocks(c *cel) ([]*block, error) {
	if !c.image.isTilemap {
		return []*block{c.image}, nil
	}
	t := d.tilesets[c.layer.tileset]
	if t == nil {
		return nil, fmt.Errorf("there is no tileset %d", c.layer.tileset)
	}
	if t.strip == nil {
		return nil, fmt.Errorf("tileset %q is in another file; embed it, or export a sheet", t.name)
	}
	return []*block{c.image, t.strip}, nil
}

// area returns the part of the canvas that c covers.
func (d *document) area(c *cel) image.Rectangle {
	size := c.image.size
	if c.image.isTilemap {
		tile := d.tilesets[c.layer.tileset].tileSize
		size.X = int(min(int64(size.X)*int64(tile.X), maxTilemapSide))
		size.Y = int(min(int64(size.Y)*int64(tile.Y), maxTilemapSide))
	}
	whole := image.Rectangle{Min: c.at, Max: c.at.Add(size)}
	return whole.Intersect(image.Rectangle{Max: d.size})
}

// inCel says where an error was met.
func inCel(frame int, c *cel, err error) error {
	return fmt.Errorf("frame %d, layer %d: %w", frame, c.layer.index, err)
}
