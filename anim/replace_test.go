package anim_test

import (
	"math"
	"testing"

	"github.com/parapara/parapara/anim"
)

// A hot reload and a snapshot from before a patch must find the same place.
func TestAChangedTypeKeepsThePlace(t *testing.T) {
	clip := func(frames int, rate float64, actions ...anim.Action) anim.Spec {
		return anim.Spec{Name: "k", FrameAmount: frames, FrameRate: rate, Actions: actions}
	}
	after := func(time anim.Time) func(*anim.State) { return func(s *anim.State) { s.Advance(time, nil) } }
	leaveLoopFor := func(time anim.Time) func(*anim.State) {
		return func(s *anim.State) {
			s.NextAction()
			s.Advance(time, nil)
		}
	}
	portal := []anim.Action{anim.Loop(0, 4), anim.Animate(8)}
	marked := clip(4, 10)
	marked.Markers = map[string][]int{"m": {1}}
	uneven := clip(4, 10)
	uneven.Durations = []anim.Time{900 * ms, 20 * ms, 40 * ms, 100 * ms}
	type outcome struct {
		frame  float64 // to a hundredth
		action int
		done   bool
		events string // of the next millisecond
	}
	for _, c := range []struct {
		name     string
		old, new anim.Spec
		play     func(*anim.State)
		want     outcome
	}{
		{"another rate", clip(8, 10), clip(8, 5), after(150 * ms), outcome{frame: 1.5, action: 0}},
		{"a changed duration", clip(4, 10), uneven, after(250 * ms), outcome{frame: 2.5, action: 0}},
		{"a new marker", clip(4, 10), marked, after(150 * ms), outcome{frame: 1.5, action: 0}},
		{"a shorter loop wraps", clip(8, 10), clip(4, 5), after(650 * ms), outcome{frame: 2.5, action: 0}},
		{"a shorter one-shot ends", clip(8, 10, anim.Animate(8)), once("k"), after(650 * ms), outcome{frame: 3, action: 0, done: true, events: "k.end@1"}},
		{"a finished clip stays finished", once("k"), clip(8, 5, anim.Animate(8)), after(anim.Second), outcome{frame: 7, action: 0, done: true}},
		{"a finished clip that now loops plays on", once("k"), clip(8, 10), after(anim.Second), outcome{frame: 4, action: 0}},
		{"out of a loop", clip(8, 10, portal...), clip(8, 7, portal...), leaveLoopFor(150 * ms), outcome{frame: 5.5, action: 1}},
		{"done after a loop", clip(8, 10, portal...), clip(8, 7, portal...), leaveLoopFor(anim.Second), outcome{frame: 7, action: 1, done: true}},
		{"a wait put in front", clip(8, 10, portal...), clip(8, 10, anim.Wait(9), portal[0], portal[1]), leaveLoopFor(150 * ms), outcome{frame: 5.5, action: 2}},
		{"within a wait", clip(2, 10, anim.SetFrame(0), anim.Wait(5), anim.SetFrame(1)), clip(2, 5, anim.SetFrame(0), anim.Wait(5), anim.SetFrame(1)), after(450 * ms), outcome{frame: 0.5, action: 1}},
		{"backwards, at the start of a picture", clip(4, 10), clip(4, 5), func(s *anim.State) { s.SetSpeed(-1) }, outcome{frame: 4, action: 0}},
	} {
		t.Run(c.name, func(t *testing.T) {
			k := must(t, c.old)
			reloaded := playing(k)
			c.play(reloaded)
			snap := reloaded.Snapshot()
			expect(t, "Exact before the change", snap.Exact(k), true)

			k.Replace(must(t, c.new))
			reloaded.Refresh()
			expect(t, "Exact after the change", snap.Exact(k), false)
			loaded := restored(t, snap, k)
			equal(t, saved(t, &loaded), saved(t, reloaded))

			got := outcome{frame: math.Round(100*loaded.Frame()) / 100, action: loaded.Action(), done: loaded.Done()}
			got.events = timeline(&loaded, ms, 1)
			if got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

func TestAStateStaysWholeUntilItMovesOver(t *testing.T) {
	k := must(t, anim.Spec{Name: "k", FrameAmount: 8, FrameRate: 10})
	s := playing(k)
	s.Advance(650*ms, nil)
	k.Replace(must(t, loop("k"), loop("new")))
	equal(t, s.Frame(), 6.5)
	equal(t, k.MustClip("new").MustClip("k"), k)
}

func TestAClipThatASaveDropsFollowsWhenItComesBack(t *testing.T) {
	for _, dropped := range []string{"idle", "run"} {
		t.Run(dropped, func(t *testing.T) {
			hero := must(t, loop("idle"), loop("run"), loop("jump"))
			held := hero.MustClip(dropped)
			hero.Replace(must(t, loop("jump")))
			expect(t, "Frames while it is dropped", held.Frames(), 4)
			hero.Replace(must(t, anim.Spec{Name: "idle", FrameAmount: 9}, anim.Spec{Name: "run", FrameAmount: 9}))
			expect(t, "Frames once it is back", held.Frames(), 9)
			equal(t, hero.MustClip(dropped), held)
		})
	}
}
