package render

import (
	"math"

	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/geom"
)

// position puts a row's sprite on the screen, where its pivot is at (x, y).
func (s *screen) position(sp *sprite, r *Row, x, y float64) {
	axes := axesOf(&r.Place, geom.HeadingOf(r.Place.Radians), r.Look)
	if !s.onlyPans {
		axes = axes.Then(s.camera.Axes)
	}
	if r.Look != &PlainLook && isReshaped(r.Look) {
		if isWarped(r.Look) {
			axes = warpOf(r.Look).Then(axes)
		}
		x, y = originOf(x, y, axes, r.Look)
	}
	sp.x, sp.y = float32(x), float32(y)
	sp.ux, sp.uy = float32(axes.UX), float32(axes.UY)
	sp.vx, sp.vy = float32(axes.VX), float32(axes.VY)
}

// ToWorld sets m to what takes a frame's pixels, measured from its type's pivot, to the world.
func ToWorld(m *geom.Matrix, place *geom.Place, look *components.SpriteData) {
	heading := geom.Heading{Cos: 1}
	if place.Radians != 0 {
		heading = geom.HeadingOf(place.Radians)
	}
	axes := axesOf(place, heading, look)
	if isWarped(look) {
		axes = warpOf(look).Then(axes)
	}
	m.Axes = axes
	m.X, m.Y = originOf(place.X, place.Y, axes, look)
}

func axesOf(place *geom.Place, heading geom.Heading, look *components.SpriteData) geom.Axes {
	scaleX, scaleY := place.ScaleX, place.ScaleY
	if look.FlipX {
		scaleX = -scaleX
	}
	if look.FlipY {
		scaleY = -scaleY
	}
	return geom.AxesOf(heading, scaleX, scaleY)
}

// isReshaped reports whether a look has a pivot, a stretch or a skew.
func isReshaped(look *components.SpriteData) bool {
	return math.Float64bits(look.Pivot.X)|math.Float64bits(look.Pivot.Y) != 0 || isWarped(look)
}

// isWarped tests bits, as that takes one branch where floats would take eight.
func isWarped(look *components.SpriteData) bool {
	return math.Float32bits(look.StretchX)|math.Float32bits(look.StretchY)|math.Float32bits(look.SkewX)|math.Float32bits(look.SkewY) != 0
}

// warpOf returns a look's stretch and skew, which apply before all else.
func warpOf(look *components.SpriteData) geom.Axes {
	leanX, leanY := math.Tan(float64(look.SkewX)), math.Tan(float64(look.SkewY))
	if look.FlipX != look.FlipY { // which then undoes this
		leanX, leanY = -leanX, -leanY
	}
	scaleX, scaleY := 1+float64(look.StretchX), 1+float64(look.StretchY)
	return geom.Axes{UX: scaleX, UY: leanY * scaleX, VX: leanX * scaleY, VY: scaleY}
}

// originOf returns where the type's own pivot lies, when the look's is at (x, y).
func originOf(x, y float64, axes geom.Axes, look *components.SpriteData) (originX, originY float64) {
	dx, dy := axes.Step(look.Pivot.X, look.Pivot.Y)
	return x - dx, y - dy
}
