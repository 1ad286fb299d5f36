// Package geom takes a sprite's own pixels to the world and to the screen.
// Drawing and hit boxes both use it, so they cannot disagree.
package geom

import "math"

// A Place is where a sprite is in the world.
type Place struct {
	X, Y           float64 // of the pivot
	Radians        float64 // clockwise on the screen
	ScaleX, ScaleY float64
}

// Axes are the steps for one pixel across a sprite (U), and one down (V).
type Axes struct{ UX, UY, VX, VY float64 }

// AxesOf returns the axes of a sprite that is scaled, and then turned. A negative scale flips it.
func AxesOf(h Heading, scaleX, scaleY float64) Axes {
	return Axes{
		UX: h.Cos * scaleX,
		UY: h.Sin * scaleX,
		VX: -h.Sin * scaleY,
		VY: h.Cos * scaleY,
	}
}

// Step returns the distance that u pixels across and v down come to.
func (a Axes) Step(u, v float64) (x, y float64) {
	return u*a.UX + v*a.VX, u*a.UY + v*a.VY
}

// Then returns the axes as seen through outer, such as a camera's.
func (a Axes) Then(outer Axes) Axes {
	return Axes{
		UX: a.UX*outer.UX + a.UY*outer.VX,
		UY: a.UX*outer.UY + a.UY*outer.VY,
		VX: a.VX*outer.UX + a.VY*outer.VX,
		VY: a.VX*outer.UY + a.VY*outer.VY,
	}
}

// Stretch returns the farthest that a step of length 1 can move in x, or in y.
func (a Axes) Stretch() float64 {
	return math.Sqrt(max(a.UX*a.UX+a.VX*a.VX, a.UY*a.UY+a.VY*a.VY))
}

// A Matrix is some axes, and where their origin lies.
type Matrix struct {
	X, Y float64
	Axes
}

// Apply returns where the point (u, v) lies.
func (m *Matrix) Apply(u, v float64) (x, y float64) {
	return m.X + u*m.UX + v*m.VX, m.Y + u*m.UY + v*m.VY
}
