package anim

// EveryFrame is the key, in [Spec.Pivot], [Spec.Boxes] and [Spec.Points], of
// the value for frames that have none of their own.
const EveryFrame = -1

// A Point is a position in pixels; y grows downwards.
type Point struct{ X, Y float64 }

// A Rect is a rectangle in pixels: its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Overlaps reports whether r and o share any area.
func (r Rect) Overlaps(o Rect) bool {
	return max(r.X, o.X) < min(r.X+r.W, o.X+o.W) && max(r.Y, o.Y) < min(r.Y+r.H, o.Y+o.H)
}

func forFrame[T Point | Rect](byFrame map[int]T, frame int) (v T, ok bool) {
	if len(byFrame) == 0 {
		return v, false
	}
	v, ok = byFrame[frame]
	if !ok {
		v, ok = byFrame[EveryFrame]
	}
	return v, ok
}

func (c *contents) pivot(frame int) Point {
	if p, ok := forFrame(c.spec.Pivot, frame); ok {
		return p
	}
	return Point{float64(c.spec.FrameSize.X) / 2, float64(c.spec.FrameSize.Y) / 2}
}

// pivotOnOwnFrame returns the pivot in the terms of the spec's boxes and points.
// Those are placed for the first variation, and another's frame may be smaller.
func (s *State) pivotOnOwnFrame(frame int) Point {
	c := s.playing
	pivot := c.pivot(frame)
	if offset := s.VariationOffset(); offset > 0 && c.art != nil {
		_, own := c.art.Origin(offset + frame)
		_, first := c.art.Origin(frame)
		shift := own.Min.Sub(first.Min)
		return Point{pivot.X - float64(shift.X), pivot.Y - float64(shift.Y)}
	}
	return pivot
}

// Pivot returns the current frame's pivot, measured from the top left corner of
// the type's Size, within which smaller frames are placed.
func (s *State) Pivot() Point {
	if s.playing == nil {
		return Point{}
	}
	frame, _, _ := s.Pair()
	return s.playing.pivot(frame)
}

// Box returns the current frame's hit box of that name, in units from the pivot;
// a unit is [Spec.Density] pixels. It reports false if the frame has none, or nothing is drawn.
// For the box in world space, see package systems.
func (s *State) Box(name string) (Rect, bool) {
	frame, _, _ := s.Pair()
	if frame < 0 {
		return Rect{}, false
	}
	r, _ := forFrame(s.playing.spec.Boxes[name], frame)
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

// Point returns the current frame's attachment point of that name, in units
// from the pivot. It reports false if the frame has none, or nothing is drawn.
func (s *State) Point(name string) (Point, bool) {
	frame, _, _ := s.Pair()
	if frame < 0 {
		return Point{}, false
	}
	p, ok := forFrame(s.playing.spec.Points[name], frame)
	if !ok {
		return Point{}, false
	}
	o := s.pivotOnOwnFrame(frame)
	d := s.playing.spec.Density
	return Point{(p.X - o.X) / d, (p.Y - o.Y) / d}, true
}
