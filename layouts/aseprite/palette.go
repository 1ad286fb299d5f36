package aseprite

import "cmp"

// Pixels have 8 bits, so later entries of a palette cannot be shown.
const paletteSize = 256

// A palette holds straight RGBA. Frames share one until a chunk changes it.
type palette [paletteSize]pixel

// inheritPalette starts a new frame with the palette of the one before.
func (d *document) inheritPalette(frame int) {
	if frame == 0 {
		d.palettes = append(d.palettes, new(palette))
		return
	}
	d.palettes = append(d.palettes, d.palettes[frame-1])
}

// ownPalette returns a frame's palette, which no earlier frame then shares.
func (d *document) ownPalette(frame int) *palette {
	if frame > 0 && d.palettes[frame] == d.palettes[frame-1] {
		own := *d.palettes[frame]
		d.palettes[frame] = &own
	}
	return d.palettes[frame]
}

func (d *document) readPalette(r *reader, kind, frame int) {
	if kind == paletteChunk {
		d.hasNewPalette = true
		d.ownPalette(frame).readEntries(r)
		return
	}
	if d.hasNewPalette {
		return // this one is kept only for old readers
	}
	d.ownPalette(frame).readPackets(r, kind == sixBitPaletteChunk)
}

// readEntries reads the new form: one run of entries, with alpha.
func (p *palette) readEntries(r *reader) {
	const hasName = 1
	r.skip(4) // the palette's size
	first := r.dword()
	last := min(r.dword(), paletteSize-1)
	r.skip(8) // reserved
	for i := first; i <= last && !r.failed(); i++ {
		flags := r.word()
		p[i] = pixel{r.byte(), r.byte(), r.byte(), r.byte()}
		if flags&hasName != 0 {
			r.text()
		}
	}
}

// readPackets reads the old form. A packet skips some entries, and then sets
// some: "skip 2, set 3" and "skip 1, set 1" set entries 2, 3, 4 and 6.
func (p *palette) readPackets(r *reader, sixBits bool) {
	channel := func() uint8 {
		v := r.byte()
		if sixBits {
			return v<<2 | v>>4 // so that 63 becomes 255
		}
		return v
	}
	packetCount := r.word()
	index := 0
	for range packetCount {
		if r.failed() {
			return
		}
		index += int(r.byte())
		entryCount := cmp.Or(int(r.byte()), paletteSize)
		for range entryCount {
			entry := pixel{channel(), channel(), channel(), opaque}
			if index < paletteSize {
				p[index] = entry
			}
			index++
		}
	}
}
