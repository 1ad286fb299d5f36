package systems

import (
	"math"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/parapara/parapara/anim"
)

// A Quad is a rectangle of a frame in world space: the corners that were its
// top left, top right, bottom right and bottom left. One with a corner that is
// NaN or infinite, as at such a position, overlaps and contains nothing.
type Quad [4]dmath.Vec2

// Rect returns the smallest upright rectangle around q.
func (q Quad) Rect() anim.Rect {
	left, right := q.along(dmath.Vec2{X: 1})
	top, bottom := q.along(dmath.Vec2{Y: 1})
	return anim.Rect{X: left, Y: top, W: right - left, H: bottom - top}
}

// Overlaps reports whether q and o share any area, however they are turned.
func (q Quad) Overlaps(o Quad) bool {
	for _, side := range [...]dmath.Vec2{q[1].Sub(q[0]), q[3].Sub(q[0]), o[1].Sub(o[0]), o[3].Sub(o[0])} {
		q0, q1 := q.along(side)
		o0, o1 := o.along(side)
		shared := max(q0, o0) < min(q1, o1) // false for NaN
		if !shared {
			return false
		}
	}
	return q.finite() && o.finite()
}

// Contains reports whether p is inside q, or on its edge.
func (q Quad) Contains(p dmath.Vec2) bool {
	for _, side := range [...]dmath.Vec2{q[1].Sub(q[0]), q[3].Sub(q[0])} {
		from, to := q.along(side)
		at := p.Dot(&side)
		inside := from < to && from <= at && at <= to // false for NaN
		if !inside {
			return false
		}
	}
	return q.finite()
}

func (q *Quad) finite() bool {
	for _, corner := range q {
		finite := math.Abs(corner.X) <= math.MaxFloat64 && math.Abs(corner.Y) <= math.MaxFloat64
		if !finite {
			return false
		}
	}
	return true
}

func (q *Quad) along(axis dmath.Vec2) (from, to float64) {
	a, b := q[0].Dot(&axis), q[1].Dot(&axis)
	c, d := q[2].Dot(&axis), q[3].Dot(&axis)
	return min(a, b, c, d), max(a, b, c, d)
}
