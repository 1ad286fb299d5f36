package layouts

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/folder"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
)

// readGrid reads the image or the numbered files at a spec's Path, and cuts them up.
func (l *load) readGrid(spec *anim.Spec) (*frameSet, error) {
	drawn, err := l.drawnFiles(spec)
	if err != nil {
		return nil, err
	}
	if drawn != nil {
		set, err := l.readDrawn(spec, drawn)
		return set, l.file(spec.Path).named(err)
	}
	files, additive, err := l.readGridFiles(spec)
	if err != nil {
		return nil, err
	}
	cut := l.cutByName(*spec)
	set, err := applyTemplate(&cut, files)
	if err != nil {
		return nil, source.In(spec.Path, err)
	}
	set.grid.additive = additive
	if cut.FrameSize != spec.FrameSize && len(set.Frames) > 1 {
		set.grid.note = readingByName(spec.Path, cut.FrameSize, `"frame_amount": 1 keeps it whole`)
	}
	return set, nil
}

func (l *load) readGridFiles(spec *anim.Spec) (files []Frame, additive float64, err error) {
	if spec.Template != anim.SingleFile {
		return l.readNumberedFiles(spec.Path, spec.Clip)
	}
	img, err := l.Image(spec.Path)
	if err != nil {
		return nil, 0, err
	}
	double := naming.Double(spec.Path)
	if l.Offers(double) {
		l.doubleOf[img] = double
	}
	file := wholeFrame(spec.Path, img)
	additive, file.Premultiplied = folder.Blending(naming.Original(naming.Bare(spec.Path)))
	return []Frame{file}, additive, nil
}

// A template finds each frame of each variation in some files.
type template struct {
	kind               anim.Template
	files              []Frame // whole images, each with its name
	frames, variations int     // frames counts those of one variation
	cells              cells   // of each file; only the size is set if a file is one frame
}

// applyTemplate cuts up whole images as a spec says.
func applyTemplate(spec *anim.Spec, files []Frame) (*frameSet, error) {
	if err := checkLayoutKeys(spec); err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, errors.New("there are no images")
	}
	if len(spec.Rectangles) > 0 {
		return cutRectangles(spec, files)
	}
	t := template{kind: spec.Template, files: files, frames: spec.FrameAmount, variations: cmp.Or(spec.VariationAmount, 1)}
	if err := t.measure(spec); err != nil {
		return nil, err
	}
	if err := t.checkAmounts(); err != nil {
		return nil, err
	}
	set := &frameSet{grid: &grid{variations: t.variations, columns: t.cells.columns}}
	set.Frames = make([]Frame, 0, t.variations*t.frames)
	for variation := range t.variations {
		for frame := range t.frames {
			found, err := t.find(variation, frame)
			if err != nil {
				return nil, err
			}
			set.Frames = append(set.Frames, found)
		}
	}
	if t.kind == anim.SingleFile && spec.FrameAmount == 0 && t.variations == 1 && min(t.cells.columns, t.cells.rows) > 1 {
		set.grid.blanksPad = true
		set.grid.cells = set.Frames
		set.grid.shown = map[[2]int]int{}
	}
	// Clips that cut a sheet in different ways still agree on its style. Only
	// the gaps between cells, which may hold guide lines, have no say.
	set.whole.frames = files
	if spec.Margin != (image.Point{}) || spec.Spacing != (image.Point{}) {
		set.whole.frames = set.Frames
	}
	return set, nil
}

// checkLayoutKeys tests the keys of a Go spec that are used before anim.New sees them.
func checkLayoutKeys(spec *anim.Spec) error {
	return cmp.Or(
		keys.Check(keys.Template, int(spec.Template)),
		keys.Check(keys.FrameAmount, cmp.Or(spec.FrameAmount, 1)),
		keys.Check(keys.VariationAmount, cmp.Or(spec.VariationAmount, 1)),
		keys.Check(keys.FrameWidth, cmp.Or(spec.FrameWidth, 1)),
		keys.CheckPair(keys.Margin, spec.Margin.X, spec.Margin.Y),
		keys.CheckPair(keys.Spacing, spec.Spacing.X, spec.Spacing.Y),
	)
}

// measure works out the cells, and the number of frames if the spec does not give it.
func (t *template) measure(spec *anim.Spec) error {
	// across × down is what a file holds when frame_size is not given; 0 is not known.
	across, down := t.frames, 1
	switch t.kind {
	case anim.SingleFile:
		down = t.variations
	case anim.FilePerFrame:
		across = t.variations
		t.frames = cmp.Or(t.frames, len(t.files))
	case anim.FilePerPicture:
		t.cells.size = spec.FrameSize
		return t.shareOut(len(t.files), t.variations, "%d files do not divide into %d variations")
	}
	var err error
	t.cells, err = measureCells(spec, &t.files[0], across, down)
	if err != nil {
		return err
	}
	return t.shareOut(t.cells.count(), down, "%d cells do not divide into %d variations; give frame_amount")
}

// shareOut sets the number of frames, unless it is known, to each variation's share of total.
func (t *template) shareOut(total, variations int, complaint string) error {
	if t.frames != 0 {
		return nil
	}
	if total%variations != 0 {
		return fmt.Errorf(complaint, total, variations)
	}
	t.frames = total / variations
	return nil
}

func (t *template) checkAmounts() error {
	if t.frames < 1 || t.frames > anim.MaxFrames/t.variations {
		return fmt.Errorf("there are %d frames in each of %d variations; there must be from 1 to %d in all", t.frames, t.variations, anim.MaxFrames)
	}
	return nil
}

// checkFile tests that a file, counted from 0, is among those that there are.
func (t *template) checkFile(index, files int) error {
	if index >= files {
		return fmt.Errorf("%s with %d frames and %d variations needs file %d, but there are %d",
			keys.Template.Words[t.kind], t.frames, t.variations, index+1, files)
	}
	return nil
}

// place returns the file and the cell that hold a frame, both from 0.
func (t *template) place(variation, frame int) (file, cell int) {
	switch t.kind {
	case anim.FilePerVariation:
		return variation, frame
	case anim.FilePerFrame:
		return frame, variation
	case anim.FilePerPicture:
		return variation*t.frames + frame, 0
	}
	return 0, variation*t.frames + frame
}

func (t *template) find(variation, frame int) (Frame, error) {
	fileIndex, cell := t.place(variation, frame)
	if err := t.checkFile(fileIndex, len(t.files)); err != nil {
		return Frame{}, err
	}
	file := t.files[fileIndex]
	size := t.cells.size
	if t.kind == anim.FilePerPicture {
		if size != (image.Point{}) && size != file.Size {
			return Frame{}, fmt.Errorf("frame_size is %d × %d, but each file is one frame, and %s", size.X, size.Y, describe(&file))
		}
		return file, source.CheckFrameSize(file.Size)
	}
	if file.Size != t.files[0].Size {
		return Frame{}, fmt.Errorf("%s, but %s (%d frames × %d variations)", describe(&file), describe(&t.files[0]), t.frames, t.variations)
	}
	if cell >= t.cells.count() {
		return Frame{}, fmt.Errorf("%s and holds %d frames of %d × %d, too few (%d frames × %d variations)",
			describe(&file), t.cells.count(), size.X, size.Y, t.frames, t.variations)
	}
	file.Rect = t.cells.area(cell).Add(file.Rect.Min)
	file.Size = size
	return file, nil
}

func describe(file *Frame) string {
	return fmt.Sprintf("%s is %d × %d", file.Name, file.Size.X, file.Size.Y)
}

// cells is the grid on one image. Lengths are in pixels.
type cells struct {
	size, margin, spacing image.Point
	columns, rows         int
}

func (c cells) count() int { return c.columns * c.rows }

// pitch is the distance from one cell's corner to the next's.
func (c cells) pitch() image.Point { return c.size.Add(c.spacing) }

// area returns the i-th cell in reading order, measured from the image's corner.
func (c cells) area(i int) image.Rectangle {
	column, row := i%c.columns, i/c.columns
	corner := c.margin.Add(image.Pt(column*c.pitch().X, row*c.pitch().Y))
	return image.Rectangle{corner, corner.Add(c.size)}
}

// measureCells lays a grid on a file. Without a frame size, the file is divided
// into across × down cells; if across is 0, into one column of squares.
//
// A file 18 wide with a margin of 2 and a spacing of 1 has 18 - 4 + 1 = 15 for
// cells that each bring their spacing: 3 cells of 4.
func measureCells(spec *anim.Spec, file *Frame, across, down int) (cells, error) {
	c := cells{size: spec.FrameSize, margin: spec.Margin, spacing: spec.Spacing}
	inner := file.Size.Sub(c.margin.Mul(2)).Add(c.spacing)
	if spec.FrameWidth != 0 {
		c.size = image.Pt(spec.FrameWidth, inner.Y/down-c.spacing.Y)
	}
	if c.size == (image.Point{}) {
		if across == 0 && inner.X*down != inner.Y {
			return c, fmt.Errorf("%s; give frame_size or frame_amount to say how it is divided", describe(file))
		}
		across = max(across, 1)
		if inner.X%across != 0 || inner.Y%down != 0 {
			return c, fmt.Errorf("%s, which does not divide into %d columns and %d rows; check the amounts, or give frame_size", describe(file), across, down)
		}
		c.size = image.Pt(inner.X/across, inner.Y/down).Sub(c.spacing)
	}
	if err := source.CheckFrameSize(c.size); err != nil {
		return c, source.In(describe(file), err)
	}

	pitch := c.pitch()
	usable := inner
	if inner.X%pitch.X != 0 || inner.Y%pitch.Y != 0 {
		usable = inner.Add(c.margin) // a sheet may leave out its right and bottom margins
	}
	c.columns = usable.X / pitch.X
	c.rows = usable.Y / pitch.Y
	if c.columns < 1 || c.rows < 1 {
		return c, fmt.Errorf("%s, too small for one frame of %d × %d", describe(file), c.size.X, c.size.Y)
	}

	// Where nothing else says how many frames are wanted, pixels left over mean a wrong size.
	leftOver := inner.Sub(image.Pt(c.columns*pitch.X, c.rows*pitch.Y)).Sub(c.spacing)
	wantsAll := across == 0 && spec.Frames == nil && spec.Rows == nil && spec.Columns == nil
	if wantsAll && max(leftOver.X, leftOver.Y) > 0 {
		return c, fmt.Errorf("%s, which is not a whole number of %d × %d frames; check frame_size, margin and spacing, or give frame_amount", describe(file), c.size.X, c.size.Y)
	}
	return c, nil
}
