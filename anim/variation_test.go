package anim_test

import (
	"slices"
	"testing"

	"github.com/parapara/parapara/anim"
)

func TestTheEntityKeepsAVariationAndASpareThatAClipLacks(t *testing.T) {
	walk := must(t, anim.Spec{Name: "walk", FrameAmount: 4, FrameOffset: 1, VariationAmount: 4}, loop("plain"))
	var s anim.State
	s.SetVariation(2)
	s.SetSpare(1)
	s.Play(walk)
	equal(t, s.VariationIndex(), 2)

	s.Play(walk.MustClip("plain"))
	s.SetVariation(3)
	equal(t, s.VariationIndex(), 0)
	equal(t, s.Frame(), 0)

	s = restored(t, s.Snapshot(), walk)
	s.Play(nil)
	s.Play(walk)
	equal(t, s.VariationOffset(), 12)
	equal(t, s.Frame(), 1) // the first step's spare
}

func TestAVariationThatNoTypeCouldHavePanics(t *testing.T) {
	var s anim.State
	equal(t, panicOf(func() { s.SetVariation(-1) }), "anim: SetVariation takes a number from 0 to 65535; got -1")
	equal(t, panicOf(func() { s.SetSpare(anim.MaxFrames) }), "anim: SetSpare takes a number from 0 to 65535; got 65536")
}

func TestWhenARandomVariationIsDrawn(t *testing.T) {
	random := func(name string) anim.Spec {
		return anim.Spec{Name: name, FrameAmount: 1, VariationAmount: 4, RandomVariation: true}
	}
	rock := must(t, random("rock"), random("crack"), anim.Spec{Name: "fixed", FrameAmount: 1, VariationAmount: 4})
	ship := must(t, anim.Spec{Name: "ship", FrameAmount: 1, VariationAmount: 4})
	flash := must(t, loop("flash"))
	for _, c := range []struct {
		name   string
		before []*anim.Type // the entity has variation 3 in the first
		draws  bool
	}{
		{"after another file's variations", []*anim.Type{ship}, true},
		{"after nothing", []*anim.Type{rock, nil}, true},
		{"after a clip of its own file", []*anim.Type{rock.MustClip("crack")}, false},
		{"back from a clip without variations", []*anim.Type{rock, flash}, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			var counts [4]int
			for seed := range uint64(400) {
				var s anim.State
				s.Seed(seed)
				s.Play(c.before[0])
				s.SetVariation(3)
				s.Play(c.before[len(c.before)-1])
				s.Play(rock)
				counts[s.VariationIndex()]++
			}
			if c.draws && slices.Min(counts[:]) <= 60 {
				t.Errorf("the variations came up %v times, want each more than 60", counts)
			}
			if !c.draws && counts[3] != 400 {
				t.Errorf("the variations came up %v times, want only the entity's own, the last", counts)
			}
		})
	}

	t.Run("for an entity that was never given one", func(t *testing.T) {
		seen := map[int]bool{}
		for range 100 {
			s := playing(rock.MustClip("fixed"))
			s.Play(rock)
			seen[s.VariationIndex()] = true
		}
		expect(t, "the number of variations that came up", len(seen), 4)
	})
}
