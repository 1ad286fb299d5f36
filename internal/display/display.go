// Package display runs code that needs the GPU, but no window.
package display

import (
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

// Run calls work inside the first tick of a game whose window is hidden. A program can do so once.
func Run(work func() error) error {
	if err := Check(); err != nil {
		return err
	}
	ebiten.SetWindowVisible(false)
	return ebiten.RunGameWithOptions(job(work), &ebiten.RunGameOptions{InitUnfocused: true})
}

type job func() error

func (j job) Update() error {
	if err := j(); err != nil {
		return err
	}
	return ebiten.Termination
}

func (job) Draw(*ebiten.Image) {}

func (job) Layout(int, int) (int, int) { return 16, 16 }

// Read waits for the GPU, and returns an image's pixels.
func Read(img *ebiten.Image) *image.RGBA {
	pixels := image.NewRGBA(img.Bounds())
	img.ReadPixels(pixels.Pix)
	return pixels
}
