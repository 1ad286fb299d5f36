package main

import (
	"image"
	"math"
	"math/rand/v2"
)

type vec struct{ x, y, z float64 }

func (a vec) plus(b vec) vec      { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) times(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) cross(b vec) vec     { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }
func (a vec) unit() vec           { return a.times(1 / math.Sqrt(a.dot(a))) }

func (a vec) turned(axis vec, sin, cos float64) vec {
	return a.times(cos).plus(axis.cross(a).times(sin)).plus(axis.times(axis.dot(a) * (1 - cos)))
}

// rock renders one turn of a cratered asteroid, as a dense cloud of lit points.
func rock(seed uint64, count, size int) (turn []*image.NRGBA) {
	rng := rand.New(rand.NewPCG(seed, 7))
	direction := func() vec { return vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}.unit() }
	axis, long, shift := vec{rng.Float64() - 0.5, 1, 0.3}.unit(), direction(), direction().times(9)
	craters := make([]vec, 16)
	for i := range craters {
		craters[i] = direction()
	}
	surface := func(d vec) vec {
		d = d.unit()
		p := d.times(2).plus(shift)
		r := 0.68 + 0.12*d.dot(long)*d.dot(long) + 0.09*noise(p.x, p.y, p.z) + 0.012*noise(5*p.y, 5*p.z, 5*p.x)
		for i, c := range craters {
			width := 0.14 + 0.016*float64(i)
			if away := math.Sqrt(max(0, 2-2*d.dot(c))) / width; away < 2 {
				r += width * (0.07*bell(away-1, 0.25) - 0.2*max(0, 1-away*away))
			}
		}
		return d.times(r)
	}

	type point struct{ at, normal vec }
	side := 3 * size
	cloud := make([]point, 14*side*side)
	for i := range cloud {
		z := 1 - (2*float64(i)+1)/float64(len(cloud))
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		d := vec{cos * math.Sqrt(1-z*z), sin * math.Sqrt(1-z*z), z}
		u, at := d.cross(vec{0.3, 0.5, 0.8}).unit().times(0.004), surface(d)
		cloud[i] = point{at, surface(d.plus(u)).plus(at.times(-1)).cross(surface(d.plus(d.cross(u))).plus(at.times(-1))).unit()}
	}

	stone := []ink{rgb(0.66, 0.64, 0.66), rgb(0.78, 0.6, 0.44), rgb(0.5, 0.62, 0.74), rgb(0.74, 0.48, 0.4)}[seed%4]
	sun, glow := vec{-0.55, -0.6, 0.58}.unit(), vec{0.8, 0.55, -0.1}.unit()
	for f := range count {
		sin, cos := math.Sincos(2 * math.Pi * float64(f) / float64(count))
		depth, colour := make([]float64, side*side), make([]ink, side*side)
		cell := func(x, y float64) int { return int((y+1)/2*float64(side))*side + int((x+1)/2*float64(side)) }
		for _, p := range cloud {
			if at := p.at.turned(axis, sin, cos); at.z+2 > depth[cell(at.x, at.y)] {
				n, i := p.normal.turned(axis, sin, cos), cell(at.x, at.y)
				depth[i], colour[i] = at.z+2, stone.lit(0.14+1.1*unit(n.dot(sun))).plus(ink{0.04, 0.1, 0.24, 0}.times(unit(n.dot(glow))))
			}
		}
		turn = append(turn, paint(size, size, func(x, y float64) ink { return colour[cell(x, y)] }))
	}
	return turn
}
