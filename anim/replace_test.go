package anim_test

import (
	"fmt"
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
	for _, c := range []struct {
		name     string
		old, new anim.Spec
		play     func(*anim.State)
		want     string
	}{
		{"another rate", clip(8, 10), clip(8, 5), after(150 * ms), "frame 1.50, action 0"},
		{"a changed duration", clip(4, 10), uneven, after(250 * ms), "frame 2.50, action 0"},
		{"a new marker", clip(4, 10), marked, after(150 * ms), "frame 1.50, action 0"},
		{"a shorter loop wraps", clip(8, 10), clip(4, 5), after(650 * ms), "frame 2.50, action 0"},
		{"a shorter one-shot ends", clip(8, 10, anim.Animate(8)), once("k"), after(650 * ms), "frame 3.00, action 0, done, k.end@1"},
		{"a finished clip stays finished", once("k"), clip(8, 5, anim.Animate(8)), after(anim.Second), "frame 7.00, action 0, done"},
		{"a finished clip that now loops plays on", once("k"), clip(8, 10), after(anim.Second), "frame 4.00, action 0"},
		{"out of a loop", clip(8, 10, portal...), clip(8, 7, portal...), leaveLoopFor(150 * ms), "frame 5.50, action 1"},
		{"done after a loop", clip(8, 10, portal...), clip(8, 7, portal...), leaveLoopFor(anim.Second), "frame 7.00, action 1, done"},
		{"a wait put in front", clip(8, 10, portal...), clip(8, 10, anim.Wait(9), portal[0], portal[1]), leaveLoopFor(150 * ms), "frame 5.50, action 2"},
		{"within a wait", clip(2, 10, anim.SetFrame(0), anim.Wait(5), anim.SetFrame(1)), clip(2, 5, anim.SetFrame(0), anim.Wait(5), anim.SetFrame(1)), after(450 * ms), "frame 0.50, action 1"},
		{"backwards, at the start of a picture", clip(4, 10), clip(4, 5), func(s *anim.State) { s.SetSpeed(-1) }, "frame 4.00, action 0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			k := must(t, c.old)
			reloaded := playing(k)
			c.play(reloaded)
			snap := reloaded.Snapshot()
			equal(t, snap.Exact(k), true)

			k.Replace(must(t, c.new))
			reloaded.Refresh()
			equal(t, snap.Exact(k), false)
			loaded := restored(t, snap, k)
			equal(t, saved(t, &loaded), saved(t, reloaded))

			got := fmt.Sprintf("frame %.2f, action %d", loaded.Frame(), loaded.Action())
			if loaded.Done() {
				got += ", done"
			}
			if events := timeline(&loaded, ms, 1); events != "" {
				got += ", " + events
			}
			equal(t, got, c.want)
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
		hero := must(t, loop("idle"), loop("run"), loop("jump"))
		held := hero.MustClip(dropped)
		hero.Replace(must(t, loop("jump")))
		equal(t, held.Frames(), 4)
		hero.Replace(must(t, anim.Spec{Name: "idle", FrameAmount: 9}, anim.Spec{Name: "run", FrameAmount: 9}))
		equal(t, held.Frames(), 9)
		equal(t, hero.MustClip(dropped), held)
	}
}
