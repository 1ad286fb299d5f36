package main

import "math"

func clamp01(x float64) float64 { return max(0, min(x, 1)) }

// bell is 1 at a distance of 0, and about a third at a distance of width.
func bell(distance, width float64) float64 {
	return math.Exp(-distance * distance / (width * width))
}

// noise is smooth, and runs from about -1 to 1. It adds three layers of
// waves, each turned from the last, twice as fine and half as strong.
func noise(x, y, z float64) float64 {
	sum := 0.0
	for strength := 0.5; strength > 0.1; strength /= 2 {
		sum += strength * math.Sin(x+1.7*math.Sin(y+0.9*z)) * math.Cos(y+1.3*math.Sin(z+1.1*x))
		x, y = 1.6*x+1.2*y+3, 1.6*y-1.2*x+5
		z = 1.9*z + 7
	}
	return 1.5 * sum
}

type polygon []struct{ x, y float64 }

// contains counts the edges to the right of a point. From inside, there is an odd number.
func (p polygon) contains(x, y float64) bool {
	inside := false
	last := p[len(p)-1]
	for _, corner := range p {
		spansY := (corner.y > y) != (last.y > y)
		if spansY {
			edgeX := corner.x + (y-corner.y)*(last.x-corner.x)/(last.y-corner.y)
			if x < edgeX {
				inside = !inside
			}
		}
		last = corner
	}
	return inside
}

// A vec is a point or a direction in space, where z is towards the eye.
type vec struct{ x, y, z float64 }

func (a vec) plus(b vec) vec      { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) minus(b vec) vec     { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) normalised() vec     { return a.times(1 / math.Sqrt(a.dot(a))) }

func (a vec) cross(b vec) vec {
	return vec{
		a.y*b.z - a.z*b.y,
		a.z*b.x - a.x*b.z,
		a.x*b.y - a.y*b.x,
	}
}

// turned rotates a about an axis of length 1, by Rodrigues' formula.
func (a vec) turned(axis vec, sin, cos float64) vec {
	across := axis.cross(a).times(sin)
	along := axis.times(axis.dot(a) * (1 - cos))
	return a.times(cos).plus(across).plus(along)
}
