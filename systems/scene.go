package systems

import (
	"image"
	"math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/art"
)

// A scene is the sprites of one draw, in the order in which they were found.
type scene struct {
	sprites []sprite
	keys    []sortKey
	extras  []extra
	absent  []*art.Clip // not on the GPU yet
	needs   level

	camera          affine
	zoom            float64 // no less than the camera's greatest stretch
	midX, midY      float64 // of the destination
	halfW, halfH    float64
	ahead           anim.Time
	linear, noTween bool
}

// A sprite is ready for the batch: on the screen, with its colour worked out.
type sprite struct {
	art.Pair
	x, y, ux, uy, vx, vy float32
	r, g, b, a           float32
	param                float32
	extra                int32 // 1 + its index in extras
	linear               bool
}

func (s *scene) begin(o *RenderOptions, dst image.Rectangle) {
	c := &o.Camera
	m := affine{c.Element(0, 2), c.Element(1, 2), c.Element(0, 0), c.Element(1, 0), c.Element(0, 1), c.Element(1, 1)}
	s.camera, s.zoom = m, math.Sqrt(max(m.ux*m.ux+m.vx*m.vx, m.uy*m.uy+m.vy*m.vy))
	s.halfW, s.halfH = float64(dst.Dx())/2, float64(dst.Dy())/2
	s.midX, s.midY = float64(dst.Min.X)+s.halfW, float64(dst.Min.Y)+s.halfH
	s.linear, s.noTween, s.needs, s.ahead = o.Filter == anim.Linear, o.NoTween, plainLevel, 0
	if o.Ahead != nil {
		s.ahead = o.Ahead()
	}
}

// release keeps the room but lets go of the frames, which would keep a finished level's art alive.
func (s *scene) release() {
	clear(s.sprites)
	clear(s.extras)
	clear(s.absent)
	s.sprites, s.keys, s.extras, s.absent = s.sprites[:0], s.keys[:0], s.extras[:0], s.absent[:0]
}

// nudge keeps a sprite at a half-pixel position, as an odd-sized one centred on
// a whole pixel is, from sampling exactly between its texels.
const nudge = 1.0 / 64

func (s *scene) add(state *anim.State, at *Placement, look *components.SpriteData, flash *components.FlashData, id uint32) {
	if look.Hidden {
		return
	}
	var pose art.Pose
	if s.ahead == 0 {
		state.Pose(&pose)
	} else {
		later := *state
		later.Advance(s.ahead, nil)
		later.Pose(&pose)
	}
	main := pose.A
	if main == nil {
		if main = pose.From.A; main == nil {
			return
		}
	}
	clip, cam := main.Clip, &s.camera
	reach := clip.Reach
	if pose.From.A != nil {
		reach = max(reach, pose.From.A.Clip.Reach)
	}

	// Cull by a circle, which needs no angle. The test fails for NaN too.
	const edge = 2 // for the filter and effects
	size := math.Abs(at.extraX + 1)
	if other := math.Abs(at.extraY + 1); other > size {
		size = other
	}
	radius := (float64(reach) + edge + math.Abs(look.Pivot.X) + math.Abs(look.Pivot.Y)) * size * s.zoom
	if x, y := cam.apply(at.X, at.Y); !(math.Abs(x-s.midX) < s.halfW+radius && math.Abs(y-s.midY) < s.halfH+radius) {
		return
	}

	if s.noTween {
		pose.B, pose.Fade, pose.From.B, pose.From.Fade = pose.A, 0, pose.From.A, 0
	}
	s.sprites = append(s.sprites, sprite{})
	sp := &s.sprites[len(s.sprites)-1]
	sp.Pair, sp.param, sp.linear = pose.Pair, look.Param, clip.Linear || s.linear && !clip.Nearest
	x, y, ux, uy, vx, vy := at.matrix(look)
	if x, y = cam.apply(x, y); sp.linear {
		s.needs = max(s.needs, linearLevel)
	} else if x, y = x-nudge, y-nudge; pose.A != pose.B {
		s.needs = max(s.needs, fadeLevel)
	}
	sp.x, sp.ux, sp.vx = float32(x), float32(ux*cam.ux+uy*cam.vx), float32(vx*cam.ux+vy*cam.vx)
	sp.y, sp.uy, sp.vy = float32(y), float32(ux*cam.uy+uy*cam.vy), float32(vx*cam.uy+vy*cam.vy)

	// With premultiplied colour, additive is only a matter of leaving out the alpha.
	alpha, additive := float32(look.Alpha()), clip.Additive
	sp.r, sp.g, sp.b = alpha, alpha, alpha
	if t := look.Tint; t.A != 0 {
		k := alpha * float32(t.A) * (1.0 / (255 * 255))
		sp.r, sp.g, sp.b = alpha-k*float32(255-t.R), alpha-k*float32(255-t.G), alpha-k*float32(255-t.B)
	}
	if s.require(clip); pose.FromShare > 0 || flash != nil && flash.For > 0 {
		additive = s.addExtra(sp, &pose, flash, alpha, additive)
	}
	if !look.Additive {
		sp.a = alpha * (1 - additive)
	}
	s.keys = append(s.keys, newSortKey(look.Layer, at.Y, pose.Order, id))
}

func (s *scene) require(clip *art.Clip) {
	if !clip.Sent {
		if n := len(s.absent); n == 0 || s.absent[n-1] != clip {
			s.absent = append(s.absent, clip)
		}
	}
}
