package render

import (
	"iter"
	"slices"

	"github.com/parapara/parapara/internal/geom"
)

// pieces cuts up to four areas along all their edges, and lists the pieces
// that lie in any. The pieces share their corners, so no seam
// can open between them.
//
//	┌───┬───┐
//	│ a │ a │
//	├───┼───┼───┐
//	│ a │a b│ b │
//	└───┼───┼───┤
//	    │ b │ b │
//	    └───┴───┘
func pieces(areas ...geom.Rect) iter.Seq[geom.Rect] {
	return func(yield func(geom.Rect) bool) {
		var xRoom, yRoom [8]float32
		xs, ys := xRoom[:0], yRoom[:0]
		for _, a := range areas {
			if !a.Empty() {
				xs = withEdge(withEdge(xs, a.X0), a.X1)
				ys = withEdge(withEdge(ys, a.Y0), a.Y1)
			}
		}
		for row := 1; row < len(ys); row++ {
			for column := 1; column < len(xs); column++ {
				piece := geom.Rect{X0: xs[column-1], Y0: ys[row-1], X1: xs[column], Y1: ys[row]}
				if slices.ContainsFunc(areas, piece.In) && !yield(piece) {
					return
				}
			}
		}
	}
}

// withEdge adds an edge to a rising list, unless it is there.
func withEdge(edges []float32, edge float32) []float32 {
	if slices.Contains(edges, edge) {
		return edges
	}
	edges = append(edges, edge)
	for i := len(edges) - 1; i > 0 && edges[i-1] > edge; i-- {
		edges[i-1], edges[i] = edge, edges[i-1]
	}
	return edges
}
