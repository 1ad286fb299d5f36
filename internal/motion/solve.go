package motion

import "math"

// A level is both frames at one size of the pyramid, and the grid that is found there.
type level struct {
	first, second *raster
	pixelSide     float32 // in the frames' pixels
	*grid

	columnOf, rowOf []between // where each pixel lies on the grid
	mean, change    *raster   // of the two frames, once both are moved half-way
	sums            []sums
}

// sums are what the pixels round a node say of a further move d: their squared
// error is (xx, xy, yy)·(dx², 2·dx·dy, dy²) + 2·(xt·dx + yt·dy) + tt.
type sums struct{ xx, xy, yy, xt, yt, tt float32 }

func (s *sums) add(o *sums, k float32) {
	s.xx += k * o.xx
	s.xy += k * o.xy
	s.yy += k * o.yy
	s.xt += k * o.xt
	s.yt += k * o.yt
	s.tt += k * o.tt
}

func (l *level) setGrid(g *grid, width, height int) {
	l.grid = g
	l.columnOf = placesOnGrid(l.first.width, l.pixelSide/float32(width), g.columns)
	l.rowOf = placesOnGrid(l.first.height, l.pixelSide/float32(height), g.rows)
	l.mean = newRaster(l.first.width, l.first.height)
	l.change = newRaster(l.first.width, l.first.height)
	l.sums = make([]sums, len(g.moves))
}

func placesOnGrid(pixels int, shareOfEach float32, nodes int) []between {
	places := make([]between, pixels)
	for i := range places {
		places[i] = betweenAt((float32(i)+0.5)*shareOfEach, nodes)
	}
	return places
}

// warp moves both frames half-way along the grid.
func (l *level) warp() {
	line, half := make([]vector, l.columns), 0.5/l.pixelSide
	for y, onGrid := range l.rowOf {
		l.line(line, onGrid)
		mean, change := l.mean.row(y), l.change.row(y)
		for x, at := range l.columnOf {
			move := line[at.node].towards(line[at.node+1], at.share).times(half)
			a := l.first.at(float32(x)-move.x, float32(y)-move.y)
			b := l.second.at(float32(x)+move.x, float32(y)+move.y)
			mean[x] = a.plus(b).times(0.5)
			change[x] = b.minus(a)
		}
	}
}

const robustness = 8

// gather works out each node's sums. A pixel that is far out counts for less, as it may be hidden in one frame.
func (l *level) gather() {
	clear(l.sums)
	line := make([]sums, l.columns)
	slope := 0.5 / l.pixelSide
	for y, onGrid := range l.rowOf {
		clear(line)
		stride := l.mean.stride
		above, here, below := l.mean.pixels[y*stride+1:], l.mean.pixels[(y+1)*stride:], l.mean.pixels[(y+2)*stride+1:]
		for x, change := range l.change.row(y) {
			across, down := here[x+2].minus(here[x]).times(slope), below[x].minus(above[x]).times(slope)
			s := sums{xx: across.dot(across), yy: down.dot(down), tt: change.dot(change)}
			if s.xx+s.yy+s.tt == 0 {
				continue
			}
			s.xy, s.xt, s.yt = across.dot(down), across.dot(change), down.dot(change)
			weight := robustness / float32(math.Sqrt(float64(s.tt+robustness*robustness)))
			at := l.columnOf[x]
			line[at.node].add(&s, weight*(1-at.share))
			line[at.node+1].add(&s, weight*at.share)
		}
		upper, lower := l.sums[onGrid.node*l.columns:], l.sums[(onGrid.node+1)*l.columns:]
		for i := range line {
			upper[i].add(&line[i], 1-onGrid.share)
			lower[i].add(&line[i], onGrid.share)
		}
	}
}

// An equation gives a node's move from the sum of its neighbours'.
type equation struct {
	xx, xy, yy float32
	offset     vector
}

// relax finds the moves that best fit the sums and each other, by over-relaxation.
func (l *level) relax(smoothness float32, sweeps int) {
	// A border of zeros spares the sweeps their tests.
	stride := l.columns + 2
	moves := make([]vector, stride*(l.rows+2))
	equations := make([]equation, len(l.moves))
	for row := range l.rows {
		copy(moves[(row+1)*stride+1:], l.moves[row*l.columns:][:l.columns])
		for column := range l.columns {
			neighbours := float32(min(column, 1) + min(l.columns-1-column, 1) + min(row, 1) + min(l.rows-1-row, 1))
			i := row*l.columns + column
			equations[i] = l.sums[i].equation(l.moves[i], smoothness, neighbours)
		}
	}
	for range sweeps {
		for row := range l.rows {
			above, here, below := moves[row*stride+1:], moves[(row+1)*stride:], moves[(row+2)*stride+1:]
			for column, e := range equations[row*l.columns:][:l.columns] {
				sum := above[column].plus(below[column]).plus(here[column+2]).plus(here[column])
				best := vector{e.xx*sum.x + e.xy*sum.y + e.offset.x, e.xy*sum.x + e.yy*sum.y + e.offset.y}
				here[column+1] = here[column+1].towards(best, 1.7)
			}
		}
	}
	for row := range l.rows {
		copy(l.moves[row*l.columns:][:l.columns], moves[(row+1)*stride+1:])
	}
}

func (s *sums) equation(now vector, smoothness, neighbours float32) equation {
	xx, yy := s.xx+smoothness*neighbours, s.yy+smoothness*neighbours
	xy := s.xy
	pull := vector{(s.xx*now.x + s.xy*now.y) - s.xt, (s.xy*now.x + s.yy*now.y) - s.yt}
	inverse := 1 / (xx*yy - xy*xy)
	xx, xy, yy = yy*inverse, -xy*inverse, xx*inverse
	return equation{
		xx: xx * smoothness, xy: xy * smoothness, yy: yy * smoothness,
		offset: vector{xx*pull.x + xy*pull.y, xy*pull.x + yy*pull.y},
	}
}
