package anim_test

import (
	"cmp"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
)

func TestRefusals(t *testing.T) {
	program := func(actions ...anim.Action) anim.Spec { return anim.Spec{Actions: actions} }
	for _, c := range []struct {
		name string
		spec anim.Spec
		want string
	}{
		{"a negative amount", anim.Spec{FrameAmount: -1}, "frame_amount is -1; it must be from 1 to 65536"},
		{"too many frames in all", anim.Spec{VariationAmount: 20000}, "variation_amount is 20000; it must be from 1 to 16384"},
		{"frames that make no whole step", anim.Spec{FrameOffset: 2}, "must be a multiple of 3"},
		{"three pictures to a step", anim.Spec{FramesPerTick: 3}, "frames_per_tick is 3"},
		{"a rate of NaN", anim.Spec{FrameRate: math.NaN()}, "frame_rate is NaN"},
		{"too few durations", anim.Spec{Durations: []anim.Time{1, 2}}, "2 durations for 4 frames"},
		{"a duration of 0", anim.Spec{Durations: []anim.Time{1, 0, 1, 1}}, "durations[1] is 0s"},
		{"actions and rewind", anim.Spec{Rewind: true, Actions: []anim.Action{anim.Wait(1)}}, "cannot be combined"},
		{"a misspelt ease", anim.Spec{Ease: "inout"}, `did you mean "in_out"`},
		{"a marker past the end", anim.Spec{Markers: map[string][]int{"m": {4}}}, `marker "m": the frame is 4`},
		{"a box of negative width", anim.Spec{Boxes: map[string]map[int]anim.Rect{"b": {0: {W: -1}}}}, `box "b": the width is -1`},
		{"an unknown next", anim.Spec{Next: "kk"}, `next: there is no clip "kk"; did you mean "k"?`},
		{"a next after no time", anim.Spec{Next: "k", NoRepeat: true, StartFrame: 4}, "over as soon as it starts"},
		{"a target past the end", program(anim.Animate(5)), "(animate 5): the target is 5; it must be from -1 to 4"},
		{"a frame past the end", program(anim.SetFrame(4)), "(set_frame 4): the frame is 4"},
		{"an empty loop", program(anim.Loop(2, 2)), "nothing to show between 2 and 2"},
		{"a loop of no passes", program(anim.LoopW(0, 2, 0)), "the count is 0"},
		{"an early restart", program(anim.Restart(), anim.Wait(1)), "must be the last action"},
		{"a cycle of no time", program(anim.SetFrame(1), anim.Restart()), "take no time"},
		{"a program too long", anim.Spec{FrameRate: 0.001, Passes: 1e9}, "more than 100 years"},
		{"too many pictures", anim.Spec{FrameAmount: 60000, Actions: slices.Repeat([]anim.Action{anim.LoopW(0, 60000, 9)}, 99)}, "more than 1048576 different pictures"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.spec.Name = "k"
			c.spec.File = "k.json"
			c.spec.FrameAmount = cmp.Or(c.spec.FrameAmount, 4)
			_, err := anim.New(c.spec)
			if err == nil || !strings.Contains(err.Error(), c.want) || !strings.HasPrefix(err.Error(), "k.json: ") {
				t.Errorf("got %v, want the file's name and %q", err, c.want)
			}
		})
	}
}

// A key that is added with limits, but not to New's checks, fails here.
func TestNewHoldsEachFieldToItsKeysLimits(t *testing.T) {
	for _, key := range keys.All {
		var tooMuch reflect.Value
		switch key.Form {
		case keys.Whole, keys.Number, keys.NumberOrFlag, keys.NumberedWord:
			tooMuch = reflect.ValueOf(key.Max + 1)
		case keys.Pixels:
			tooMuch = reflect.ValueOf(image.Pt(1, int(key.Max)+1))
		case keys.Word:
			tooMuch = reflect.ValueOf("no such word")
		default:
			continue
		}
		t.Run(key.Name, func(t *testing.T) {
			spec := anim.Spec{FrameAmount: 1}
			field := reflect.ValueOf(&spec).Elem().FieldByNameFunc(func(name string) bool {
				return strings.EqualFold(name, strings.ReplaceAll(key.Name, "_", ""))
			})
			field.Set(tooMuch.Convert(field.Type()))
			_, err := anim.New(spec)
			if err == nil || !strings.Contains(err.Error(), key.Name) {
				t.Errorf("with %v, got %v; want an error that names the key", tooMuch, err)
			}
		})
	}
}

func TestATypeSharesNothingWithItsSpec(t *testing.T) {
	spec := anim.Spec{FrameAmount: 2, Actions: []anim.Action{anim.Wait(3)}, Boxes: map[string]map[int]anim.Rect{"b": {0: {W: 1}}}}
	typ := must(t, spec)
	spec.Actions[0] = anim.Wait(9)
	spec.Boxes["b"][0] = anim.Rect{}
	typ.Spec().Actions[0] = anim.Wait(8)
	equal(t, playing(typ).ActionParam(), anim.Wait(3))
	equal(t, typ.Spec().Boxes["b"][0].W, 1)
}
