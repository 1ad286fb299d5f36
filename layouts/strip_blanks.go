package layouts

import (
	"image"
	"slices"
)

// isBlank reports whether a frame has no pixel that shows.
func isBlank(frame *Frame) bool {
	area := frame.Rect
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if alphaAt(frame.Image, x, y) != 0 {
				return false
			}
		}
	}
	return !frame.Premultiplied // with no alpha, colour is still light
}

func alphaAt(img image.Image, x, y int) uint32 {
	if direct, ok := img.(image.RGBA64Image); ok {
		return uint32(direct.RGBA64At(x, y).A) // which allocates nothing
	}
	_, _, _, alpha := img.At(x, y).RGBA()
	return alpha
}

// withoutBlankTail returns the number of frames up to the last that shows anything.
func withoutBlankTail(frames []Frame) int {
	count := len(frames)
	for count > 0 && isBlank(&frames[count-1]) {
		count--
	}
	return count
}

// shownIn returns withoutBlankTail of the cells from first up to end. It looks at them only once.
func (g *grid) shownIn(first, end int) int {
	span := [2]int{first, end}
	if _, ok := g.shown[span]; !ok {
		g.shown[span] = withoutBlankTail(g.cells[first:end])
	}
	return g.shown[span]
}

// dropBlankTails leaves out the empty cells that end a grid, or each picked row
// of one. Directions all keep the length of the longest.
func (set *frameSet) dropBlankTails(picked *selection, r *request) {
	g := set.grid
	if g == nil || !g.blanksPad || picked.listed != nil || r.asked.Columns != nil {
		return
	}
	var kept []int
	if r.asked.Rows == nil {
		kept = picked.frames[:g.shownIn(0, len(g.cells))]
	}
	lengths := make([]int, len(r.asked.Rows))
	for i, row := range r.asked.Rows {
		lengths[i] = g.shownIn(row*g.columns, (row+1)*g.columns)
	}
	for i, length := range lengths {
		if rowsAreDirections(&r.asked.Spec) {
			length = slices.Max(lengths)
		}
		kept = append(kept, picked.frames[i*g.columns:][:length]...)
	}
	if len(kept) == 0 || len(kept) == len(picked.frames) || r.countsBeyond(len(kept)/picked.variations) {
		return
	}
	picked.blanks = len(picked.frames) - len(kept)
	picked.frames = kept
}

// countsBeyond reports whether a clip's keys may rely on more than so many frames.
func (r *request) countsBeyond(frames int) bool {
	var own draft
	own.applyLayers(r.own)
	asked := &r.asked
	return len(own.Durations) > frames || checkFrameNumbers(&own.Spec, frames) != nil ||
		asked.Actions != nil || asked.FramesPerTick > 1 || asked.FrameOffset > 0 || asked.StartFrame >= float64(frames)
}
