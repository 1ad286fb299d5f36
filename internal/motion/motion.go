// Package motion finds how one frame moves into another.
//
// One field serves a pair, both ways. It is anchored half-way: with the field F
// and the fade t, the picture at x is the first frame at x - t·F mixed with the
// second at x + (1-t)·F. It is found from coarse to fine. At each level both
// frames are moved half-way, and the field is corrected by what still differs.
package motion

import (
	"image"
	"math"
	"sync"
)

// Margin is the clear pixels that a pair's area should have round the ink of both frames.
const Margin = 2

const (
	leastSpacing = 3.5 // pixels between nodes
	nodeGap      = 2.5 // a level's own pixels between its nodes, at least
	coarsestSide = 8   // a level with no side this long is the last

	// settledStep is the correction, in a level's own pixels, below which the level is done.
	settledStep = 0.1

	// The most rounds of warping and correcting. A round at full size costs four at half size.
	fullRounds    = 2
	halfRounds    = 4
	quarterRounds = 8
	coarseRounds  = 16
)

// A solver holds the memory that one pair needs, for the next pair to use.
type solver struct {
	levels []level // from full size down
	*level         // the one being solved
	*grid

	columnOf, rowOf []between // where each of the level's pixels lies on the grid
	mean, change    raster    // of the two frames, once both are moved half-way
	sums            []sums    // by node
	nodes           []node    // inside a border of one
}

// A level is both frames at one size of the pyramid.
type level struct {
	first, second raster
	pixelSide     float32 // in the frames' pixels
}

var solvers = sync.Pool{New: func() any { return new(solver) }}

// Find returns the field from one frame to another, or nil if no motion explains
// them. The two must have the same bounds. The field has at most mostNodes.
func Find(first, second *image.RGBA, mostNodes int) *Field {
	size := first.Rect.Size()
	spacing, ok := spacingFor(size, mostNodes)
	if !ok || first.Rect.Empty() {
		return nil
	}
	s, _ := solvers.Get().(*solver)
	defer solvers.Put(s)

	s.grid = newGrid(2, 2)
	for depth := s.buildPyramid(first, second); depth >= 0; depth-- {
		s.enter(&s.levels[depth], size, spacing)
		for range roundsAt(depth) {
			s.warp()
			misfit := s.gather()
			step := s.relax(stiffnessFor(misfit, depth))
			if step < settledStep*s.pixelSide {
				break
			}
		}
	}
	if !s.keepWhatIsExplained() {
		return nil
	}
	return encode(s.grid, size)
}

func roundsAt(depth int) int {
	switch depth {
	case 0:
		return fullRounds
	case 1:
		return halfRounds
	case 2:
		return quarterRounds
	}
	return coarseRounds
}

func nodesFor(size image.Point, spacing float64) image.Point {
	return image.Pt(int(math.Ceil(float64(size.X)/spacing))+1, int(math.Ceil(float64(size.Y)/spacing))+1)
}

// spacingFor returns the pixels between nodes.
func spacingFor(size image.Point, mostNodes int) (spacing float64, ok bool) {
	const fewestNodes, widening = 4, 1.05
	for spacing = leastSpacing; mostNodes >= fewestNodes; spacing *= widening {
		if nodes := nodesFor(size, spacing); nodes.X*nodes.Y <= mostNodes {
			return spacing, true
		}
	}
	return 0, false
}

// buildPyramid fills the levels, and returns the depth of the coarsest.
func (s *solver) buildPyramid(first, second *image.RGBA) (depth int) {
	for side := max(first.Rect.Dx(), first.Rect.Dy()); side >= coarsestSide; side = (side + 1) / 2 {
		depth++
	}
	for len(s.levels) <= depth {
		s.levels = append(s.levels, level{pixelSide: float32(int(1) << len(s.levels))})
	}
	s.levels[0].first.setTo(first)
	s.levels[0].second.setTo(second)
	for i := range depth {
		s.levels[i].first.halveInto(&s.levels[i+1].first)
		s.levels[i].second.halveInto(&s.levels[i+1].second)
	}
	return depth
}

// enter carries the grid to a level.
func (s *solver) enter(l *level, size image.Point, spacing float64) {
	nodes := nodesFor(size, max(spacing, float64(nodeGap*l.pixelSide)))
	s.level = l
	l.first.markInk()
	l.second.markInk()
	s.grid = s.resized(nodes.X, nodes.Y)
	s.columnOf = placesOnGrid(l.first.width, l.pixelSide/float32(size.X), s.columns)
	s.rowOf = placesOnGrid(l.first.height, l.pixelSide/float32(size.Y), s.rows)
	s.mean.reset(l.first.width, l.first.height)
	s.change.reset(l.first.width, l.first.height)
}
