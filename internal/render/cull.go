package render

import (
	"image"
	"math"

	"github.com/parapara/parapara/internal/geom"
)

// A screen is the destination, as seen through the camera.
type screen struct {
	camera   *geom.Matrix
	onlyPans bool
	zoom     float64 // the camera's greatest stretch

	wholePanX, wholePanY float64 // the camera's shift, rounded

	left, top, right, bottom float64
}

// set works field by field, as a literal would be built and then copied.
func (s *screen) set(dst image.Rectangle, camera *geom.Matrix) {
	s.camera = camera
	s.onlyPans = camera.Axes == geom.Axes{UX: 1, VY: 1}
	s.zoom = 1
	if !s.onlyPans {
		s.zoom = camera.Stretch()
	}
	s.wholePanX, s.wholePanY = roundHalfUp(camera.X), roundHalfUp(camera.Y)
	s.left, s.top = float64(dst.Min.X), float64(dst.Min.Y)
	s.right, s.bottom = float64(dst.Max.X), float64(dst.Max.Y)
}

// cull returns the rows that may touch the screen, and gives as many sprites their positions.
func (l *List) cull(rows []Row, sprites []sprite) []Row {
	s := &l.screen
	kept := 0
	for i := range rows {
		r := &rows[i]
		at := &r.Place
		x, y := l.Camera.Apply(at.X, at.Y)
		x += 0 * (at.Radians + at.ScaleX + at.ScaleY) // NaN if one is not finite, which fails every test
		pivotShows := x > s.left && x < s.right && y > s.top && y < s.bottom
		if !pivotShows && !l.reaches(r, x, y) || r.Look.Hidden {
			continue
		}
		s.position(&sprites[kept], r, x, y)
		if kept < i {
			rows[kept] = *r
		}
		kept++
	}
	return rows[:kept]
}

// reaches tries a row whose pivot is off the screen. It uses a circle, which needs no angle.
func (l *List) reaches(r *Row, x, y float64) bool {
	s := &l.screen
	// A filter or an effect spreads a frame by a unit or two, and a mip level by as many pixels.
	const edge = 3
	scale := math.Abs(r.Place.ScaleX)
	if other := math.Abs(r.Place.ScaleY); other > scale { // max is slower, for the sake of NaN
		scale = other
	}
	if isWarped(r.Look) {
		warp := warpOf(r.Look)
		scale *= math.Sqrt(warp.UX*warp.UX + warp.UY*warp.UY + warp.VX*warp.VX + warp.VY*warp.VY)
	}
	reach := r.State.Reach()
	if r.Parts != nil {
		reach = max(reach, l.reachOfParts(r))
	}
	units := reach + edge + math.Abs(r.Look.Pivot.X) + math.Abs(r.Look.Pivot.Y)
	radius := units*scale*s.zoom + edge
	return x+radius > s.left && x-radius < s.right && y+radius > s.top && y-radius < s.bottom
}
