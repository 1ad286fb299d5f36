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

// A recording plays the game as fast as it can, into a GIF. Its first third has tweening off.
type recording struct {
	*game
	file    string
	seconds int
}

func (r *recording) Update() error {
	err := r.record()
	if err == nil {
		fmt.Println("The recording is in", r.file)
		os.Exit(0) // under Xvfb with Mesa, an orderly shutdown now and then hangs
	}
	return err
}

func (r *recording) record() error {
	const warmUp, ticksAFrame = 150, 3
	var recorder gif.Recorder
	screen := ebiten.NewImage(width, height)
	r.render.Ahead = nil
	for tick := -warmUp; tick < max(r.seconds, 1)*ebiten.DefaultTPS; tick++ {
		if err := r.game.Update(); err != nil {
			return err
		}
		if tick < 0 || tick%ticksAFrame != 0 {
			continue
		}
		r.render.NoTween = tick < r.seconds*ebiten.DefaultTPS/3
		screen.Fill(color.Black)
		r.Draw(screen)
		frame := image.NewRGBA(screen.Bounds())
		screen.ReadPixels(frame.Pix)
		recorder.Add(frame, ticksAFrame*time.Second/ebiten.DefaultTPS)
	}
	f, err := os.Create(r.file)
	if err != nil {
		return err
	}
	return errors.Join(recorder.Encode(f), f.Close())
}
