package anim_test

import (
	"fmt"
	"strings"

	"github.com/parapara/parapara/anim"
)

// The files in testdata were saved against these specs, so they must not change.
func releasedSpecs() []anim.Spec {
	return []anim.Spec{
		{Name: "idle", File: "hero.json", FrameAmount: 4, FrameRate: 10, VariationAmount: 3, Markers: map[string][]int{"step": {1, 3}}},
		{Name: "die", File: "hero.json", FrameAmount: 3, FrameRate: 29.97, VariationAmount: 3, NoRepeat: true, Markers: map[string][]int{"drop": {2}}},
		{Name: "jump", File: "hero.json", FrameAmount: 5, FrameRate: 12, VariationAmount: 3, NoRepeat: true, Next: "idle", Ease: anim.EaseOut},
		{Name: "burn", File: "hero.json", FrameAmount: 8, FramesPerTick: 2, FrameOffset: 2, VariationAmount: 3, RandomStartFrame: true},
		{Name: "portal", File: "hero.json", FrameAmount: 8, FrameRate: 10, Actions: []anim.Action{anim.Loop(0, 4), anim.Animate(8)}},
	}
}

// A releasedSave is a snapshot that a release wrote, and what that release played from it.
type releasedSave struct {
	Name   string
	JSON   string
	Binary []byte
	Plays  string
}

// playOn lists what a state shows, and its events, for the next second.
func playOn(s anim.State) string {
	var lines []string
	for range 12 {
		line := fmt.Sprintf("nothing %t", s.JustFinished())
		if s.Type() != nil {
			line = fmt.Sprintf("%s %.4f v%d %t %t", s.Type().Name(), s.Frame(), s.VariationIndex(), s.JustFinished(), s.JustPassed("step"))
		}
		var events []anim.Event
		s.Advance(83*anim.Millisecond, &events)
		for _, e := range events {
			line += fmt.Sprintf(" @%d%s×%d", e.Kind, e.Marker, e.Count)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}
