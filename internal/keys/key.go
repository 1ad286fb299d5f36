// Package keys describes each key of a type file once: its name, the form of
// its value, its limits, and the keys that it stands in for. Package anim checks
// Go specs against that, package layouts reads files by it, and
// layouts/schema.json is made from it.
package keys

import (
	"fmt"
	"slices"

	"github.com/parapara/parapara/internal/suggest"
)

// A Key is one key of a type file, and the field of anim.Spec that matches it.
type Key struct {
	Name string
	Help string // one line, for an editor to show
	Form Form

	Min, Max float64  // bound each number in the value; both are allowed
	MaxItems int      // bounds the length of a list, or the number of names
	Words    []string // the choices, for a form that has any

	// Replaces names the keys whose inherited or imported values are dropped
	// where this one is given.
	Replaces []string
}

// A Form is how a value is written.
type Form int

// The forms.
const (
	Anything          Form = iota
	Flag                   // true
	Text                   // "idle"
	FileName               // "hero.png"; not empty
	Word                   // "linear", in any letter case; "" is the default
	NumberedWord           // "sf", in any letter case, or its index among the words
	Whole                  // 4
	Number                 // 0.5
	Ratio                  // 8.5, or "60/7"
	NumberOrFlag           // 0.5, or true for 1
	Pixels                 // [4, 8], or 4 for both
	Span                   // [0, 4]
	Indexes                // [0, 2, "4-6"], or one of those alone
	FrameList              // [0, "2-4", "run_5"]
	Numbers                // [100, 62.5], or one number for all
	Program                // [["wait", 1], ["loop", 0, 4]]
	PointByFrame           // [x, y], or {"0": [x, y], "1-3": [x, y]}, or one of the key's words
	RectangleList          // [[x, y, w, h], [x, y, w, h]]
	NamedIndexes           // {"step": Indexes}
	NamedPoints            // {"tip": PointByFrame}
	NamedBoxes             // {"body": [x, y, w, h]}, or {"body": {"0": [x, y, w, h]}}
	NamedNumbers           // {"hand": 90}, or {"hand": {"0": 90}}
	DirectionList          // ["n", "West"]; see DirectionSpellings
	ShapesByDirection      // {"w": {"pivot": PointByFrame}}
	Names                  // ["body", "gear/hat"], or "body" alone
	Colours                // {"#2d8a3e": "#a8322d"}
)

// All lists the keys that a clip may have, in the order of their definitions.
var All []*Key

func define(key Key) *Key {
	All = append(All, &key)
	return &key
}

// Named returns the key of that name, or nil.
func Named(name string) *Key {
	for _, key := range All {
		if key.Name == name {
			return key
		}
	}
	return nil
}

// Check tests a number against a key's limits.
func Check[T int | float64](key *Key, value T) error {
	return Within(key.Name, value, T(key.Min), T(key.Max))
}

// CheckPair tests both numbers of a value in pixels.
func CheckPair(key *Key, across, down int) error {
	if err := Check(key, across); err != nil {
		return err
	}
	return Check(key, down)
}

// CheckCount tests the length of a list, or the number of names.
func CheckCount(key *Key, count int) error {
	if count <= key.MaxItems {
		return nil
	}
	return Within("the number of "+key.Name, count, 0, key.MaxItems)
}

// CheckWord tests that a word is empty or one of a key's choices.
func CheckWord(key *Key, word string) error {
	if word == "" || slices.Contains(key.Words, word) {
		return nil
	}
	return fmt.Errorf("unknown %s %.80q; %s", key.Name, word, suggest.Hint(word, key.Words))
}

// Within tests that a value is from least to most. NaN is not.
func Within[T int | float64](what string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", what, value, least, most)
}
