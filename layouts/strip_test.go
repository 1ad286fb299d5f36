package layouts_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

func TestStripsFoldersAndGridsGiveTheirClips(t *testing.T) {
	for _, c := range []fileCase{
		{"strips with a size", `{"path": "fx", "frame_size": 4}`, "boom1: 1 2; boom2: 3 4 5; face: 9"},
		{"strips with a width", `{"path": "fx", "frame_width": 4}`, "boom1: 1 2; boom2: 3 4 5; face: 9"},
		{"a clip with its own width", `{"path": "fx", "frame_size": 4, "clips": {"boom2": {"frame_width": 12}}}`, "boom1: 1 2; boom2: 4; face: 9"},
		{"strips with a skin", `{"path": "fx", "frame_size": 4, "skin": "fx"}`, "boom1: 1 2; boom2: 3 4 5; face: 9"},
		{"one strip with a width", `{"path": "fx/boom2.png", "frame_width": 4}`, "t: 3 4 5"},
		{"a count in a name", `{"path": "run_strip3.png"}`, "t: 1 2 3"},
		{"a skin with a plain name", `{"path": "run_strip3.png", "skin": "fx/boom2.png"}`, "t: 3 4 5"},
		{"a key over a name", `{"path": "run_strip3.png", "frame_amount": 1}`, "t: 2"},
		{"names in a folder", `{"path": "named"}`, "Hit: 1 2; die: 3 4; run: 5 6 7"},
		{"a clip by its file's name", `{"path": "named", "clip": "run_strip"}`, "run_strip: 5 6 7"},
		{"folders in a folder", `{"path": "hero"}`, "preview: 9; idle: 1 2; walk/left: 3; walk/up: 4"},
		{"numbers in the middle", `{"path": "middle"}`, "walk_left: 1 2; walk_up: 3 4"},
		{"one of those alone", `{"path": "middle", "clip": "walk_1_up"}`, "walk_1_up: 4"},
		{"masks and marks", `{"path": "sky"}`, "laser: 1; ship: 2"},
		{"a number twice", `{"path": "land"}`, "canyon: 1 2; canyon01: 9"},
		{"a grid's blank tail", `{"path": "grid.json"}`, "all: 1 2 0 0 5 6 7 8 9; idle: 1 2"},
		{"each row's blank tail", `{"path": "grid.png", "frame_size": 4, "rows": [2, 0]}`, "t: 9 1 2"},
		{"directions keep one length", `{"path": "grid.png", "frame_size": 4, "rows": [2, 0], "directions": ["n", "s"]}`, "t: 9 0 | 1 2"},
		{"frame_amount keeps blanks", `{"path": "grid.png", "frame_size": 4, "frame_amount": 12, "rows": 0}`, "t: 1 2 0 0"},
		{"durations keep blanks", `{"path": "grid.png", "frame_size": 4, "clips": {"a": {"rows": 0, "durations": [9, 9, 9, 9]}}}`, "a: 1 2 0 0"},
		{"a marker keeps blanks", `{"path": "grid.png", "frame_size": 4, "clips": {"a": {"rows": 0, "markers": {"end": [3]}}}}`, "a: 1 2 0 0"},
		{"a single strip keeps blanks", `{"path": "short.png", "frame_size": 4}`, "t: 1 2 0 0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fsys := stripArt("t.json", c.file)
			typ := fixture.Load(t, fsys, "t.json")
			fixture.Equal(t, fixture.Cells(typ), c.want)
			for i, clip := range typ.Clips() {
				again, err := layouts.FromFS(fsys, clip.Spec())
				if err != nil {
					t.Fatalf("the spec of %s does not load again: %v", clip.Name(), err)
				}
				fixture.Equal(t, fixture.Cells(again), strings.Split(c.want, "; ")[i])
			}
		})
	}
}

func TestStripsThatDoNotFitAreRefused(t *testing.T) {
	for _, c := range []fileCase{
		{"pixels left over", `{"path": "fx", "frame_width": 8}`, "fx/boom2.png is 12 × 4, which is not a whole number of 8 × 4 frames"},
		{"no image fits", `{"path": "fx", "frame_size": 5}`, "they fit none in fx"},
		{"two widths", `{"path": "fx", "frame_size": 4, "frame_width": 4}`, "give only one"},
		{"folders too deep", `{"path": "deep"}`, "is 9 deep in deep; the limit is 8"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fixture.Refused(t, stripArt("t.json", c.file, "deep/1/2/3/4/5/6/7/8/9/a.png", ""), "t.json", c.want)
		})
	}
}

func TestTheReportNamesTheKeyForTheOtherReading(t *testing.T) {
	for name, key := range map[string]string{
		"fx": `"frame_width"`, "run_strip3.png": `"frame_amount": 1`, "named": `"frame_size"`, "grid.json": `"frame_amount"`, "middle": `"clip"`,
	} {
		t.Run(name, func(t *testing.T) {
			got := strings.Join(source.ReportOn(fixture.Load(t, stripArt(), name)).Readings, "\n")
			if !strings.Contains(got, key) {
				t.Errorf("got %q, want a note with %s", got, key)
			}
		})
	}
}

func TestALoneImageKeepsItsBlendMark(t *testing.T) {
	for _, name := range []string{"laser+.png", "sky"} {
		typ := fixture.Load(t, stripArt(), name)
		fixture.Equal(t, typ.Name(), "laser")
		fixture.Equal(t, typ.Spec().Additive, 1)
	}
}

func TestReleasedSnapshotsRestoreWhereArtIsNowReadDifferently(t *testing.T) {
	data, err := os.ReadFile("testdata/released_strips.json")
	if err != nil {
		t.Fatal(err)
	}
	var saves []struct {
		File, Was, Now string
		Snapshot       anim.Snapshot
	}
	if err := json.Unmarshal(data, &saves); err != nil {
		t.Fatal(err)
	}
	for _, save := range saves {
		t.Run(save.File+" "+save.Was, func(t *testing.T) {
			var s anim.State
			if err := s.Restore(save.Snapshot, fixture.Load(t, stripArt(), save.File)); err != nil {
				t.Fatal(err)
			}
			fixture.Equal(t, s.Type().Name(), save.Now)
		})
	}
}
