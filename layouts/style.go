package layouts

import (
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/source"
)

// A styleGroup is the frames that have one style: those of a sheet, an exported
// file, or one series in a folder. They are counted when a clip first needs it.
type styleGroup struct {
	frames []Frame
	counts *art.Counts
}

// settleStyle gives a clip its style, and the tweening that goes with that.
func (l *load) settleStyle(spec *anim.Spec, set *frameSet, picked []int) source.Report {
	report := source.Report{Layers: set.Layers}
	if set.drawing() != nil {
		report.DensityLowered = set.drawing().DensityLowered
	}
	switch {
	case spec.Style != "":
		report.StyleFrom = source.FromKey
	case set.Style != "":
		report.StyleFrom = source.FromFormat
		spec.Style = set.Style
	default:
		report.StyleFrom = source.FromPixels
		report.Counts = l.countsOf(set.styleGroupOf(picked[0]))
		spec.Style = report.Counts.Style()
	}
	wholeByDefault := spec.Style == anim.Pixel || set.NoTween
	if wholeByDefault && !spec.Tween && !spec.Motion {
		spec.NoTween = true
	}
	return report
}

func (set *frameSet) styleGroupOf(frame int) *styleGroup {
	if set.seriesOf != nil {
		return set.seriesOf[frame]
	}
	return &set.whole
}

// groupBySeries makes each clip of a folder a group by itself. Its frames lie in a row.
func (set *frameSet) groupBySeries() {
	set.seriesOf = make([]*styleGroup, len(set.Frames))
	for _, clip := range set.Clips {
		group := &styleGroup{frames: set.Frames[clip.Frames[0]:][:len(clip.Frames)]}
		for _, frame := range clip.Frames {
			set.seriesOf[frame] = group
		}
	}
}

func (l *load) countsOf(group *styleGroup) art.Counts {
	if group.counts == nil {
		cuts := make([]art.Cut, len(group.frames))
		for i := range group.frames {
			cuts[i] = group.frames[i].cut()
		}
		counts := l.Count(cuts)
		counts.Clear = counts.Clear || slices.ContainsFunc(group.frames, isTrimmed)
		group.counts = &counts
	}
	return *group.counts
}

// isTrimmed reports whether a frame has clear margins that its image does not store.
func isTrimmed(f Frame) bool {
	stored := f.cut().Size()
	return stored.X < f.Size.X || stored.Y < f.Size.Y
}
