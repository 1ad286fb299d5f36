package systems

import (
	"image"
	"math"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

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
	drawn   int // sprites in the last draw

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

// release empties the scene. It wipes what earlier, larger draws left behind,
// which would keep a finished level's art alive.
func (s *scene) release() {
	clear(s.sprites[len(s.sprites):max(len(s.sprites), s.drawn)])
	s.drawn = len(s.sprites)
	clear(s.extras)
	clear(s.absent)
	s.sprites, s.keys, s.extras, s.absent = s.sprites[:0], s.keys[:0], s.extras[:0], s.absent[:0]
}

// nudge keeps a sprite at a half-pixel position, as an odd-sized one centred on
// a whole pixel is, from sampling exactly between its texels.
const nudge = 1.0 / 64

// rows is some entities' components, and room to work on them. Those that the entities lack are nil.
type rows struct {
	states, looks, flashes [chunk]unsafe.Pointer
	places                 [chunk]Placement
	poses                  [chunk]art.Pose
	starts                 [chunk]uint32
	visible                [chunk]uint8
}

func (r *rows) look(i uint8) *components.SpriteData {
	if r.looks[i] == nil {
		return &plainLook
	}
	return (*components.SpriteData)(r.looks[i])
}

// release forgets the first n rows.
func (r *rows) release(n int) {
	for i := range min(n, chunk) {
		r.states[i], r.looks[i], r.flashes[i] = nil, nil, nil
	}
}

// add makes sprites of those of n rows that show, and returns which they are. It goes
// stage by stage: the processor overlaps many entities in a short loop, and hardly two in a long one.
func (s *scene) add(r *rows, n int) (visible []uint8) {
	poses := r.poses[:n]
	for i := range poses {
		if state := (*anim.State)(r.states[i]); s.ahead == 0 {
			state.Pose(&poses[i])
		} else {
			later := *state
			later.Advance(s.ahead, nil)
			later.Pose(&poses[i])
		}
	}
	first := len(s.sprites)
	s.sprites = slices.Grow(s.sprites, len(poses))
	visible = s.position(r, s.sprites[first:][:n])
	s.sprites = s.sprites[:first+len(visible)]
	for at, i := range visible {
		s.dress(&s.sprites[first+at], &r.poses[i], r.look(i), (*components.FlashData)(r.flashes[i]))
		r.starts[i] = r.poses[i].Order
	}
	clear(poses)
	return visible
}

// rank gives the sprites just added their keys. A scene with none is drawn as it was added.
func (s *scene) rank(r *rows, visible []uint8, entities []donburi.Entity) {
	first := len(s.keys)
	s.keys = slices.Grow(s.keys, len(visible))[:first+len(visible)]
	for at, i := range visible {
		s.keys[first+at].set(r.look(i).Layer, r.places[i].Y, r.starts[i], uint32(entities[i].Id()))
	}
}

// position puts on the screen the rows that may touch it, and returns which they are.
func (s *scene) position(r *rows, sprites []sprite) []uint8 {
	const edge = 2 // for the filter and effects
	n, cam := 0, &s.camera
	for row := range sprites {
		i := uint8(row)
		at, look, pose := &r.places[i], r.look(i), &r.poses[i]

		// Cull by a circle, which needs no angle. NaN fails the test too.
		size := math.Abs(at.extraX + 1)
		if other := math.Abs(at.extraY + 1); other > size {
			size = other
		}
		radius := (float64(pose.Reach) + edge + math.Abs(look.Pivot.X) + math.Abs(look.Pivot.Y)) * size * s.zoom
		x, y := cam.apply(at.X, at.Y)
		if near := math.Abs(x-s.midX) < s.halfW+radius && math.Abs(y-s.midY) < s.halfH+radius; !near || pose.Clip == nil || look.Hidden {
			continue
		}

		ux, uy, vx, vy := at.axes(look)
		ux, uy, vx, vy = ux*cam.ux+uy*cam.vx, ux*cam.uy+uy*cam.vy, vx*cam.ux+vy*cam.vx, vx*cam.uy+vy*cam.vy
		sp := &sprites[n]
		sp.x, sp.ux, sp.vx = float32(origin(look, x, ux, vx)), float32(ux), float32(vx)
		sp.y, sp.uy, sp.vy = float32(origin(look, y, uy, vy)), float32(uy), float32(vy)
		r.visible[n], n = i, n+1
	}
	return r.visible[:n]
}

// dress gives a sprite its frames and its colour.
func (s *scene) dress(sp *sprite, pose *art.Pose, look *components.SpriteData, flash *components.FlashData) {
	if s.noTween {
		pose.B, pose.Fade, pose.From.B, pose.From.Fade = pose.A, 0, pose.From.A, 0
	}
	clip := pose.Clip
	sp.A, sp.B, sp.Fade, sp.param = pose.A, pose.B, pose.Fade, look.Param
	if sp.linear = clip.Linear || s.linear && !clip.Nearest; sp.linear {
		s.needs = max(s.needs, linearLevel)
	} else if sp.x, sp.y = sp.x-nudge, sp.y-nudge; s.needs == plainLevel && sp.A != sp.B {
		s.needs = fadeLevel
	}

	// With premultiplied colour, additive is only a matter of leaving out the alpha.
	alpha, additive := float32(look.Alpha()), clip.Additive
	sp.r, sp.g, sp.b, sp.a, sp.extra = alpha, alpha, alpha, 0, 0
	if t := look.Tint; t.A != 0 {
		k := alpha * float32(t.A) * (1.0 / (255 * 255))
		sp.r, sp.g, sp.b = alpha-k*float32(255-t.R), alpha-k*float32(255-t.G), alpha-k*float32(255-t.B)
	}
	if s.require(clip); pose.FromShare > 0 || flash != nil && flash.For > 0 {
		additive = s.addExtra(sp, pose, flash, alpha, additive)
	}
	if !look.Additive {
		sp.a = alpha * (1 - additive)
	}
}

func (s *scene) require(clip *art.Clip) {
	if !clip.Sent {
		if n := len(s.absent); n == 0 || s.absent[n-1] != clip {
			s.absent = append(s.absent, clip)
		}
	}
}
