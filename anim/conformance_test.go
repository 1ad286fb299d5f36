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
	if err := decoder.Decode(&cases); err != nil || len(cases) != 70 {
		t.Fatal(len(cases), err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			typ := must(t, c.Type.spec(t))
			stepped, elapsed := playing(typ), anim.Time(0)
			for tick, want := range c.Ticks {
				leapt := playing(typ)
				leapt.Advance(elapsed, nil)
				for _, s := range []*anim.State{stepped, leapt} {
					frame, next, fade := s.Pair()
					w := strings.Fields(strings.ReplaceAll(want, "-", "-1"))
					wantFade, _ := strconv.ParseFloat(w[2], 64)
					if fmt.Sprint(frame, next) != w[0]+" "+w[1] || math.Abs(fade-wantFade) > 0.001 || s.Done() != (len(w) == 4) {
						t.Fatalf("tick %d: got %d %d %.4f done=%t, want %s", tick, frame, next, fade, s.Done(), want)
					}
				}
				stepped.Advance(anim.Tick(tick, c.TPS), nil)
				elapsed += anim.Tick(tick, c.TPS)
			}
		})
	}
}
