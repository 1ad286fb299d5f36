package layouts

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
	"github.com/parapara/parapara/layouts/tree"
)

// A selection is the frames that one clip picks from a frame set.
type selection struct {
	frames     []int // index the set's, one variation after another
	variations int
	base       *Clip // the imported clip that it builds on, or nil
	blanks     int   // the empty cells that were left out

	// These are Spec.Clip and Spec.Frames, such that they would pick the same again.
	clip   string
	listed []int
}

// pick obeys the keys clip, rows, columns, range and frames.
func (set *frameSet) pick(asked *draft) (*selection, error) {
	base, err := set.baseOf(asked)
	if err != nil {
		return nil, err
	}
	if base != nil && set.readings[base.Name].misfit != nil {
		return nil, set.readings[base.Name].misfit
	}
	picked := &selection{base: base, clip: asked.Clip, listed: asked.Frames}

	// Numbers count within a named clip, and otherwise within the whole file.
	var within []int
	count := set.framesPerVariation()
	if base != nil && (asked.Clip != "" || asked.Frames == nil) {
		picked.clip = base.Name
		within = base.Frames
		count = len(within)
	}

	if asked.frameList != nil {
		picked.listed, err = set.lookUp(asked.frameList, within)
		if err != nil {
			return nil, err
		}
	}
	switch {
	case asked.Rows != nil || asked.Columns != nil:
		picked.frames, err = set.cross(asked.Rows, asked.Columns)
		if err != nil {
			return nil, err
		}
	case picked.listed != nil:
		picked.frames = slices.Clone(picked.listed)
	default:
		picked.frames = source.Span(0, count)
	}

	for i, frame := range picked.frames {
		if frame < 0 || frame >= count {
			return nil, fmt.Errorf("frame %d is picked, but the frames run from 0 to %d", frame, count-1)
		}
		if within != nil {
			picked.frames[i] = within[frame]
		}
	}
	if rowsAreDirections(&asked.Spec) {
		return picked, set.splitIntoRows(picked, asked)
	}
	if set.grid != nil {
		return picked, set.addVariations(picked)
	}
	return picked, set.splitIntoVariations(picked, asked)
}

// baseOf returns the imported clip that a clip builds on, or nil.
func (set *frameSet) baseOf(asked *draft) (*Clip, error) {
	if set.grid != nil {
		return nil, nil // for a template, "clip" named the series of files
	}
	name := cmp.Or(asked.Clip, asked.Name)
	picksFromWholeFile := asked.Clip == "" && asked.Frames != nil
	if clip := set.clipCalled(name); clip != nil && !picksFromWholeFile {
		return clip, nil
	}
	if set.readings != nil && givesCellSize(&asked.Spec) && !picksFromWholeFile {
		set.indexNames()
		if frame, ok := set.frameNamed[name]; ok { // a strip that this clip's own size keeps whole
			return &Clip{Name: name, Frames: []int{frame}}, nil
		}
	}
	switch {
	case asked.Clip == "" && len(set.Clips) == 1:
		return &set.Clips[0], nil
	case picksFromWholeFile:
		return nil, nil
	}
	return nil, fmt.Errorf(`%s has no clip %q, and no "clip", "range" or "frames" picks others; %s`,
		asked.Path, name, suggest.Hint(name, slices.Sorted(maps.Keys(set.clipNamed))))
}

// clipCalled returns the named clip, or nil. The name may still have the marks of
// its file's, and one such as "walk_0_left" stands for that frame alone.
func (set *frameSet) clipCalled(name string) *Clip {
	if clip := set.clipNamed[name]; clip != nil {
		return clip
	}
	for _, successor := range naming.Successors(name) {
		clip := set.clipNamed[successor]
		if clip == nil {
			continue
		}
		set.indexNames()
		frame, named := set.frameNamed[name]
		last := clip.Frames[len(clip.Frames)-1]
		if named && set.Frames[clip.Frames[0]].Name != set.Frames[last].Name {
			return &Clip{Name: name, Frames: []int{frame}}
		}
		return clip
	}
	return nil
}

// addVariations picks, from each of a grid's other variations, what was picked from its first.
func (set *frameSet) addVariations(picked *selection) error {
	picked.variations = set.grid.variations
	first := picked.frames
	if err := source.CheckFrameCount(len(first) * picked.variations); err != nil {
		return err
	}
	for variation := 1; variation < picked.variations; variation++ {
		for _, frame := range first {
			picked.frames = append(picked.frames, variation*set.framesPerVariation()+frame)
		}
	}
	return nil
}

// splitIntoVariations shares out the frames that were picked from an import.
func (set *frameSet) splitIntoVariations(picked *selection, asked *draft) error {
	picked.variations = max(asked.VariationAmount, 1)
	total := len(picked.frames)
	if err := source.CheckFrameCount(total); err != nil {
		return err
	}
	if err := set.checkCutKeys(picked, asked); err != nil {
		return err
	}
	otherAmount := asked.FrameAmount != 0 && asked.FrameAmount*picked.variations != total
	if otherAmount || total%picked.variations != 0 {
		return fmt.Errorf("%s gives %d frames, which is not frame_amount (%d) × variation_amount (%d)", asked.Path, total, asked.FrameAmount, picked.variations)
	}
	return nil
}

// checkCutKeys refuses the keys that cut up images, where they have cut none.
func (set *frameSet) checkCutKeys(picked *selection, asked *draft) error {
	var none image.Point
	size := set.Frames[picked.frames[0]].Size
	otherSize := asked.FrameSize != none && asked.FrameSize != size || asked.FrameWidth != 0 && asked.FrameWidth != size.X
	if set.hasStrips || !otherSize && asked.Margin == none && asked.Spacing == none {
		return nil
	}
	if set.readings != nil {
		return fmt.Errorf("frame_size, frame_width, margin and spacing cut up an image, but they fit none in %s, where %s", asked.Path, describe(&set.Frames[picked.frames[0]]))
	}
	return fmt.Errorf("frame_size, margin and spacing cut up an image, but %s has its own frames", asked.Path)
}

// lookUp turns a list of frame numbers, ranges and names into numbers. If within
// is not nil, a name gives its frame's position there.
func (set *frameSet) lookUp(list []tree.Node, within []int) ([]int, error) {
	set.indexNames()
	position := make(map[int]int, len(within))
	for i, frame := range within {
		position[frame] = i
	}
	numbers := make([]int, 0, len(list))
	for _, item := range list {
		if item.Kind != tree.String {
			numbers = append(numbers, readWhole(keys.Frames, &item))
			continue
		}
		number, ok := set.frameNamed[item.Str]
		if !ok && rangeLength(item.Str) > 0 {
			numbers = append(numbers, expandRange(item.Str)...)
			if err := source.CheckFrameCount(len(numbers)); err != nil {
				return nil, source.In(item.Where(), err)
			}
			continue
		}
		if ok && within != nil {
			number, ok = position[number]
		}
		if !ok {
			names := slices.Sorted(maps.Keys(set.frameNamed))
			return nil, fmt.Errorf("%s: there is no frame %.80q; %s", item.Where(), item.Str, suggest.Hint(item.Str, names))
		}
		numbers = append(numbers, number)
	}
	return numbers, list[0].Err()
}

// cross returns the cells in the given rows and columns; nil means all. A whole
// row stops at the variation's last frame.
func (set *frameSet) cross(rows, columns []int) ([]int, error) {
	if set.grid == nil || set.grid.columns == 0 {
		return nil, errors.New("rows and columns pick the cells of a sheet, and this art is not one")
	}
	count := set.framesPerVariation()
	width := set.grid.columns
	lastRow := (count - 1) / width
	if rows == nil {
		rows = source.Span(0, lastRow+1)
	}
	var frames []int
	for _, row := range rows {
		if row < 0 || row > lastRow {
			return nil, fmt.Errorf("row %d is picked, but the rows run from 0 to %d", row, lastRow)
		}
		wanted := columns
		if wanted == nil {
			wanted = source.Span(0, min(width, count-row*width))
		}
		for _, column := range wanted {
			if column < 0 || column >= width {
				return nil, fmt.Errorf("column %d is picked, but the columns run from 0 to %d", column, width-1)
			}
			frames = append(frames, row*width+column)
		}
		if len(frames) > anim.MaxFrames {
			return nil, source.CheckFrameCount(len(frames))
		}
	}
	return frames, nil
}
