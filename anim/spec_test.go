package anim_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/parapara/parapara/anim"
)

func TestDelayRestsBetweenPasses(t *testing.T) {
	for _, c := range []struct {
		name string
		spec anim.Spec
		want string
	}{
		{"two passes", anim.Spec{Passes: 2}, "0 1 2 0 0 0 1 2 2 2 2 2 2 2 2"},
		{"three passes", anim.Spec{Passes: 3}, "0 1 2 0 0 0 1 2 0 0 0 1 2 2 2"},
		{"reversed", anim.Spec{Passes: 2, Reverse: true}, "2 1 0 2 2 2 1 0 0 0 0 0 0 0 0"},
		{"there, back and there", anim.Spec{Passes: 3, Rewind: true}, "0 1 2 1 0 0 0 1 2 2 2 2 2 2 2"},
		{"there and back twice", anim.Spec{Passes: 4, Rewind: true}, "0 1 2 1 0 0 0 1 2 1 0 0 0 0 0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.spec.FrameAmount = 3
			c.spec.FrameRate = 10
			c.spec.Delay = 2
			equal(t, frames(playing(must(t, c.spec)), 100*ms, 15), c.want)
		})
	}
	marked := anim.Spec{Name: "k", FrameAmount: 2, FrameRate: 10, Delay: 2, Passes: 2, Markers: map[string][]int{"m": {0}}}
	equal(t, timeline(playing(must(t, marked)), 50*ms, 20), "k.m@50 k.loop@400 k.m@400 k.end@600")
}

func TestASpecThatNewCannotObeyIsRefused(t *testing.T) {
	for _, c := range []struct {
		name string
		spec anim.Spec
		want string
	}{
		{"a range with no image", anim.Looping(10).Range(4, 8), "package layouts"},
		{"rows with no image", anim.Spec{FrameAmount: 4, Rows: []int{1}}, "package layouts"},
		{"an empty range", anim.Looping(10).Range(4, 4), "empty"},
		{"Looping at no rate", anim.Looping(0).Range(0, 4), "the rate is 0"},
		{"Once at no rate", anim.Once(0).Range(0, 4), "the rate is 0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := anim.New(c.spec)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want an error with %q", err, c.want)
			}
		})
	}
	equal(t, must(t, anim.Looping(10).Range(0, 5)).Frames(), 5)
}

func TestATypesSpecKeepsItsNext(t *testing.T) {
	jump, fall := jumper(t)
	spec := jump.Spec()
	spec.FrameRate = 20
	s := playing(must(t, spec))
	s.Advance(200*ms, nil)
	equal(t, s.Type(), fall)
}

func TestDurationsConvert(t *testing.T) {
	equal(t, anim.FromDuration(60*time.Millisecond), 60*ms)
	equal(t, anim.FromDuration(-200*365*24*time.Hour), -200*365*86400*anim.Second)
	equal(t, (anim.Second / 60).Duration(), 16_666_667*time.Nanosecond)
	equal(t, anim.Time(math.MaxInt64).Duration(), math.MaxInt64)
	equal(t, panicOf(func() { anim.Tick(1, 0) }), "anim: Tick needs at least 1 tick a second; got 0")
}
