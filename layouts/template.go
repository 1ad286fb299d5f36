package layouts

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
)

// templateNames are PPLAF's, by value.
var templateNames = []string{"sf", "mf_variation", "mf_frame", "mf_variated_frame"}

// grid reads the image or the numbered files at a spec's Path, and cuts them up.
func (l *load) grid(s *anim.Spec) (*frameSet, error) {
	var files []source.Frame
	additive := 0.0
	if s.Template == anim.SingleFile {
		sheet, err := l.Image(s.Path)
		if err != nil {
			return nil, err
		}
		files = []source.Frame{sheet.Whole()}
	} else {
		var err error
		if files, additive, err = l.numberedFiles(s.Path, s.Clip); err != nil {
			return nil, err
		}
	}
	f, err := applyTemplate(s, files)
	if err != nil {
		return nil, source.In(s.Path, err)
	}
	f.Spec.Additive = additive
	return f, nil
}

// applyTemplate finds each frame of each variation in files, which are whole images.
func applyTemplate(s *anim.Spec, files []source.Frame) (*frameSet, error) {
	a, b := cmp.Or(s.VariationAmount, 1), s.FrameAmount
	switch {
	case s.Template < 0 || int(s.Template) >= len(templateNames):
		return nil, fmt.Errorf("template is %d; it must be from 0 to %d", s.Template, len(templateNames)-1)
	case min(a-1, b, s.Margin.X, s.Margin.Y, s.Spacing.X, s.Spacing.Y) < 0 || max(a, b) > anim.MaxFrames:
		return nil, fmt.Errorf("frame_amount, variation_amount, margin and spacing must be from 0 to %d", anim.MaxFrames)
	case len(files) == 0:
		return nil, errors.New("there are no images")
	}

	// across × down is what a file holds when frame_size is not given.
	across, down := b, 1
	switch s.Template {
	case anim.SingleFile:
		down = a
	case anim.FilePerFrame:
		across, b = a, cmp.Or(b, len(files))
	case anim.FilePerPicture:
		if b == 0 && len(files)%a != 0 {
			return nil, fmt.Errorf("%d files do not divide into %d variations", len(files), a)
		}
		b = cmp.Or(b, len(files)/a)
	}
	var g cells
	if s.Template != anim.FilePerPicture {
		var err error
		if g, err = measure(s, files[0], across, down); err != nil {
			return nil, err
		}
		if b == 0 && g.columns*g.rows%down != 0 {
			return nil, fmt.Errorf("%d cells do not divide into %d variations; give frame_amount", g.columns*g.rows, a)
		}
		b = cmp.Or(b, g.columns*g.rows/down)
	}
	if b > anim.MaxFrames/a || b < 1 {
		return nil, fmt.Errorf("there are %d frames in each of %d variations; there must be from 1 to %d in all", b, a, anim.MaxFrames)
	}

	f := &frameSet{variations: a, columns: g.columns}
	for i := range a * b {
		v, frame := i/b, i%b
		file, cell := [...]int{0, v, frame, i}[s.Template], [...]int{i, frame, v, 0}[s.Template]
		if file >= len(files) {
			return nil, fmt.Errorf("%s with %d frames and %d variations needs file %d, but there are %d", templateNames[s.Template], b, a, file+1, len(files))
		}
		cut := files[file]
		if s.Template != anim.FilePerPicture {
			var err error
			if cut, err = g.cut(cut, files[0], cell); err != nil {
				return nil, fmt.Errorf("%w (%d frames × %d variations)", err, b, a)
			}
		} else if s.FrameSize != (image.Point{}) && s.FrameSize != cut.Size {
			return nil, fmt.Errorf("frame_size is %d × %d, but each file is one frame, and %s is %d × %d", s.FrameSize.X, s.FrameSize.Y, cut.Sheet.Name, cut.Size.X, cut.Size.Y)
		}
		if err := cut.Check(); err != nil {
			return nil, err
		}
		f.Frames = append(f.Frames, cut)
	}
	return f, nil
}

// cells is the grid on a sheet.
type cells struct {
	size, margin, spacing image.Point
	columns, rows         int
}

func measure(s *anim.Spec, file source.Frame, across, down int) (cells, error) {
	g := cells{size: s.FrameSize, margin: s.Margin, spacing: s.Spacing}
	// With one more spacing, every cell has its own.
	room := file.Size.Sub(g.margin.Mul(2)).Add(g.spacing)
	what := fmt.Sprintf("%s is %d × %d", file.Sheet.Name, file.Size.X, file.Size.Y)
	if g.size == (image.Point{}) {
		if across == 0 && room.X*down != room.Y {
			return g, fmt.Errorf("%s; give frame_size or frame_amount to say how it is divided", what)
		}
		if across = max(across, 1); room.X%across != 0 || room.Y%down != 0 {
			return g, fmt.Errorf("%s, which does not divide into %d columns and %d rows; check the amounts, or give frame_size", what, across, down)
		}
		g.size = image.Pt(room.X/across, room.Y/down).Sub(g.spacing)
	}
	if err := source.CheckFrameSize(g.size); err != nil {
		return g, fmt.Errorf("%s: %w", what, err)
	}
	// A sheet may leave out its right and bottom margins.
	pitch, most := g.size.Add(g.spacing), room.Add(g.margin)
	g.columns, g.rows = most.X/pitch.X, most.Y/pitch.Y
	if room.X%pitch.X == 0 && room.Y%pitch.Y == 0 {
		g.columns, g.rows = room.X/pitch.X, room.Y/pitch.Y
	}
	if g.columns < 1 || g.rows < 1 {
		return g, fmt.Errorf("%s, too small for one frame of %d × %d", what, g.size.X, g.size.Y)
	}
	// Where nothing else says how many frames are wanted, pixels left over mean a wrong size.
	spare := image.Pt(most.X-g.columns*pitch.X, most.Y-g.rows*pitch.Y).Sub(g.margin).Sub(g.spacing)
	if max(spare.X, spare.Y) > 0 && across == 0 && s.Frames == nil && s.Rows == nil && s.Columns == nil {
		return g, fmt.Errorf("%s, which is not a whole number of %d × %d frames; check frame_size, margin and spacing, or give frame_amount", what, g.size.X, g.size.Y)
	}
	return g, nil
}

// cut returns a file's i-th cell, in reading order.
func (g cells) cut(file, first source.Frame, i int) (source.Frame, error) {
	if file.Size != first.Size {
		return file, fmt.Errorf("%s is %d × %d, but %s is %d × %d", file.Sheet.Name, file.Size.X, file.Size.Y, first.Sheet.Name, first.Size.X, first.Size.Y)
	}
	if i >= g.columns*g.rows {
		return file, fmt.Errorf("%s is %d × %d and holds %d frames of %d × %d, too few", file.Sheet.Name, file.Size.X, file.Size.Y, i, g.size.X, g.size.Y)
	}
	pitch := g.size.Add(g.spacing)
	corner := file.Rect.Min.Add(g.margin).Add(image.Pt(i%g.columns*pitch.X, i/g.columns*pitch.Y))
	file.Rect, file.Size = image.Rectangle{corner, corner.Add(g.size)}, g.size
	return file, nil
}
