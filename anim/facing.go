package anim

import (
	"math"
	"slices"
)

// A facing is a sixteenth of the circle, numbered clockwise from east; 0 is
// none. That is fine enough for clips of two, four or eight directions each to
// find the one that is nearest to the vector.
//
//	        n                 (2, 1) is 27° below east, which is facing 2
//	     12 │ 13              with e and w it shows e
//	w ──────┼────── e         with four directions it shows e
//	      5 │ 4 3 2 1         with eight it shows se
//	        s
type facing uint8

const facings = 16

// distanceTo returns the angle between a facing's middle and a direction, in halves of a sixteenth.
func (f facing) distanceTo(d Direction) int {
	const whole = 2 * facings
	clockwise := (2*int(f) - 1 - 4*d.eighths() + whole) % whole
	return min(clockwise, whole-clockwise)
}

// nearest returns the index of the direction that a facing shows.
func (f facing) nearest(directions []Direction) (index int) {
	for i, d := range directions {
		if f.distanceTo(d) < f.distanceTo(directions[index]) {
			index = i
		}
	}
	return index
}

// facingOf returns one of the two facings beside a direction: the one that is
// nearer to last or, if that does not decide, to east or west.
func facingOf(d, last Direction) facing {
	after := facing(2*d.eighths() + 1)
	before := (after+facings-2)%facings + 1
	switch {
	case last != 0 && before.distanceTo(last) < after.distanceTo(last):
		return before
	case last != 0 && after.distanceTo(last) < before.distanceTo(last):
		return after
	case d&(SouthEast|NorthWest|South) != 0:
		return before
	}
	return after
}

var compass = []Direction{East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast}

// Face turns the entity along a vector, such as its velocity; y grows downwards.
// Every clip with [Spec.Directions] then shows its nearest one, and plays on
// undisturbed. Exactly between two, it keeps to the one nearer to the last.
// A vector of no length, or one that is not finite, changes nothing.
func (s *State) Face(x, y float64) {
	across, down := math.Abs(x), math.Abs(y)
	longer, shorter := max(across, down), min(across, down)
	if !(longer > 0) || math.IsInf(longer, 0) {
		return
	}
	const tolerance, tanOfASixteenth = 1e-9, math.Sqrt2 - 1
	slope := shorter / longer

	sideways, upOrDown := East, South
	if x < 0 {
		sideways = West
	}
	if y < 0 {
		upOrDown = North
	}
	axis := sideways
	if down > across {
		axis = upOrDown
	}
	diagonal := diagonalBetween(sideways, upOrDown)
	switch {
	case slope < tolerance:
		s.faceExactly(axis)
	case slope > 1-tolerance:
		s.faceExactly(diagonal)
	case slope < tanOfASixteenth:
		s.facing = facingOf(axis, diagonal)
	default:
		s.facing = facingOf(diagonal, axis)
	}
}

func diagonalBetween(sideways, upOrDown Direction) Direction {
	switch sideways | upOrDown {
	case East | South:
		return SouthEast
	case West | South:
		return SouthWest
	case West | North:
		return NorthWest
	}
	return NorthEast
}

// faceExactly leaves a facing that is beside d as it is, so that asking on every tick changes nothing.
func (s *State) faceExactly(d Direction) {
	if s.facing == 0 || s.facing.distanceTo(d) > 1 {
		s.facing = facingOf(d, s.Facing())
	}
}

// Facing returns the direction that shows. In a clip without directions it is
// the nearest of the eight, or South if the entity has never been turned.
func (s *State) Facing() Direction {
	switch {
	case s.playing != nil && s.playing.directions != nil:
		return s.playing.directions[s.VariationIndex()]
	case s.facing == 0:
		return South
	}
	return compass[s.facing.nearest(compass)]
}

// Mirrored reports whether the direction that shows is one that [Spec.Mirror] made.
func (s *State) Mirrored() bool {
	return s.playing != nil && s.VariationIndex() >= s.playing.spec.VariationAmount
}

// linkDirections gives a clip its variation for each facing.
func (c *contents) linkDirections() {
	if len(c.spec.Directions) == 0 {
		return
	}
	c.directions = c.spec.allDirections()
	c.variations = len(c.directions)
	for f := range facing(facings) {
		c.byFacing[f] = uint8((f + 1).nearest(c.directions))
	}
}

// sourceOf returns the stored variation that a variation is, or mirrors.
func (c *contents) sourceOf(variation int) int {
	if variation < c.spec.VariationAmount {
		return variation
	}
	return slices.Index(c.directions, c.directions[variation].mirrored())
}
