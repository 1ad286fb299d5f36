package layouts_test

import (
	"fmt"
	"image"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/realart"
	"github.com/parapara/parapara/layouts"
)

// onGrid returns a type file with more keys, on a sheet of 3 columns and 4 rows.
func onGrid(more string) string { return `{"path": "grid.png", "frame_size": 4, ` + more + "}" }

// characterArt has that sheet, and in "f" two frames of unequal size.
func characterArt(file string) fstest.MapFS {
	return art("t.json", file, "grid.png", fixture.Sheet(3, 4, 0), "f/1.png", fixture.Sheet(3, 3, 0), "f/2.png", fixture.Sheet(1, 1, 0))
}

// loadCharacter also checks that each clip's spec gives that clip again.
func loadCharacter(t *testing.T, file string) *anim.Type {
	t.Helper()
	fsys := characterArt(file)
	typ := fixture.Load(t, fsys, "t.json")
	for _, clip := range typ.Clips() {
		again, err := layouts.FromFS(fsys, clip.Spec())
		if err != nil {
			t.Fatal(err)
		}
		checkSame(t, again, clip)
	}
	return typ
}

func TestDirectionsAndRangesPickCells(t *testing.T) {
	for _, c := range []fileCase{
		{"a row for each", onGrid(`"directions": ["n", "s"], "rows": [3, 1]`), "t: 9 10 11 | 3 4 5"},
		{"crossed with columns", onGrid(`"directions": ["Up", "SOUTH-west"], "rows": "1-2", "columns": "2-1"`), "t: 5 4 | 8 7"},
		{"the whole sheet", onGrid(`"directions": ["n", "w", "s", "e"], "columns": 1`), "t: 1 | 4 | 7 | 10"},
		{"a folder", `{"path": "each", "frames": ["0-2", 7], "directions": ["left", "right"]}`, "t: 0 1 | 2 7"},
		{"turned off", onGrid(`"directions": ["n", "s"], "clips": {"a": {"rows": "0-1", "columns": 0}, "b": {"rows": 3, "directions": []}}`), "a: 0 | 3; b: 9 10 11"},
		{"frames backwards", onGrid(`"frames": ["5-3", 0, "1-1"]`), "t: 5 4 3 0 1"},
	} {
		t.Run(c.name, func(t *testing.T) { fixture.Equal(t, fixture.Cells(loadCharacter(t, c.file)), c.want) })
	}
}

func TestInheritedKeysCountEachDirectionsOwnCells(t *testing.T) {
	typ := loadCharacter(t, onGrid(`"directions": ["n", "e"], "mirror": true,
		"windows": {"open": "4-6"}, "angles": {"hand": {"3-4": 90}},
		"by_direction": {"e": {"points": {"hand": {"8": [1, 2]}}}, "w": {"pivot": {"7": [3, 3]}}},
		"clips": {
			"a": {"rows": "1-2", "by_direction": {"east": {"points": {"foot": {"0-1": [0, 4]}}}}},
			"b": {"rows": 0, "directions": []}}`))
	spec := typ.Spec()
	fixture.Equal(t, fmt.Sprintf("%v %v %v", typ.Directions(), spec.Windows, spec.Angles), "[n e w] map[open:[1 2]] map[hand:map[0:90 1:90]]")
	fixture.Equal(t, fmt.Sprint(spec.ByDirection[anim.East].Points), "map[foot:map[0:{0 4} 1:{0 4}] hand:map[2:{1 2}]]")
	fixture.Equal(t, fmt.Sprint(spec.ByDirection[anim.West].Pivot), "map[1:{3 3}]")
	fixture.Equal(t, len(typ.MustClip("b").Spec().ByDirection), 0)
}

func TestADirectionsShapesMeasureFromItsOwnFrames(t *testing.T) {
	const hand = `{"points": {"hand": [1, 0]}}`
	spec := loadCharacter(t, `{"path": "f", "directions": ["n", "e"], "mirror": true,
		"by_direction": {"n": `+hand+`, "e": `+hand+`, "w": `+hand+`}}`).Spec()
	fixture.Equal(t, spec.ByDirection[anim.North].Points["hand"][anim.EveryFrame], anim.Point{X: 1})
	fixture.Equal(t, spec.ByDirection[anim.East].Points["hand"][0], anim.Point{X: 5, Y: 4})
	fixture.Equal(t, spec.ByDirection[anim.West].Points["hand"][0], anim.Point{X: 5, Y: 4})
}

func TestAGoSpecTakesRowsAsDirections(t *testing.T) {
	sheet, _, err := image.Decode(strings.NewReader(fixture.Sheet(3, 4, 0)))
	if err != nil {
		t.Fatal(err)
	}
	spec := anim.Spec{Name: "t", Rows: []int{2, 0}, Directions: []anim.Direction{anim.South, anim.North}}
	typ, err := layouts.FromImages(spec.Grid(4, 4), sheet)
	if err != nil {
		t.Fatal(err)
	}
	fixture.Equal(t, fixture.Cells(typ), "t: 6 7 8 | 0 1 2")
}

func TestAFramesNameWinsOverARange(t *testing.T) {
	fsys := fixture.Files("t.json", `{"path": "f", "frames": ["0-1"]}`, "f/0-0.png", fixture.Sheet(1, 1, 7), "f/0-1.png", fixture.Sheet(1, 1, 8))
	fixture.Equal(t, fixture.Cells(fixture.Load(t, fsys, "t.json")), "t: 8")
}

func TestBadDirectionsAndRangesAreRefused(t *testing.T) {
	manyRanges := strings.Repeat(`"0-65535", `, 5000)
	for _, c := range []fileCase{
		{"an unknown direction", `"directions": ["nord"]`, `unknown direction "nord"; the choices are`},
		{"one twice", `"directions": ["n", "up"]`, `"n" twice`},
		{"too few rows", `"directions": ["n", "s"], "rows": 1`, `"directions": []`},
		{"a short row", `"directions": ["n", "s"], "rows": "0-1", "frame_amount": 4`, "row 1 has 1 frames"},
		{"other variations", `"directions": ["n", "s"], "variation_amount": 4`, "variation_amount is 4"},
		{"shapes for no clip", `"directions": ["n", "s"], "by_direction": {"w": {}}, "clips": {"a": {}}`, `by_direction has "w"`},
		{"shapes without directions", `"by_direction": {"w": {}}`, "there are no directions"},
		{"another key by direction", `"by_direction": {"w": {"pivots": [0, 0]}}`, `unknown key "pivots"`},
		{"an inherited window past the end", `"windows": {"w": "10-12"}, "clips": {"a": {}}`, `window "w" is on frame 12`},
		{"an inherited angle past the end", `"by_direction": {"w": {"angles": {"a": {"12": 0}}}}, "clips": {"a": {}}`, `angle "a" is on frame 12`},
		{"ranges that overlap", `"pivot": {"0-2": [0, 0], "2-3": [1, 1]}`, "frame 2 is given twice"},
		{"half a range", `"rows": "1-"`, `a range such as "3-5"`},
		{"a range past the limit", `"markers": {"m": "0-65536"}`, "65535"},
		{"many ranges in markers", `"markers": {"m": [` + manyRanges + `]}`, "limit"},
		{"many ranges in frames", `"frames": [` + manyRanges + `]`, "65536"},
	} {
		t.Run(c.name, func(t *testing.T) { fixture.Refused(t, characterArt(onGrid(c.file)), "t.json", c.want) })
	}
}

func TestALiberatedPixelCupCharacterLoads(t *testing.T) {
	body, err := fs.ReadFile(realart.Corpus(t), "characters/lpc-paper-doll/body.png")
	if err != nil {
		t.Fatal(err)
	}
	const file = `{"path": "body.png", "frame_size": 64, "directions": ["n", "w", "s", "e"], "clips": {
		"walk": {"rows": "8-11", "columns": "0-8"},
		"shoot": {"rows": "16-19", "columns": "0-12"},
		"hurt": {"rows": 20, "columns": "0-5", "directions": []}}}`
	typ := fixture.Load(t, fixture.Files("t.json", file, "body.png", string(body)), "t.json")
	for clip, want := range map[string]string{"walk": "[n w s e] 9 36", "shoot": "[n w s e] 13 52", "hurt": "[] 6 6"} {
		got := typ.MustClip(clip)
		fixture.Equal(t, fmt.Sprintf("%v %d %d", got.Directions(), got.Spec().FrameAmount, len(fixture.Frames(got))), want)
	}
}
