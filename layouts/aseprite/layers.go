package aseprite

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/parapara/parapara/internal/doc"
)

const (
	layerVisible    = 1
	layerBackground = 8
	layerReference  = 64

	groupLayer   = 1
	tilemapLayer = 2

	rawCel     = 0
	linkedCel  = 1
	tilemapCel = 3

	maxCels = 1 << 20
)

type layer struct {
	index, kind, level int
	parent             *layer
	shown, background  bool
	mode               int
	opacity            uint8
	tileset            uint32
}

type cel struct {
	layer   *layer
	at      image.Point
	opacity uint8
	z       int
	image   *block // shared by linked cels
	text    string
}

// A block is a rectangle of pixels or tiles, which stays compressed until it is needed.
type block struct {
	size       image.Point
	unit       int // bytes a pixel or tile
	data       []byte
	compressed bool

	tiles                         bool
	id, flipX, flipY, flipOblique uint32 // masks
}

type tileset struct {
	size  image.Point // of one tile
	count int
	strip *block // nil if the tiles are in another file
	name  string
}

func (d *document) readLayer(r *reader) {
	flags := r.word()
	l := &layer{index: len(d.layers), kind: r.word(), level: r.word(), background: flags&layerBackground != 0}
	r.skip(4)
	l.mode, l.opacity = r.word(), r.byte()
	r.skip(3)
	name := r.text()
	if l.kind == tilemapLayer {
		l.tileset = r.dword()
	}
	if d.flags&headerLayerOpacity == 0 || l.background {
		l.opacity = 255
	}
	if l.background {
		l.mode = normal
	}
	if l.index > 0 {
		for l.parent = d.layers[l.index-1]; l.parent != nil && l.parent.level >= l.level; {
			l.parent = l.parent.parent
		}
	}
	l.shown = flags&layerVisible != 0 && flags&layerReference == 0 && (l.parent == nil || l.parent.shown)
	switch {
	case l.level > doc.MaxDepth || l.index > maxWord:
		r.fail(fmt.Errorf("layer %d is nested %d deep; the limits are %d layers, %d deep", l.index, l.level, maxWord, doc.MaxDepth))
	case l.mode > divide:
		r.fail(fmt.Errorf("layer %q has blend mode %d; the last known one is %d", name, l.mode, divide))
	}
	d.layers, d.owners = append(d.layers, l), append(d.owners, func(text string) { note(d.data.Layers, name, text) })
}

func (d *document) readCel(r *reader, frame int) {
	index := r.word()
	if index >= len(d.layers) {
		r.fail(fmt.Errorf("a cel is on layer %d, and there are %d layers", index, len(d.layers)))
		return
	}
	c := &cel{layer: d.layers[index], at: image.Pt(r.short(), r.short()), opacity: r.byte()}
	kind := r.word()
	c.z = r.short()
	r.skip(5)
	switch {
	case kind > tilemapCel:
		r.fail(fmt.Errorf("a cel is of kind %d; the last known one is %d", kind, tilemapCel))
	case kind == linkedCel:
		link := r.word()
		origin := d.origins[[2]int{index, link}]
		if origin == nil {
			r.fail(fmt.Errorf("a cel is linked to frame %d, where layer %d has no earlier cel", link, index))
			return
		}
		c.image, c.text = origin.image, origin.text
	default:
		c.image = &block{size: image.Pt(r.word(), r.word()), unit: d.depth, compressed: kind != rawCel, tiles: kind == tilemapCel}
		if b := c.image; b.tiles {
			if b.unit = r.word() / 8; b.unit != 1 && b.unit != 2 && b.unit != 4 {
				r.fail(fmt.Errorf("a tilemap has %d bytes a tile; it must have 1, 2 or 4", b.unit))
			}
			b.id, b.flipX, b.flipY, b.flipOblique = r.dword(), r.dword(), r.dword(), r.dword()
			r.skip(10)
		}
		c.image.data = r.data
	}
	key := [2]int{index, frame}
	if d.origins[key] != nil || len(d.origins) == maxCels {
		r.fail(fmt.Errorf("layer %d has two cels in one frame, or there are more than the limit of %d", index, maxCels))
	}
	d.origins[key], d.cels[frame] = c, append(d.cels[frame], c)
	d.owners = append(d.owners, func(text string) { c.text = text })
}

func (d *document) readTileset(r *reader) {
	const external, embedded = 1, 2
	id, flags, count := r.dword(), r.dword(), r.dword()
	t := &tileset{size: image.Pt(r.word(), r.word()), count: int(min(count, 1<<24))}
	r.skip(16)
	if t.name = r.text(); flags&external != 0 {
		r.skip(8)
	}
	if t.size.X == 0 || t.size.Y == 0 || int64(t.size.Y)*int64(count) > 1<<24 {
		r.fail(fmt.Errorf("tileset %q has %d tiles of %d × %d", t.name, count, t.size.X, t.size.Y))
	}
	if flags&embedded != 0 {
		t.strip = &block{size: image.Pt(t.size.X, t.size.Y*t.count), unit: d.depth, compressed: true, data: r.take(int64(r.dword()))}
	}
	d.tilesets[id] = t
}

// open starts on compressed data. Making a decompressor costs more than a small cel does, so one is reused.
func (d *document) open(data []byte) (err error) {
	if z, ok := d.zlib.(zlib.Resetter); ok {
		return z.Reset(bytes.NewReader(data), nil)
	}
	d.zlib, err = zlib.NewReader(bytes.NewReader(data))
	return err
}

// inflate makes a block's data its plain bytes. It reads no more than the size calls for.
func (d *document) inflate(b *block) error {
	want := b.size.X * b.size.Y * b.unit
	if !b.compressed {
		if len(b.data) < want {
			return fmt.Errorf("a cel of %d × %d has %d of its %d bytes", b.size.X, b.size.Y, len(b.data), want)
		}
		return nil
	}
	const bestRatio = 1032 // of deflate
	if want/bestRatio > len(b.data) {
		return fmt.Errorf("a cel of %d × %d has only %d compressed bytes", b.size.X, b.size.Y, len(b.data))
	}
	plain, err := make([]byte, want+1), d.open(b.data)
	if err == nil {
		_, err = io.ReadFull(d.zlib, plain[:want])
	}
	if err == nil {
		if _, err = io.ReadFull(d.zlib, plain[want:]); err == nil {
			err = fmt.Errorf("it inflates to more than its %d bytes", want)
		} else if errors.Is(err, io.EOF) {
			b.data, b.compressed = plain[:want], false
			return nil
		}
	}
	return fmt.Errorf("a cel of %d × %d is damaged: %w", b.size.X, b.size.Y, err)
}
