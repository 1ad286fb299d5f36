package pages

import (
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/testing/gputest"
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }

// A watchedImage counts the pixels that are read while the lock is held, and while it is not.
type watchedImage struct {
	image.Rectangle
	locked, free int
}

func (w *watchedImage) At(int, int) color.Color {
	if lock.TryLock() {
		lock.Unlock()
		w.free++
	} else {
		w.locked++
	}
	return color.White
}

// watched hides the methods by which package draw would go round At.
type watched struct{ image.Image }

func clipOf(t *testing.T, img image.Image) *art.Clip {
	t.Helper()
	frame := art.Frame{Cell: art.NewCell(art.Cut{Source: img, Rect: img.Bounds()}), Canvas: img.Bounds()}
	typ, err := anim.New(anim.Spec{FrameAmount: 1, FrameSize: img.Bounds().Size(), Art: art.New([]art.Frame{frame})})
	if err != nil {
		t.Fatal(err)
	}
	var s anim.State
	var pose anim.Pose
	s.Play(typ)
	s.Pose(&pose)
	clip, _ := pose.Art.(*art.Clip)
	return clip
}

func TestAPreloadReadsNoPixelUnderTheLock(t *testing.T) {
	img := &watchedImage{Rectangle: image.Rect(0, 0, 64, 64)}
	clip := clipOf(t, &watched{img})
	img.free = 0
	Preload(clip, VersionOf(0, Soft))()
	Preload(clip, VersionOf(3, Soft))()
	if img.locked > 0 || img.free != 2*64*64 {
		t.Errorf("%d pixels were read under the lock and %d without, want 0 and %d", img.locked, img.free, 2*64*64)
	}
}

func TestNoPageExceedsTheGPUsLargestImage(t *testing.T) {
	clip := clipOf(t, &image.Gray{Pix: make([]byte, 3000*600), Stride: 3000, Rect: image.Rect(0, 0, 3000, 600)})
	Lock()
	defer Unlock()
	gpuSide = 2048
	defer func() { gpuSide = 0 }()
	frame := Frames(clip, VersionOf(0, Soft))[0]
	if size := frame.Page.Texture.Bounds().Size(); max(size.X, size.Y) > 2048 || frame.Ink.X1-frame.Ink.X0 < 3000 {
		t.Errorf("the page is %v and the frame covers %v, want at most 2,048 a side and the whole frame", size, frame.Ink)
	}
}
