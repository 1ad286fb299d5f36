package geom

import "image"

// A Rect is an area from (X0, Y0) to (X1, Y1), in the GPU's kind of number.
type Rect struct{ X0, Y0, X1, Y1 float32 }

// RectOf returns an area of pixels as measured from (x, y), at some pixels to a unit.
func RectOf(r image.Rectangle, x, y, pixelsPerUnit float64) Rect {
	return Rect{
		X0: float32(float64(r.Min.X)/pixelsPerUnit - x),
		Y0: float32(float64(r.Min.Y)/pixelsPerUnit - y),
		X1: float32(float64(r.Max.X)/pixelsPerUnit - x),
		Y1: float32(float64(r.Max.Y)/pixelsPerUnit - y),
	}
}

// Union returns the smallest area that holds r and o.
func (r Rect) Union(o Rect) Rect {
	return Rect{min(r.X0, o.X0), min(r.Y0, o.Y0), max(r.X1, o.X1), max(r.Y1, o.Y1)}
}

// Join is Union for areas that may be empty, and then count for nothing.
func (r Rect) Join(o Rect) Rect {
	switch {
	case o.Empty():
		return r
	case r.Empty():
		return o
	}
	return r.Union(o)
}

// Grown returns r with a margin all round.
func (r Rect) Grown(by float32) Rect { return Rect{r.X0 - by, r.Y0 - by, r.X1 + by, r.Y1 + by} }

// In reports whether r lies within o.
func (r Rect) In(o Rect) bool { return r.X0 >= o.X0 && r.Y0 >= o.Y0 && r.X1 <= o.X1 && r.Y1 <= o.Y1 }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.X0 >= r.X1 || r.Y0 >= r.Y1 }

// Area returns the width times the height.
func (r Rect) Area() float32 { return (r.X1 - r.X0) * (r.Y1 - r.Y0) }
