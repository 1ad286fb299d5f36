package layouts

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/naming"
)

// cellsInName returns the size of the cells that an image's name gives it, as
// "run_strip6.png" does, and its name without them.
func cellsInName(file *Frame) (cell image.Point, title string, ok bool) {
	bare := naming.Bare(path.Base(file.Name))
	return naming.CellsIn(naming.Original(bare), file.Size)
}

// givesCellSize reports whether a spec has frame_size or frame_width.
func givesCellSize(spec *anim.Spec) bool {
	return spec.FrameSize != image.Point{} || spec.FrameWidth != 0
}

// cutByName returns an image's spec with the frame size that the image's name
// gives, unless the keys say how it is cut.
func (l *load) cutByName(spec anim.Spec) anim.Spec {
	var none image.Point
	if spec.Template != anim.SingleFile || givesCellSize(&spec) || spec.FrameAmount != 0 || spec.Margin != none || spec.Spacing != none {
		return spec
	}
	img, err := l.Image(spec.Path)
	if err != nil {
		return spec // reading its frames reports that
	}
	file := wholeFrame(spec.Path, img)
	if spec.VariationAmount > 1 && file.Size.Y == spec.VariationAmount*file.Size.X {
		return spec // a square for each variation
	}
	spec.FrameSize, _, _ = cellsInName(&file)
	return spec
}

// A strip is one image of a folder, with the frames that it holds.
type strip struct {
	file   Frame
	frames []Frame
	title  string // its name without the count or size, if that has one that fits
	byName bool   // its name cut it, and no key did
	misfit error  // why the keys cannot cut it, though it is as tall as their frames
}

// cutStrip cuts up a folder's image by the keys, or else by its name. One that
// neither fits, such as a portrait among the strips, is one frame.
func cutStrip(asked *anim.Spec, file Frame) strip {
	s := strip{file: file, frames: []Frame{file}}
	cell, title, named := cellsInName(&file)
	if named {
		s.title = title
	}
	if givesCellSize(asked) {
		byKeys := anim.Spec{FrameSize: asked.FrameSize, FrameWidth: asked.FrameWidth, Margin: asked.Margin, Spacing: asked.Spacing}
		err := s.cut(&byKeys)
		if err == nil {
			return s
		}
		asTall := asked.FrameWidth != 0 || file.Size.Y == asked.FrameSize.Y+2*asked.Margin.Y
		if !named && asTall && file.Size.X > cmp.Or(asked.FrameWidth, asked.FrameSize.X) {
			s.misfit = err
		}
	}
	if named {
		s.misfit = s.cut(&anim.Spec{FrameSize: cell})
		s.byName = len(s.frames) > 1
	}
	return s
}

func (s *strip) cut(spec *anim.Spec) error {
	set, err := applyTemplate(spec, []Frame{s.file})
	if err != nil {
		return err
	}
	s.frames = set.Frames
	if set.grid.blanksPad {
		s.frames = s.frames[:cmp.Or(withoutBlankTail(s.frames), len(s.frames))]
	}
	return nil
}

func (s strip) isCut() bool { return len(s.frames) > 1 || s.misfit != nil }

func looksLikeStrip(file Frame) bool { return file.Size.X >= 2*file.Size.Y }

// readingsOf says how a clip's art was read, where there was another way.
func (set *frameSet) readingsOf(picked *selection) (notes []string) {
	if set.grid != nil && set.grid.note != "" {
		notes = append(notes, set.grid.note)
	}
	if picked.base != nil && set.readings[picked.base.Name].note != "" {
		notes = strings.Split(set.readings[picked.base.Name].note, "\n")
	}
	if picked.blanks > 0 {
		notes = append(notes, `empty cells at the end are not frames; "frame_amount" or "columns" keeps them`)
	}
	return notes
}

// clipName returns what a file's only clip is called: "laser" for "laser+.png".
func (l *load) clipName(file string) string {
	if naming.IsImage(file) {
		return naming.WithoutBlendMark(l.typeName(file))
	}
	return l.typeName(file)
}

func readingByName(file string, cell image.Point, otherKey string) string {
	return fmt.Sprintf("%s is cut into frames of %s, as its name says; %s", path.Base(file), sizeText(cell), otherKey)
}
