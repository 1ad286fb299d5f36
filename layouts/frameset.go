package layouts

import (
	"image"
	"io/fs"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
)

// A frameSet is the frames that a path leads to. It is a grid, which a spec's
// keys cut up, or an import, which describes itself.
type frameSet struct {
	Sheet
	grid *grid // nil for an import

	whole    styleGroup
	seriesOf []*styleGroup // by frame, in place of whole for a folder

	// These are for an import.
	frameNamed map[string]int // nil until indexNames
	clipNamed  map[string]*Clip
	readings   map[string]clipReading // by clip, for a folder
	hasStrips  bool                   // the keys have cut up some of a folder's images
}

// A grid's frames are stored one variation after another.
type grid struct {
	variations int
	columns    int     // 0 if each frame is a file
	additive   float64 // from the names of those files, or the drawing
	drawing    *Drawn  // nil for images
	note       string  // for parapara info, if there was another way to read it

	// blanksPad says that empty cells at the end, or at a row's, only fill out the sheet.
	blanksPad bool
	cells     []Frame        // the frames without any skin
	shown     map[[2]int]int // the answers of shownIn
}

// framesPerVariation returns the number of frames that keys can refer to.
func (set *frameSet) framesPerVariation() int {
	if set.grid == nil {
		return len(set.Frames)
	}
	return len(set.Frames) / set.grid.variations
}

// drawing returns what the frames were drawn as, or nil if they were stored as pixels.
func (set *frameSet) drawing() *Drawn {
	if set.grid == nil {
		return nil
	}
	return set.grid.drawing
}

// copyFactsTo writes what the art says of a clip that builds on base, which may be nil.
func (set *frameSet) copyFactsTo(spec *anim.Spec, base *Clip) {
	set.Sheet.copyFactsTo(spec)
	if set.grid != nil {
		spec.Additive = set.grid.additive
	}
	if set.drawing() != nil {
		spec.Density = set.drawing().Density
	}
	if base != nil {
		base.copyFactsTo(spec)
	}
}

// A cutting is all that a frame set depends on. Clips with equal cuttings share one.
type cutting struct {
	path, series          string
	template              anim.Template
	size, margin, spacing image.Point
	width                 int
	frames, variations    int
	pen                   Pen
	rectangles            *image.Rectangle // the first of the list, which clips that inherit it share
}

// isImage reports whether name is one still image: not a folder that is named
// like one, nor a file that a format takes.
func (l *load) isImage(name string) bool {
	return naming.IsImage(name) && !l.IsDir(name) && l.file(name).format() == nil
}

// isGrid reports whether the spec says how its art is cut up.
func (l *load) isGrid(spec *anim.Spec) bool {
	return spec.Template != anim.SingleFile || l.isImage(spec.Path) || l.isDrawn(spec.Path) || l.cutsAPNG(spec)
}

// openBase returns the frames that a spec's Path and layout keys lead to.
func (l *load) openBase(spec *anim.Spec) (*frameSet, error) {
	key := cutting{path: spec.Path}
	read := l.readImport
	if l.isGrid(spec) {
		key = cutting{spec.Path, spec.Clip, spec.Template, spec.FrameSize, spec.Margin, spec.Spacing, spec.FrameWidth, spec.FrameAmount, spec.VariationAmount, penOf(spec), nil}
		read = l.readGrid
	} else if givesCellSize(spec) && l.IsDir(spec.Path) {
		key = cutting{path: spec.Path, size: spec.FrameSize, width: spec.FrameWidth, margin: spec.Margin, spacing: spec.Spacing}
	}
	if len(spec.Rectangles) > 0 {
		if !l.isImage(spec.Path) {
			return nil, source.In(spec.Path, errRectanglesNeedAnImage)
		}
		key.rectangles = &spec.Rectangles[0]
	}
	if set := l.opened[key]; set != nil {
		return set, nil
	}
	set, err := read(spec)
	if err != nil {
		return nil, err
	}
	if err := l.SpendEntries(entriesPerFrame * len(set.Frames)); err != nil {
		return nil, source.In(spec.Path, err)
	}
	l.opened[key] = set
	return set, nil
}

// readImport reads a file or folder that describes its own frames.
func (l *load) readImport(spec *anim.Spec) (*frameSet, error) {
	sheet, readings, err := l.readSheet(spec.Path, spec, layerChoice{})
	if err != nil {
		return nil, err
	}
	set := &frameSet{Sheet: *sheet, clipNamed: map[string]*Clip{}, readings: readings}
	set.whole.frames = set.Frames
	if l.IsDir(spec.Path) {
		set.groupBySeries()
		set.hasStrips = givesCellSize(spec) && slices.ContainsFunc(set.Frames, func(f Frame) bool { return f.Rect != f.Image.Bounds() })
	}
	for i, clip := range set.Clips {
		set.clipNamed[clip.Name] = &set.Clips[i]
	}
	return set, nil
}

// indexNames fills frameNamed, which few type files need.
func (set *frameSet) indexNames() {
	if set.frameNamed != nil || set.grid != nil {
		return
	}
	set.frameNamed = map[string]int{}
	for i, frame := range slices.Backward(set.Frames) { // so that the first of a name wins
		set.frameNamed[frame.Name] = i
		set.frameNamed[naming.Bare(frame.Name)] = i
	}
}

// readSheet reads an exported file, or a folder whose strips are cut as asked.
func (l *load) readSheet(name string, asked *anim.Spec, layers layerChoice) (sheet *Sheet, readings map[string]clipReading, err error) {
	switch {
	case l.IsDir(name):
		sheet, readings, err = l.readFolder(name, asked)
	case l.Exists(name):
		sheet, err = l.file(name).decodeSheet(layers)
	default:
		err = source.In(name, fs.ErrNotExist)
	}
	if err == nil && layers.count() > 0 && len(sheet.Layers) == 0 {
		return nil, nil, errNoLayers(name)
	}
	return sheet, readings, err
}
