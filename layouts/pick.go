package layouts

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
)

// fromLayers makes one clip of a type file. all holds every key of it. Keys in
// shared count the file's frames, and keys in own the frames that the clip picks.
func (l *load) fromLayers(f *frameSet, all *draft, shared, own []layer) (anim.Spec, error) {
	base, err := f.base(all)
	if err != nil {
		return anim.Spec{}, err
	}
	frames, variations, err := f.pick(all, base)
	if err != nil {
		return anim.Spec{}, err
	}
	d := draft{Spec: f.Spec}
	if base != nil {
		d.Rewind, d.Reverse, d.Passes, d.Additive = base.Rewind, base.Reverse, base.Passes, base.Additive
		if base.Data != nil {
			d.Data = base.Data
		}
	}
	applyAll(&d, shared)
	perVariation := len(frames) / variations
	if err := l.renumber(&d.Spec, frames[:perVariation], f.count()); err != nil {
		return anim.Spec{}, err
	}
	applyAll(&d, own)
	size, pictures := arrange(frames, f.Frames)
	if all.Pivot != nil { // and so not an atlas's, which has one for each picture
		alignVariations(pictures, perVariation, d.Pivot)
	}
	if err := l.moveShapes(&d.Spec, pictures[:perVariation]); err != nil {
		return anim.Spec{}, err
	}
	return l.finish(d.Spec, f, frames, variations, size, pictures)
}

// fromSpec is fromLayers for a Go spec, which says everything itself.
func (l *load) fromSpec(f *frameSet, s anim.Spec) (anim.Spec, error) {
	return l.fromLayers(f, &draft{Spec: s}, nil, []layer{{{apply: func(d *draft) {
		// What the spec leaves empty, and the art knows, comes from the art.
		if s.FrameRate == 0 && s.Durations == nil {
			s.Durations = d.Durations
		}
		if s.Pivot == nil {
			s.Pivot = d.Pivot
		}
		s.Markers, s.Boxes, s.Points = merged(d.Markers, s.Markers), merged(d.Boxes, s.Boxes), merged(d.Points, s.Points)
		s.Additive, s.Filter = cmp.Or(s.Additive, d.Additive), cmp.Or(s.Filter, d.Filter)
		d.Spec = s
	}}}})
}

// base returns the exported clip that a clip builds on, if there is one.
func (f *frameSet) base(d *draft) (*source.Clip, error) {
	if f.variations > 0 {
		return nil, nil // for a template, "clip" named the series of files
	}
	if i, ok := f.clipsByName[cmp.Or(d.Clip, d.Name)]; ok && (d.Clip != "" || d.Frames == nil) {
		return &f.Clips[i], nil
	}
	if d.Clip == "" && len(f.Clips) == 1 {
		return &f.Clips[0], nil
	}
	if d.Clip == "" && d.Frames != nil {
		return nil, nil
	}
	name := cmp.Or(d.Clip, d.Name)
	return nil, fmt.Errorf(`%s has no clip %q, and no "clip", "range" or "frames" picks others; %s`,
		d.Path, name, suggest.Hint(name, slices.Sorted(maps.Keys(f.clipsByName))))
}

// pick returns a clip's frames, one variation after another.
func (f *frameSet) pick(d *draft, base *source.Clip) (frames []int, variations int, err error) {
	// Numbers count within a named clip, and otherwise within the whole file.
	var among []int
	count := f.count()
	if base != nil && (d.Clip != "" || d.Frames == nil) {
		among, count = base.Frames, len(base.Frames)
	}
	switch {
	case d.picks != nil:
		frames, err = f.lookUp(d.picks, among)
	case d.Rows != nil || d.Columns != nil:
		frames, err = f.cross(d.Rows, d.Columns, count)
	case d.Frames != nil:
		frames = slices.Clone(d.Frames)
	default:
		frames = source.Span(0, count)
	}
	if err = cmp.Or(err, source.CheckFrameCount(len(frames)*max(f.variations, 1))); err != nil {
		return nil, 0, err
	}
	for i, frame := range frames {
		if frame < 0 || frame >= count {
			return nil, 0, fmt.Errorf("frame %d is picked, but the frames run from 0 to %d", frame, count-1)
		}
		if among != nil {
			frames[i] = among[frame]
		}
	}
	for i := range len(frames) * max(f.variations-1, 0) {
		frames = append(frames, frames[i]+count)
	}
	if f.variations > 0 {
		return frames, f.variations, nil
	}
	variations = max(d.VariationAmount, 1)
	switch {
	case d.Margin != image.Point{} || d.Spacing != image.Point{} || d.FrameSize != image.Point{} && d.FrameSize != f.Frames[frames[0]].Size:
		return nil, 0, fmt.Errorf("frame_size, margin and spacing cut up an image, but %s has its own frames", d.Path)
	case len(frames)%variations != 0 || d.FrameAmount != 0 && d.FrameAmount*variations != len(frames):
		return nil, 0, fmt.Errorf("%s gives %d frames, which is not frame_amount (%d) × variation_amount (%d)", d.Path, len(frames), d.FrameAmount, variations)
	}
	return frames, variations, nil
}

// lookUp reads a list of frame numbers and names.
func (f *frameSet) lookUp(picks []doc.Node, among []int) ([]int, error) {
	position := make(map[int]int, len(among))
	for i, frame := range among {
		position[frame] = i
	}
	frames := each(picks, func(n *doc.Node) int {
		if n.Kind != doc.String {
			return n.Int(0, anim.MaxFrames-1)
		}
		i, ok := f.byName[n.Str]
		if ok && among != nil {
			i, ok = position[i]
		}
		if !ok && n.Err() == nil {
			n.Fail(fmt.Errorf("there is no frame %.80q; %s", n.Str, suggest.Hint(n.Str, slices.Sorted(maps.Keys(f.byName)))))
		}
		return i
	})
	return frames, picks[0].Err()
}

// cross returns the cells in the given rows and columns; nil means all. Blank
// cells after the last of count are left out.
func (f *frameSet) cross(rows, columns []int, count int) (frames []int, err error) {
	if f.columns == 0 {
		return nil, errors.New("rows and columns pick the cells of a sheet, and this art is not one")
	}
	lastRow := (count - 1) / f.columns
	if rows == nil {
		rows = source.Span(0, lastRow+1)
	}
	for _, row := range rows {
		if row < 0 || row > lastRow {
			return nil, fmt.Errorf("row %d is picked, but the rows run from 0 to %d", row, lastRow)
		}
		wanted := columns
		if wanted == nil {
			wanted = source.Span(0, min(f.columns, count-row*f.columns))
		}
		for _, column := range wanted {
			if column < 0 || column >= f.columns {
				return nil, fmt.Errorf("column %d is picked, but the columns run from 0 to %d", column, f.columns-1)
			}
			frames = append(frames, row*f.columns+column)
		}
		if len(frames) > anim.MaxFrames {
			break
		}
	}
	return frames, nil
}
