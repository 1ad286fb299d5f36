package render

import (
	"image"
	"math"

	"github.com/parapara/parapara/internal/geom"
)

// A screen is the destination, as seen through the camera.
type screen struct {
	camera   geom.Matrix
	onlyPans bool
	zoom     float64 // the camera's greatest stretch

	wholePanX, wholePanY float64 // the camera's shift, rounded

	left, top, right, bottom float64
}

func screenOf(dst image.Rectangle, camera *geom.Matrix) screen {
	return screen{
		camera:    *camera,
		onlyPans:  camera.Axes == geom.Axes{UX: 1, VY: 1},
		zoom:      camera.Stretch(),
		wholePanX: roundHalfUp(camera.X),
		wholePanY: roundHalfUp(camera.Y),
		left:      float64(dst.Min.X),
		top:       float64(dst.Min.Y),
		right:     float64(dst.Max.X),
		bottom:    float64(dst.Max.Y),
	}
}

// cull returns the rows that may touch the screen, with their places on it and their headings.
func (l *List) cull(rows []Row) []Row {
	s := &l.screen
	kept := 0
	for i := range rows {
		r := &rows[i]
		at := &r.Place
		x, y := s.camera.Apply(at.X, at.Y)
		x += 0 * (at.Radians + at.ScaleX + at.ScaleY) // NaN if one is not finite, which fails every test
		r.x, r.y = x, y
		pivotShows := x > s.left && x < s.right && y > s.top && y < s.bottom
		if !pivotShows && !l.reaches(r) || r.Look.Hidden {
			continue
		}
		r.heading = geom.HeadingOf(at.Radians)
		if kept < i {
			rows[kept] = *r
		}
		kept++
	}
	return rows[:kept]
}

// reaches tries a row whose pivot is off the screen. It uses a circle, which needs no angle.
func (l *List) reaches(r *Row) bool {
	s := &l.screen
	// A filter or an effect spreads a frame by a unit or two, and a mip level by as many pixels.
	const edge = 3
	scale := max(math.Abs(r.Place.ScaleX), math.Abs(r.Place.ScaleY))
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
	return r.x+radius > s.left && r.x-radius < s.right && r.y+radius > s.top && r.y-radius < s.bottom
}
