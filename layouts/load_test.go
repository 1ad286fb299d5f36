package layouts_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

// art holds two variations of three frames in each template, and some other sheets.
func art(more ...string) fstest.MapFS {
	spaced := fixture.Paint(2+3*4+2*1+2, 2+2*4+1+2, func(x, y int) color.NRGBA { return color.NRGBA{R: uint8((y-2)/5*3 + (x-2)/5), A: 255} })
	fsys := fixture.Files(append(more,
		"sheet.png", fixture.Sheet(3, 2, 0), "wide.png", fixture.Sheet(4, 2, 0), "spaced.png", fixture.PNG(spaced),
		"byvar/1.png", fixture.Sheet(3, 1, 0), "byvar/2.png", fixture.Sheet(3, 1, 3),
		"byframe/1.png", fixture.Sheet(2, 1, 0), "byframe/2.png", fixture.Sheet(2, 1, 10), "byframe/3.png", fixture.Sheet(2, 1, 20),
		"gap/1.png", fixture.Sheet(1, 1, 0), "gap/3.png", fixture.Sheet(1, 1, 0),
	)...)
	for i := range 12 {
		fsys[fmt.Sprintf("each/%d.png", i+1)] = &fstest.MapFile{Data: []byte(fixture.Sheet(1, 1, i))}
	}
	return fsys
}

// A fileCase is a type file, and either its cells or a part of its error.
type fileCase struct{ name, file, want string }

var good = []fileCase{
	{"a row for each variation", `{"path": "sheet.png", "frame_amount": 3, "variation_amount": 2}`, "t: 0 1 2 | 3 4 5"},
	{"variations that run on across rows", `{"path": "wide.png", "frame_size": [4, 4], "frame_amount": 3, "variation_amount": 2}`, "t: 0 1 2 | 3 4 5"},
	{"a frame size alone", `{"path": "sheet.png", "frame_size": 4}`, "t: 0 1 2 3 4 5"},
	{"a file for each variation", `{"path": "byvar", "template": "mf_variation", "frame_amount": 3, "variation_amount": 2}`, "t: 0 1 2 | 3 4 5"},
	{"a file for each frame", `{"path": "byframe/", "template": 2, "variation_amount": 2}`, "t: 0 10 20 | 1 11 21"},
	{"a file for each frame of each variation", `{"path": "each", "template": "MF_Variated_Frame", "variation_amount": 2}`, "t: 0 1 2 3 4 5 | 6 7 8 9 10 11"},
	{"a folder with no template", `{"path": "each", "frame_rate": 5}`, "each: 0 1 2 3 4 5 6 7 8 9 10 11"},
	{"margin and spacing with a size", `{"path": "spaced.png", "frame_size": [4, 4], "margin": 2, "spacing": [1, 1]}`, "t: 0 1 2 3 4 5"},
	{"margin and spacing with amounts", `{"path": "spaced.png", "frame_amount": 3, "variation_amount": 2, "margin": 2, "spacing": 1}`, "t: 0 1 2 | 3 4 5"},
	{"one row", `{"path": "wide.png", "frame_size": 4, "rows": [1]}`, "t: 4 5 6 7"},
	{"rows crossed with columns", `{"path": "wide.png", "frame_size": 4, "rows": [1, 0], "columns": [0, 2]}`, "t: 4 6 0 2"},
	{"a short last row", `{"path": "wide.png", "frame_size": 4, "frame_amount": 6, "rows": 1}`, "t: 4 5"},
	{"frames picked from each variation", `{"path": "sheet.png", "frame_amount": 3, "variation_amount": 2, "frames": [2, 2, 0]}`, "t: 2 2 0 | 5 5 3"},
	{"a range, by a path from the root", `{"path": "/dynamic/SHEET.PNG", "frame_size": [4.0, 4e0], "range": [1, 3]}`, "t: 1 2"},
	{"a Windows path, and actions", `{"path": ".\\byvar\\2.png", "frame_amount": 3, "actions": [["LOOPW", 0, 2, 2], [100, 1]]}`, "t: 3 4 5"},
}

func TestTemplatesAndGrids(t *testing.T) {
	for _, c := range good {
		t.Run(c.name, func(t *testing.T) {
			fixture.Equal(t, fixture.Cells(fixture.Load(t, art("t.json", c.file), "t.json")), c.want)
		})
	}
}

const withClips = `{"path": "wide.png", "frame_size": 4, "no_tween": true, "pivot": [2, 4], "data": {"hp": 3},
  "durations": [10, 20, 30, 40, 50, 60, 70, 80], "markers": {"step": [1, 5]}, "boxes": {"body": [0, 0, 4, 4], "fist": {"5": [3, 1, 2, 2]}},
  "clips": {
    "idle": {"rows": [0], "rewind": true, "frame_rate": 10},
    "hit": {"range": [4, 7], "no_repeat": true, "next": "idle", "points": {"tip": {"0": [1, 1]}}},
    "other": {"path": "sheet.png", "frames": [5, 0], "durations": [5, 5], "ease": "in", "filter": "linear", "additive": true}}}`

func TestClipsInheritAndRenumber(t *testing.T) {
	typ := fixture.Load(t, art("t.json", withClips), "t.json")
	fixture.Equal(t, fixture.Cells(typ), "idle: 0 1 2 3; hit: 4 5 6; other: 5 0")
	fixture.Equal(t, fixture.Plays(typ, 100, 7), "0 1 2 3 2 1 0")
	hit := typ.MustClip("hit")
	spec := hit.Spec()
	fixture.Equal(t, fmt.Sprint("durations ", spec.Durations), "durations [50ms 60ms 70ms]")
	fixture.Equal(t, fmt.Sprint("markers ", spec.Markers), "markers map[step:[1]]")
	fixture.Equal(t, fmt.Sprint("fist ", spec.Boxes["fist"]), "fist map[1:{3 1 2 2}]")
	fixture.Equal(t, fmt.Sprint("points ", spec.Points), "points map[tip:map[0:{1 1}]]")
	fixture.Equal(t, string(hit.Data()), `{"hp":3}`)
	var state anim.State
	state.Play(hit)
	box, _ := state.Box("body")
	fixture.Equal(t, box, anim.Rect{X: -2, Y: -4, W: 4, H: 4})
}

func TestAClipsOwnFramesReplaceInheritedRowsAndColumns(t *testing.T) {
	const file = `{"path": "wide.png", "frame_size": 4, "rows": [1], "columns": [0, 1], "clips": {"a": {}, "b": {"range": [1, 3]}, "c": {"frames": [3]}}}`
	fixture.Equal(t, fixture.Cells(fixture.Load(t, art("t.json", file), "t.json")), "a: 4 5; b: 1 2; c: 3")
}

func TestAnInheritedMarkerIsOnEachUseOfItsFrame(t *testing.T) {
	const file = `{"path": "wide.png", "frame_size": 4, "markers": {"step": [5]}, "clips": {"a": {"frames": [5, 0, 5]}}}`
	fixture.Equal(t, fmt.Sprint(fixture.Load(t, art("t.json", file), "t.json").Spec().Markers), "map[step:[0 2]]")
}

func TestASheetMayLeaveOutItsRightAndBottomMargins(t *testing.T) {
	sheet := fixture.Paint(2+3*4, 2+2*4, func(x, y int) color.NRGBA { return color.NRGBA{R: uint8((y-2)/4*3 + (x-2)/4), A: 255} })
	fsys := fixture.Files("t.json", `{"path": "a.png", "frame_size": 4, "margin": 2}`, "a.png", fixture.PNG(sheet))
	fixture.Equal(t, fixture.Cells(fixture.Load(t, fsys, "t.json")), "t: 0 1 2 3 4 5")
}

func TestAFrameMarkedAsPremultipliedIsNotMultipliedAgain(t *testing.T) {
	half := fixture.PNG(fixture.Paint(1, 1, func(_, _ int) color.NRGBA { return color.NRGBA{R: 100, A: 128} }))
	typ := fixture.Load(t, fixture.Files("fx/marked=0.png", half, "fx/plain-0.png", half), "fx")
	for clip, red := range map[string]uint8{"marked": 100, "plain": 50} {
		frame := fixture.Frames(typ.MustClip(clip))[0]
		fixture.Equal(t, frame.Premultiplied(image.Rect(0, 0, 1, 1)).RGBAAt(0, 0), color.RGBA{R: red, A: 128})
	}
}

func TestATypeFileBuildsOnAnother(t *testing.T) {
	typ := fixture.Load(t, art("base.json", withClips, "sub/t.json", `{"path": "../base.json", "clips": {"idle": {"actions": [["animate", 2]]}, "last": {"frames": [7]}}}`), "sub/t.json")
	fixture.Equal(t, fixture.Cells(typ), "idle: 0 1 2 3; hit: 4 5 6; other: 5 0; last: 7")
	fixture.Equal(t, fixture.Plays(typ, 100, 7), "0 1 .")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "// a comment\n{\n  \"path\": \"é/sheet.png\", /* [[ \" */\n  \"frame_size\": [4, 4,],\n} // the end"
	wide := func(order binary.AppendByteOrder) (b []byte) {
		for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
			b = order.AppendUint16(b, unit)
		}
		return b
	}
	for name, saved := range map[string]string{
		"UTF-8":             text,
		"a byte-order mark": "\uFEFF" + text,
		"CRLF":              strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16 LE":         string(wide(binary.LittleEndian)),
		"UTF-16 BE":         string(wide(binary.BigEndian)),
	} {
		t.Run(name, func(t *testing.T) {
			fsys := fixture.Files("t.JSON", saved, "é/sheet.PNG", fixture.Sheet(2, 1, 0))
			fixture.Equal(t, fixture.Cells(fixture.Load(t, fsys, "t.JSON")), "t: 0 1")
		})
	}
}

// misshapen files break the schema too; the others only the loader can judge.
var misshapen = []fileCase{
	{"a misspelt key", "{\n \"path\": \"sheet.png\",\n \"frame_rat\": 1}", `t.json:3:15: unknown key "frame_rat"; did you mean "frame_rate"?`},
	{"a misspelt action", `{"path": "sheet.png", "actions": [["animat", 1]]}`, `did you mean "animate"?`},
	{"an action with too few numbers", `{"path": "sheet.png", "actions": [["loop", 1]]}`, "loop takes 2 numbers; got 1"},
	{"actions that are not lists", `{"path": "sheet.png", "actions": ["loop", 0, 1]}`, "each a list such as"},
	{"a misspelt template", `{"path": "sheet.png", "template": "mf_frames"}`, `did you mean "mf_frame"?`},
	{"a fraction of a frame", `{"path": "sheet.png", "frame_amount": 2.5}`, `"frame_amount" is 2.5; it must be a whole number from 1 to 65536`},
	{"a rate of 0", `{"path": "sheet.png", "frame_rate": 0}`, `"frame_rate" is 0`},
	{"a number in quotes", `{"path": "sheet.png", "frame_rate": "10"}`, `"frame_rate" is "10"`},
	{"a count as frames", `{"path": "sheet.png", "frames": 6}`, `a count is "frame_amount"`},
	{"a box on no frame number", `{"path": "sheet.png", "boxes": {"b": {"x": [0,0,1,1]}}}`, "must be a frame number"},
	{"clips inside a clip", `{"path": "sheet.png", "clips": {"a": {"clips": {}}}}`, `unknown key "clips"`},
	{"a list at the top", `[1]`, "must be an object"},
}

func TestBadTypeFiles(t *testing.T) {
	unloadable := []fileCase{
		{"an empty file", ``, "not valid JSON"},
		{"a backslash that escapes nothing", `{"path": "art\ship.png"}`, `write a backslash as \\`},
		{"a backslash that escapes n", `{"path": "art\new.png"}`, `write a backslash as \\`},
		{"no path", `{"frame_amount": 2}`, `"path" is missing`},
		{"a missing image", `{"path": "gone.png"}`, "t.json:1:10: gone.png: file does not exist"},
		{"a path above the root", `{"path": "../sheet.png"}`, "leaves the file system"},
		{"a path above the root, by dynamic", `{"path": "/dynamic/../x.png"}`, "leaves the file system"},
		{"a drive letter", `{"path": "C:\\sheet.png"}`, "is absolute"},
		{"its own path", `{"path": "t.json"}`, "in a ring"},
		{"no size and no amount", `{"path": "sheet.png"}`, "give frame_size or frame_amount"},
		{"an amount that does not divide", `{"path": "sheet.png", "frame_amount": 5}`, "sheet.png is 12 × 8, which does not divide into 5 columns"},
		{"a size that does not divide", `{"path": "sheet.png", "frame_size": 5}`, "not a whole number of 5 × 5 frames"},
		{"more frames than cells", `{"path": "sheet.png", "frame_size": 4, "frame_amount": 7}`, "holds 6 frames of 4 × 4, too few"},
		{"a frame past the end", `{"path": "sheet.png", "frame_size": 4, "frames": [6]}`, "frame 6 is picked, but the frames run from 0 to 5"},
		{"a row past the end", `{"path": "sheet.png", "frame_size": 4, "rows": [2]}`, "row 2 is picked"},
		{"rows and a range", `{"path": "sheet.png", "frame_size": 4, "rows": 0, "range": [0, 1]}`, "both pick frames"},
		{"a key twice", `{"path": "sheet.png", "frame_size": 4, "frame_size": 2}`, "given twice"},
		{"repeat against no_repeat", `{"path": "sheet.png", "repeat": true, "no_repeat": true}`, "disagree"},
		{"actions and rewind", `{"path": "sheet.png", "frame_size": 4, "rewind": true, "actions": [["wait", 1]]}`, "cannot be combined"},
		{"an inherited marker past the end", `{"path": "sheet.png", "frame_size": 4, "markers": {"m": [9]}, "clips": {"a": {}}}`, `marker "m" is on frame 9`},
		{"an inherited box past the end", `{"path": "sheet.png", "frame_size": 4, "boxes": {"b": {"9": [0,0,1,1]}}, "clips": {"a": {}}}`, `box "b" is on frame 9`},
		{"too few files", `{"path": "byvar", "template": 1, "frame_amount": 3, "variation_amount": 3}`, "needs file 3, but there are 2"},
		{"a size that the files lack", `{"path": "each", "template": 3, "frame_size": 2}`, "each/1.png is 4 × 4"},
		{"cells that variations cannot share", `{"path": "sheet.png", "frame_size": 4, "variation_amount": 4}`, "6 cells do not divide into 4 variations"},
		{"a gap in the files", `{"path": "gap", "template": 3}`, "image 2 is missing"},
		{"a template on one file", `{"path": "sheet.png", "template": 3}`, "needs a folder"},
		{"deep nesting", strings.Repeat("[", 1<<20), "nested 65 deep"},
		{"too many values", `{"data": [` + strings.Repeat("0,", 4<<20) + `]}`, "limit of 600000 values"},
	}
	for _, c := range slices.Concat(misshapen, unloadable) {
		t.Run(c.name, func(t *testing.T) { fixture.Refused(t, art("t.json", c.file), "t.json", c.want) })
	}
}

func TestARingOfTypeFilesIsSpeltOut(t *testing.T) {
	fixture.Refused(t, art("a.json", `{"path": "b.json"}`, "b.json", `{"path": "a.json"}`), "a.json", "a.json → b.json → a.json")
}

func TestAnUnknownKindOfFileGetsTheExtensions(t *testing.T) {
	fixture.Refused(t, fixture.Files("a.txt", ""), "a.txt", "or one of .apng .ase .aseprite ")
}

func TestAMissingFileIsErrNotExist(t *testing.T) {
	if _, err := layouts.Load(art(), "gone.json"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want fs.ErrNotExist", err)
	}
}

func TestBadImages(t *testing.T) {
	huge := []byte(fixture.Sheet(1, 1, 0))
	binary.BigEndian.PutUint32(huge[16:], 90000)
	binary.BigEndian.PutUint32(huge[20:], 90000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	whole := fixture.Sheet(1, 1, 0)
	for _, c := range []fileCase{
		{"too large", string(huge), "90000 × 90000"},
		{"without its last pixels", whole[:len(whole)-24], "cut short"},
		{"not an image", "text", "not a PNG"},
	} {
		t.Run(c.name, func(t *testing.T) { fixture.Refused(t, fixture.Files("a.png", c.file), "a.png", c.want) })
	}
}

func TestAFormatThatIsNotLinkedNamesItsImport(t *testing.T) {
	for _, c := range []struct{ name, file, text, pkg string }{
		{"an Aseprite file", "a.ASE", "", "aseprite"},
		{"a sheet with tags", "a.json", `{"frames": [], "meta": {"frameTags": []}}`, "aseprite"},
		{"a sheet that names Aseprite", "a.json", `{"frames": {}, "meta": {"app": "https://www.aseprite.org/"}}`, "aseprite"},
		{"a sheet with durations", "a.json", `{"frames": [{"frame": {"x": 0}, "duration": 100}]}`, "aseprite"},
		{"a GIF", "a.gif", "", "gif"},
		{"a Lua type file", "a.lua", "", "lua"},
		{"an XML atlas", "a.xml", "", "atlas"},
		{"a hash of frames", "a.json", `{"frames": {}}`, "atlas"},
		{"an array of frames", "a.json", `{"frames": [{"filename": "hero 0.aseprite"}]}`, "atlas"},
		{"Phaser's pages", "a.jsonc", `{"textures": []}`, "atlas"},
	} {
		t.Run(c.name, func(t *testing.T) {
			want := `import _ "github.com/parapara/parapara/layouts/` + c.pkg + `"`
			fsys := fixture.Files(c.file, c.text, "top.json", `{"path": "`+c.file+`"}`, "clip.json", `{"clips": {"c": {"path": "`+c.file+`"}}}`)
			for _, name := range []string{c.file, "top.json", "clip.json"} {
				fixture.Refused(t, fsys, name, want)
			}
		})
	}
}

func TestAMistakeInATypeFileIsNotTakenForAMissingImport(t *testing.T) {
	for _, c := range []fileCase{
		{"with a path", `{"path": "sheet.png", "meta": {}}`, `unknown key "meta"`},
		{"with clips", `{"clips": {"c": {"data": {"meta": 1}, "pth": ""}}}`, `unknown key "pth"`},
		{"with a list of frames", `{"pth": "sheet.png", "frames": [0, 1]}`, `unknown key "pth"`},
	} {
		t.Run(c.name, func(t *testing.T) { fixture.Refused(t, art("t.json", c.file), "t.json", c.want) })
	}
}

func TestFolders(t *testing.T) {
	cell := func(n int) string { return fixture.Sheet(1, 1, n) }
	typ := fixture.Load(t, fixture.Files(
		"fx/boom+10.png", cell(3), "fx/boom+2.PNG", fixture.Sheet(3, 1, 1), "fx/boom+2@2x.png", cell(99), "fx/._boom+1.png", "", "fx/Thumbs.db", "",
		"fx/glow~0.png", cell(4), "fx/haze^0@2x.png", cell(5), "fx/logo.png", cell(6), "fx/walk (10).png", cell(8), "fx/walk (9).png", cell(7),
	), "fx")
	fixture.Equal(t, fixture.Cells(typ), "boom: 2 3; glow: 4; logo: 6; walk: 7 8; haze: 5")
	for name, want := range map[string]float64{"boom": 1, "glow": 0.75, "haze": 0.75, "walk": 0} {
		fixture.Equal(t, typ.MustClip(name).Spec().Additive, want)
	}
	fixture.Equal(t, typ.Size(), image.Pt(12, 4))
	fixture.Equal(t, fixture.Frames(typ)[1].At, image.Pt(4, 0))
	fixture.Refused(t, fixture.Files("d/1.png", cell(0), "d/01.png", cell(0), "t.json", `{"path": "d", "template": 3}`), "t.json", "both frame 1")
}

func TestSpecsInGo(t *testing.T) {
	sheet := fixture.Paint(12, 4, func(x, _ int) color.NRGBA { return color.NRGBA{R: uint8(x / 4), A: 255} })
	typ, err := layouts.FromImages(anim.Once(10).Grid(4, 4).Range(0, 2), sheet.SubImage(image.Rect(4, 0, 12, 4)))
	if err != nil {
		t.Fatal(err)
	}
	clear(sheet.Pix)
	fixture.Equal(t, fixture.Cells(typ), ": 1 2")
	fixture.Equal(t, fixture.Plays(typ, 50, 9), "0 0.5 1 1 .")

	walk := anim.Looping(10).Grid(4, 4)
	walk.Path = "wide.png"
	walk.Rows = []int{1}
	if typ, err = layouts.FromFS(art(), walk, anim.Spec{Name: "other", Path: "each", Frames: []int{11}}); err != nil {
		t.Fatal(err)
	}
	fixture.Equal(t, fixture.Cells(typ), "wide: 4 5 6 7; other: 11")
	if _, err := layouts.FromImages(anim.Once(10).Grid(4, 4).Range(2, 2), sheet); err == nil {
		t.Error("an empty range loaded")
	}
}

func FuzzTypeFile(f *testing.F) {
	seeds := []string{withClips}
	for _, c := range good {
		seeds = append(seeds, c.file)
	}
	fixture.Fuzz(f, "t.json", art(), seeds...)
}

func FuzzFrameNames(f *testing.F) {
	f.Add("walk_01", "walk (2)@2x", "boom~3")
	cell := fixture.Sheet(1, 1, 0)
	f.Fuzz(func(t *testing.T, a, b, c string) {
		fsys := fixture.Files("d/"+a+".png", cell, "d/"+b+".png", cell, "d/"+c+".png", cell)
		if strings.ContainsAny(a+b+c, "/") {
			return
		}
		if typ, err := layouts.Load(fsys, "d"); err == nil && (typ.Frames() > 3 || len(typ.Clips()) > 3) {
			t.Fatal(fixture.Cells(typ))
		}
	})
}

func TestAFaultyListIsRefusedOnlyWhereAClipUsesIt(t *testing.T) {
	tooMany := "[" + strings.Repeat(`["wait", 1],`, 4097) + "]"
	for _, c := range []struct{ name, faulty, override, want string }{
		{"a negative frame", `"frames": [-1]`, `"frames": [1]`, `"frames" is -1; it must be a whole number`},
		{"a flag for a frame", `"frames": [true]`, `"rows": 0`, `"frames" is true; it must be a whole number`},
		{"too many actions", `"actions": ` + tooMany, `"rewind": true`, "the number of actions is 4097"},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := `{"path": "sheet.png", "frame_size": 4, ` + c.faulty + `, "clips": {"a": {OWN}}}`
			fixture.Load(t, art("t.json", strings.Replace(file, "OWN", c.override, 1)), "t.json")
			fixture.Refused(t, art("t.json", strings.Replace(file, "OWN", "", 1)), "t.json", c.want)
		})
	}
}
