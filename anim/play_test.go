package anim_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/parapara/parapara/anim"
)

func TestPlaybackKeys(t *testing.T) {
	for _, c := range []struct {
		name string
		spec anim.Spec
		want string
	}{
		{"looping", anim.Looping(10), "0 1 2 0 1 2 0 1 2"},
		{"once", anim.Once(10), "0 1 2 2 2 2 2 2 2"},
		{"rewinding", anim.Rewinding(10), "0 1 2 1 0 1 2 1 0"},
		{"reversed", anim.Reversed(10), "2 1 0 2 1 0 2 1 0"},
		{"back and there, once", anim.Spec{Reverse: true, Rewind: true, NoRepeat: true}, "2 1 0 1 2 2 2 2 2"},
		{"reversed with a delay", anim.Spec{Reverse: true, Delay: 2}, "2 1 0 2 2 2 1 0 2"},
		{"two passes", anim.Spec{Passes: 2}, "0 1 2 0 1 2 2 2 2"},
		{"two passes with rewind", anim.Spec{Passes: 2, Rewind: true}, "0 1 2 1 0 0 0 0 0"},
		{"three passes with rewind", anim.Spec{Passes: 3, Rewind: true}, "0 1 2 1 0 1 2 2 2"},
		{"a start many cycles in", anim.Spec{StartFrame: 3e8 + 1}, "1 2 0 1 2 0 1 2 0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.spec.FrameAmount = 3
			c.spec.FrameRate = 10
			equal(t, frames(playing(must(t, c.spec)), 100*ms, 9), c.want)
		})
	}
	t.Run("reversed, with two pictures and a spare to a step", func(t *testing.T) {
		spec := anim.Spec{FrameAmount: 6, FramesPerTick: 2, FrameOffset: 1, FrameRate: 10, Reverse: true}
		equal(t, frames(playing(must(t, spec)), 100*ms, 5), "4 3 1 0 4")
	})
}

func TestNoDriftAfterADay(t *testing.T) {
	for _, c := range []struct {
		rate float64
		tps  int
	}{{10, 60}, {11, 60}, {29.97, 60}, {10, 59}, {1.0 / 3, 165}} {
		t.Run(fmt.Sprintf("%.4g pictures and %d ticks a second", c.rate, c.tps), func(t *testing.T) {
			s := playing(must(t, anim.Spec{FrameAmount: 7, FrameRate: c.rate}))
			const seconds = 86400
			for tick := range seconds * c.tps {
				s.Advance(anim.Tick(tick, c.tps), nil)
			}
			expect(t, "the frame after a day", s.Frame(), math.Mod(math.Round(c.rate*seconds), 7))
		})
	}
}

func TestALongStepIsNotWalked(t *testing.T) {
	const year = 365 * 86400 * anim.Second
	endless := anim.Spec{Name: "k", FrameAmount: 4, FrameRate: 1000, Markers: map[string][]int{"m": {1}}}
	counted := endless
	counted.Passes = 1e9
	a, b := once("a"), once("b")
	a.Next, b.Next = "b", "a"
	for _, c := range []struct {
		name string
		typ  *anim.Type
		want string
	}{
		{"an endless loop", must(t, endless), "k.m×7884000000@31536000000 k.loop×7884000000@31536000000"},
		{"a counted loop", must(t, counted), "k.m×1000000000@31536000000 k.loop×999999999@31536000000 k.end@31536000000"},
		{"a ring of clips", must(t, a, b), "a.end×39420000@31536000000 b.end×39420000@31536000000"},
	} {
		t.Run(c.name, func(t *testing.T) { equal(t, timeline(playing(c.typ), year, 1), c.want) })
	}
}

func TestEventsFoldOnlyPastTheStatedCycles(t *testing.T) {
	k := must(t, loop("k"))
	equal(t, strings.Count(timeline(playing(k), anim.FoldCycles*400*ms, 1), "k.loop@"), anim.FoldCycles)
	equal(t, timeline(playing(k), (anim.FoldCycles+1)*400*ms, 1), "k.loop×17@6800")
}

func TestTheEndComesOnceWhenTheLastFrameIsOver(t *testing.T) {
	equal(t, timeline(playing(must(t, once("k"))), ms, 2000), "k.end@400")
}

func TestRestartReplaysAFinishedClip(t *testing.T) {
	s := playing(must(t, once("k")))
	s.Advance(anim.Second, nil)
	s.Restart()
	equal(t, s.Frame(), 0)
	equal(t, timeline(s, 10*ms, 100), "k.end@400")
}

func TestQueue(t *testing.T) {
	a := must(t, once("a"), once("b"), once("c"), loop("idle"))
	queued := func() *anim.State {
		s := new(anim.State)
		s.Queue(a.Clips()[:3]...)
		return s
	}
	t.Run("clips play in turn", func(t *testing.T) {
		equal(t, timeline(queued(), 10*ms, 200), "a.end@400 b.end@800 c.end@1200")
	})
	t.Run("a copy keeps its own queue, and Skip starts the next", func(t *testing.T) {
		s := queued()
		skipped := *s
		s.Advance(2*anim.Second, nil)
		skipped.Skip()
		expect(t, "the clip", skipped.Type().Name(), "b")
		if want := []*anim.Type{a.MustClip("c")}; !slices.Equal(skipped.Queued(), want) {
			t.Errorf("the queue is %v, want %v", skipped.Queued(), want)
		}
	})
	t.Run("a loop gives way when it comes round", func(t *testing.T) {
		s := queued()
		s.Advance(2*anim.Second, nil)
		s.Play(a.MustClip("idle"))
		s.Queue(a)
		equal(t, timeline(s, 50*ms, 20), "idle.loop@400 a.end@800")
	})
}

func TestNextKeepsTheTimeLeftOver(t *testing.T) {
	attack := once("attack")
	attack.Next, attack.Markers = "idle", map[string][]int{"hit": {3}}
	s := playing(must(t, attack, loop("idle")))
	s.Advance(450*ms, nil)
	expect(t, "the clip", s.Type().Name(), "idle")
	expect(t, "Frame", s.Frame(), 0.5)
	expect(t, "JustFinished", s.JustFinished(), true)
	expect(t, "JustPassed", s.JustPassed("hit"), true)
	expect(t, "Done", s.Done(), false)

	s.Advance(0, nil)
	expect(t, "JustFinished a tick later", s.JustFinished(), false)
	expect(t, "JustPassed a tick later", s.JustPassed("hit"), false)
}

func TestMarkers(t *testing.T) {
	attack := once("attack")
	attack.Markers = map[string][]int{"swing": {0}, "step": {1, 3, 1}}
	typ := must(t, loop("idle"), attack)
	t.Run("forwards, and then backwards", func(t *testing.T) {
		s := playing(typ)
		s.Play(typ.MustClip("attack"))
		equal(t, timeline(s, 50*ms, 20), "attack.swing@50 attack.step@100 attack.step@300 attack.end@400")
		s.SetSpeed(-1)
		s.Restart()
		equal(t, timeline(s, 50*ms, 20), "attack.step@50 attack.step@200 attack.swing@300 attack.end@400")
	})
	t.Run("a frame that rests between cycles fires once", func(t *testing.T) {
		delayed := anim.Spec{Name: "k", FrameAmount: 2, FrameRate: 10, Delay: 2, Markers: map[string][]int{"m": {0}}}
		equal(t, timeline(playing(must(t, delayed)), 50*ms, 16), "k.m@50 k.loop@400 k.m@400 k.loop@800 k.m@800")
	})
	t.Run("a frame that is set and held fires", func(t *testing.T) {
		held := anim.Spec{Name: "k", FrameAmount: 2, FrameRate: 10, Actions: []anim.Action{anim.Wait(1), anim.SetFrame(1), anim.Wait(2)}, Markers: map[string][]int{"m": {1}}}
		equal(t, timeline(playing(must(t, held)), 50*ms, 16), "k.m@100 k.end@300")
	})
}

func TestALongFrameEndsAOneShot(t *testing.T) {
	s := playing(must(t, once("k")))
	s.Advance(150*ms, nil)
	equal(t, timeline(s, 5*anim.Second, 2), "k.end@5000")
	equal(t, s.Frame(), 3)
}

func TestDurationsReplaceTheRate(t *testing.T) {
	k := must(t, anim.Spec{Name: "k", Durations: []anim.Time{200 * ms, 100 * ms, 200 * ms, 100 * ms}})
	equal(t, k.Cycle(), 600*ms)
	equal(t, timeline(playing(k), 10*ms, 120), "k.loop@600 k.loop@1200")
}

func TestSettingTheSpeedEveryTick(t *testing.T) {
	s := playing(must(t, loop("k")))
	for tick := range 20 {
		s.SetSpeed(float64(1 + tick%2))
		s.Advance(10*ms, nil)
	}
	equal(t, s.Frame(), 3)
	for _, speed := range []float64{0, -0.25, 1.5, 1e6} {
		s.SetSpeed(speed)
		equal(t, s.Speed(), speed)
	}
}

func TestBackwards(t *testing.T) {
	k := must(t, once("k"))
	var before anim.State
	before.SetSpeed(-1)
	before.Play(k)
	after := playing(k)
	after.SetSpeed(-1)
	for name, s := range map[string]anim.State{"the speed set before Play": before, "the speed set after Play": *after} {
		t.Run(name, func(t *testing.T) {
			twin := s
			equal(t, frames(&s, 100*ms, 5), "3 2 1 0 0")
			equal(t, timeline(&twin, 10*ms, 100), "k.end@400")
		})
	}
	t.Run("a loop that is played next", func(t *testing.T) {
		before.Play(must(t, loop("l")))
		equal(t, frames(&before, 100*ms, 6), "3 2 1 0 3 2")
	})
}

func TestTurningRound(t *testing.T) {
	s := playing(must(t, once("k")))
	s.Advance(250*ms, nil)
	s.SetSpeed(-1)
	if math.Abs(s.Frame()-2.5) > 1e-6 {
		t.Errorf("the frame jumped to %v, want it to stay at 2.5", s.Frame())
	}
	equal(t, timeline(s, 10*ms, 100), "k.end@250")
	s.SetSpeed(1)
	equal(t, timeline(s, 10*ms, 100), "k.end@400")
	s.Advance(-150*ms, nil)
	equal(t, s.Frame(), 2.5)
}

func TestPingPongShowsEachEndOnce(t *testing.T) {
	spec := loop("k")
	spec.Rewind = true
	k := must(t, spec)
	equal(t, frames(playing(k), 100*ms, 7), "0 1 2 3 2 1 0")
	equal(t, k.Cycle(), 600*ms)
}

func TestSwitchKeepsPhaseVariationAndSpeed(t *testing.T) {
	walk, shoot := loop("walk"), loop("shoot")
	walk.VariationAmount, shoot.VariationAmount = 3, 3
	typ := must(t, walk, shoot)
	s := playing(typ)
	s.SetVariation(2)
	s.Advance(250*ms, nil)
	s.SetSpeed(0.5)
	s.Switch(typ.MustClip("shoot"))
	expect(t, "Frame", s.Frame(), 2.5)
	expect(t, "VariationIndex", s.VariationIndex(), 2)
	expect(t, "VariationOffset", s.VariationOffset(), 8)
	expect(t, "Speed", s.Speed(), 0.5)
	s.SetSpeed(1)
	equal(t, frames(s, 25*ms, 3), "2 2 3")
}

func TestPauseOutlastsPlay(t *testing.T) {
	typ := must(t, loop("a"), loop("b"))
	s := playing(typ)
	s.Pause()
	s.Play(typ.MustClip("b"))
	equal(t, frames(s, 100*ms, 3), "0 0 0")
	expect(t, "Paused", s.Paused(), true)
	s.Resume()
	equal(t, frames(s, 100*ms, 3), "0 1 2")
}

func TestSeek(t *testing.T) {
	spec := loop("k")
	spec.Markers = map[string][]int{"m": {1}}
	s := playing(must(t, spec))
	for _, c := range []struct {
		name string
		seek func()
	}{
		{"to a time in the second cycle", func() { s.Seek(650 * ms) }},
		{"to a frame", func() { s.SeekFrame(2.5) }},
		{"to a progress", func() { s.SeekProgress(0.625) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			s.Restart()
			c.seek()
			expect(t, "Time", s.Time(), 250*ms)
			expect(t, "Frame", s.Frame(), 2.5)
			expect(t, "Progress", s.Progress(), 0.625)
			equal(t, timeline(s, 10*ms, 1), "")
		})
	}
	t.Run("onto a marker, which fires", func(t *testing.T) {
		s.SeekFrame(1)
		equal(t, timeline(s, 10*ms, 5), "k.m@10")
	})
	t.Run("to the end, which fires", func(t *testing.T) {
		s.Play(must(t, once("o")))
		s.SeekProgress(1)
		equal(t, timeline(s, 10*ms, 5), "o.end@10")
	})
}

func TestEase(t *testing.T) {
	for ease, want := range map[anim.Ease]float64{anim.EaseIn: 0.25, anim.EaseOut: 1.75, anim.EaseInOut: 0.5} {
		t.Run(string(ease), func(t *testing.T) {
			spec := loop("k")
			spec.Ease = ease
			s := playing(must(t, spec))
			expect(t, "Cycle", s.Type().Cycle(), 400*ms)
			s.Advance(100*ms, nil)
			if math.Abs(s.Frame()-want) > 1e-6 {
				t.Errorf("a quarter of the way, the frame is %v, want %v", s.Frame(), want)
			}
			s.SeekFrame(2.3)
			if math.Abs(s.Frame()-2.3) > 1e-6 {
				t.Errorf("after a seek the frame is %v, want 2.3", s.Frame())
			}
		})
	}
}

func TestActionsCountDownAndCanBeLeft(t *testing.T) {
	s := playing(must(t, anim.Spec{FrameAmount: 6, FrameRate: 10, Actions: []anim.Action{
		anim.Wait(2), anim.LoopBackForthW(0, 1, 7), anim.Loop(1, 3), anim.Animate(6),
	}}))
	for picture, want := range []struct {
		action int
		left   anim.Action
	}{
		{0, anim.Wait(2)},
		{0, anim.Wait(1)},
		{1, anim.LoopBackForthW(0, 1, 7)},
		{1, anim.LoopBackForthW(0, 1, 6)},
		{1, anim.LoopBackForthW(0, 1, 5)},
		{1, anim.LoopBackForthW(0, 1, 4)},
		{1, anim.LoopBackForthW(0, 1, 3)},
		{1, anim.LoopBackForthW(0, 1, 2)},
		{1, anim.LoopBackForthW(0, 1, 1)},
		{2, anim.Loop(1, 3)},
	} {
		if s.Action() != want.action || s.ActionParam() != want.left {
			t.Errorf("picture %d is in action %d (%v), want %d (%v)", picture, s.Action(), s.ActionParam(), want.action, want.left)
		}
		s.Advance(100*ms, nil)
	}
	s.NextAction()
	equal(t, frames(s, 100*ms, 2), "3 4")
	s.NextAction()
	expect(t, "Frame", s.Frame(), 5)
	expect(t, "Done", s.Done(), true)
}

func TestSpares(t *testing.T) {
	s := playing(must(t, anim.Spec{Name: "k", FrameAmount: 8, FramesPerTick: 2, FrameOffset: 2, VariationAmount: 2, FrameRate: 10}))
	s.SetSpare(2)
	s.SetVariation(1)
	equal(t, frames(s, 100*ms, 4), "3 3 7 7")
	expect(t, "Spare", s.Spare(), 2)
	expect(t, "VariationOffset", s.VariationOffset(), 8)
	s.SetSpare(0)
	equal(t, frames(s, 100*ms, 4), "0 1 4 5")
}

func TestRandomStarts(t *testing.T) {
	spec := loop("k")
	spec.RandomStartFrame, spec.RandomVariation, spec.VariationAmount = true, true, 4
	k := must(t, spec)
	var counts [16]int
	for range 16000 {
		s := playing(k)
		counts[s.VariationOffset()+int(s.Frame())]++
	}
	for i, n := range counts {
		if n < 750 || n > 1250 { // eight standard deviations
			t.Errorf("stored frame %d began %d times in 16,000, want 750 to 1,250", i, n)
		}
	}
	var s anim.State
	s.Seed(42)
	s.Play(k)
	// These are the same on every platform.
	expect(t, "the start that seed 42 gives", int64(s.Time()), 86676207)
	expect(t, "the variation that seed 42 gives", s.VariationIndex(), 1)
}

func TestTheStateIsSmallAndAllocatesNothing(t *testing.T) {
	if size := unsafe.Sizeof(anim.State{}); size > 80 {
		t.Errorf("State is %d bytes, want at most 80", size)
	}
	a, b := once("a"), once("b")
	a.Next, b.Next = "b", "a"
	a.Markers, b.Markers = map[string][]int{"x": {3}, "y": {3}}, map[string][]int{"z": {0}}
	s, events := playing(must(t, a, b)), make([]anim.Event, 0, 64)
	allocations := testing.AllocsPerRun(10, func() {
		for range 100 {
			events = events[:0]
			s.Advance(130*ms, &events)
		}
	})
	expect(t, "the number of allocations", allocations, 0)
}

func TestGoroutinesShareAType(t *testing.T) {
	spec := loop("k")
	spec.Markers = map[string][]int{"a": {1}, "b": {1, 2}, "c": {2}}
	k := must(t, spec)
	var players sync.WaitGroup
	for range 8 {
		players.Go(func() {
			s := playing(k)
			s.Advance(250*ms, nil)
			for marker := range spec.Markers {
				expect(t, "JustPassed of "+marker, s.JustPassed(marker), true)
			}
		})
	}
	players.Wait()
}
