package systems

import "github.com/parapara/parapara/internal/geom"

// A Placement is where a sprite is in the world. The zero value is at the
// origin, upright and at its own size. It is plain data, which JSON and gob save whole.
type Placement struct {
	// X and Y are where the pivot is.
	X, Y float64
	// Rotation is in radians, clockwise on the screen.
	Rotation float64

	// GrowX and GrowY are the scale less 1: 0 is life size, and 1 is twice that.
	// [Placement.Scaled] sets them from a scale.
	GrowX, GrowY float64
}

// Scaled returns p with its scale multiplied by x across and y down.
func (p Placement) Scaled(x, y float64) Placement {
	p.GrowX = (p.GrowX+1)*x - 1
	p.GrowY = (p.GrowY+1)*y - 1
	return p
}

func (p *Placement) writeTo(place *geom.Place) {
	place.X, place.Y = p.X, p.Y
	place.Radians = p.Rotation
	place.ScaleX, place.ScaleY = p.GrowX+1, p.GrowY+1
}
