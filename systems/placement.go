package systems

import (
	"math"

	"github.com/parapara/parapara/components"
)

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
	p.scale(x, y)
	return p
}

func (p *Placement) scale(x, y float64) { p.GrowX, p.GrowY = (p.GrowX+1)*x-1, (p.GrowY+1)*y-1 }

// An affine takes (u, v) to (x + u·ux + v·vx, y + u·uy + v·vy).
type affine struct{ x, y, ux, uy, vx, vy float64 }

func (m *affine) apply(u, v float64) (x, y float64) {
	return m.x + u*m.ux + v*m.vx, m.y + u*m.uy + v*m.vy
}

// axes returns the world's steps for one frame pixel across, and one down.
// Drawing and hit boxes both use it, so they cannot disagree.
func (p *Placement) axes(look *components.SpriteData, t heading) (ux, uy, vx, vy float64) {
	sx, sy := p.GrowX+1, p.GrowY+1
	if look.FlipX {
		sx = -sx
	}
	if look.FlipY {
		sy = -sy
	}
	return t.cos * sx, t.sin * sx, -t.sin * sy, t.cos * sy
}

type heading struct{ sin, cos float64 }

// turn corrects the nearest angle in a table by a short series, which is right
// to nine places and several times faster than math.Sincos. It is kept small enough to inline.
func turn(angle float64) heading {
	const round = 3 << 51 // adding it leaves the nearest whole number in the lowest bits
	steps := angle*(tableSteps/(2*math.Pi)) + round
	near := turnTable[uint8(math.Float64bits(steps))]
	angle -= (steps - round) * (2 * math.Pi / tableSteps)
	s, c := angle-angle*angle*angle*(1.0/6), 1-angle*angle*0.5
	return heading{near.sin*c + near.cos*s, near.cos*c - near.sin*s}
}

// origin returns where the type's own pivot lies, along one coordinate, when the look's is at position.
func origin(look *components.SpriteData, position, u, v float64) float64 {
	return position - look.Pivot.X*u - look.Pivot.Y*v
}

const tableSteps = 256 // turn indexes the table with a byte

var turnTable = func() (table [tableSteps]heading) {
	for i := range tableSteps / 4 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / tableSteps)
		for at := i; at < tableSteps; at += tableSteps / 4 { // quarter turns are exact
			table[at].sin, table[at].cos = sin, cos
			sin, cos = cos, -sin
		}
	}
	return table
}()
