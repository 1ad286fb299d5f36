package stroke

import "math"

// A Point is a place or a direction, in pixels, with y down.
type Point struct{ X, Y float64 }

func (p Point) add(q Point) Point     { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) sub(q Point) Point     { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{p.X * k, p.Y * k} }
func (p Point) dot(q Point) float64   { return p.X*q.X + p.Y*q.Y }
func (p Point) length() float64       { return math.Sqrt(p.dot(p)) }
func (p Point) across() Point         { return Point{-p.Y, p.X} }

const (
	// miterLimit is how far a corner's tip may stand out, in half widths. That of
	// an equilateral triangle just fits, and a sharper one is cut off.
	miterLimit = 2
	// maxReach is how far a cut-off tip can be from its vertex, in half widths: over √(miterLimit² + 1).
	maxReach = 2.25
	// tiny is a length that counts as none.
	tiny = 1e-6
)

// A segment is a straight part of a chain.
type segment struct {
	from, to  Vertex
	direction Point // of length 1
	length    float64
}

// A join is the corner between two segments. Each is lengthened past it, and
// then cut along the line that halves the angle. So they meet as the sides of a
// picture frame do, and their shares of a pixel on that line add up to one.
//
// The zero join is a line's square end.
type join struct {
	at      Point
	forward Point   // across the cut, towards the later segment
	outward Point   // towards the tip; zero where the chain runs straight on
	tip     float64 // how much each segment is lengthened
	// standOut is how far the tip may go from the vertex. It shrinks to half a
	// width as the bend closes, so that a line that turns straight back grows no spike.
	standOut float64
	// depth is how far along each segment the cut goes. In a hairpin bend that is
	// no further than the shorter one, which could not fill the other's gap.
	depth float64
}

func newJoin(before, after *segment, halfWidth float64) join {
	sum := before.direction.add(after.direction)
	difference := before.direction.sub(after.direction)
	j := join{at: after.from.Point, forward: before.direction.across()}
	if sum.length() > tiny {
		j.forward = sum.times(1 / sum.length())
	}
	if difference.length() > tiny {
		j.outward = difference.times(1 / difference.length())
	}
	miter := halfWidth * difference.length() / max(sum.length(), tiny) // the tangent of half the turn
	j.tip = min(miter, maxReach*halfWidth)
	j.standOut = halfWidth * min(1+sum.length(), miterLimit)
	j.depth = min(miter, before.length, after.length)
	if miter <= j.depth {
		j.depth = math.Inf(1) // the cut leaves the line by its side
	}
	return j
}

// A polygon is convex. It has room for a rectangle and four cuts.
type polygon struct {
	corners [12]Point
	count   int
}

func (p *polygon) add(corner Point) {
	if p.count < len(p.corners) {
		p.corners[p.count] = corner
		p.count++
	}
}

// cut drops the part that lies more than limit from a point, in a direction.
func (p *polygon) cut(from, direction Point, limit float64) {
	whole := *p
	p.count = 0
	for i, corner := range whole.corners[:whole.count] {
		next := whole.corners[(i+1)%whole.count]
		over := corner.sub(from).dot(direction) - limit
		nextOver := next.sub(from).dot(direction) - limit
		if over <= 0 {
			p.add(corner)
		}
		if over*nextOver < 0 {
			p.add(corner.add(next.sub(corner).times(over / (over - nextOver))))
		}
	}
}

// outline returns the part of a segment's line between two distances from its start.
func (s *segment) outline(near, far, halfWidth float64, start, end *join) polygon {
	side := s.direction.across().times(halfWidth)
	a := s.from.add(s.direction.times(near))
	b := s.from.add(s.direction.times(far))
	p := polygon{corners: [12]Point{a.add(side), b.add(side), b.sub(side), a.sub(side)}, count: 4}
	if near < start.depth {
		p.cut(start.at, start.forward.times(-1), 0)
		p.cut(start.at, start.outward, start.standOut)
	}
	if far > s.length-end.depth {
		p.cut(end.at, end.forward, 0)
		p.cut(end.at, end.outward, end.standOut)
	}
	return p
}
