package geom

// A Rect is an area from (X0, Y0) to (X1, Y1), in the GPU's kind of number.
type Rect struct{ X0, Y0, X1, Y1 float32 }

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

// Intersection returns the area that r and o share, which may be empty.
func (r Rect) Intersection(o Rect) Rect {
	return Rect{max(r.X0, o.X0), max(r.Y0, o.Y0), min(r.X1, o.X1), min(r.Y1, o.Y1)}
}

// Moved returns r moved by (x, y).
func (r Rect) Moved(x, y float32) Rect { return Rect{r.X0 + x, r.Y0 + y, r.X1 + x, r.Y1 + y} }

// In reports whether r lies within o.
func (r Rect) In(o Rect) bool { return r.X0 >= o.X0 && r.Y0 >= o.Y0 && r.X1 <= o.X1 && r.Y1 <= o.Y1 }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.X0 >= r.X1 || r.Y0 >= r.Y1 }

// Area returns the width times the height.
func (r Rect) Area() float32 { return (r.X1 - r.X0) * (r.Y1 - r.Y0) }
