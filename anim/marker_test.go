package anim_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/parapara/parapara/anim"
)

// everyFrameMarked has 1,024 frames of a millisecond, each with a marker named for it.
func everyFrameMarked(t *testing.T) *anim.Type {
	spec := anim.Spec{FrameAmount: 1024, FrameRate: 1000, Markers: map[string][]int{}}
	for frame := range spec.FrameAmount {
		spec.Markers[fmt.Sprint(frame)] = []int{frame}
	}
	return must(t, spec)
}

func TestPassingManyMarkersTakesLittleMemory(t *testing.T) {
	s := playing(everyFrameMarked(t))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 2048 {
		s.Advance(1025*ms, nil)
	}
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
		t.Errorf("it took %d bytes, want under a megabyte", used)
	}
}

func TestJustPassedNamesOnlyTheMarkersPassed(t *testing.T) {
	s := playing(everyFrameMarked(t))
	s.Advance(1000*ms, nil)
	s.Advance(40*ms, nil)
	loaded := restored(t, s.Snapshot(), s.Type())
	for frame := range 1024 {
		name, want := fmt.Sprint(frame), frame > 1000 || frame <= 16
		if s.JustPassed(name) != want || loaded.JustPassed(name) != want {
			t.Errorf("marker %s: got %t, and %t when restored; want %t", name, s.JustPassed(name), loaded.JustPassed(name), want)
		}
	}
}

func TestSeekingToAListedPictureFiresItsMarkersAtAnyRate(t *testing.T) {
	for _, rate := range []float64{12, 11, 29.97} {
		typ := must(t, anim.Spec{FrameAmount: 4, FrameRate: rate, Markers: map[string][]int{"m": {0, 1, 2, 3}}})
		for p := range typ.Pictures() {
			s := playing(typ)
			s.Seek(p.Start)
			s.Advance(1, nil)
			if !s.JustPassed("m") {
				t.Errorf("at %v a second, seeking to frame %d did not fire its marker", rate, p.Frame)
			}
		}
	}
}
