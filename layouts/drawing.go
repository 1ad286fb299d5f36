package layouts

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/folder"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
)

// A Pen is the keys that say how shapes become pixels. Zero leaves the choice to the format.
type Pen struct {
	LineWidth float64 // in units of the world
	Density   float64 // pixels to a unit
}

// Drawn is what [Format.Draw] made of some files. Its style is [anim.Painted].
type Drawn struct {
	// Frames are those of each file in turn, and all have the same Size.
	Frames []Frame
	// FramesInFile counts them for each file.
	FramesInFile []int
	// Origin is the pivot, in pixels from each frame's top left corner.
	Origin image.Point
	// Density is the one that was used. DensityLowered says that it is under the
	// format's default, because the shapes are large or many.
	Density        float64
	DensityLowered bool
	// Additive is the default of the key "additive".
	Additive float64
}

// A drawingKey is all that a drawing depends on.
type drawingKey struct {
	firstFile string
	files     int
	pen       Pen
}

func penOf(spec *anim.Spec) Pen { return Pen{spec.LineWidth, spec.Density} }

// isDrawn reports whether name is a file of shapes.
func (l *load) isDrawn(name string) bool {
	mayBe := slices.ContainsFunc(l.formats, func(f *Format) bool { return f.Draw != nil && f.hasExtensionOf(name) })
	if !mayBe || !l.file(name).Exists() {
		return false
	}
	format := l.file(name).format()
	return format != nil && format.Draw != nil
}

// drawnFiles returns the files of shapes that a spec's template reads, or nil
// if it reads images. In a folder that has both, numbered images win.
func (l *load) drawnFiles(spec *anim.Spec) ([]*File, error) {
	if spec.Template == anim.SingleFile && l.isDrawn(spec.Path) {
		return []*File{l.file(spec.Path)}, nil
	}
	if spec.Template == anim.SingleFile || !l.IsDir(spec.Path) {
		return nil, nil
	}
	entries, err := l.List(spec.Path)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || strings.HasPrefix(name, ".") {
			continue
		}
		numbered := naming.SplitNumber(strings.Replace(name, naming.DoubleMark, "", 1)).Number >= 0
		if numbered && naming.IsImage(name) {
			return nil, nil
		}
		if numbered {
			names = append(names, name)
		}
	}
	return l.drawnSeries(spec, names)
}

// drawnSeries is drawnFiles for the numbered files in a folder with no numbered images.
func (l *load) drawnSeries(spec *anim.Spec, names []string) ([]*File, error) {
	fileOf := func(name string) *File { return l.file(path.Join(spec.Path, name)) }
	drawn := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !l.isDrawn(fileOf(name).name) })
	if len(drawn) == 0 {
		for _, name := range names {
			if h := fileOf(name).hint(); h != nil && h.typeFile {
				return nil, h.errorFor(fileOf(name))
			}
		}
		return nil, nil
	}
	all, err := folder.Sort(drawn, naming.Stem(spec.Path))
	if err != nil {
		return nil, source.In(spec.Path, err)
	}
	series, err := folder.ForTemplate(all, spec.Clip)
	if err != nil {
		return nil, source.In(spec.Path, err)
	}
	files := make([]*File, len(series.Files))
	for i, file := range series.Files {
		files[i] = fileOf(file.Name)
	}
	return files, nil
}

// readDrawn draws files of shapes, and shares out their frames as a spec's template says.
func (l *load) readDrawn(spec *anim.Spec, files []*File) (*frameSet, error) {
	err := cmp.Or(
		checkLayoutKeys(spec),
		keys.Check(keys.Density, cmp.Or(spec.Density, 1)),
		keys.Check(keys.LineWidth, cmp.Or(spec.LineWidth, 1)),
	)
	if err != nil {
		return nil, err
	}
	if spec.Margin != (image.Point{}) || spec.Spacing != (image.Point{}) {
		return nil, errors.New("margin and spacing cut up an image, but each mesh is a frame")
	}
	drawing, err := l.draw(files, penOf(spec))
	if err != nil {
		return nil, err
	}
	size := drawing.Frames[0].Size
	if spec.FrameSize != (image.Point{}) && spec.FrameSize != size {
		return nil, fmt.Errorf("frame_size is %s, but the meshes make frames of %s; leave it out", sizeText(spec.FrameSize), sizeText(size))
	}
	set := &frameSet{grid: &grid{variations: cmp.Or(spec.VariationAmount, 1), additive: drawing.Additive, drawing: drawing}}
	set.Style = anim.Painted
	set.Pivot = map[int]anim.Point{anim.EveryFrame: {X: float64(drawing.Origin.X), Y: float64(drawing.Origin.Y)}}
	set.Frames, err = drawing.inOrder(spec, files)
	return set, err
}

// draw returns the load's one checked drawing of some files with a pen.
func (l *load) draw(files []*File, pen Pen) (*Drawn, error) {
	key := drawingKey{files[0].name, len(files), pen}
	if l.drawings[key] != nil {
		return l.drawings[key], nil
	}
	given, err := files[0].format().Draw(files, pen)
	if err != nil {
		return nil, err
	}
	if given == nil || !given.countsAgree(len(files)) {
		return nil, errors.New("its format returned no drawing, or one whose FramesInFile does not count its frames")
	}
	sheet, err := l.settleSheet(&Sheet{Frames: given.Frames}, files[0].name)
	if err != nil {
		return nil, err
	}
	drawing := *given
	drawing.Frames = sheet.Frames
	l.drawings[key] = &drawing
	return &drawing, nil
}

func (d *Drawn) countsAgree(files int) bool {
	left := len(d.Frames)
	for _, count := range d.FramesInFile {
		if count < 0 || count > left {
			return false
		}
		left -= count
	}
	return left == 0 && len(d.FramesInFile) == files
}

// inOrder returns the frames that a spec's template finds, one variation after
// another. A file may have more than those.
func (d *Drawn) inOrder(spec *anim.Spec, files []*File) ([]Frame, error) {
	t := template{kind: spec.Template, frames: spec.FrameAmount, variations: cmp.Or(spec.VariationAmount, 1)}
	var err error
	switch t.kind {
	case anim.SingleFile:
		err = t.shareOut(len(d.Frames), t.variations, "%d meshes do not divide into %d variations; give frame_amount")
	case anim.FilePerVariation:
		t.frames = cmp.Or(t.frames, d.FramesInFile[0])
	case anim.FilePerFrame:
		t.frames = cmp.Or(t.frames, len(files))
	case anim.FilePerPicture:
		err = t.shareOut(len(files), t.variations, "%d files do not divide into %d variations")
	}
	if err := cmp.Or(err, t.checkAmounts()); err != nil {
		return nil, err
	}
	byFile := make([][]Frame, len(files))
	rest := d.Frames
	for i, count := range d.FramesInFile {
		byFile[i] = rest[:count]
		rest = rest[count:]
	}
	frames := make([]Frame, 0, t.variations*t.frames)
	for i := range cap(frames) {
		file, mesh := t.place(i/t.frames, i%t.frames)
		if err := t.checkFile(file, len(files)); err != nil {
			return nil, err
		}
		if mesh >= len(byFile[file]) {
			return nil, fmt.Errorf("%s has %d meshes, too few (%d frames × %d variations)", files[file].name, len(byFile[file]), t.frames, t.variations)
		}
		frames = append(frames, byFile[file][mesh])
	}
	return frames, nil
}
