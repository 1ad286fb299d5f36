package grid

import (
	"image"
	"slices"
)

// RowLengths returns the cells in each row, up to its last that is not blank.
func (s *Sheet) RowLengths(g Grid) []int {
	lengths := make([]int, g.Rows)
	for row := range lengths {
		length := g.Columns
		for length > 0 && s.isBlank(g.cell(length-1, row)) {
			length--
		}
		lengths[row] = length
	}
	return lengths
}

func (s *Sheet) isBlank(area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if s.pixels.RGBAAt(x, y).A > 0 {
				return false
			}
		}
	}
	return true
}

// RowsAreActions tells a sheet with an action in each row from one animation that wraps. Either a
// row before the last is short, or the rows' ends look more like their own starts than the next row's.
func (s *Sheet) RowsAreActions(g Grid, lengths []int) bool {
	for len(lengths) > 0 && lengths[len(lengths)-1] == 0 {
		lengths = lengths[:len(lengths)-1]
	}
	if len(lengths) < 2 || g.Columns < 2 {
		return false
	}
	earlier := lengths[:len(lengths)-1]
	if slices.Min(earlier) < g.Columns {
		return true
	}
	toOwnStart := 0
	toNextStart := 0
	for row := range earlier {
		end := g.cell(g.Columns-1, row)
		toOwnStart += s.distance(end, g.cell(0, row))
		toNextStart += s.distance(end, g.cell(0, row+1))
	}
	return toOwnStart < toNextStart
}

// distance compares two cells of one size.
func (s *Sheet) distance(a, b image.Rectangle) (sum int) {
	for y := range a.Dy() {
		for x := range a.Dx() {
			sum += s.across.at(a.Min.X+x, a.Min.Y+y).distance(s.across.at(b.Min.X+x, b.Min.Y+y))
		}
	}
	return sum
}
