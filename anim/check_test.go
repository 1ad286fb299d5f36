package anim_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
)

func TestRefusals(t *testing.T) {
	program := func(actions ...anim.Action) anim.Spec { return anim.Spec{Actions: actions} }
	for want, spec := range map[string]anim.Spec{
		"frame_amount is -1; it must be from 1 to 65536":        {FrameAmount: -1},
		"variation_amount is 20000; it must be from 1 to 16384": {VariationAmount: 20000},
		"must be a multiple of 3":                               {FrameOffset: 2},
		"frames_per_tick is 3":                                  {FramesPerTick: 3},
		"frame_rate is NaN":                                     {FrameRate: math.NaN()},
		"2 durations for 4 frames":                              {Durations: []anim.Time{1, 2}},
		"durations[1] is 0s":                                    {Durations: []anim.Time{1, 0, 1, 1}},
		"cannot be combined":                                    {Rewind: true, Actions: []anim.Action{anim.Wait(1)}},
		`did you mean "in_out"`:                                 {Ease: "inout"},
		`marker "m": the frame is 4`:                            {Markers: map[string][]int{"m": {4}}},
		`box "b": the width is -1`:                              {Boxes: map[string]map[int]anim.Rect{"b": {0: {W: -1}}}},
		`next: there is no clip "kk"; did you mean "k"?`:        {Next: "kk"},
		"over as soon as it starts":                             {Next: "k", NoRepeat: true, StartFrame: 4},
		"(animate 5): the target is 5; it must be from -1 to 4": program(anim.Animate(5)),
		"(set_frame 4): the frame is 4":                         program(anim.SetFrame(4)),
		"nothing to show between 2 and 2":                       program(anim.Loop(2, 2)),
		"the count is 0":                                        program(anim.LoopW(0, 2, 0)),
		"must be the last action":                               program(anim.Restart(), anim.Wait(1)),
		"take no time":                                          program(anim.SetFrame(1), anim.Restart()),
		"more than 100 years":                                   {FrameRate: 0.001, Passes: 1e9},
		"more than 1048576 different pictures":                  {FrameAmount: 60000, Actions: slices.Repeat([]anim.Action{anim.LoopW(0, 60000, 9)}, 99)},
	} {
		if spec.Name, spec.File = "k", "k.json"; spec.FrameAmount == 0 {
			spec.FrameAmount = 4
		}
		if _, err := anim.New(spec); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "k.json: ") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestATypeSharesNothingWithItsSpec(t *testing.T) {
	spec := anim.Spec{FrameAmount: 2, Actions: []anim.Action{anim.Wait(3)}, Boxes: map[string]map[int]anim.Rect{"b": {0: {W: 1}}}}
	typ := must(t, spec)
	spec.Actions[0], spec.Boxes["b"][0] = anim.Wait(9), anim.Rect{}
	typ.Spec().Actions[0] = anim.Wait(8)
	equal(t, playing(typ).ActionParam(), anim.Wait(3))
	equal(t, typ.Spec().Boxes["b"][0].W, 1)
}
