package anim_test

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/parapara/parapara/anim"
)

func TestPlaybackKeys(t *testing.T) {
	for want, spec := range map[string]anim.Spec{
		"0 1 2 0 1 2 0 1 2": anim.Looping(10),
		"0 1 2 2 2 2 2 2 2": anim.Once(10),
		"0 1 2 1 0 1 2 1 0": anim.Rewinding(10),
		"2 1 0 2 1 0 2 1 0": anim.Reversed(10),
		"2 1 0 1 2 2 2 2 2": {Reverse: true, Rewind: true, NoRepeat: true},
		"2 1 0 2 2 2 1 0 2": {Reverse: true, Delay: 2},
		"0 1 2 0 1 2 2 2 2": {Passes: 2},
		"0 1 2 1 0 0 0 0 0": {Passes: 2, Rewind: true},
		"0 1 2 1 0 1 2 2 2": {Passes: 3, Rewind: true},
		"1 2 0 1 2 0 1 2 0": {StartFrame: 3e8 + 1},
	} {
		spec.FrameAmount, spec.FrameRate = 3, 10
		equal(t, frames(playing(must(t, spec)), 100*ms, 9), want)
	}
	reversed := anim.Spec{FrameAmount: 6, FramesPerTick: 2, FrameOffset: 1, FrameRate: 10, Reverse: true}
	equal(t, frames(playing(must(t, reversed)), 100*ms, 5), "4 3 1 0 4")
}

func TestNoDriftAfterADay(t *testing.T) {
	for _, c := range []struct {
		rate float64
		tps  int
	}{{10, 60}, {11, 60}, {29.97, 60}, {10, 59}, {1.0 / 3, 165}} {
		s := playing(must(t, anim.Spec{FrameAmount: 7, FrameRate: c.rate}))
		const seconds = 86400
		for tick := range seconds * c.tps {
			s.Advance(anim.Tick(tick, c.tps), nil)
		}
		equal(t, s.Frame(), math.Mod(math.Round(c.rate*seconds), 7))
	}
}

func TestALongStepIsNotWalked(t *testing.T) {
	const year = 365 * 86400 * anim.Second
	spec := anim.Spec{Name: "k", FrameAmount: 4, FrameRate: 1000, Markers: map[string][]int{"m": {1}}}
	equal(t, timeline(playing(must(t, spec)), year, 1), "k.m×7884000000@31536000000 k.loop×7884000000@31536000000")
	spec.Passes = 1e9
	equal(t, timeline(playing(must(t, spec)), year, 1), "k.m×1000000000@31536000000 k.loop×999999999@31536000000 k.end@31536000000")
	a, b := once("a"), once("b")
	a.Next, b.Next = "b", "a"
	equal(t, timeline(playing(must(t, a, b)), year, 1), "a.end×39420000@31536000000 b.end×39420000@31536000000")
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
	var s anim.State
	s.Queue(a.Clips()[:3]...)
	skipped := s
	equal(t, timeline(&s, 10*ms, 200), "a.end@400 b.end@800 c.end@1200")

	skipped.Skip()
	equal(t, skipped.Type().Name(), "b")
	equal(t, fmt.Sprint(skipped.Queued()), `[type "c"]`)

	s.Play(a.MustClip("idle"))
	s.Queue(a)
	equal(t, timeline(&s, 50*ms, 20), "idle.loop@400 a.end@800")
}

func TestNextKeepsTheTimeLeftOver(t *testing.T) {
	attack := once("attack")
	attack.Next, attack.Markers = "idle", map[string][]int{"hit": {3}}
	s := playing(must(t, attack, loop("idle")))
	s.Advance(450*ms, nil)
	equal(t, fmt.Sprintf("%s %v %t %t %t", s.Type().Name(), s.Frame(), s.JustFinished(), s.JustPassed("hit"), s.Done()), "idle 0.5 true true false")
	s.Advance(0, nil)
	equal(t, s.JustFinished() || s.JustPassed("hit"), false)
}

func TestMarkers(t *testing.T) {
	attack := once("attack")
	attack.Markers = map[string][]int{"swing": {0}, "step": {1, 3, 1}}
	typ := must(t, loop("idle"), attack)
	s := playing(typ)
	s.Play(typ.MustClip("attack"))
	equal(t, timeline(s, 50*ms, 20), "attack.swing@50 attack.step@100 attack.step@300 attack.end@400")
	s.SetSpeed(-1)
	s.Restart()
	equal(t, timeline(s, 50*ms, 20), "attack.step@50 attack.step@200 attack.swing@300 attack.end@400")

	delayed := anim.Spec{Name: "k", FrameAmount: 2, FrameRate: 10, Delay: 2, Markers: map[string][]int{"m": {0}}}
	equal(t, timeline(playing(must(t, delayed)), 50*ms, 16), "k.m@50 k.loop@400 k.m@400 k.loop@800 k.m@800")
	held := anim.Spec{Name: "k", FrameAmount: 2, FrameRate: 10, Actions: []anim.Action{anim.Wait(1), anim.SetFrame(1), anim.Wait(2)}, Markers: map[string][]int{"m": {1}}}
	equal(t, timeline(playing(must(t, held)), 50*ms, 16), "k.m@100 k.end@300")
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
	for _, s := range []anim.State{before, *after} {
		twin := s
		equal(t, frames(&s, 100*ms, 5), "3 2 1 0 0")
		equal(t, timeline(&twin, 10*ms, 100), "k.end@400")
	}
	before.Play(must(t, loop("l")))
	equal(t, frames(&before, 100*ms, 6), "3 2 1 0 3 2")
}

func TestTurningRound(t *testing.T) {
	s := playing(must(t, once("k")))
	s.Advance(250*ms, nil)
	s.SetSpeed(-1)
	if math.Abs(s.Frame()-2.5) > 1e-6 {
		t.Errorf("the picture jumped to %v", s.Frame())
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
	equal(t, fmt.Sprint(s.Frame(), s.VariationIndex(), s.VariationOffset(), s.Speed()), "2.5 2 8 0.5")
	s.SetSpeed(1)
	equal(t, frames(s, 25*ms, 3), "2 2 3")
}

func TestPauseOutlastsPlay(t *testing.T) {
	typ := must(t, loop("a"), loop("b"))
	s := playing(typ)
	s.Pause()
	s.Play(typ.MustClip("b"))
	equal(t, frames(s, 100*ms, 3), "0 0 0")
	equal(t, s.Paused(), true)
	s.Resume()
	equal(t, frames(s, 100*ms, 3), "0 1 2")
}

func TestSeek(t *testing.T) {
	spec := loop("k")
	spec.Markers = map[string][]int{"m": {1}}
	s := playing(must(t, spec))
	for _, seek := range []func(){func() { s.Seek(650 * ms) }, func() { s.SeekFrame(2.5) }, func() { s.SeekProgress(0.625) }} {
		s.Restart()
		seek()
		equal(t, fmt.Sprint(s.Time(), s.Frame(), s.Progress()), "250ms 2.5 0.625")
		equal(t, timeline(s, 10*ms, 1), "")
	}
	s.SeekFrame(1)
	equal(t, timeline(s, 10*ms, 5), "k.m@10")
	s.Play(must(t, once("o")))
	s.SeekProgress(1)
	equal(t, timeline(s, 10*ms, 5), "o.end@10")
}

func TestEase(t *testing.T) {
	for ease, want := range map[anim.Ease]float64{anim.EaseIn: 0.25, anim.EaseOut: 1.75, anim.EaseInOut: 0.5} {
		spec := loop("k")
		spec.Ease = ease
		s := playing(must(t, spec))
		if s.Advance(100*ms, nil); math.Abs(s.Frame()-want) > 1e-6 {
			t.Errorf("%s: a quarter of the way, the frame is %v, want %v", ease, s.Frame(), want)
		}
		equal(t, s.Type().Cycle(), 400*ms)
		if s.SeekFrame(2.3); math.Abs(s.Frame()-2.3) > 1e-6 {
			t.Errorf("%s: sought 2.3, found %v", ease, s.Frame())
		}
	}
}

func TestActionsCountDownAndCanBeLeft(t *testing.T) {
	s := playing(must(t, anim.Spec{FrameAmount: 6, FrameRate: 10, Actions: []anim.Action{
		anim.Wait(2), anim.LoopBackForthW(0, 1, 7), anim.Loop(1, 3), anim.Animate(6),
	}}))
	var got []string
	for range 10 {
		got = append(got, fmt.Sprint(s.Action(), ":", s.ActionParam().Args()))
		s.Advance(100*ms, nil)
	}
	equal(t, strings.Join(got, " "), "0:[2] 0:[1] 1:[0 1 7] 1:[0 1 6] 1:[0 1 5] 1:[0 1 4] 1:[0 1 3] 1:[0 1 2] 1:[0 1 1] 2:[1 3]")
	s.NextAction()
	equal(t, frames(s, 100*ms, 2), "3 4")
	s.NextAction()
	equal(t, fmt.Sprint(s.Frame(), s.Done()), "5 true")
}

func TestSpares(t *testing.T) {
	s := playing(must(t, anim.Spec{Name: "k", FrameAmount: 8, FramesPerTick: 2, FrameOffset: 2, VariationAmount: 2, FrameRate: 10}))
	s.SetSpare(2)
	s.SetVariation(1)
	equal(t, frames(s, 100*ms, 4), "3 3 7 7")
	equal(t, fmt.Sprint(s.Spare(), s.VariationOffset()), "2 8")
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
			t.Errorf("picture %d began %d times in 16,000", i, n)
		}
	}
	var s anim.State
	s.Seed(42)
	s.Play(k)
	equal(t, fmt.Sprint(int64(s.Time()), s.VariationIndex()), "86676207 1") // the same on every platform
}

func TestTheStateIsSmallAndAllocatesNothing(t *testing.T) {
	if size := unsafe.Sizeof(anim.State{}); size > 80 {
		t.Errorf("State is %d bytes", size)
	}
	a, b := once("a"), once("b")
	a.Next, b.Next = "b", "a"
	a.Markers, b.Markers = map[string][]int{"x": {3}, "y": {3}}, map[string][]int{"z": {0}}
	s, events := playing(must(t, a, b)), make([]anim.Event, 0, 64)
	equal(t, testing.AllocsPerRun(10, func() {
		for range 100 {
			events = events[:0]
			s.Advance(130*ms, &events)
		}
	}), 0)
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
			equal(t, s.JustPassed("a") && s.JustPassed("b") && s.JustPassed("c"), true)
		})
	}
	players.Wait()
}
