package viewer

import (
	"reflect"
	"testing"

	"github.com/parapara/parapara/anim"
)

const ms = anim.Millisecond

// timelineOf lists a program over four frames of 100 ms, with a marker on frame 1.
func timelineOf(t *testing.T, actions ...anim.Action) timeline {
	t.Helper()
	clip, err := anim.New(anim.Spec{FrameAmount: 4, FrameRate: 10, Actions: actions, Markers: map[string][]int{"hit": {1}}})
	if err != nil {
		t.Fatal(err)
	}
	return newTimeline(clip)
}

func TestTheBarHasACellForEachChangeOfFrameOrAction(t *testing.T) {
	hit := []string{"hit"}
	cases := []struct {
		name    string
		actions []anim.Action
		want    []cell
	}{
		{
			name:    "a wait is one cell",
			actions: []anim.Action{anim.Animate(2), anim.Wait(3), anim.Animate(3)},
			want: []cell{
				{start: 0, frame: 0},
				{start: 100 * ms, frame: 1, markers: hit},
				{start: 200 * ms, frame: 1, action: 1},
				{start: 500 * ms, frame: 2, action: 2},
			},
		},
		{
			name:    "a wait at the start is hidden",
			actions: []anim.Action{anim.Wait(2), anim.Animate(1)},
			want:    []cell{{start: 0, frame: -1}, {start: 200 * ms, frame: 0, action: 1}},
		},
		{
			name:    "what follows an endless loop is left out",
			actions: []anim.Action{anim.Loop(0, 2), anim.Animate(4)},
			want:    []cell{{start: 0, frame: 0}, {start: 100 * ms, frame: 1, markers: hit}},
		},
		{
			name:    "a frame that is set at the very end is left out",
			actions: []anim.Action{anim.Animate(1), anim.SetFrame(3)},
			want:    []cell{{start: 0, frame: 0}},
		},
		{
			name:    "a clip of no length has a cell",
			actions: []anim.Action{anim.SetFrame(3)},
			want:    []cell{{start: 0, frame: 3}},
		},
		{
			name:    "a billion passes of one frame are one cell",
			actions: []anim.Action{anim.LoopW(0, 1, 1_000_000_000)},
			want:    []cell{{start: 0, frame: 0}},
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := timelineOf(t, c.actions...).cells; !reflect.DeepEqual(got, c.want) {
				t.Errorf("the cells are\n%+v, want\n%+v", got, c.want)
			}
		})
	}
}

func TestALongLoopStopsAtWhatTheBarCanShow(t *testing.T) {
	line := timelineOf(t, anim.LoopW(0, 4, 1_000_000_000))
	if len(line.cells) != mostCells {
		t.Fatalf("there are %d cells, want %d", len(line.cells), mostCells)
	}
	if got := line.end(mostCells - 1); got != line.duration {
		t.Errorf("the last cell ends at %v, want the clip's end at %v", got, line.duration)
	}
}

func TestTheArrowKeysGoFromCellToCell(t *testing.T) {
	line := timelineOf(t, anim.Animate(3))
	cases := []struct {
		name               string
		now, before, after anim.Time
	}{
		{name: "from the start of a cell", now: 100 * ms, before: 0, after: 200 * ms},
		{name: "from within a cell", now: 150 * ms, before: 100 * ms, after: 200 * ms},
		{name: "back from the first wraps", now: 0, before: 200 * ms, after: 100 * ms},
		{name: "on from the last wraps", now: 200 * ms, before: 100 * ms, after: 0},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := line.startBefore(c.now); got != c.before {
				t.Errorf("back from %v is %v, want %v", c.now, got, c.before)
			}
			if got := line.startAfter(c.now); got != c.after {
				t.Errorf("on from %v is %v, want %v", c.now, got, c.after)
			}
		})
	}
}
