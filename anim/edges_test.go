package anim_test

import (
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
)

// program is four frames of 100 ms, shown by the given actions.
func program(actions ...anim.Action) anim.Spec {
	s := loop("p")
	s.Actions = actions
	return s
}

func TestTurningRoundAsALoopWrapsDoesNotReplayItsIntro(t *testing.T) {
	s := playing(must(t, program(anim.Animate(1), anim.Loop(1, 4))))
	s.Advance(400*ms, nil)
	s.SetSpeed(-1)
	s.Advance(50*ms, nil)
	equal(t, frames(s, 100*ms, 5), "3 2 1 3 2")
}

func TestGoingBackIntoALoopThatWasLeftKeepsTimeAndMarkers(t *testing.T) {
	spec := program(anim.Loop(0, 2), anim.Animate(4))
	spec.Markers = map[string][]int{"zero": {0}, "one": {1}}
	s := playing(must(t, spec))
	s.NextAction()
	s.Advance(100*ms, nil)
	s.SetSpeed(-1)
	equal(t, timeline(s, 50*ms, 6), "p.one@100 p.zero@200 p.loop@300 p.one@300")
}

func TestSeekFrameFindsTheWayOutInARewindingClipWithSpares(t *testing.T) {
	s := playing(must(t, anim.Spec{FrameAmount: 8, FrameOffset: 1, FrameRate: 10, Rewind: true}))
	s.SeekFrame(4)
	equal(t, frames(s, 100*ms, 4), "4 6 4 2")
}

func TestAWaitEnteredBackwardsHasOneStepLeft(t *testing.T) {
	s := playing(must(t, program(anim.Animate(4), anim.Wait(2), anim.Restart())))
	s.Advance(10*ms, nil)
	s.Advance(-10*ms, nil)
	equal(t, s.ActionParam().String(), "wait 1")
}

func TestWhatFollowsAFinishedClipStartsAfterAnEmptyTick(t *testing.T) {
	stab := once("stab")
	stab.Next = "idle"
	slash := must(t, once("slash"), stab, loop("idle"))
	s := playing(slash)
	s.Advance(anim.Second, nil)
	s.Switch(slash.MustClip("stab"))
	s.Advance(0, nil)
	s.Advance(10*ms, nil)
	equal(t, s.Type().Name(), "idle")
}

// crossFading reports whether a cross-fade is under way.
func crossFading(t *testing.T, s *anim.State) bool {
	t.Helper()
	return strings.Contains(asJSON(t, s), `"fade":`)
}

func TestClearQueueLeavesACrossFadeGoing(t *testing.T) {
	s := playing(must(t, loop("idle")))
	s.CrossFade(must(t, loop("run")), 200*ms)
	s.Queue(must(t, once("stop")))
	s.ClearQueue()
	expect(t, "the length of the queue", len(s.Queued()), 0)
	expect(t, "fading", crossFading(t, s), true)
}

func TestAPauseHoldsACrossFade(t *testing.T) {
	s := playing(must(t, loop("idle")))
	s.CrossFade(must(t, loop("run")), 200*ms)
	s.Pause()
	s.Advance(anim.Second, nil)
	s.Resume()
	s.Advance(199*ms, nil)
	expect(t, "fading after 199 ms of play", crossFading(t, s), true)
	s.Advance(ms, nil)
	expect(t, "fading after 200 ms of play", crossFading(t, s), false)
}

func TestStandingStillDoesNotTurnABackwardClipRound(t *testing.T) {
	s := playing(must(t, once("door")))
	s.SetSpeed(-1)
	s.Advance(anim.Second, nil)
	s.SetSpeed(0)
	expect(t, "Done", s.Done(), true)
}

func TestANegativeSpeedAfterASeekPlaysFromThere(t *testing.T) {
	s := playing(must(t, once("door")))
	s.Seek(150 * ms)
	s.SetSpeed(-1)
	equal(t, s.Time(), 150*ms)
}

func TestAFrameThatStandsInForAnotherIsShownWhole(t *testing.T) {
	s := playing(must(t, program(anim.Loop(0, 2))))
	s.SeekFrame(3.5)
	equal(t, s.Frame(), 1)
}
