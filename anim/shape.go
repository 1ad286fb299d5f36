package anim

import (
	"math"
	"slices"

	"github.com/parapara/parapara/internal/byframe"
)

// EveryFrame is the key, in [Spec.Pivot], [Spec.Boxes] and [Spec.Points], of
// the value for frames that have none of their own.
const EveryFrame = byframe.Every

// A Point is a position in pixels; y grows downwards.
type Point struct{ X, Y float64 }

// A Rect is a rectangle in pixels: its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Overlaps reports whether r and o share any area.
func (r Rect) Overlaps(o Rect) bool {
	return max(r.X, o.X) < min(r.X+r.W, o.X+o.W) && max(r.Y, o.Y) < min(r.Y+r.H, o.Y+o.H)
}

func (c *contents) pivot(variation, frame int) Point {
	if p, ok := byframe.On(c.shapesOf(variation).Pivot, frame); ok {
		return p
	}
	return Point{float64(c.spec.FrameSize.X) / 2, float64(c.spec.FrameSize.Y) / 2}
}

// pivotOnOwnFrame returns the pivot in the terms of the spec's boxes and points.
// Those are placed for the first variation, and another's frame may be smaller.
func (s *State) pivotOnOwnFrame(frame int) Point {
	c := s.playing
	variation := s.VariationIndex()
	pivot := c.pivot(variation, frame)
	source := c.sourceOf(variation)
	if source == 0 || c.art == nil {
		return pivot
	}
	_, own := c.art.Origin(source*c.frames + frame)
	_, first := c.art.Origin(frame)
	shift := own.Min.Sub(first.Min)
	if source != variation {
		shift.X = -shift.X
	}
	return Point{pivot.X - float64(shift.X), pivot.Y - float64(shift.Y)}
}

// Pivot returns the current frame's pivot, measured from the top left corner of
// the type's Size, within which smaller frames are placed.
func (s *State) Pivot() Point {
	if s.playing == nil {
		return Point{}
	}
	frame, _, _ := s.Pair()
	return s.playing.pivot(s.VariationIndex(), frame)
}

// Box returns the current frame's hit box of that name, in units from the pivot;
// a unit is [Spec.Density] pixels. It reports false if the frame has none, or
// nothing is drawn. With [Spec.Motion] it moves with the fade, to the next frame's
// if that has one. For the box in world space, see package systems.
func (s *State) Box(name string) (Rect, bool) {
	frame, next, fade := s.Pair()
	r, ok := s.boxOn(frame, name)
	if !ok || fade == 0 || !s.playing.spec.Motion {
		return r, ok
	}
	if to, ok := s.boxOn(next, name); ok {
		r = Rect{between(r.X, to.X, fade), between(r.Y, to.Y, fade), between(r.W, to.W, fade), between(r.H, to.H, fade)}
	}
	return r, true
}

func (s *State) boxOn(frame int, name string) (Rect, bool) {
	if frame == noFrame {
		return Rect{}, false
	}
	r, _ := byframe.On(s.shapes().Boxes[name], frame)
	if r.W == 0 || r.H == 0 {
		return Rect{}, false
	}
	o := s.pivotOnOwnFrame(frame)
	r.X -= o.X
	r.Y -= o.Y
	if d := s.playing.spec.Density; d != 1 { // saves four divisions
		r = Rect{r.X / d, r.Y / d, r.W / d, r.H / d}
	}
	return r, true
}

// Point is [State.Box] for an attachment point.
func (s *State) Point(name string) (Point, bool) {
	frame, next, fade := s.Pair()
	p, ok := s.pointOn(frame, name)
	if !ok || fade == 0 || !s.playing.spec.Motion {
		return p, ok
	}
	if to, ok := s.pointOn(next, name); ok {
		p = Point{between(p.X, to.X, fade), between(p.Y, to.Y, fade)}
	}
	return p, true
}

func (s *State) pointOn(frame int, name string) (Point, bool) {
	if frame == noFrame {
		return Point{}, false
	}
	p, ok := byframe.On(s.shapes().Points[name], frame)
	if !ok {
		return Point{}, false
	}
	o := s.pivotOnOwnFrame(frame)
	d := s.playing.spec.Density
	return Point{(p.X - o.X) / d, (p.Y - o.Y) / d}, true
}

// Angle returns the angle of the current frame's point of that name, in degrees
// clockwise, or 0. With [Spec.Motion] it turns with the fade, the shorter way round.
func (s *State) Angle(name string) float64 {
	frame, next, fade := s.Pair()
	if frame == noFrame {
		return 0
	}
	byFrame := s.shapes().Angles[name]
	degrees, _ := byframe.On(byFrame, frame)
	if fade == 0 || !s.playing.spec.Motion {
		return degrees
	}
	to, _ := byframe.On(byFrame, next)
	return between(degrees, degrees+math.Remainder(to-degrees, 360), fade)
}

// During reports whether the frame that is up is in the window of that name.
func (s *State) During(window string) bool {
	frame, _, _ := s.Pair()
	return frame != noFrame && slices.Contains(s.playing.spec.Windows[window], frame)
}

// between rounds alike on every platform, as a game's rules may rest on it: the conversion forbids fusing.
func between(from, to, share float64) float64 { return from + float64((to-from)*share) }
