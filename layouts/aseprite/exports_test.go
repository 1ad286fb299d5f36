package aseprite_test

import (
	"fmt"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/parapara/parapara/internal/testing/fixture"
)

var testdata = os.DirFS("testdata")

func TestARawLineBreakInUserDataSeparatesMarkers(t *testing.T) {
	typ := fixture.Load(t, testdata, "newline-in-user-data/newline_cel.json")
	fixture.Equal(t, fmt.Sprint(typ.Spec().Markers), "map[dust:[0] step:[0]]")
}

func TestAnErrorAfterARawLineBreakGivesTheFilesOwnLine(t *testing.T) {
	text := export(four, `"layers": [{"data": "a \"b\"`+"\r\n\t"+`c"}],`, "a 0 1 sideways")
	fixture.Refused(t, beside(text), "s.json", "s.json:2:")
}

func TestAnExportOfOneTagIsTheTagThatFits(t *testing.T) {
	const two = "s 0.ase,s 1.ase"
	for _, c := range []struct{ name, text, want string }{
		{"a later tag", export(two, "", "idle 0 3", "jump 4 5"), "jump: 0 1"},
		{"the first tag", export(two, "", "idle 0 1", "jump 2 5"), "idle: 0 1"},
		{"with a tag inside", export(two, "", "idle 0 3", "jump 4 5", "land 5 5"), "jump: 0 1; land: 1"},
		{"one frame", export("s.ase", "", "idle 0 3", "hurt 4 4"), "hurt: 0"},
		{"split layers", export("s (A) 0.ase,s (A) 1.ase,s (B) 0.ase,s (B) 1.ase", "", "idle 0 3", "jump 4 5"), "jump (A): 0 1; jump (B): 2 3"},
		{"none fits, as empty frames were dropped", export(two, "", "a 0 0", "b 1 3"), "a: 0; b: 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fixture.Equal(t, fixture.Cells(fixture.Load(t, beside(c.text), "s.json")), c.want)
		})
	}
	fixture.Refused(t, beside(export(two, "", "idle 0 1", "jump 2 3")), "s.json", `both "idle" and "jump"`)
}

func TestATagPlaysTheTagsInsideIt(t *testing.T) {
	for _, c := range []struct{ name, tags, want string }{
		{"a repeat", "t 0 3,in 1 2 forward 3", "t: 0 1 2 1 2 1 2 3"},
		{"no repeat", "t 0 3,in 1 2", "t: 0 1 2 3"},
		{"reversed", "t 0 3,in 1 2 reverse", "t: 0 2 1 3"},
		{"ping-pong", "t 0 3,in 1 3 pingpong", "t: 0 1 2 3 2 1"},
		{"ping-pong in a tag that plays from the right", "t 0 3 reverse,in 1 2 pingpong", "t: 0 2 1 2 3"},
		{"two deep", "t 0 3,in 0 1 forward 2,deep 0 0 forward 2", "t: 0 0 1 0 0 1 2 3"},
		{"an overlap is not inside", "t 0 2,over 2 3 forward 2", "t: 0 1 2"},
		{"nor is a twin", "t 0 3,twin 0 3 forward 2", "t: 0 1 2 3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			typ := fixture.Load(t, beside(export(four, "", strings.Split(c.tags, ",")...)), "s.json")
			outer, _, _ := strings.Cut(fixture.Cells(typ), ";")
			fixture.Equal(t, outer, c.want)
		})
	}
	fixture.Equal(t, fixture.Load(t, testdata, "nested-repeat/s.aseprite").Frames(), 8)
	fixture.Refused(t, beside(export(four, "", "t 0 3", "in 1 2 forward 65535")), "s.json", "the limit is 65536 frames")
}

func TestZIndexCountsAsTheEditorDoes(t *testing.T) {
	for file, want := range map[string]color.NRGBA{
		"z-under-background/z_under_background.aseprite": {G: 255, A: 255},
		"z-in-group/z_over_group.aseprite":               {R: 255, A: 255},
	} {
		t.Run(file, func(t *testing.T) {
			fixture.Equal(t, fixture.Load(t, testdata, file).Image(0, 0).NRGBAAt(0, 0), want)
		})
	}
}

func TestVersion1SnapshotsRestoreInTagsThatReadDifferently(t *testing.T) {
	fixture.Equal(t, fixture.Restored(t, testdata, "one-tag-export/s.json", "idle"), "jump at 1, exact false")
	fixture.Equal(t, fixture.Restored(t, testdata, "nested-repeat/s.aseprite", "cast"), "cast at 3, exact false")
}
