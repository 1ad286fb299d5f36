package anim_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
)

type conformanceType struct {
	FrameAmount     int     `json:"frame_amount"`
	FramesPerTick   int     `json:"frames_per_tick"`
	FrameOffset     int     `json:"frame_offset"`
	FrameRate       float64 `json:"frame_rate"`
	StartFrame      float64 `json:"start_frame"`
	NoRepeat        bool    `json:"no_repeat"`
	NoTween         bool    `json:"no_tween"`
	Rewind, Reverse bool
	Delay           int
	Durations       []anim.Time
	Actions         [][]json.RawMessage
}

func (c conformanceType) spec(t *testing.T) anim.Spec {
	s := anim.Spec{
		FrameAmount: c.FrameAmount, FramesPerTick: c.FramesPerTick, FrameOffset: c.FrameOffset, FrameRate: c.FrameRate,
		StartFrame: c.StartFrame, NoRepeat: c.NoRepeat, NoTween: c.NoTween, Rewind: c.Rewind, Reverse: c.Reverse, Delay: c.Delay,
	}
	for _, d := range c.Durations {
		s.Durations = append(s.Durations, d*ms)
	}
	for _, words := range c.Actions {
		var args []int
		for _, w := range words[1:] {
			n, err := strconv.Atoi(string(w))
			if err != nil {
				t.Fatal(err)
			}
			args = append(args, n)
		}
		a, err := anim.ParseAction(strings.Trim(string(words[0]), `"`), args...)
		if err != nil {
			t.Fatal(err)
		}
		s.Actions = append(s.Actions, a)
	}
	return s
}

// A conformanceTick is what a state shows on one tick.
type conformanceTick struct {
	frame, next int
	fade        float64
	done        bool
}

func tickOf(s *anim.State) conformanceTick {
	frame, next, fade := s.Pair()
	return conformanceTick{frame, next, fade, s.Done()}
}

// parseTick reads a frame, the next and the fade, with a fourth word once it is done. A frame of "-" is nothing.
func parseTick(t *testing.T, line string) (tick conformanceTick) {
	t.Helper()
	if _, err := fmt.Sscan(strings.ReplaceAll(line, "-", "-1"), &tick.frame, &tick.next, &tick.fade); err != nil {
		t.Fatalf("reading %q: %v", line, err)
	}
	tick.done = len(strings.Fields(line)) == 4
	return tick
}

func (c conformanceTick) matches(want conformanceTick) bool {
	return c.frame == want.frame && c.next == want.next && c.done == want.done && math.Abs(c.fade-want.fade) <= 0.001
}

func TestConformance(t *testing.T) {
	file, err := os.Open("testdata/timeline.json")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var cases []struct {
		Name  string
		TPS   int
		Type  conformanceType
		Ticks []string
	}
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&cases); err != nil {
		t.Fatal(err)
	}
	expect(t, "the number of cases", len(cases), 70)
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			typ := must(t, c.Type.spec(t))
			stepped, elapsed := playing(typ), anim.Time(0)
			for tick, line := range c.Ticks {
				want := parseTick(t, line)
				leapt := playing(typ)
				leapt.Advance(elapsed, nil)
				for how, s := range map[string]*anim.State{"tick by tick": stepped, "in one leap": leapt} {
					got := tickOf(s)
					if !got.matches(want) {
						t.Fatalf("tick %d, reached %s: got %+v, want %+v", tick, how, got, want)
					}
				}
				stepped.Advance(anim.Tick(tick, c.TPS), nil)
				elapsed += anim.Tick(tick, c.TPS)
			}
		})
	}
}
