package render

import (
	"iter"

	"github.com/parapara/parapara/internal/geom"
)

// pieces cuts two areas along all their edges, into at most nine pieces, and
// lists those that lie in either. The pieces share their corners, so no seam
// can open between them.
//
//	┌───┬───┐
//	│ a │ a │
//	├───┼───┼───┐
//	│ a │a b│ b │
//	└───┼───┼───┤
//	    │ b │ b │
//	    └───┴───┘
func pieces(a, b geom.Rect) iter.Seq[geom.Rect] {
	return func(yield func(geom.Rect) bool) {
		xs := ordered(a.X0, a.X1, b.X0, b.X1)
		ys := ordered(a.Y0, a.Y1, b.Y0, b.Y1)
		for i := range 9 {
			column, row := i%3, i/3
			piece := geom.Rect{X0: xs[column], Y0: ys[row], X1: xs[column+1], Y1: ys[row+1]}
			wanted := !piece.Empty() && (piece.In(a) || piece.In(b))
			if wanted && !yield(piece) {
				return
			}
		}
	}
}

// ordered merges a0 ≤ a1 with b0 ≤ b1.
func ordered(a0, a1, b0, b1 float32) [4]float32 {
	laterStart, earlierEnd := max(a0, b0), min(a1, b1)
	return [4]float32{min(a0, b0), min(laterStart, earlierEnd), max(laterStart, earlierEnd), max(a1, b1)}
}
