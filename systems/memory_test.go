package systems_test

import (
	"image/color"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/realart"
	"github.com/parapara/parapara/systems"
)

const megabyte = 1 << 20

func gpuBytes() int64 {
	var info ebiten.DebugInfo
	ebiten.ReadDebugInfo(&info)
	return info.TotalGPUImageMemoryUsageInBytes
}

// settledGPUBytes returns the memory in use once what is dead has been let go.
func settledGPUBytes() int64 {
	dst := ebiten.NewImage(1, 1)
	defer dst.Deallocate()
	for range 6 {
		runtime.GC()
		time.Sleep(5 * time.Millisecond) // for the cleanups, which run on a goroutine of their own
		systems.NewRenderSystem(nil).DrawItems(dst)
		display.NextFrame()
	}
	return gpuBytes()
}

func TestTheWholeOfAGamesArtTakesAtMostTwiceItsPixels(t *testing.T) {
	for _, c := range []struct {
		name    string
		scales  []float64
		preload bool
	}{
		{name: "drawn at life size", scales: []float64{1}},
		{name: "drawn at every zoom", scales: []float64{1, 0.5, 0.3, 0.2, 0.15, 0.1, 0.05}},
		{name: "preloaded", scales: []float64{1}, preload: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			clips, pixelBytes := realart.AllOfEndlessSky(t)
			system, dst := systems.NewRenderSystem(nil), ebiten.NewImage(8, 8)
			before, peak := settledGPUBytes(), int64(0)
			for i, clip := range clips {
				if c.preload {
					anim.Preload(clip)
				}
				for _, scale := range c.scales {
					system.DrawItems(dst, systems.Item{State: playing(clip), At: systems.Placement{}.Scaled(scale, scale)})
				}
				peak = max(peak, gpuBytes()-before)
				if i%50 == 0 {
					display.NextFrame()
				}
			}
			t.Logf("%d clips of %d MB took at most %d MB", len(clips), pixelBytes/megabyte, peak/megabyte)
			if peak > 2*pixelBytes || len(clips) < 700 {
				t.Errorf("%d clips of %d MB took %d MB, want at most twice", len(clips), pixelBytes/megabyte, peak/megabyte)
			}
			runtime.KeepAlive(clips)
		})
	}
}

func TestPagesAreCountedAsEbitengineRoundsThem(t *testing.T) {
	for _, c := range []struct {
		name         string
		frames, side int
		mostBytes    int64
	}{
		{"48 frames of 256", 48, 256, 24 * megabyte},
		{"one of 4,096", 1, 4096, 64 * megabyte},
	} {
		before := settledGPUBytes()
		typ := solids(t, anim.Spec{}, c.side, slices.Repeat([]color.NRGBA{red}, c.frames)...)
		anim.Preload(typ)
		if used := gpuBytes() - before; used > c.mostBytes+megabyte {
			t.Errorf("%s took %d MB, want at most %d", c.name, used/megabyte, c.mostBytes/megabyte)
		}
		runtime.KeepAlive(typ)
	}
}

func TestMemoryFollowsWhatIsAlive(t *testing.T) {
	before := settledGPUBytes()
	w := donburi.NewWorld()
	for level := range 24 {
		anim.Preload(solids(t, anim.Spec{}, 500, slices.Repeat([]color.NRGBA{green}, 9)...))
		spawn(w, solids(t, anim.Spec{}, 16, color.NRGBA{R: uint8(10 * level), A: 255}), float64(level%8*16+8), float64(level/8*16+8))
		shot(w, nil)
	}
	if held := settledGPUBytes() - before; held > 2*megabyte {
		t.Errorf("24 small types hold %d MB, want at most 2", held/megabyte)
	}
	img := shot(w, nil) // they have moved, and must still be whole
	for level := range 24 {
		pixel(t, img, level%8*16, level/8*16+15, uint8(10*level), 0, 0, 255)
	}
}

func TestAHotReloadFreesTheOldFrames(t *testing.T) {
	w, typ := donburi.NewWorld(), solids(t, anim.Spec{}, 1000, red)
	s := state(spawn(w, typ, 0, 0))
	shot(w, nil)
	before := settledGPUBytes()
	for range 30 {
		typ.Replace(solids(t, anim.Spec{}, 1000, blue))
		s.Refresh()
		pixel(t, shot(w, nil), 0, 0, 0, 0, 255, 255)
	}
	if grown := settledGPUBytes() - before; grown > 8*megabyte {
		t.Errorf("30 reloads of 4 MB left %d MB more, want at most 8", grown/megabyte)
	}
}
