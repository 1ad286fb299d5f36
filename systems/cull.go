package systems

import "math"

// cull returns the rows that may touch the screen, with their places on it and their headings.
func (s *scene) cull(rows []row) []row {
	n := 0
	for i := range rows {
		r := &rows[i]
		at := &r.place
		x, y := s.camera.apply(at.X, at.Y)
		x += 0 * (at.Rotation + at.GrowX + at.GrowY) // NaN if one is not finite, which fails both tests
		r.x, r.y = x, y
		if (x > s.left && x < s.right && y > s.top && y < s.bottom || s.reaches(r)) && !r.look.Hidden {
			if r.heading = turn(at.Rotation); n < i {
				rows[n] = *r
			}
			n++
		}
	}
	return rows[:n]
}

// reaches tries a row whose pivot is off the screen. It uses a circle, which needs no angle.
func (s *scene) reaches(r *row) bool {
	const edge = 2 // for the filter and effects
	size := math.Abs(r.place.GrowX + 1)
	if other := math.Abs(r.place.GrowY + 1); other > size {
		size = other
	}
	radius := (r.state.Reach() + edge + math.Abs(r.look.Pivot.X) + math.Abs(r.look.Pivot.Y)) * size * s.zoom
	return r.x+radius > s.left && r.x-radius < s.right && r.y+radius > s.top && r.y-radius < s.bottom
}
