package main

import (
	"image"
	"image/png"
	"io"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/layouts/gif"
	"github.com/parapara/parapara/systems"
)

const (
	// gifTimeUnit is what a GIF counts in. It plays at most 50 frames a second, which is one in two units.
	gifTimeUnit = 10 * anim.Millisecond
	mostShots   = 1500
)

// A stage is a world of one entity, and the real systems.
type stage struct {
	world     donburi.World
	entry     *donburi.Entry
	state     *anim.State
	size      image.Point
	animation systems.AnimationSystem
	render    systems.RenderSystem
	canvas    *ebiten.Image
}

func newStage() *stage {
	w := donburi.NewWorld()
	e := w.Entry(w.Create(components.Animation, transform.Transform))
	return &stage{world: w, entry: e, state: components.Animation.Get(e)}
}

func (s *stage) advance(by anim.Time) { s.animation.Advance(s.world, by) }

// shoot draws the frame where it lies on its own canvas.
func (s *stage) shoot() *image.RGBA {
	if s.canvas == nil {
		s.canvas = ebiten.NewImage(s.size.X, s.size.Y)
	}
	transform.GetTransform(s.entry).LocalPosition = math.Vec2(s.state.Pivot())
	s.canvas.Clear()
	s.render.Draw(s.world, s.canvas)
	img := display.Read(s.canvas)

	// Additive light has colour but no alpha, which a file cannot hold. This looks the same on black.
	const channels, alpha = 4, 3
	for pixel := range slices.Chunk(img.Pix, channels) {
		pixel[alpha] = slices.Max(pixel)
	}
	return img
}

func (s *stage) encodePNG(w io.Writer) error { return png.Encode(w, s.shoot()) }

func (s *stage) encodeGIF(w io.Writer) error {
	length := max(s.state.Type().Duration(), gifTimeUnit)
	interval := shotInterval(length, s.state.Type().Spec().NoTween)
	progress := newProgress("recording frame", int(divideUp(length, interval)))
	defer progress.clear()

	var recorder gif.Recorder
	var shot *image.RGBA
	var shotFrame float64
	for t := anim.Time(0); t < length; t += interval {
		_, _, fade := s.state.Pair()
		unchanged := shot != nil && s.state.Frame() == shotFrame && fade == 0
		if !unchanged {
			shot = s.shoot()
			shotFrame = s.state.Frame()
		}
		shown := min(interval, length-t)
		recorder.Add(shot, time.Duration(shown.Seconds()*float64(time.Second)))
		s.advance(interval)
		progress.countOne()
	}
	return recorder.Encode(w)
}

// shotInterval is the time between a GIF's shots. For a tweened clip that is
// 20 ms if it lasts up to 30 s, 40 ms up to 60 s, and so on. Without tweening
// it starts at 10 ms, so that frames change as near as they can to their time.
func shotInterval(length anim.Time, noTween bool) anim.Time {
	finest := 2 * gifTimeUnit
	if noTween {
		finest = gifTimeUnit
	}
	return finest * divideUp(length, finest*mostShots)
}
