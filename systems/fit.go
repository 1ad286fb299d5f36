package systems

import "github.com/parapara/parapara/internal/art"

// A reading takes a point of a sprite to the place where one frame is sampled.
// A scale of 0 reads the page's blank.
type reading struct{ x, y, scale float32 }

// fit draws any pair of frames.
func (b *batch) fit(sp *sprite, st *style) {
	first, second := sp.first, sp.second
	if second == nil {
		second = first
	}
	c1, c2 := first.Cell, second.Cell
	r1 := reading{c1.Area.X0 - first.Rect.X0, c1.Area.Y0 - first.Rect.Y0, 1}
	r2 := reading{c2.Area.X0 - second.Rect.X0, c2.Area.Y0 - second.Rect.Y0, 1}
	if c1.Page != b.pages[0] || c2.Page != c1.Page {
		x1, y1, x2, y2 := b.bind(c1.Page, c2.Page)
		r1.x, r1.y, r2.x, r2.y = r1.x+x1, r1.y+y1, r2.x+x2, r2.y+y2
	}
	// Linear filtering spreads a frame by half a pixel, and an effect may by a whole one.
	var spread float32
	if b.effect != nil {
		spread = 1
	} else if st.linear {
		spread = 0.5
	}
	switch {
	case sp.second == nil:
		b.piece(sp, st, first.Rect.Grown(spread), r1, blank)
	case first == second || first.Rect == second.Rect:
		b.piece(sp, st, first.Rect.Grown(spread), r1, r2)
	case sp.fade == 0:
		b.piece(sp, st, first.Rect.Grown(spread), r1, r1)
	default:
		b.split(sp, st, first.Rect.Grown(spread), second.Rect.Grown(spread), r1, r2)
	}
}

var blank = reading{art.Blank, art.Blank, 0}

// split draws two frames of different outlines. Their edges cut the area into
// nine; each piece reads only the frames that cover it, and so no neighbour on
// the page. The pieces share their corners, so no seam can open.
func (b *batch) split(sp *sprite, st *style, first, second art.Rect, r1, r2 reading) {
	xs, ys := ordered(first.X0, first.X1, second.X0, second.X1), ordered(first.Y0, first.Y1, second.Y0, second.Y1)
	for row := range 3 {
		for column := range 3 {
			piece := art.Rect{X0: xs[column], Y0: ys[row], X1: xs[column+1], Y1: ys[row+1]}
			if piece.X0 == piece.X1 || piece.Y0 == piece.Y1 {
				continue
			}
			switch in1, in2 := piece.In(first), piece.In(second); {
			case in1 && in2:
				b.piece(sp, st, piece, r1, r2)
			case in1:
				b.piece(sp, st, piece, r1, blank)
			case in2:
				b.piece(sp, st, piece, blank, r2)
			}
		}
	}
}

func (b *batch) piece(sp *sprite, st *style, r art.Rect, first, second reading) {
	b.quad(sp, st, &r, first.over(r), second.over(r))
}

func (r reading) over(area art.Rect) *art.Rect {
	return &art.Rect{X0: r.x + area.X0*r.scale, Y0: r.y + area.Y0*r.scale, X1: r.x + area.X1*r.scale, Y1: r.y + area.Y1*r.scale}
}

// ordered merges a0 ≤ a1 with b0 ≤ b1.
func ordered(a0, a1, b0, b1 float32) [4]float32 {
	if b0 < a0 {
		a0, b0 = b0, a0
	}
	if b1 < a1 {
		a1, b1 = b1, a1
	}
	if a1 < b0 {
		a1, b0 = b0, a1
	}
	return [4]float32{a0, b0, a1, b1}
}
