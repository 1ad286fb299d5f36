package anim_test

import (
	"fmt"
	"log"

	"github.com/parapara/parapara/anim"
)

func ExampleState_Pair() {
	spin, err := anim.New(anim.Spec{FrameAmount: 8, FrameRate: 2})
	if err != nil {
		log.Fatal(err)
	}
	var s anim.State
	s.Play(spin)
	s.Advance(2140*anim.Millisecond, nil)
	frame, next, fade := s.Pair()
	fmt.Printf("%d %d %.2f\n", frame, next, fade)
	// Output: 4 5 0.28
}

func ExampleAction() {
	// Hide for a step, show an intro, and then loop.
	t, err := anim.New(anim.Spec{FrameAmount: 4, FrameRate: 10, Actions: []anim.Action{anim.Wait(1), anim.Animate(2), anim.Loop(2, 4)}})
	if err != nil {
		log.Fatal(err)
	}
	var s anim.State
	s.Play(t)
	for range 7 {
		fmt.Print(s.Frame(), " ")
		s.Advance(anim.Second/10, nil)
	}
	// Output: -1 0 1 2 3 2 3
}

func ExampleState_JustPassed() {
	attack, err := anim.New(
		anim.Spec{Name: "attack", FrameAmount: 3, FrameRate: 10, NoRepeat: true, Next: "idle", Markers: map[string][]int{"hit": {2}}},
		anim.Spec{Name: "idle", FrameAmount: 2})
	if err != nil {
		log.Fatal(err)
	}
	var s anim.State
	s.Play(attack)
	for tick := 1; tick <= 60; tick++ {
		s.Advance(anim.Second/60, nil)
		if s.JustPassed("hit") {
			fmt.Println(tick, "hit")
		}
		if s.JustFinished() {
			fmt.Println(tick, s.Type().Name())
		}
	}
	// Output:
	// 12 hit
	// 18 idle
}

func ExampleState_Restore() {
	walk, err := anim.New(anim.Spec{Name: "walk", FrameAmount: 4, FrameRate: 10})
	if err != nil {
		log.Fatal(err)
	}
	var s, later anim.State
	s.Play(walk)
	s.Seek(250 * anim.Millisecond)
	if err := later.Restore(s.Snapshot(), walk); err != nil {
		log.Fatal(err)
	}
	fmt.Println(later.Frame())
	// Output: 2.5
}

func ExampleType_Pictures() {
	attack, err := anim.New(anim.Spec{FrameAmount: 3, FrameRate: 10, NoRepeat: true, Markers: map[string][]int{"hit": {2}}})
	if err != nil {
		log.Fatal(err)
	}
	for p := range attack.Pictures() {
		fmt.Printf("at %v, for %v: frame %d into %d %v\n", p.Start, p.Length, p.Frame, p.Next, p.Markers)
	}
	// Output:
	// at 0s, for 100ms: frame 0 into 1 []
	// at 100ms, for 100ms: frame 1 into 2 []
	// at 200ms, for 100ms: frame 2 into 2 [hit]
}

func ExampleState_Face() {
	walk, err := anim.New(anim.Spec{FrameAmount: 8, Directions: []anim.Direction{anim.North, anim.East, anim.South}, Mirror: true})
	if err != nil {
		log.Fatal(err)
	}
	var s anim.State
	s.Play(walk)
	s.Face(-3, 1)
	fmt.Println(s.Facing(), s.Mirrored())
	s.Face(0, 0)
	fmt.Println(s.Facing())
	// Output:
	// w true
	// w
}

func ExampleState_Play() {
	idle, err := anim.New(
		anim.Spec{Name: "idle", FrameAmount: 4, FrameRate: 10},
		anim.Spec{Name: "attack", FrameAmount: 3, FrameRate: 10, NoRepeat: true, Next: "idle"},
	)
	if err != nil {
		log.Fatal(err)
	}
	var s anim.State
	s.Play(idle.MustClip("attack"))
	for range 2 {
		s.Advance(250*anim.Millisecond, nil)
		fmt.Println(s.Type().Name(), s.Frame())
	}
	// Output:
	// attack 2
	// idle 2
}
