package layouts_test

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	cells "github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

// checkSame wants got to have want's keys and frames.
func checkSame(t *testing.T, got, want *anim.Type) {
	t.Helper()
	keysOf := func(typ *anim.Type) string {
		spec := typ.Spec()
		spec.Art = nil
		return fmt.Sprintf("%+v", spec)
	}
	fixture.Equal(t, keysOf(got), keysOf(want))
	if !reflect.DeepEqual(framesWithoutCaches(got), framesWithoutCaches(want)) {
		t.Errorf("%v: got the frames %+v, want %+v", want, fixture.Frames(got), fixture.Frames(want))
	}
}

// framesWithoutCaches leaves out each cell's note of its mirror image, which is an address.
func framesWithoutCaches(typ *anim.Type) []cells.Frame {
	frames := slices.Clone(fixture.Frames(typ))
	for i, frame := range frames {
		cell := frame.Cell
		frames[i].Cell = &cells.Cell{Cut: cell.Cut, Ink: cell.Ink, Smooth: cell.Smooth}
	}
	return frames
}

func TestATypesSpecGivesTheSameTypeAgain(t *testing.T) {
	for _, c := range append(slices.Clone(good), []fileCase{
		{name: "clips that inherit", file: withClips},
		{name: "unequal frames with shapes", file: `{"path": "f", "pivot": [1, 3], ` + shapesForEveryFrame + `, "clips": {"two": {"frames": [2, 0]}}}`},
		{name: "unequal variations with a pivot", file: `{"path": "f", "template": 3, "variation_amount": 3, "pivot": [1, 3]}`},
		{name: "an import's own clips", file: `{"path": "d/tiles.json", "clips": {"part": {"clip": "tile", "frames": [1]}}}`},
		{name: "an import's blending turned off", file: `{"path": "fx", "additive": 0}`},
	}...) {
		t.Run(c.name, func(t *testing.T) {
			fsys := art("t.json", c.file, "d/tiles.json", tiles, "fx/glow+0.png", fixture.Sheet(1, 1, 0),
				"f/1.png", fixture.Sheet(1, 1, 0), "f/2.png", fixture.Sheet(3, 3, 0), "f/3.png", fixture.Sheet(2, 1, 0))
			for _, clip := range fixture.Load(t, fsys, "t.json").Clips() {
				kept, err := anim.New(clip.Spec())
				if err != nil {
					t.Fatal(err)
				}
				checkSame(t, kept, clip)
				read, err := layouts.FromFS(fsys, clip.Spec())
				if err != nil {
					t.Fatal(err)
				}
				checkSame(t, read, clip)
			}
		})
	}
}

func TestATypesSpecRemembersItsPicks(t *testing.T) {
	const file = `{"path": "wide.png", "frame_size": 4, "clips": {"crossed": {"rows": 1, "columns": [0, 2]}, "range": {"range": [1, 3]}, "each": {"path": "each"}}}`
	typ := fixture.Load(t, art("t.json", file), "t.json")
	for clip, want := range map[string]string{
		"crossed": `clip "", rows [1], columns [0 2], frames []`,
		"range":   `clip "", rows [], columns [], frames [1 2]`,
		"each":    `clip "each", rows [], columns [], frames []`,
	} {
		spec := typ.MustClip(clip).Spec()
		fixture.Equal(t, fmt.Sprintf("clip %q, rows %v, columns %v, frames %v", spec.Clip, spec.Rows, spec.Columns, spec.Frames), want)
	}
}

func TestChangedPicksAreRefusedByNewAndObeyedByFromFS(t *testing.T) {
	const row = `{"path": "wide.png", "frame_size": 4, "rows": [0]}`
	for _, c := range []struct {
		name, file string
		change     func(*anim.Spec)
		want       string
	}{
		{"another row", row, func(s *anim.Spec) { s.Rows[0] = 1 }, "t: 4 5 6 7"},
		{"no row", row, func(s *anim.Spec) { s.Rows = nil }, "t: 0 1 2 3 4 5 6 7"},
		{"some columns", row, func(s *anim.Spec) { s.Columns = []int{3} }, "t: 3"},
		{"a range of a whole sheet", `{"path": "sheet.png", "frame_amount": 3, "variation_amount": 2}`, func(s *anim.Spec) { *s = s.Range(0, 2) }, "t: 0 1 | 3 4"},
		{"another clip", `{"path": "d/tiles.json"}`, func(s *anim.Spec) { s.Clip = "tile#2" }, "tile: 0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fsys := art("t.json", c.file, "d/tiles.json", tiles)
			spec := fixture.Load(t, fsys, "t.json").Spec()
			c.change(&spec)
			_, err := anim.New(spec)
			if err == nil || !strings.Contains(err.Error(), "use layouts.FromFS") {
				t.Errorf("anim.New gave %v; want an error that names FromFS", err)
			}
			typ, err := layouts.FromFS(fsys, spec)
			if err != nil {
				t.Fatal(err)
			}
			fixture.Equal(t, fixture.Cells(typ), c.want)
		})
	}
}

func TestAGoSpecTakesFromAnImportWhatItLeavesZero(t *testing.T) {
	decodeStub = func(*layouts.File) (*layouts.Sheet, error) {
		frame := layouts.Frame{Image: image.NewNRGBA(image.Rect(0, 0, 4, 4))}
		return &layouts.Sheet{
			Frames:    []layouts.Frame{frame, frame},
			Clips:     []layouts.Clip{{Frames: []int{1, 0}, Rewind: true, Reverse: true, Passes: 3, Additive: 0.5}},
			Durations: []anim.Time{anim.Second, 2 * anim.Second},
			Markers:   map[string][]int{"theirs": {0}},
			Style:     anim.Pixel,
			Data:      []byte("1"),
		}, nil
	}
	for _, c := range []struct {
		name string
		spec anim.Spec
		want string
	}{
		{"nothing given", anim.Spec{}, "[2s 1s] map[theirs:[1]] pixelated 0.5"},
		{"all given", anim.Spec{FrameRate: 5, Markers: map[string][]int{"ours": {0}}, Filter: anim.Linear, Additive: 1}, "[] map[ours:[0] theirs:[1]] linear 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.spec.Path = "a.stub"
			typ, err := layouts.FromFS(fixture.Files("a.stub", ""), c.spec)
			if err != nil {
				t.Fatal(err)
			}
			got := typ.Spec()
			fixture.Equal(t, fmt.Sprintf("%v %v %v %v", got.Durations, got.Markers, got.Filter, got.Additive), c.want)
			if got.Rewind || got.Reverse || got.Passes != 0 || got.Data != nil {
				t.Errorf("got %+v; want Rewind, Reverse, Passes and Data to stay zero", got)
			}
		})
	}
}
