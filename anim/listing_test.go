package anim_test

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/parapara/parapara/anim"
)

// marked returns spec with a marker called "m" on a frame.
func marked(spec anim.Spec, frame int) anim.Spec {
	spec.Markers = map[string][]int{"m": {frame}}
	return spec
}

func TestPictures(t *testing.T) {
	for _, c := range []struct {
		name string
		spec anim.Spec
		want []anim.Picture
	}{
		{"an endless loop has its intro and one cycle", program(anim.Loop(1, 3)), []anim.Picture{
			{Start: 0, Length: 100 * ms, Frame: 0, Next: 1},
			{Start: 100 * ms, Length: 100 * ms, Frame: 1, Next: 2},
			{Start: 200 * ms, Length: 100 * ms, Frame: 2, Next: 1},
		}},
		{"a counted loop has every pass, and the last fades no further", marked(program(anim.LoopW(0, 2, 2)), 1), []anim.Picture{
			{Start: 0, Length: 100 * ms, Frame: 0, Next: 1},
			{Start: 100 * ms, Length: 100 * ms, Frame: 1, Next: 0, Markers: []string{"m"}},
			{Start: 200 * ms, Length: 100 * ms, Frame: 0, Next: 1},
			{Start: 300 * ms, Length: 100 * ms, Frame: 1, Next: 1, Markers: []string{"m"}},
		}},
		{"durations give the lengths", anim.Spec{Durations: []anim.Time{30 * ms, 500 * ms}}, []anim.Picture{
			{Start: 0, Length: 30 * ms, Frame: 0, Next: 1},
			{Start: 30 * ms, Length: 500 * ms, Frame: 1, Next: 0},
		}},
		{"a wait is two pictures", program(anim.SetFrame(2), anim.Wait(5), anim.Animate(4)), []anim.Picture{
			{Start: 0, Length: 400 * ms, Frame: 2, Next: 2, Action: 1},
			{Start: 400 * ms, Length: 100 * ms, Frame: 2, Next: 2, Action: 1},
			{Start: 500 * ms, Length: 100 * ms, Frame: 2, Next: 3, Action: 2},
			{Start: 600 * ms, Length: 100 * ms, Frame: 3, Next: 3, Action: 2},
		}},
		{"a leading wait draws nothing, and a restart holds the last frame", program(anim.Wait(1), anim.Animate(2), anim.Restart()), []anim.Picture{
			{Start: 0, Length: 100 * ms, Frame: -1, Next: -1},
			{Start: 100 * ms, Length: 100 * ms, Frame: 0, Next: 1, Action: 1},
			{Start: 200 * ms, Length: 100 * ms, Frame: 1, Next: 1, Action: 1},
		}},
		{"what only NextAction reaches comes after the cycle", program(anim.Loop(0, 2), anim.Animate(3)), []anim.Picture{
			{Start: 0, Length: 100 * ms, Frame: 0, Next: 1},
			{Start: 100 * ms, Length: 100 * ms, Frame: 1, Next: 0},
			{Start: 200 * ms, Length: 100 * ms, Frame: 2, Next: 2, Action: 1},
		}},
		{"a frame that is set at the end has no length", marked(program(anim.Animate(1), anim.SetFrame(3)), 3), []anim.Picture{
			{Start: 0, Length: 100 * ms, Frame: 0, Next: 3},
			{Start: 100 * ms, Length: 0, Frame: 3, Next: 3, Action: 1, Markers: []string{"m"}},
		}},
		{"the last frame, set again, is listed for its marker", marked(program(anim.Animate(1), anim.SetFrame(0)), 0), []anim.Picture{
			{Start: 0, Length: 100 * ms, Frame: 0, Next: 0, Markers: []string{"m"}},
			{Start: 100 * ms, Length: 0, Frame: 0, Next: 0, Action: 1, Markers: []string{"m"}},
		}},
		{"a program of no length still has its picture", program(anim.SetFrame(2)), []anim.Picture{
			{Start: 0, Length: 0, Frame: 2, Next: 2},
		}},
		{"a start frame and NoTween change nothing", anim.Spec{FrameAmount: 2, FrameRate: 10, StartFrame: 1, NoTween: true}, []anim.Picture{
			{Start: 0, Length: 100 * ms, Frame: 0, Next: 1},
			{Start: 100 * ms, Length: 100 * ms, Frame: 1, Next: 0},
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := slices.Collect(must(t, c.spec).Pictures())
			if !reflect.DeepEqual(got, c.want) {
				t.Errorf("got  %+v\nwant %+v", got, c.want)
			}
		})
	}
}

type framePair struct{ frame, next int }

func comparePairs(a, b framePair) int {
	return cmp.Or(cmp.Compare(a.frame, b.frame), cmp.Compare(a.next, b.next))
}

// listedPairs returns a type's pairs, sorted, with any repeats.
func listedPairs(typ *anim.Type) (pairs []framePair) {
	for frame, next := range typ.Pairs() {
		pairs = append(pairs, framePair{frame, next})
	}
	slices.SortFunc(pairs, comparePairs)
	return pairs
}

func TestPairs(t *testing.T) {
	for _, c := range []struct {
		name string
		spec anim.Spec
		want []framePair
	}{
		{"a still has none", anim.Spec{FrameAmount: 1}, nil},
		{"a one-shot does not wrap", anim.Spec{FrameAmount: 3, NoRepeat: true}, []framePair{{0, 1}, {1, 2}}},
		{"a loop wraps", anim.Spec{FrameAmount: 3}, []framePair{{0, 1}, {1, 2}, {2, 0}}},
		{"NoTween changes nothing", anim.Spec{FrameAmount: 3, NoTween: true}, []framePair{{0, 1}, {1, 2}, {2, 0}}},
		{"variations share them", anim.Spec{FrameAmount: 2, VariationAmount: 3}, []framePair{{0, 1}, {1, 0}}},
		{"many passes list each once", anim.Spec{FrameAmount: 2, Passes: 1e9}, []framePair{{0, 1}, {1, 0}}},
		{"a rewind goes both ways", anim.Spec{FrameAmount: 3, Rewind: true}, []framePair{{0, 1}, {1, 0}, {1, 2}, {2, 1}}},
		{"each spare fades into its like", anim.Spec{FrameAmount: 6, FrameOffset: 2, NoRepeat: true}, []framePair{{0, 3}, {1, 4}, {2, 5}}},
		{"nothing fades in from nothing", program(anim.Wait(1), anim.Animate(2)), []framePair{{0, 1}}},
		{"a restart carries a frame through a leading wait", program(anim.Wait(1), anim.Animate(3), anim.Restart()), []framePair{{0, 1}, {1, 2}, {2, 0}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := listedPairs(must(t, c.spec))
			if !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

// A listing that went on after a break would panic, and one made in advance would not fit in memory.
func TestAListingStopsWhereItsReaderDoes(t *testing.T) {
	typ := must(t, anim.Spec{FrameAmount: 6, FrameOffset: 1, Passes: 1e9})
	for want := 1; want <= 6; want++ {
		pictures, pairs := 0, 0
		for range typ.Pictures() {
			pictures++
			if pictures == want {
				break
			}
		}
		for range typ.Pairs() {
			pairs++
			if pairs == want {
				break
			}
		}
		expect(t, "the number of pictures read", pictures, want)
		expect(t, "the number of pairs read", pairs, want)
	}
}

func TestActionsAreTheProgramThatPlays(t *testing.T) {
	for _, c := range []struct {
		name string
		spec anim.Spec
		want []anim.Action
	}{
		{"the spec's own", program(anim.Wait(1), anim.Loop(1, 4)), []anim.Action{anim.Wait(1), anim.Loop(1, 4)}},
		{"the default", loop("k"), []anim.Action{anim.Loop(0, 4)}},
		{"no repeat", once("k"), []anim.Action{anim.Animate(4)}},
		{"rewind", anim.Spec{FrameAmount: 4, Rewind: true}, []anim.Action{anim.LoopBackForth(0, 3)}},
		{"passes", anim.Spec{FrameAmount: 4, Passes: 3}, []anim.Action{anim.LoopW(0, 4, 3)}},
	} {
		t.Run(c.name, func(t *testing.T) {
			typ := must(t, c.spec)
			clear(typ.Actions()) // the caller's copy
			if got := typ.Actions(); !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestTheNamesOfMarkersBoxesAndPoints(t *testing.T) {
	spec := loop("k")
	spec.Markers = map[string][]int{"step": {1, 3}, "dust": {3}, "land": {0}}
	spec.Boxes = map[string]map[int]anim.Rect{"hurt": {anim.EveryFrame: {W: 4, H: 4}}, "fist": {2: {W: 1, H: 1}}}
	spec.Points = map[string]map[int]anim.Point{"hand": {1: {X: 2}}, "foot": {anim.EveryFrame: {}}}
	full, bare := must(t, spec), must(t, loop("bare"))
	for _, c := range []struct {
		name      string
		got, want []string
	}{
		{"markers", full.Markers(), []string{"dust", "land", "step"}},
		{"boxes", full.Boxes(), []string{"fist", "hurt"}},
		{"points", full.Points(), []string{"foot", "hand"}},
		{"a type with none", slices.Concat(bare.Markers(), bare.Boxes(), bare.Points()), nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			if !slices.Equal(c.got, c.want) {
				t.Errorf("got %q, want %q", c.got, c.want)
			}
		})
	}
}

// anyPlayback draws a spec of ten pictures a second, with a program or with playback keys.
func anyPlayback(t *rapid.T) anim.Spec {
	spec := anyProgram(t)
	if rapid.IntRange(0, 3).Draw(t, "keys") < 3 {
		return spec
	}
	keyed := spec
	keyed.Actions = nil
	keyed.Rewind = rapid.Bool().Draw(t, "rewind")
	keyed.Reverse = rapid.Bool().Draw(t, "reverse")
	keyed.Passes = rapid.IntRange(0, 5).Draw(t, "passes")
	keyed.Delay = rapid.IntRange(0, 2).Draw(t, "delay")
	if _, err := anim.New(keyed); err != nil {
		return spec
	}
	return keyed
}

func isEndless(a anim.Action) bool {
	return slices.Contains([]string{"loop", "loop_back", "loop_back_forth"}, a.Name())
}

// anyTimedPlayback adds markers and uneven times to anyPlayback.
func anyTimedPlayback(t *rapid.T) anim.Spec {
	spec := anyPlayback(t)
	someFrames := rapid.SliceOfN(rapid.IntRange(0, spec.FrameAmount-1), 1, 3)
	spec.Markers = map[string][]int{"a": someFrames.Draw(t, "a"), "b": someFrames.Draw(t, "b")}
	if rapid.Bool().Draw(t, "uneven") {
		duration := rapid.SampledFrom([]anim.Time{ms, 40 * ms, anim.Second + 1})
		spec.Durations = rapid.SliceOfN(duration, spec.FrameAmount, spec.FrameAmount).Draw(t, "durations")
	}
	// At an odd rate times are rounded from the start, so they are exact only until NextAction.
	if !slices.ContainsFunc(spec.Actions, isEndless) {
		spec.FrameRate = rapid.SampledFrom([]float64{10, 11, 29.97}).Draw(t, "rate")
	}
	return spec
}

// Each picture is checked at its first instant and its last. After one cycle of an endless loop, NextAction moves on.
func TestPicturesAgreeWithPlaying(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typ := must(t, anyTimedPlayback(t))
		actions := typ.Actions()
		pictures := slices.Collect(typ.Pictures())
		s := playing(typ)
		var events []anim.Event // since the picture came up
		var now, firstCycleEnd anim.Time
		leftLoop := false
		for i, p := range pictures {
			checkUp := func(when string) {
				frame, next, _ := s.Pair()
				if frame != p.Frame || next != p.Next || s.Action() != p.Action {
					t.Fatalf("%v: picture %d is %+v, but %s frame %d fades into %d in action %d", actions, i, p, when, frame, next, s.Action())
				}
			}
			if p.Start != now {
				t.Fatalf("%v: picture %d starts at %d, want %d", actions, i, p.Start, now)
			}
			checkUp("at its start")
			s.Advance(max(p.Length-1, 1), &events)
			checkUp("at its end")
			if fired := markersIn(events); !slices.Equal(fired, p.Markers) {
				t.Fatalf("%v: picture %d lists the markers %q, want those that fire, %q", actions, i, p.Markers, fired)
			}
			if s.Done() != (p.Length == 0) {
				t.Fatalf("%v: Done is %t in picture %d, %+v; want it only in one of no length", actions, s.Done(), i, p)
			}

			now += p.Length
			if !leftLoop {
				firstCycleEnd = now
			}
			events = nil
			endsAction := i+1 == len(pictures) || pictures[i+1].Action != p.Action
			if endsAction && isEndless(actions[p.Action]) {
				s.NextAction()
				leftLoop = true
			} else {
				s.Advance(1, &events)
			}
		}
		if firstCycleEnd != typ.Duration() {
			t.Fatalf("%v: the pictures that play by themselves last %d, want the duration, %d", actions, firstCycleEnd, typ.Duration())
		}
		checkNothingIsLeft(t, s, pictures)
	})
}

// checkNothingIsLeft wants a state that has shown all the pictures to be done, or back in the first.
func checkNothingIsLeft(t *rapid.T, s *anim.State, pictures []anim.Picture) {
	actions := s.Type().Actions()
	if actions[len(actions)-1] == anim.Restart() {
		if s.Done() || s.Action() != pictures[0].Action || s.Time() > 1 {
			t.Fatalf("%v: after the last picture it is %v into action %d, want the start", actions, s.Time(), s.Action())
		}
		return
	}
	lastFrame := pictures[len(pictures)-1].Frame
	if !s.Done() || s.Frame() != float64(lastFrame) {
		t.Fatalf("%v: after the last picture Done is %t on frame %v, want it done on %d", actions, s.Done(), s.Frame(), lastFrame)
	}
}

func markersIn(events []anim.Event) (names []string) {
	for _, e := range events {
		if e.Kind == anim.Marked {
			names = append(names, e.Marker)
		}
	}
	return names
}

// playedPairs returns, sorted, the pairs that show with each spare, through the program and its restart.
func playedPairs(typ *anim.Type) []framePair {
	const (
		picturesInLoop = 50   // more than any intro and cycle of anyPlayback
		picturesInAll  = 6000 // more than twice through its longest program
	)
	actions := typ.Actions()
	spares := typ.Spec().FrameOffset
	seen := map[framePair]bool{}
	s := playing(typ)
	inLoop := 0
	for shown := 0; shown < picturesInAll && !s.Done(); shown++ {
		for spare := range spares + 1 {
			s.SetSpare(spare)
			frame, next, _ := s.Pair()
			if frame != next {
				seen[framePair{frame, next}] = true
			}
		}
		if inLoop == picturesInLoop {
			s.NextAction()
			inLoop = 0
			continue
		}
		if isEndless(actions[s.Action()]) {
			inLoop++
		}
		s.Advance(100*ms, nil)
	}
	return slices.SortedFunc(maps.Keys(seen), comparePairs)
}

func TestPairsAgreeWithPlaying(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typ := must(t, anyPlayback(t))
		got, want := listedPairs(typ), playedPairs(typ)
		if !slices.Equal(got, want) {
			t.Fatalf("%v lists %v, want the pairs that play, %v", typ.Actions(), got, want)
		}
	})
}
