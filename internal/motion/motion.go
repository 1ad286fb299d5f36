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
)

// Margin is the clear pixels that a pair's area should have round the ink of both frames.
const Margin = 2

// Find returns the field from one frame to another, or nil if no motion explains
// them. The two must have the same bounds. The field has at most mostNodes.
func Find(first, second *image.RGBA, mostNodes int) *Field {
	size := first.Rect.Size()
	spacing, ok := spacingFor(size, mostNodes)
	if !ok {
		return nil
	}
	levels := pyramid(first, second)
	g := newGrid(2, 2)
	for i := len(levels) - 1; i >= 0; i-- {
		l := levels[i]
		nodes := nodesFor(size, max(spacing, float64(2*l.pixelSide)))
		g = g.resized(nodes.X, nodes.Y)
		l.setGrid(g, size.X, size.Y)
		for range min(2+i, 5) {
			l.warp()
			l.gather()
			l.relax(300/(l.pixelSide*l.pixelSide), 12)
		}
	}
	if !levels[0].explains() {
		return nil
	}
	return encode(g, size)
}

func nodesFor(size image.Point, spacing float64) image.Point {
	return image.Pt(int(math.Ceil(float64(size.X)/spacing))+1, int(math.Ceil(float64(size.Y)/spacing))+1)
}

// spacingFor returns the pixels between nodes.
func spacingFor(size image.Point, mostNodes int) (spacing float64, ok bool) {
	for spacing = 4; mostNodes >= 4; spacing *= 1.1 {
		if nodes := nodesFor(size, spacing); nodes.X*nodes.Y <= mostNodes {
			return spacing, true
		}
	}
	return 0, false
}

func pyramid(first, second *image.RGBA) []*level {
	l := &level{first: rasterOf(first), second: rasterOf(second), pixelSide: 1}
	levels := []*level{l}
	for max(l.first.width, l.first.height) >= 16 {
		l = &level{first: l.first.halved(), second: l.second.halved(), pixelSide: 2 * l.pixelSide}
		levels = append(levels, l)
	}
	return levels
}

// explains reports whether the grid accounts for most of the difference between the frames.
func (l *level) explains() bool {
	l.warp()
	var before, after float32
	for i, change := range l.change.pixels {
		difference := l.second.pixels[i].minus(l.first.pixels[i])
		before += difference.dot(difference)
		after += change.dot(change)
	}
	return after < 0.35*before
}
