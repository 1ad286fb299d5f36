package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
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

func setUpRender(flags *flag.FlagSet) func([]string, io.Writer) error {
	play := playbackFlags(flags)
	variation := flags.Int("variation", 0, "the variation, from 0")
	tick := flags.Int("tick", 0, "the tick to draw, or to start a GIF from")
	output := flags.String("o", "", "the .png or .gif to write")
	return func(files []string, _ io.Writer) error {
		ext := strings.ToLower(filepath.Ext(*output))
		if ext != ".png" && ext != ".gif" {
			return wrong("-o is %q; it must name a .png or a .gif", *output)
		}
		const mostSeconds = 1_000_000_000
		if *tick < 0 || *tick/max(*play.tps, 1) > mostSeconds {
			return wrong("-tick is %d; it must be from 0, and within %d seconds", *tick, mostSeconds)
		}
		s := newStage()
		if err := play.start(files[0], s.state); err != nil {
			return err
		}
		if t := s.state.Type(); *variation < 0 || *variation >= t.Variations() {
			return fmt.Errorf("%v: -variation is %d; it must be from 0 to %d", t, *variation, t.Variations()-1)
		}
		if in, err := os.Stat(files[0]); err == nil {
			if out, err := os.Stat(*output); err == nil && os.SameFile(in, out) {
				return wrong("-o would overwrite %s", files[0])
			}
		}
		s.state.SetVariation(*variation)
		s.size = s.state.Type().Size()
		tps := anim.Time(*play.tps)
		s.animation.Advance(s.world, anim.Time(*tick)/tps*anim.Second+(anim.Time(*tick)%tps*anim.Second+tps-1)/tps)

		return display.Run(func() int { return report(s.save(*output, ext == ".gif"), os.Stderr) })
	}
}

func (s *stage) save(file string, animated bool) (err error) {
	var data bytes.Buffer
	if animated {
		err = s.record(&data)
	} else {
		err = png.Encode(&data, s.shot())
	}
	if err != nil {
		return err
	}
	return os.WriteFile(file, data.Bytes(), 0o666)
}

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

// shot draws the frame where it lies on its own canvas.
func (s *stage) shot() *image.RGBA {
	if s.canvas == nil {
		s.canvas = ebiten.NewImage(s.size.X, s.size.Y)
	}
	transform.GetTransform(s.entry).LocalPosition = math.Vec2(s.state.Pivot())
	s.canvas.Clear()
	s.render.Draw(s.world, s.canvas)
	img := display.Read(s.canvas)
	// Additive light has colour but no alpha, which a file cannot hold. This looks the same on black.
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		p[3] = max(p[0], p[1], p[2], p[3])
	}
	return img
}

func (s *stage) record(w io.Writer) error {
	// A GIF counts hundredths of a second, and plays at most 50 frames in one.
	const hundredth, mostShots = 10 * anim.Millisecond, 1500
	length, step := max(s.state.Type().Duration(), hundredth), 2*hundredth
	if s.state.Type().Spec().NoTween {
		step = hundredth
	}
	step *= (length + step*mostShots - 1) / (step * mostShots)
	var recorder gif.Recorder
	count := newProgress("recording frame", int((length+step-1)/step))
	defer count.clear()
	var shot *image.RGBA
	shown := -2.0
	for t := anim.Time(0); t < length; t += step {
		if _, _, fade := s.state.Pair(); s.state.Frame() != shown || fade > 0 {
			shot, shown = s.shot(), s.state.Frame()
		}
		recorder.Add(shot, time.Duration(min(step, length-t).Seconds()*float64(time.Second)))
		s.animation.Advance(s.world, step)
		count.step()
	}
	return recorder.Encode(w)
}
