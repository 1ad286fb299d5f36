package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
)

// The numbers here are those of Aseprite's docs/ase-file-specs.md.
const (
	fileMagic  = 0xA5E0
	frameMagic = 0xF1FA

	headerLayerOpacity = 1
	headerGroupBlend   = 2
)

// A document is a native file, with its pixels still compressed.
type document struct {
	*sprite
	size        image.Point
	depth       int // bytes a pixel: 4 RGBA, 2 grey, 1 indexed
	flags       uint32
	transparent uint8
	layers      []*layer
	tilesets    map[uint32]*tileset
	cels        [][]*cel   // by frame
	palettes    []*palette // by frame
	origins     map[[2]int]*cel
	newPalette  bool
	zlib        io.Reader

	// A user data chunk belongs to what came before it.
	owners []func(text string)
}

func loadNative(l *source.Loader, name string) (*source.File, error) {
	data, err := l.Bytes(name)
	if err != nil {
		return nil, err
	}
	d := &document{sprite: newSprite(), tilesets: map[uint32]*tileset{}, origins: map[[2]int]*cel{}}
	if err := d.parse(&reader{data: data, fault: new(error)}); err != nil {
		return nil, source.In(name, err)
	}
	if err := d.flatten(l, name); err != nil {
		return nil, source.In(name, err)
	}
	d.numbers = source.Span(0, len(d.frames))
	d.untagged = []source.Clip{{Name: source.Stem(name), Frames: d.numbers}}
	for i, t := range d.tags {
		if err := l.SpendEntries(max(0, min(t.to+1, len(d.frames))-t.from)); err != nil {
			return nil, source.In(name, err)
		}
		d.tags[i].frames = d.within(series{end: len(d.frames)}, t)
	}
	f, err := d.file(l)
	return f, source.In(name, err)
}

func (d *document) parse(r *reader) error {
	h := r.part(128)
	if h.skip(4); h.word() != fileMagic {
		return errors.New("not an Aseprite file, or cut short: it lacks the header")
	}
	count := h.word()
	d.size = image.Pt(h.word(), h.word())
	bits := h.word()
	d.depth, d.flags = bits/8, h.dword()
	speed := h.word()
	h.skip(8)
	d.transparent = h.byte()
	if bits != 8 && bits != 16 && bits != 32 {
		return fmt.Errorf("the colour depth is %d bits; it must be 8, 16 or 32", bits)
	}
	if err := cmp.Or(source.CheckFrameCount(count), source.CheckFrameSize(d.size)); err != nil {
		return err
	}
	colours := new(palette)
	for frame := range count {
		f := r.sized()
		if f.word() != frameMagic {
			f.fail(errors.New("it lacks its header"))
		}
		chunks, ms := f.word(), f.word()
		f.skip(2)
		d.durations = append(d.durations, anim.Time(cmp.Or(ms, speed, 100))*anim.Millisecond)
		d.cels, d.palettes, d.owners = append(d.cels, nil), append(d.palettes, colours), nil
		for n := cmp.Or(f.dword(), uint32(chunks)); n > 0 && *r.fault == nil; n-- {
			d.chunk(f.sized(), frame)
		}
		if *r.fault != nil {
			return fmt.Errorf("frame %d: %w", frame, *r.fault)
		}
		colours = d.palettes[frame]
	}
	return nil
}

func (d *document) chunk(r *reader, frame int) {
	kind, owners := r.word(), d.owners
	d.owners = nil
	switch kind {
	case 0x0004, 0x0011, 0x2019:
		d.readPalette(r, kind, frame)
		d.owners = append(d.owners, func(text string) { d.data.Sprite = text })
	case 0x2004:
		d.readLayer(r)
	case 0x2005:
		d.readCel(r, frame)
	case 0x2006: // a cel's exact bounds come between it and its user data
		d.owners = owners
	case 0x2018:
		d.readTags(r)
	case 0x2020:
		if len(owners) > 0 {
			if d.owners = owners[1:]; r.dword()&1 != 0 {
				owners[0](r.text())
			}
		}
	case 0x2022:
		d.readSlice(r)
	case 0x2023:
		d.readTileset(r)
	}
}

// A palette holds straight RGBA. Pixels have 8 bits, so later entries cannot be shown.
type palette [256]pixel

func (d *document) readPalette(r *reader, kind, frame int) {
	if kind != 0x2019 && d.newPalette {
		return // kept only for old readers
	}
	p := d.palettes[frame]
	if frame > 0 && p == d.palettes[frame-1] {
		own := *p
		p, d.palettes[frame] = &own, &own
	}
	if kind == 0x2019 {
		d.newPalette = true
		r.skip(4)
		first, last := r.dword(), r.dword()
		r.skip(8)
		for i := first; i <= last && i < uint32(len(p)) && *r.fault == nil; i++ {
			named := r.word()&1 != 0
			if p[i] = (pixel{r.byte(), r.byte(), r.byte(), r.byte()}); named {
				r.text()
			}
		}
		return
	}
	channel := r.byte
	if kind == 0x0011 {
		channel = func() uint8 { v := r.byte(); return v<<2 | v>>4 } // six bits
	}
	for packets, i := r.word(), 0; packets > 0 && *r.fault == nil; packets-- {
		i += int(r.byte())
		for n := cmp.Or(int(r.byte()), 256); n > 0; n, i = n-1, i+1 {
			if c := (pixel{channel(), channel(), channel(), 255}); i < len(p) {
				p[i] = c
			}
		}
	}
}

func (d *document) readTags(r *reader) {
	count := r.word()
	if r.skip(8); len(d.tags)+count > maxTags {
		r.fail(fmt.Errorf("there are %d tags; the limit is %d", len(d.tags)+count, maxTags))
	}
	for ; count > 0 && *r.fault == nil; count-- {
		t := tag{from: r.word(), to: r.word(), direction: int(r.byte()), repeat: r.word()}
		r.skip(10)
		if t.name = r.text(); t.direction >= len(directions) {
			t.direction = 0
		}
		i := len(d.tags)
		d.tags, d.owners = append(d.tags, t), append(d.owners, func(text string) { d.tags[i].text = text })
	}
}

func (d *document) readSlice(r *reader) {
	const ninePatch, hasPivot = 1, 2
	count, flags := r.dword(), r.dword()
	r.skip(4)
	s := slice{name: r.text()}
	long := func() float64 { return float64(int32(r.dword())) }
	for ; count > 0 && *r.fault == nil; count-- {
		k := sliceKey{frame: int(min(r.dword(), maxWord)), bounds: anim.Rect{X: long(), Y: long(), W: long(), H: long()}}
		if flags&ninePatch != 0 {
			r.skip(16)
		}
		if k.hasPivot = flags&hasPivot != 0; k.hasPivot {
			k.pivot = anim.Point{X: long(), Y: long()}
		}
		s.keys = append(s.keys, k)
	}
	if d.slices = append(d.slices, s); len(d.slices) > maxSlices {
		r.fail(fmt.Errorf("there are more than the limit of %d slices", maxSlices))
	}
	d.owners = append(d.owners, func(text string) { note(d.data.Slices, s.name, text) })
}
