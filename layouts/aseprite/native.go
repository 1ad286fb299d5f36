package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts"
)

// A native file is a header and then frames. A frame is a header and then chunks.
// The numbers here are those of Aseprite's docs/ase-file-specs.md.
const (
	headerBytes = 128
	fileMagic   = 0xA5E0
	frameMagic  = 0xF1FA
)

// The flags of the file's header.
const (
	headerLayerOpacity = 1
	headerGroupBlend   = 2
)

// The bytes that a pixel takes in each colour mode.
const (
	indexedBytes = 1
	greyBytes    = 2 // value and alpha
	rgbaBytes    = 4
)

// The kinds of chunk.
const (
	oldPaletteChunk    = 0x0004
	sixBitPaletteChunk = 0x0011
	layerChunk         = 0x2004
	celChunk           = 0x2005
	celExtraChunk      = 0x2006
	tagsChunk          = 0x2018
	paletteChunk       = 0x2019
	userDataChunk      = 0x2020
	sliceChunk         = 0x2022
	tilesetChunk       = 0x2023
)

// A document is a native file, with its pixels still compressed.
type document struct {
	*sprite
	size             image.Point
	pixelBytes       int
	hasLayerOpacity  bool
	blendsGroups     bool // a group is composed by itself, then blended as one layer
	transparentIndex uint8
	layers           []*layer
	tilesets         map[uint32]*tileset
	cels             [][]*cel // by frame
	celAt            map[celPlace]*cel
	palettes         []*palette // by frame
	hasNewPalette    bool
	zlib             io.Reader

	// A user data chunk belongs to what came before it, which waits here for its
	// text. After a chunk of three tags, three wait, and take a chunk each.
	textOwners []func(text string)
}

// decodeNative loads an .aseprite or .ase file.
func decodeNative(file *layouts.File) (*layouts.Sheet, error) {
	data, err := file.Bytes()
	if err != nil {
		return nil, err
	}
	d := &document{sprite: newSprite(), tilesets: map[uint32]*tileset{}, celAt: map[celPlace]*cel{}}
	if err := d.parse(&reader{data: data, fault: new(error)}); err != nil {
		return nil, err
	}
	d.layerPaths, err = d.chooseLayers(file)
	if err != nil {
		return nil, err
	}
	if err := d.flatten(file); err != nil {
		return nil, err
	}
	frameCount := len(d.frames)
	d.numbers = source.Span(0, frameCount)
	d.untagged = []layouts.Clip{{Name: naming.Stem(file.Name()), Frames: d.numbers}}
	for i, t := range d.tags {
		end := min(t.to+1, frameCount)
		if err := file.SpendEntries(max(0, end-t.from)); err != nil {
			return nil, err
		}
		d.tags[i].frames = d.framesOf(t, series{end: frameCount})
	}
	return d.sheet(file)
}

func (d *document) parse(r *reader) error {
	frameCount, fileDurationMS, err := d.readHeader(r.part(headerBytes))
	if err != nil {
		return err
	}
	for frame := range frameCount {
		d.readFrame(r.sized(), frame, fileDurationMS)
		if r.failed() {
			return fmt.Errorf("frame %d: %w", frame, *r.fault)
		}
	}
	return nil
}

// readHeader returns the number of frames, and the duration of those that have none of their own.
func (d *document) readHeader(r *reader) (frameCount, durationMS int, err error) {
	r.skip(4) // the file's size
	magic := r.word()
	if magic != fileMagic {
		return 0, 0, errors.New("not an Aseprite file, or cut short: it lacks the header")
	}
	frameCount = r.word()
	d.size = r.size()
	pixelBits := r.word()
	flags := r.dword()
	durationMS = r.word()
	r.skip(8) // reserved
	d.transparentIndex = r.byte()

	if pixelBits != 8 && pixelBits != 16 && pixelBits != 32 {
		return 0, 0, fmt.Errorf("the colour depth is %d bits; it must be 8, 16 or 32", pixelBits)
	}
	d.pixelBytes = pixelBits / 8
	d.hasLayerOpacity = flags&headerLayerOpacity != 0
	d.blendsGroups = flags&headerGroupBlend != 0
	return frameCount, durationMS, cmp.Or(source.CheckFrameCount(frameCount), source.CheckFrameSize(d.size))
}

func (d *document) readFrame(r *reader, frame, fileDurationMS int) {
	magic := r.word()
	if magic != frameMagic {
		r.fail(errors.New("it lacks its header"))
	}
	oldChunkCount := uint32(r.word())
	durationMS := cmp.Or(r.word(), fileDurationMS, defaultDurationMS)
	r.skip(2) // reserved
	chunkCount := cmp.Or(r.dword(), oldChunkCount)

	d.durations = append(d.durations, anim.Time(durationMS)*anim.Millisecond)
	d.cels = append(d.cels, nil)
	d.inheritPalette(frame)
	d.textOwners = nil
	for range chunkCount {
		if r.failed() {
			return
		}
		d.readChunk(r.sized(), frame)
	}
}

func (d *document) readChunk(r *reader, frame int) {
	kind := r.word()
	// Only a cel's exact bounds can come between a chunk and its user data.
	if kind != userDataChunk && kind != celExtraChunk {
		d.textOwners = nil
	}
	switch kind {
	case oldPaletteChunk, sixBitPaletteChunk, paletteChunk:
		d.readPalette(r, kind, frame)
		d.awaitText(func(text string) { d.data.Sprite = text })
	case layerChunk:
		d.readLayer(r)
	case celChunk:
		d.readCel(r, frame)
	case tagsChunk:
		d.readTags(r)
	case userDataChunk:
		d.readUserData(r)
	case sliceChunk:
		d.readSlice(r)
	case tilesetChunk:
		d.readTileset(r)
	}
}

// awaitText queues an owner for a user data chunk that may follow.
func (d *document) awaitText(owner func(text string)) {
	d.textOwners = append(d.textOwners, owner)
}

func (d *document) readUserData(r *reader) {
	const hasText = 1
	if len(d.textOwners) == 0 {
		return
	}
	owner := d.textOwners[0]
	d.textOwners = d.textOwners[1:]
	flags := r.dword()
	if flags&hasText != 0 {
		owner(r.text())
	}
}

func (d *document) readTags(r *reader) {
	count := r.word()
	r.skip(8) // reserved
	if len(d.tags)+count > maxTags {
		r.fail(fmt.Errorf("there are %d tags; the limit is %d", len(d.tags)+count, maxTags))
	}
	for range count {
		if r.failed() {
			return
		}
		index := len(d.tags)
		d.tags = append(d.tags, readTag(r))
		d.awaitText(func(text string) { d.tags[index].text = text })
	}
}

func readTag(r *reader) tag {
	var t tag
	t.from = r.word()
	t.to = r.word()
	t.direction = int(r.byte())
	t.passes = r.word()
	r.skip(10) // reserved, and the tag's colour
	t.name = r.text()
	if t.direction > pingPongReverse {
		t.direction = forward
	}
	return t
}

func (d *document) readSlice(r *reader) {
	keyCount := r.dword()
	flags := r.dword()
	r.skip(4) // reserved
	sl := slice{name: r.text()}
	for range keyCount {
		if r.failed() {
			return
		}
		sl.keys = append(sl.keys, readSliceKey(r, flags))
	}
	d.slices = append(d.slices, sl)
	if len(d.slices) > maxSlices {
		r.fail(fmt.Errorf("there are more than the limit of %d slices", maxSlices))
	}
	d.awaitText(func(text string) { keepText(d.data.Slices, sl.name, text) })
}

func readSliceKey(r *reader, flags uint32) sliceKey {
	const (
		isNinePatch = 1
		hasPivot    = 2
	)
	pixels := func() float64 { return float64(r.long()) }
	var key sliceKey
	key.frame = int(min(r.dword(), maxWord))
	key.bounds = anim.Rect{X: pixels(), Y: pixels(), W: pixels(), H: pixels()}
	if flags&isNinePatch != 0 {
		r.skip(16) // its centre
	}
	if flags&hasPivot != 0 {
		key.pivot = anim.Point{X: pixels(), Y: pixels()}
		key.hasPivot = true
	}
	return key
}
