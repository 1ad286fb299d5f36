package anim

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/parapara/parapara/internal/suggest"
)

// A Direction is a point of the compass, with north at the top of the screen.
// Where several are meant, join them with |.
type Direction uint8

// The directions, clockwise.
const (
	East Direction = 1 << iota
	SouthEast
	South
	SouthWest
	West
	NorthWest
	North
	NorthEast

	EveryDirection Direction = 1<<iota - 1
)

var directionNames = []string{"e", "se", "s", "sw", "w", "nw", "n", "ne"}

// String gives a direction as type files do, such as "ne", and several as "e|w".
func (d Direction) String() string {
	var names []string
	for i, name := range directionNames {
		if d&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "|")
}

// eighths returns the turn from east, clockwise.
func (d Direction) eighths() int { return bits.TrailingZeros8(uint8(d)) }

// Vector returns the direction as a step of length 1; y grows downwards.
func (d Direction) Vector() (x, y float64) {
	if d&(NorthEast|East|SouthEast) != 0 {
		x++
	}
	if d&(NorthWest|West|SouthWest) != 0 {
		x--
	}
	if d&(SouthWest|South|SouthEast) != 0 {
		y++
	}
	if d&(NorthWest|North|NorthEast) != 0 {
		y--
	}
	if x != 0 && y != 0 {
		return x / math.Sqrt2, y / math.Sqrt2
	}
	return x, y
}

// mirrored swaps east and west.
func (d Direction) mirrored() Direction { return 1 << ((12 - d.eighths()) % 8) }

// allDirections returns the direction of each variation: the stored ones, and then those that Mirror makes.
func (s *Spec) allDirections() []Direction {
	all := slices.Clone(s.Directions)
	for _, d := range s.Directions {
		if s.Mirror && !slices.Contains(all, d.mirrored()) {
			all = append(all, d.mirrored())
		}
	}
	return all
}

func (s *Spec) checkDirections() error {
	for i, d := range s.Directions {
		if bits.OnesCount8(uint8(d)) != 1 {
			return fmt.Errorf("directions[%d] is %q; it must be one direction: %s", i, d, suggest.List(directionNames))
		}
		if slices.Contains(s.Directions[:i], d) {
			return fmt.Errorf("directions has %q twice", d)
		}
	}
	if len(s.Directions) > 0 && len(s.Directions) != s.VariationAmount {
		return fmt.Errorf("directions names %d variations, but there are %d", len(s.Directions), s.VariationAmount)
	}
	all := s.allDirections()
	if len(all) > 0 && s.FrameAmount > MaxFrames/len(all) {
		return fmt.Errorf("%d frames in %d directions are too many; the limit is %d in all", s.FrameAmount, len(all), MaxFrames)
	}
	for d := range s.ByDirection {
		if len(all) > 0 && !slices.Contains(all, d) {
			return fmt.Errorf("by_direction has %q, but the directions are %v", d, all)
		}
	}
	return nil
}

// Directions returns the direction of each variation, mirrored ones last, or nil for a type without any.
func (t *Type) Directions() []Direction { return slices.Clone(t.contents.directions) }
