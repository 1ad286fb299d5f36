// Package display runs code that needs the GPU, but no window.
package display

import (
	"cmp"
	"errors"
	"image"
	"os"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
)

// Check explains the want of a display better than a failure to open one does.
func Check() error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("EBITENGINE_VM_ENDPOINT") == "" {
		return errors.New("drawing needs a display, and DISPLAY is not set; install Xvfb and Mesa, and run this under xvfb-run")
	}
	return nil
}

// Run calls work within a frame of a game whose window is hidden, and then ends
// the process with the status that it returns. Run itself returns only a failure.
//
// The game is never shut down: under Xvfb with Mesa, closing the display now and then hangs.
func Run(work func() (status int)) error {
	if err := Check(); err != nil {
		return err
	}
	go func() {
		<-frameBegun
		os.Exit(work())
	}()
	ebiten.SetWindowVisible(false)
	ebiten.SetVsyncEnabled(false)
	return cmp.Or(ebiten.RunGameWithOptions(job{}, &ebiten.RunGameOptions{InitUnfocused: true}), errors.New("the display was closed"))
}

// The game waits inside a frame for as long as the work runs.
var frameBegun, frameOver = make(chan struct{}), make(chan struct{})

// NextFrame ends the frame that the work is in. Ebitengine frees images, and reuses its buffers, only between frames.
func NextFrame() {
	frameOver <- struct{}{}
	<-frameBegun
}

type job struct{}

func (job) Update() error { return nil }

func (job) Draw(*ebiten.Image) {
	frameBegun <- struct{}{}
	<-frameOver
}

func (job) Layout(int, int) (int, int) { return 16, 16 }

// Read waits for the GPU, and returns an image's pixels.
func Read(img *ebiten.Image) *image.RGBA {
	pixels := image.NewRGBA(img.Bounds())
	img.ReadPixels(pixels.Pix)
	return pixels
}
