package grid

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A Grid is one reading of a sheet. Lengths are in pixels.
type Grid struct {
	Size, Margin, Spacing image.Point
	Columns, Rows         int
	score                 float64
}

// Cells returns the number of cells, blank ones included.
func (g Grid) Cells() int { return g.Columns * g.Rows }

func (g Grid) cell(column, row int) image.Rectangle {
	pitch := g.Size.Add(g.Spacing)
	corner := g.Margin.Add(image.Pt(column*pitch.X, row*pitch.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(g.Size)}
}

// Readings returns the grids that the pixels suggest, the likeliest first. The whole image is always among them.
func (s *Sheet) Readings() []Grid {
	var all []Grid
	rows := s.down.divisions(s.Opaque)
	for _, across := range s.across.divisions(s.Opaque) {
		for _, down := range rows {
			all = append(all, Grid{
				Size:    image.Pt(across.size, down.size),
				Margin:  image.Pt(across.margin, down.margin),
				Spacing: image.Pt(across.spacing, down.spacing),
				Columns: across.count,
				Rows:    down.count,
				score:   scoreOf(across, down),
			})
		}
	}
	slices.SortStableFunc(all, func(g, h Grid) int { return cmp.Compare(h.score, g.score) })
	return all
}

// scoreOf puts a grid last if only its frames' shape speaks for it, so that a long beam is not cut into squares.
func scoreOf(across, down division) float64 {
	const last = -1000
	score := across.score + down.score + shapeScore(across.size, down.size)
	if across.count*down.count > 1 && max(across.score, down.score) <= 0 {
		return score + last
	}
	return score
}

// shapeScore favours square frames, and counts against those over twice as long as they are wide.
func shapeScore(width, height int) float64 {
	if width == height {
		return 1
	}
	doublings := math.Abs(math.Log2(float64(width) / float64(height)))
	return -1.5 * max(doublings-1, 0)
}

// WithSize returns the grid of a given frame size. It has a margin or a spacing only if one of the
// readings has. ok is false if no frame fits, or if the frames leave art over.
func (s *Sheet) WithSize(size image.Point, readings []Grid) (g Grid, ok bool) {
	for _, g := range readings {
		if g.Size == size {
			return g, true
		}
	}
	whole := s.Size()
	if size.X < 1 || size.Y < 1 || size.X > whole.X || size.Y > whole.Y {
		return Grid{}, false
	}
	g = Grid{Size: size, Columns: whole.X / size.X, Rows: whole.Y / size.Y}
	hasInk := func(pixels int) bool { return pixels > 0 }
	artOver := slices.ContainsFunc(s.across.ink[g.Columns*size.X:], hasInk) || slices.ContainsFunc(s.down.ink[g.Rows*size.Y:], hasInk)
	return g, !artOver
}

// Fills reports whether a grid leaves no pixels over.
func (s *Sheet) Fills(g Grid) bool {
	return g.cell(g.Columns-1, g.Rows-1).Max.Add(g.Margin) == s.Size()
}
