//go:build !js

package bench

import (
	"image"
	"image/color"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/realart"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

// BenchmarkPause times the single draws that could make a game stutter. Its n is megabytes of Endless Sky's art.
func BenchmarkPause(b *testing.B) {
	b.Run("load=preload/n=100/impl=parapara", func(b *testing.B) { drawDuringPreload(b, 100) })
	b.Run("load=first-draw/n=200/impl=parapara", func(b *testing.B) { drawNewIcons(b, 200) })
}

// freshArt returns types that are not yet on the GPU, until they have that many megabytes of pixels.
func freshArt(b *testing.B, megabytes int) (types []*anim.Type) {
	clips, _ := realart.AllOfEndlessSky(b)
	bytes := 0
	for _, clip := range clips {
		if bytes >= megabytes<<20 {
			break
		}
		types = append(types, alone(b, clip))
		bytes += 4 * clip.Size().X * clip.Size().Y * clip.Frames()
	}
	return types
}

// alone copies a clip, because to preload one is to preload the rest of its folder.
func alone(b *testing.B, clip *anim.Type) *anim.Type {
	var frames []image.Image
	for frame := range clip.Frames() {
		frames = append(frames, clip.Image(0, frame))
	}
	typ, err := layouts.FromImages(anim.Spec{Template: anim.FilePerPicture, FrameAmount: len(frames)}, frames...)
	check(b, err)
	return typ
}

func reportMilliseconds(b *testing.B, unit string, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, unit)
}

// drawDuringPreload plays a small scene while a goroutine preloads, and reports the longest Draw and the whole preload.
func drawDuringPreload(b *testing.B, megabytes int) {
	s := drawLoad{n: 100, side: 8}.parapara(b)
	dst := ebiten.NewImage(width, height)
	defer dst.Deallocate()
	frame := func() time.Duration {
		s.update()
		start := time.Now()
		s.draw(dst)
		took := time.Since(start)
		dst.At(0, 0)
		display.NextFrame()
		return took
	}

	var longestDraws, preloads []time.Duration
	for b.Loop() {
		types := freshArt(b, megabytes)
		for range 4 { // lets earlier art go
			runtime.GC()
			frame()
		}
		done := make(chan time.Duration, 1)
		go func() {
			start := time.Now()
			anim.Preload(types...)
			done <- time.Since(start)
		}()
		longest := frame()
		for len(done) == 0 {
			longest = max(longest, frame())
		}
		longestDraws = append(longestDraws, longest)
		preloads = append(preloads, <-done)
	}
	reportMilliseconds(b, "ms/draw", longestDraws)
	reportMilliseconds(b, "ms/preload", preloads)
}

// drawNewIcons reports the median first draw of a 32-pixel icon, with the wait for its pixels.
func drawNewIcons(b *testing.B, residentMegabytes int) {
	resident := freshArt(b, residentMegabytes)
	anim.Preload(resident...)
	const side = 32
	system, dst := systems.NewRenderSystem(nil), ebiten.NewImage(side, side)
	defer dst.Deallocate()
	icon := fixture.Paint(side, side, func(x, y int) color.NRGBA { return color.NRGBA{uint8(8 * x), uint8(8 * y), 0, 255} })
	firstDraw := func() time.Duration {
		typ, err := layouts.FromImages(anim.Spec{}, icon)
		check(b, err)
		var state anim.State
		state.Play(typ)
		start := time.Now()
		system.DrawItems(dst, systems.Item{State: &state, At: systems.Placement{X: side / 2, Y: side / 2}})
		dst.At(0, 0)
		took := time.Since(start)
		display.NextFrame()
		return took
	}
	firstDraw() // waits for the preload's pixels too

	var times []time.Duration
	for b.Loop() {
		times = append(times, firstDraw())
	}
	reportMilliseconds(b, "ms/draw", times)
	runtime.KeepAlive(resident)
}
