package anim_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parapara/parapara/anim"
)

var arity = map[string]int{
	"wait": 1, "wait_and_increment": 1, "wait_and_decrement": 1, "animate": 1, "animate_back": 1, "set_frame": 1,
	"loop": 2, "loop_back": 2, "loop_back_forth": 2, "loopW": 3, "loop_backW": 3, "loop_back_forthW": 3,
}

// anyProgram draws a spec that loads, by dropping the actions that do not.
func anyProgram(t *rapid.T) anim.Spec {
	s := anim.Spec{FramesPerTick: rapid.IntRange(1, 2).Draw(t, "pictures"), FrameOffset: rapid.IntRange(0, 1).Draw(t, "spares"), FrameRate: 10}
	s.FrameAmount = (s.FramesPerTick + s.FrameOffset) * rapid.IntRange(1, 5).Draw(t, "steps")
	add := func(a anim.Action) {
		s.Actions = append(s.Actions, a)
		if _, err := anim.New(s); err != nil {
			s.Actions = s.Actions[:len(s.Actions)-1]
		}
	}
	for range rapid.IntRange(1, 7).Draw(t, "actions") {
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(arity))).Draw(t, "name")
		args := rapid.SliceOfN(rapid.IntRange(-1, s.FrameAmount), 2, 2).Draw(t, "args")
		if arity[name] > 1 {
			slices.Sort(args)
		}
		a, err := anim.ParseAction(name, append(args, rapid.IntRange(1, 45).Draw(t, "count"))[:arity[name]]...)
		if err != nil {
			t.Fatal(err)
		}
		add(a)
	}
	if len(s.Actions) == 0 {
		add(anim.Loop(0, s.FrameAmount))
	}
	if rapid.Bool().Draw(t, "restart") {
		add(anim.Restart())
	}
	return s
}

// interpret runs a program by the letter of the manual, a picture at a time.
func interpret(s anim.Spec, limit int) (shown []int, last int) {
	stride := s.FramesPerTick + s.FrameOffset
	cursor, picture := 0, -1
	step := func(f int) int { return (f+stride)/stride*stride - stride }
	move := func(target, dir int) {
		for ; (target-cursor)*dir > 0; cursor += dir * stride {
			cursor = max(0, min(cursor, s.FrameAmount-stride))
			for i := range s.FramesPerTick {
				picture = cursor + i
				if dir < 0 {
					picture = cursor + s.FramesPerTick - 1 - i
				}
				shown = append(shown, picture)
			}
		}
	}
	for i := 0; i < len(s.Actions) && len(shown) < limit; i++ {
		name, args := s.Actions[i].Name(), append(s.Actions[i].Args(), limit, limit, limit)
		a, b, q := args[0], args[1], args[2]
		switch name {
		case "wait", "wait_and_increment", "wait_and_decrement":
			for range a {
				shown = append(shown, slices.Repeat([]int{picture}, s.FramesPerTick)...)
				switch name {
				case "wait_and_increment":
					cursor += stride
				case "wait_and_decrement":
					cursor -= stride
				}
				cursor = max(-stride, min(cursor, s.FrameAmount))
			}
		case "animate":
			move(a, 1)
		case "animate_back":
			move(a, -1)
		case "loop", "loopW":
			for range q {
				if cursor >= b {
					cursor = step(a)
				}
				move(b, 1)
			}
		case "loop_back", "loop_backW":
			for range q {
				if cursor <= a {
					cursor = step(b)
				}
				move(a, -1)
			}
		case "loop_back_forth", "loop_back_forthW":
			for forwards := cursor < b; q > 0; forwards, q = !forwards, q-1 {
				if forwards {
					move(b, 1)
				} else {
					move(a, -1)
				}
			}
		case "set_frame":
			cursor, picture = step(a), step(a)
		case "restart":
			cursor, i = 0, -1
		}
	}
	return shown, picture
}

func TestProgramsMatchAPlainInterpreter(t *testing.T) {
	const limit = 300
	rapid.Check(t, func(t *rapid.T) {
		spec := anyProgram(t)
		shown, last := interpret(spec, limit+2)
		s := playing(must(t, spec))
		want := slices.Concat(shown, slices.Repeat([]int{last}, limit+2))
		for i := range limit {
			wantNext := want[i+1]
			if want[i] < 0 {
				wantNext = -1
			}
			wantDone := i >= len(shown)
			frame, next, _ := s.Pair()
			if frame != want[i] || next != wantNext || s.Done() != wantDone {
				t.Fatalf("%v, picture %d: got %d %d done=%t, want %d %d done=%t", spec.Actions, i, frame, next, s.Done(), want[i], wantNext, wantDone)
			}
			s.Advance(100*ms, nil)
		}
	})
}

// anyState draws a state in the middle of everything that a game can ask for.
func anyState(t *rapid.T) (anim.State, *anim.Type) {
	specs := make([]anim.Spec, 3)
	for i := range specs {
		s := anyProgram(t)
		s.Name, s.Next = fmt.Sprint(i), rapid.SampledFrom([]string{"", "0", "1", "2"}).Draw(t, "next")
		s.FrameRate = rapid.SampledFrom([]float64{10, 11, 29.97, 144, 1000, 3.14159}).Draw(t, "rate")
		s.Ease = rapid.SampledFrom([]anim.Ease{"", anim.EaseInOut}).Draw(t, "ease")
		s.RandomStartFrame, s.StartFrame = rapid.Bool().Draw(t, "random"), rapid.SampledFrom([]float64{0, 0, 1, 7.5}).Draw(t, "start")
		s.Markers = map[string][]int{"a": {0}, "b": {rapid.IntRange(0, s.FrameAmount-1).Draw(t, "marker")}}
		if _, err := anim.New(s); err != nil && strings.Contains(err.Error(), "over as soon") {
			s.Next = ""
		}
		specs[i] = s
	}
	typ := must(t, specs[0], specs[1:]...)
	var s anim.State
	s.Seed(7)
	s.Play(typ)
	clip := rapid.SampledFrom(typ.Clips())
	verbs := []string{"SetSpeed", "Queue", "CrossFade", "Switch", "NextAction", "SeekFrame", "Advance", "Advance", "Advance"}
	for _, verb := range rapid.SliceOfN(rapid.SampledFrom(verbs), 0, 6).Draw(t, "verbs") {
		switch verb {
		case "SetSpeed":
			s.SetSpeed(rapid.SampledFrom([]float64{1, -1, 0.1, 1.0 / 7, -2.5, 0, 3000}).Draw(t, "speed"))
		case "Queue":
			s.Queue(clip.Draw(t, "queued"))
		case "CrossFade":
			s.CrossFade(clip.Draw(t, "faded"), 7*anim.Second)
		case "Switch":
			s.Switch(clip.Draw(t, "switched"))
		case "NextAction":
			s.NextAction()
		case "SeekFrame":
			s.SeekFrame(rapid.Float64Range(-1, 12).Draw(t, "frame"))
		case "Advance":
			s.Advance(anim.Time(rapid.Int64Range(-50, 900).Draw(t, "ms"))*ms, nil)
		}
	}
	return s, typ
}

func TestAnyCutOfTimeGivesTheSameStateAndEvents(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole, _ := anyState(t)
		cut := whole
		sign := rapid.SampledFrom([]anim.Time{1, 1, -1}).Draw(t, "sign")
		steps := rapid.SliceOfN(rapid.SampledFrom([]anim.Time{1, 997, 10 * ms, anim.Second / 60, 100 * ms, 4 * anim.Second}), 1, 60).Draw(t, "steps")
		var atOnce, inSteps []anim.Event
		var total anim.Time
		for _, dt := range steps {
			cut.Advance(sign*dt, &inSteps)
			total += sign * dt
		}
		silent := whole
		whole.Advance(total, &atOnce)
		silent.Advance(total, nil)
		if a, b := saved(t, &whole), saved(t, &silent); a != b {
			t.Fatalf("listening changed the state:\n%s\n%s", a, b)
		}
		whole.Advance(0, nil) // forgets what was polled
		cut.Advance(0, nil)
		if a, b := saved(t, &whole), saved(t, &cut); a != b {
			t.Fatalf("at once:  %s\nin steps: %s", a, b)
		}
		a, aFolded := tally(atOnce)
		b, bFolded := tally(inSteps)
		if !maps.Equal(a, b) || !aFolded && !bFolded && !slices.Equal(atOnce, inSteps) {
			t.Fatalf("at once:  %v\nin steps: %v", a, b)
		}
	})
}

func tally(events []anim.Event) (counts map[string]int, folded bool) {
	counts = map[string]int{}
	for _, e := range events {
		n := e.Count
		e.Count, folded = 1, folded || n > 1
		counts[describe(e)] += n
	}
	return counts, folded
}

func TestSnapshotsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, typ := anyState(t)
		var fromJSON, fromBinary anim.Snapshot
		data, _ := s.Snapshot().MarshalBinary()
		for _, err := range []error{fromJSON.UnmarshalJSON([]byte(asJSON(t, &s))), fromBinary.UnmarshalBinary(data)} {
			if err != nil {
				t.Fatal(err)
			}
		}
		for _, snap := range []anim.Snapshot{fromJSON, fromBinary} {
			var restored anim.State
			if err := restored.Restore(snap, typ); err != nil {
				t.Fatal(err, saved(t, &s))
			}
			original := s
			wantEvents := timeline(&original, 37*ms, 40)
			gotEvents := timeline(&restored, 37*ms, 40)
			if gotEvents != wantEvents {
				t.Fatalf("the restored state fired %s, want %s", gotEvents, wantEvents)
			}
			if got, want := saved(t, &restored), saved(t, &original); got != want {
				t.Fatalf("the restored state became %s, want %s", got, want)
			}
		}
	})
}

func TestEveryPictureOfUnevenDurationsIsFound(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		lengths := rapid.SliceOfN(rapid.SampledFrom([]anim.Time{ms, ms + 1, 40 * ms, 200 * ms, 60 * anim.Second}), 2, 40).Draw(r, "durations")
		var s anim.State
		s.Play(must(t, anim.Spec{FrameAmount: len(lengths), Durations: lengths}))
		for i, length := range slices.Concat(lengths, lengths) {
			first, _, _ := s.Pair()
			s.Advance(length-1, nil)
			if last, _, _ := s.Pair(); first != i%len(lengths) || last != first {
				r.Fatalf("picture %d starts on frame %d and ends on frame %d, want %d for both", i, first, last, i%len(lengths))
			}
			s.Advance(1, nil)
		}
	})
}
