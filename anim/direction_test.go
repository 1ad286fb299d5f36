package anim_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
)

var (
	twoWays   = []anim.Direction{anim.East, anim.West}
	fourWays  = []anim.Direction{anim.North, anim.West, anim.South, anim.East}
	eightWays = []anim.Direction{anim.South, anim.SouthWest, anim.West, anim.NorthWest, anim.North, anim.NorthEast, anim.East, anim.SouthEast}
)

func turning(name string, directions []anim.Direction) anim.Spec {
	spec := loop(name)
	spec.Directions = directions
	return spec
}

func TestEachClipShowsItsNearestDirection(t *testing.T) {
	for _, directions := range [][]anim.Direction{twoWays, fourWays, eightWays} {
		s := playing(must(t, turning("walk", directions)))
		for degrees := 0.7; degrees < 360; degrees += 3 {
			y, x := math.Sincos(degrees * math.Pi / 180)
			s.Face(40*x, 40*y)
			shownX, shownY := s.Facing().Vector()
			for _, d := range directions {
				if otherX, otherY := d.Vector(); otherX*x+otherY*y > shownX*x+shownY*y {
					t.Errorf("among %v, %g° shows %v, but %v is nearer", directions, degrees, s.Facing(), d)
				}
			}
			expect(t, "the variation's direction", directions[s.VariationIndex()], s.Facing())
		}
	}
}

func TestBetweenTwoDirectionsAnEntityKeepsItsOwn(t *testing.T) {
	for _, c := range []struct {
		name       string
		directions []anim.Direction
		vectors    [][2]float64
		want       anim.Direction
	}{
		{"up, then up and right", fourWays, [][2]float64{{0, -1}, {1, -1}, {1, -1}}, anim.North},
		{"right, then up and right", fourWays, [][2]float64{{1, 0}, {1, -1}}, anim.East},
		{"left, then falling", twoWays, [][2]float64{{-1, 0}, {0, 3}, {0, 4}}, anim.West},
		{"right, then jumping and falling", twoWays, [][2]float64{{1, 0}, {0, -3}, {0, 3}}, anim.East},
		{"standing still", fourWays, [][2]float64{{-1, 0}, {0, 0}}, anim.West},
		{"not a number", fourWays, [][2]float64{{-1, 0}, {math.NaN(), 1}, {math.Inf(1), 0}}, anim.West},
	} {
		s := playing(must(t, turning("walk", c.directions)))
		for _, v := range c.vectors {
			s.Face(v[0], v[1])
		}
		expect(t, c.name, s.Facing(), c.want)
	}
}

func TestFacingKeepsTheStrideAndTheQueueAndOutlastsClips(t *testing.T) {
	walk := must(t, turning("walk", fourWays), turning("run", eightWays), once("hurt"))
	s := playing(walk)
	s.Queue(walk.MustClip("run"))
	s.Advance(130*ms, nil)
	before := s.Frame()
	s.Face(2, 1)
	expect(t, "the frame", s.Frame(), before)
	expect(t, "the queue's length", len(s.Queued()), 1)
	expect(t, "the facing among four", s.Facing(), anim.East)

	s.Play(walk.MustClip("hurt"))
	expect(t, "the variation of a clip without directions", s.VariationIndex(), 0)
	*s = restored(t, s.Snapshot(), walk)
	s.Play(walk.MustClip("run"))
	expect(t, "the facing among eight, after a snapshot", s.Facing(), anim.SouthEast)

	s.SetVariation(2)
	s.CrossFade(walk, 100*ms)
	expect(t, "the facing that SetVariation chose", s.Facing(), anim.West)
	s.Face(anim.North.Vector())
	outgoing, _ := s.Outgoing()
	expect(t, "the outgoing side's facing", outgoing.Facing(), anim.North)
}

func TestShapesDifferByDirectionAndAreMirrored(t *testing.T) {
	spec := turning("walk", []anim.Direction{anim.South, anim.East}).Grid(20, 20)
	spec.Mirror = true
	spec.Pivot = map[int]anim.Point{anim.EveryFrame: {X: 8, Y: 20}}
	spec.Points = map[string]map[int]anim.Point{"hand": {anim.EveryFrame: {X: 9, Y: 10}}}
	spec.ByDirection = map[anim.Direction]anim.Shapes{anim.East: {
		Points: map[string]map[int]anim.Point{"hand": {anim.EveryFrame: {X: 15, Y: 12}}},
		Boxes:  map[string]map[int]anim.Rect{"sword": {0: {X: 14, Y: 0, W: 4, H: 2}}},
		Angles: map[string]map[int]float64{"hand": {0: 30}},
	}}
	typ := must(t, spec)
	expect(t, "the directions", fmt.Sprintf("%v", typ.Directions()), "[s e w]")
	expect(t, "the boxes", fmt.Sprint(typ.Boxes()), "[sword]")
	for d, want := range map[anim.Direction]string{
		anim.South: "{1 -10} 0 {0 0 0 0} false",
		anim.East:  "{7 -8} 30 {6 -20 4 2} false",
		anim.West:  "{-7 -8} -30 {-10 -20 4 2} true",
	} {
		s := playing(typ)
		s.Face(d.Vector())
		hand, _ := s.Point("hand")
		sword, _ := s.Box("sword")
		expect(t, d.String(), fmt.Sprint(hand, s.Angle("hand"), sword, s.Mirrored()), want)
	}
}

func TestDuringHoldsOnAWindowsFrames(t *testing.T) {
	spec := once("slash")
	spec.Windows = map[string][]int{"cancel": {1, 2}}
	s := playing(must(t, spec))
	for frame, want := range []bool{false, true, true, false} {
		s.SeekFrame(float64(frame))
		expect(t, fmt.Sprint("frame ", frame), s.During("cancel"), want)
	}
	expect(t, "with nothing playing", new(anim.State).During("cancel"), false)
}

func TestBadDirectionsAreErrorsThatNameTheChoices(t *testing.T) {
	for want, change := range map[string]func(*anim.Spec){
		`has "e" twice`:                       func(s *anim.Spec) { s.Directions = []anim.Direction{anim.East, anim.East} },
		`"e|w"; it must be one direction`:     func(s *anim.Spec) { s.Directions = []anim.Direction{anim.East | anim.West} },
		"names 2 variations, but there are 3": func(s *anim.Spec) { s.VariationAmount = 3 },
		`"n", but the directions are [e w]`:   func(s *anim.Spec) { s.ByDirection = map[anim.Direction]anim.Shapes{anim.North: {}} },
		`window "cancel"`:                     func(s *anim.Spec) { s.Windows = map[string][]int{"cancel": {99}} },
	} {
		spec := turning("walk", twoWays)
		change(&spec)
		if _, err := anim.New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %s in it", err, want)
		}
	}
}
