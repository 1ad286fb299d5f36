package anim_test

import (
	"slices"
	"testing"

	"github.com/parapara/parapara/anim"
)

func TestACorpseDiesOnceHoweverOftenItIsAsked(t *testing.T) {
	spec := once("die")
	spec.Markers = map[string][]int{"loot": {2}}
	die := must(t, spec)
	for _, c := range []struct {
		name  string
		asks  func(tick int) bool
		steps func(tick int) []anim.Time
	}{
		{name: "on every tick"},
		{name: "with one call skipped", asks: func(tick int) bool { return tick != 60 }},
		{name: "ten times a second", asks: func(tick int) bool { return tick%10 == 0 }},
		{name: "with two half steps a tick", steps: func(int) []anim.Time { return []anim.Time{5 * ms, 5 * ms} }},
		{name: "with a paused tick", steps: func(int) []anim.Time { return []anim.Time{0, 10 * ms} }},
	} {
		t.Run(c.name, func(t *testing.T) {
			var s anim.State
			var events []anim.Event
			for tick := range 200 {
				if c.asks == nil || c.asks(tick) {
					s.Play(die)
				}
				steps := []anim.Time{10 * ms}
				if c.steps != nil {
					steps = c.steps(tick)
				}
				for _, dt := range steps {
					s.Advance(dt, &events)
				}
			}
			want := []anim.Event{{anim.Marked, die, "loot", 1}, {anim.Finished, die, "", 1}}
			if !slices.Equal(events, want) {
				t.Errorf("got %v, want %v", events, want)
			}
		})
	}
}

func TestPlayOfTheClipThatIsUpKeepsItsPlaceAndQueue(t *testing.T) {
	a := must(t, loop("a"), loop("b"))
	s := playing(a)
	s.Queue(a.MustClip("b"))
	s.Advance(250*ms, nil)
	before := *s
	s.Play(a)
	equal(t, *s, before)
}

func jumper(t *testing.T) (jump, fall *anim.Type) {
	spec := once("jump")
	spec.Next = "fall"
	jump = must(t, spec, loop("fall"))
	return jump, jump.MustClip("fall")
}

func TestRequestLetsWhatFollowsPlay(t *testing.T) {
	jump, fall := jumper(t)
	var s anim.State
	for tick, c := range []struct {
		ask, want *anim.Type
		wantFrame float64
	}{
		{jump, jump, 0},
		{jump, jump, 3},
		{jump, fall, 2},
		{jump, fall, 1},
		{fall, fall, 0},
		{jump, jump, 0},
		{jump, jump, 3},
		{jump, fall, 2},
	} {
		s.Request(c.ask)
		expect(t, "Requested", s.Requested(), c.ask)
		if s.Type() != c.want || s.Frame() != c.wantFrame {
			t.Errorf("tick %d shows frame %v of %v, want frame %v of %v", tick, s.Frame(), s.Type(), c.wantFrame, c.want)
		}
		s.Advance(300*ms, nil)
	}
}

func TestARequestIsSaved(t *testing.T) {
	jump, fall := jumper(t)
	s := playing(jump)
	s.Advance(500*ms, nil)
	loaded := restored(t, s.Snapshot(), jump)
	loaded.Request(jump)
	equal(t, loaded.Type(), fall)
}

func TestTheJustAnswersAreAboutTheClipLastChosen(t *testing.T) {
	spec := loop("idle")
	spec.Markers = map[string][]int{"step": {0}}
	idle := must(t, spec, once("punch"))
	punch := idle.MustClip("punch")
	for _, c := range []struct {
		name string
		call func(*anim.State)
		kept bool
	}{
		{"Play", func(s *anim.State) { s.Play(punch) }, false},
		{"Request", func(s *anim.State) { s.Request(punch) }, false},
		{"Switch", func(s *anim.State) { s.Switch(punch) }, false},
		{"CrossFade", func(s *anim.State) { s.CrossFade(punch, ms) }, false},
		{"Restart", (*anim.State).Restart, false},
		{"Play of nothing", func(s *anim.State) { s.Play(nil) }, false},
		{"Play of the same clip", func(s *anim.State) { s.Play(idle) }, true},
		{"Skip to the queue", func(s *anim.State) { s.Queue(punch); s.Skip() }, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := playing(idle)
			s.Advance(400*ms, nil)
			c.call(s)
			expect(t, "JustLooped", s.JustLooped(), c.kept)
			expect(t, "JustPassed", s.JustPassed("step"), c.kept)
		})
	}
}

func TestSwitchingAFinishedClipDoesNotFinishAgain(t *testing.T) {
	slash := must(t, once("slash"), once("other"), loop("idle"))
	s := playing(slash)
	equal(t, timeline(s, 100*ms, 6), "slash.end@400")
	for _, name := range []string{"other", "slash", "other"} {
		s.Switch(slash.MustClip(name))
		equal(t, timeline(s, 100*ms, 6), "")
		expect(t, "Done after a switch to "+name, s.Done(), true)
	}
	s.Switch(slash.MustClip("idle"))
	equal(t, s.Frame(), 0)
	equal(t, timeline(s, 100*ms, 6), "idle.loop@400")
}

func TestSwitchKeepsTheProgressNotTheTime(t *testing.T) {
	s := playing(must(t, loop("walk")))
	s.Advance(100*ms, nil)
	s.Switch(must(t, anim.Spec{FrameAmount: 8, FrameRate: 5}))
	equal(t, s.Progress(), 0.25)
	equal(t, s.Frame(), 2)
}

func TestWhichCallsDropTheQueue(t *testing.T) {
	a := must(t, once("a"), once("b"), once("c"))
	c := a.MustClip("c")
	for _, call := range []struct {
		name string
		do   func(*anim.State)
		want string
	}{
		{"Play drops it", func(s *anim.State) { s.Play(c) }, "c.end@400"},
		{"CrossFade drops it", func(s *anim.State) { s.CrossFade(c, 50*ms) }, "c.end@400"},
		{"ClearQueue drops it", (*anim.State).ClearQueue, "a.end@400"},
		{"Switch keeps it", func(s *anim.State) { s.Switch(c) }, "c.end@400 b.end@800"},
		{"Restart keeps it", (*anim.State).Restart, "a.end@400 b.end@800"},
	} {
		t.Run(call.name, func(t *testing.T) {
			s := playing(a)
			s.Queue(a.MustClip("b"))
			call.do(s)
			equal(t, timeline(s, 100*ms, 12), call.want)
		})
	}
}

func TestSeekingToNowChangesNothing(t *testing.T) {
	portal := anim.Spec{FrameAmount: 8, FrameRate: 10, Actions: []anim.Action{anim.Loop(0, 4), anim.Animate(8)}}
	left := playing(must(t, portal))
	left.NextAction()
	left.Advance(150*ms, nil)
	odd := playing(must(t, anim.Spec{FrameAmount: 3, FrameRate: 29.97}))
	odd.SetSpeed(1.0 / 7)
	odd.Advance(anim.Second+1, nil)
	for name, s := range map[string]*anim.State{"out of a loop": left, "between two Times": odd} {
		t.Run(name, func(t *testing.T) {
			before := *s
			s.Seek(s.Time())
			s.SeekProgress(s.Progress())
			if *s != before {
				t.Errorf("the state changed, from frame %v to %v; want no change", before.Frame(), s.Frame())
			}
			if s.Time() > s.Type().Duration() {
				t.Errorf("Time is %v, want at most the duration, %v", s.Time(), s.Type().Duration())
			}
		})
	}
}
