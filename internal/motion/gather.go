package motion

import "math"

const (
	// outlier is the difference of colour beyond which a pixel counts for less, as one frame may hide it.
	outlier = 8

	// stepShare is how much of each correction is made. Weights that distrust outliers leave it short.
	stepShare = 1.25

	// relighting is how much of an even change of brightness round a node is put down to light, not motion.
	relighting = 0.9

	// alphaWeight is what the outline counts for beside a colour channel.
	alphaWeight = 0.6
)

// sums are what the pixels round a node say of a further move d: their squared
// error is xx·dx² + 2·xy·dx·dy + yy·dy² + 2·(xt·dx + yt·dy), and a constant.
type sums struct {
	slopes products
	light  light
}

// products are those of the slopes across (x) and down (y), and of the change between the frames (t).
type products struct {
	xx, xy, yy float32
	change     vector // xt and yt
}

// light is the totals of the brightness's slopes and change, and of the pixels' weights.
type light struct{ x, y, t, weight float32 }

func (s *sums) add(o *sums, k float32) {
	s.slopes.xx += k * o.slopes.xx
	s.slopes.xy += k * o.slopes.xy
	s.slopes.yy += k * o.slopes.yy
	s.slopes.change.x += k * o.slopes.change.x
	s.slopes.change.y += k * o.slopes.change.y
	s.light.x += k * o.light.x
	s.light.y += k * o.light.y
	s.light.t += k * o.light.t
	s.light.weight += k * o.light.weight
}

// withoutRelighting returns the products less what a change of brightness alone would explain.
func (s *sums) withoutRelighting() products {
	const channels, tiny = 3, 1e-3
	p, l := s.slopes, s.light
	k := relighting / (channels*l.weight + tiny)
	return products{p.xx - k*l.x*l.x, p.xy - k*l.x*l.y, p.yy - k*l.y*l.y, p.change.minus(vector{l.x, l.y}.times(k * l.t))}
}

// warp moves both frames half-way along the grid.
func (s *solver) warp() {
	line, half := make([]vector, s.columns), 0.5/s.pixelSide
	first, second := &s.first, &s.second
	for y, onGrid := range s.rowOf {
		s.line(line, onGrid)
		mean, change := s.mean.row(y), s.change.row(y)
		clear(mean)
		clear(change)
		for x, at := range s.columnOf {
			move := line[at.node].towards(line[at.node+1], at.share).times(half)
			inFirst := first.placeOf(float32(x)-move.x, float32(y)-move.y)
			inSecond := second.placeOf(float32(x)+move.x, float32(y)+move.y)
			if !first.inked[inFirst.index] && !second.inked[inSecond.index] {
				continue
			}
			a, b := first.read(inFirst).weighed(), second.read(inSecond).weighed()
			mean[x] = a.plus(b).times(0.5)
			change[x] = b.minus(a)
		}
	}
}

// gather works out each node's sums from the warped frames. It returns how
// far the frames still differ where they have detail, in levels of colour.
func (s *solver) gather() (misfit float32) {
	var detailed float32 // pixels
	s.sums = zeroed(s.sums, len(s.moves))
	line := make([]sums, s.columns)
	perPixel, stride := 0.5/s.pixelSide, s.mean.stride
	for y, onGrid := range s.rowOf {
		clear(line)
		above := s.mean.pixels[y*stride+1:]
		here := s.mean.pixels[(y+1)*stride:]
		below := s.mean.pixels[(y+2)*stride+1:]
		for x, change := range s.change.row(y) {
			if here[x+1] == (colour{}) {
				continue
			}
			across, down := here[x+2].minus(here[x]).times(perPixel), below[x].minus(above[x]).times(perPixel)
			xx, yy := across.dot(across), down.dot(down)
			if xx+yy == 0 {
				continue
			}
			var pixel sums
			pixel.slopes = products{xx, across.dot(down), yy, vector{across.dot(change), down.dot(change)}}
			pixel.light = light{across.brightness(), down.brightness(), change.brightness(), 1}
			distance := squareRoot(change.dot(change) + outlier*outlier)
			misfit += distance - outlier
			detailed++
			weight := outlier / distance
			at := s.columnOf[x]
			line[at.node].add(&pixel, weight*(1-at.share))
			line[at.node+1].add(&pixel, weight*at.share)
		}
		upper, lower := s.sums[onGrid.node*s.columns:], s.sums[(onGrid.node+1)*s.columns:]
		for i := range line {
			if line[i].light.weight == 0 {
				continue
			}
			upper[i].add(&line[i], 1-onGrid.share)
			lower[i].add(&line[i], onGrid.share)
		}
	}
	return misfit / max(detailed, 1)
}

func (c colour) weighed() colour { return colour{c.r, c.g, c.b, alphaWeight * c.a} }

func (c colour) brightness() float32 { return c.r + c.g + c.b }

func squareRoot(v float32) float32 { return float32(math.Sqrt(float64(v))) }
