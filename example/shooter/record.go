package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/layouts/gif"
)

const (
	warmUpTicks = 150 // played unseen, so that the GIF opens in mid-fight
	ticksAFrame = 4
)

// A recording plays the game as fast as it can, into a GIF. Each way to tween gets a third of it.
type recording struct {
	*game
	file    string
	seconds int
}

func (r *recording) Update() error {
	if err := r.record(); err != nil {
		return err
	}
	fmt.Println("The recording is in", r.file)
	os.Exit(0) // under Xvfb with Mesa, an orderly shutdown now and then hangs
	return nil
}

func (r *recording) record() error {
	r.render.Ahead = nil // the wall clock has no part in a recording
	r.recorded = true
	endTick := max(r.seconds, 1) * ebiten.DefaultTPS

	var recorder gif.Recorder
	r.layout = newLayout(640, 564, 0.6) // 384 × 338 pixels, to keep the file small
	screen := ebiten.NewImageWithOptions(r.layout.pixels(r.layout.window), nil)
	for tick := -warmUpTicks; tick < endTick; tick++ {
		if err := r.game.Update(); err != nil {
			return err
		}
		if tick < 0 || tick%ticksAFrame != 0 {
			continue
		}
		r.tween = tick * len(tweens) / endTick
		recorder.Add(r.capture(screen), ticksAFrame*time.Second/ebiten.DefaultTPS)
	}

	f, err := os.Create(r.file)
	if err != nil {
		return err
	}
	err = recorder.Encode(f)
	return errors.Join(err, f.Close())
}

func (r *recording) capture(screen *ebiten.Image) *image.RGBA {
	screen.Fill(color.Black)
	r.Draw(screen)
	frame := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(frame.Pix)
	return frame
}
