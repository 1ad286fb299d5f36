package systems

import (
	"image"
	"math"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
)

// A scene is the sprites of one draw, in the order in which they were found.
type scene struct {
	sprites []sprite
	keys    sortKeys
	styles  []style
	extras  []extra
	absent  []*art.Clip // not on the GPU yet
	needs   level
	drawn   int // sprites in the last draw

	camera                   affine
	pans                     bool    // the camera does nothing else
	zoom                     float64 // no less than the camera's greatest stretch
	left, top, right, bottom float64 // of the destination
	ahead                    anim.Time
	linear, noTween          bool
}

// A sprite is ready for the batch: on the screen, with its frames.
type sprite struct {
	first, second        *art.Frame // second is nil in a fade to nothing
	x, y, ux, uy, vx, vy float32
	fade                 float32
	style                uint32
}

func (sp *sprite) show(p art.Pair) { sp.first, sp.second, sp.fade = p.A, p.B, p.Fade }

func (s *scene) begin(o *RenderOptions, dst image.Rectangle) {
	c, m := &o.Camera, &s.camera
	m.x, m.y, m.ux, m.uy, m.vx, m.vy = c.Element(0, 2), c.Element(1, 2), c.Element(0, 0), c.Element(1, 0), c.Element(0, 1), c.Element(1, 1)
	s.pans, s.zoom = m.ux == 1 && m.uy == 0 && m.vx == 0 && m.vy == 1, math.Sqrt(max(m.ux*m.ux+m.vx*m.vx, m.uy*m.uy+m.vy*m.vy))
	s.left, s.top, s.right, s.bottom = float64(dst.Min.X), float64(dst.Min.Y), float64(dst.Max.X), float64(dst.Max.Y)
	s.linear, s.noTween, s.needs, s.ahead = o.Filter == anim.Linear, o.NoTween, plainLevel, 0
	s.styles = append(s.styles[:0], plainStyle(s.linear))
	if o.Ahead != nil {
		s.ahead = o.Ahead()
	}
}

// release empties the scene. It wipes what earlier, larger draws left behind,
// which would keep a finished level's art alive.
func (s *scene) release() {
	clear(s.sprites[len(s.sprites):max(len(s.sprites), s.drawn)])
	s.drawn = len(s.sprites)
	clear(s.extras)
	clear(s.absent)
	s.keys.clear()
	s.sprites, s.extras, s.absent = s.sprites[:0], s.extras[:0], s.absent[:0]
}

// add makes sprites of those of n rows that show, and returns which they are. It goes
// stage by stage: the processor overlaps many entities in a short loop, and hardly two in a long one.
func (s *scene) add(r *rows, n int) (shown []uint8) {
	if s.ahead != 0 {
		r.advance(n, s.ahead)
		defer clear(r.later[:n])
	}
	first := len(s.sprites)
	shown = s.cull(r, n)
	s.sprites = slices.Grow(s.sprites, len(shown))
	shown = s.pose(r, shown, s.sprites[first:][:len(shown)])
	s.sprites = s.sprites[:first+len(shown)]
	s.dress(r, shown, s.sprites[first:])
	s.position(r, shown, s.sprites[first:])
	return shown
}

// cull returns those of count rows that may touch the screen.
func (s *scene) cull(r *rows, count int) []uint8 {
	n := 0
	for row := range count {
		i := uint8(row)
		at := &r.places[i]
		x, y := s.camera.apply(at.X, at.Y)
		x += 0 * (at.Rotation + at.extraX + at.extraY) // NaN if one is not finite, which fails both tests
		r.spots[i].x, r.spots[i].y = x, y
		if (x > s.left && x < s.right && y > s.top && y < s.bottom || s.reaches(r, i)) && !r.look(i).Hidden {
			r.shown[uint8(n)], n = i, n+1
		}
	}
	return r.shown[:n]
}

// reaches tries a row whose pivot is off the screen. It uses a circle, which needs no angle.
func (s *scene) reaches(r *rows, i uint8) bool {
	const edge = 2 // for the filter and effects
	at, look, spot := &r.places[i], r.look(i), &r.spots[i]
	size := math.Abs(at.extraX + 1)
	if other := math.Abs(at.extraY + 1); other > size {
		size = other
	}
	radius := (r.state(i).Reach() + edge + math.Abs(look.Pivot.X) + math.Abs(look.Pivot.Y)) * size * s.zoom
	return spot.x+radius > s.left && spot.x-radius < s.right && spot.y+radius > s.top && spot.y-radius < s.bottom
}

// pose gives the sprites their frames, and returns the rows that have any.
func (s *scene) pose(r *rows, shown []uint8, sprites []sprite) []uint8 {
	var pose art.Pose
	n := 0
	for _, i := range shown {
		if r.state(i).Pose(&pose); s.noTween {
			pose.B, pose.Fade, pose.From.B, pose.From.Fade = pose.A, 0, pose.From.A, 0
		}
		if pose.A == nil && (pose.FromShare == 0 || pose.From.A == nil) {
			continue
		}
		sp := &sprites[n]
		sp.first, sp.second, sp.fade, sp.style = pose.A, pose.B, pose.Fade, 0
		r.shown[uint8(n)], r.starts[uint8(n)], n = i, pose.Order, n+1
		if pose.FromShare > 0 {
			s.crossFade(sp, &pose)
		}
	}
	return r.shown[:n]
}

// nudge keeps a sprite at a half-pixel position, as an odd-sized one centred on
// a whole pixel is, from sampling exactly between its texels.
const nudge = 1.0 / 64

// position puts the sprites on the screen.
func (s *scene) position(r *rows, shown []uint8, sprites []sprite) {
	for _, i := range shown {
		r.spots[i].heading = turn(r.places[i].Rotation)
	}
	cam := &s.camera
	for at, i := range shown[:len(sprites)] {
		sp, look, spot := &sprites[at], r.look(i), &r.spots[i]
		x, y := spot.x, spot.y
		ux, uy, vx, vy := r.places[i].axes(look, spot.heading)
		if !s.pans {
			ux, uy, vx, vy = ux*cam.ux+uy*cam.vx, ux*cam.uy+uy*cam.vy, vx*cam.ux+vy*cam.vx, vx*cam.uy+vy*cam.vy
		}
		if look != &plainLook {
			x, y = origin(look, x, ux, vx), origin(look, y, uy, vy)
		}
		if !s.styles[sp.style].linear {
			x, y = x-nudge, y-nudge
		}
		sp.x, sp.y, sp.ux, sp.uy, sp.vx, sp.vy = float32(x), float32(y), float32(ux), float32(uy), float32(vx), float32(vy)
	}
}

func (s *scene) require(clip *art.Clip) {
	if !clip.Sent {
		if n := len(s.absent); n == 0 || s.absent[n-1] != clip {
			s.absent = append(s.absent, clip)
		}
	}
}
