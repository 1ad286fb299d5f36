package layouts_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/fixture"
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

var good = map[string]string{
	`{"path": "sheet.png", "frame_amount": 3, "variation_amount": 2}`:                             "t: 0 1 2 | 3 4 5",
	`{"path": "wide.png", "frame_size": [4, 4], "frame_amount": 3, "variation_amount": 2}`:        "t: 0 1 2 | 3 4 5",
	`{"path": "sheet.png", "frame_size": 4}`:                                                      "t: 0 1 2 3 4 5",
	`{"path": "byvar", "template": "mf_variation", "frame_amount": 3, "variation_amount": 2}`:     "t: 0 1 2 | 3 4 5",
	`{"path": "byframe/", "template": 2, "variation_amount": 2}`:                                  "t: 0 10 20 | 1 11 21",
	`{"path": "each", "template": "MF_Variated_Frame", "variation_amount": 2}`:                    "t: 0 1 2 3 4 5 | 6 7 8 9 10 11",
	`{"path": "each", "frame_rate": 5}`:                                                           "each: 0 1 2 3 4 5 6 7 8 9 10 11",
	`{"path": "spaced.png", "frame_size": [4, 4], "margin": 2, "spacing": [1, 1]}`:                "t: 0 1 2 3 4 5",
	`{"path": "spaced.png", "frame_amount": 3, "variation_amount": 2, "margin": 2, "spacing": 1}`: "t: 0 1 2 | 3 4 5",
	`{"path": "wide.png", "frame_size": 4, "rows": [1]}`:                                          "t: 4 5 6 7",
	`{"path": "wide.png", "frame_size": 4, "rows": [1, 0], "columns": [0, 2]}`:                    "t: 4 6 0 2",
	`{"path": "wide.png", "frame_size": 4, "frame_amount": 6, "rows": 1}`:                         "t: 4 5",
	`{"path": "sheet.png", "frame_amount": 3, "variation_amount": 2, "frames": [2, 2, 0]}`:        "t: 2 2 0 | 5 5 3",
	`{"path": "/dynamic/SHEET.PNG", "frame_size": [4.0, 4e0], "range": [1, 3]}`:                   "t: 1 2",
	`{"path": ".\\byvar\\2.png", "frame_amount": 3, "actions": [["LOOPW", 0, 2, 2], [100, 1]]}`:   "t: 3 4 5",
}

func TestTemplatesAndGrids(t *testing.T) {
	for text, want := range good {
		fixture.Equal(t, fixture.Cells(fixture.Load(t, art("t.json", text), "t.json")), want)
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
	s := hit.Spec()
	fixture.Equal(t, fmt.Sprint(s.Durations, s.Markers, s.Boxes["fist"], s.Points, string(hit.Data())), `[50ms 60ms 70ms] map[step:[1]] map[1:{3 1 2 2}] map[tip:map[0:{1 1}]]{"hp":3}`)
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
		picture := fixture.Frames(typ.MustClip(clip))[0]
		fixture.Equal(t, picture.Premultiplied(image.Rect(0, 0, 1, 1)).RGBAAt(0, 0), color.RGBA{R: red, A: 128})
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
	for _, saved := range []string{text, "\uFEFF" + text, strings.ReplaceAll(text, "\n", "\r\n"), string(wide(binary.LittleEndian)), string(wide(binary.BigEndian))} {
		fixture.Equal(t, fixture.Cells(fixture.Load(t, fixture.Files("t.JSON", saved, "é/sheet.PNG", fixture.Sheet(2, 1, 0)), "t.JSON")), "t: 0 1")
	}
}

// misshapen files break the schema too; the others only the loader can judge.
var misshapen = map[string]string{
	"{\n \"path\": \"sheet.png\",\n \"frame_rat\": 1}":        `t.json:3:15: unknown key "frame_rat"; did you mean "frame_rate"?`,
	`{"path": "sheet.png", "actions": [["animat", 1]]}`:       `did you mean "animate"?`,
	`{"path": "sheet.png", "actions": [["loop", 1]]}`:         "loop takes 2 numbers; got 1",
	`{"path": "sheet.png", "actions": ["loop", 0, 1]}`:        "each a list such as",
	`{"path": "sheet.png", "template": "mf_frames"}`:          `did you mean "mf_frame"?`,
	`{"path": "sheet.png", "frame_amount": 2.5}`:              `"frame_amount" is 2.5; it must be a whole number from 1 to 65536`,
	`{"path": "sheet.png", "frame_rate": 0}`:                  `"frame_rate" is 0`,
	`{"path": "sheet.png", "frame_rate": "10"}`:               `"frame_rate" is "10"`,
	`{"path": "sheet.png", "frames": 6}`:                      `a count is "frame_amount"`,
	`{"path": "sheet.png", "boxes": {"b": {"x": [0,0,1,1]}}}`: "must be a frame number",
	`{"path": "sheet.png", "clips": {"a": {"clips": {}}}}`:    `unknown key "clips"`,
	`[1]`: "must be an object",
}

func TestBadTypeFiles(t *testing.T) {
	for _, bad := range []map[string]string{misshapen, {
		``:                                         "not valid JSON",
		`{"path": "art\ship.png"}`:                 `write a backslash as \\`,
		`{"path": "art\new.png"}`:                  `write a backslash as \\`,
		`{"frame_amount": 2}`:                      `"path" is missing`,
		`{"path": "gone.png"}`:                     "t.json:1:10: gone.png: file does not exist",
		`{"path": "../sheet.png"}`:                 "leaves the file system",
		`{"path": "/dynamic/../x.png"}`:            "leaves the file system",
		`{"path": "C:\\sheet.png"}`:                "is absolute",
		`{"path": "t.json"}`:                       "in a ring",
		`{"path": "sheet.png"}`:                    "give frame_size or frame_amount",
		`{"path": "sheet.png", "frame_amount": 5}`: "sheet.png is 12 × 8, which does not divide into 5 columns",
		`{"path": "sheet.png", "frame_size": 5}`:   "not a whole number of 5 × 5 frames",
		`{"path": "sheet.png", "frame_size": 4, "frame_amount": 7}`:                                    "holds 6 frames of 4 × 4, too few",
		`{"path": "sheet.png", "frame_size": 4, "frames": [6]}`:                                        "frame 6 is picked, but the frames run from 0 to 5",
		`{"path": "sheet.png", "frame_size": 4, "rows": [2]}`:                                          "row 2 is picked",
		`{"path": "sheet.png", "frame_size": 4, "rows": 0, "range": [0, 1]}`:                           "both pick frames",
		`{"path": "sheet.png", "frame_size": 4, "frame_size": 2}`:                                      "given twice",
		`{"path": "sheet.png", "repeat": true, "no_repeat": true}`:                                     "disagree",
		`{"path": "sheet.png", "frame_size": 4, "rewind": true, "actions": [["wait", 1]]}`:             "cannot be combined",
		`{"path": "sheet.png", "frame_size": 4, "markers": {"m": [9]}, "clips": {"a": {}}}`:            `marker "m" is on frame 9`,
		`{"path": "sheet.png", "frame_size": 4, "boxes": {"b": {"9": [0,0,1,1]}}, "clips": {"a": {}}}`: `box "b" is on frame 9`,
		`{"path": "byvar", "template": 1, "frame_amount": 3, "variation_amount": 3}`:                   "needs file 3, but there are 2",
		`{"path": "each", "template": 3, "frame_size": 2}`:                                             "each/1.png is 4 × 4",
		`{"path": "sheet.png", "frame_size": 4, "variation_amount": 4}`:                                "6 cells do not divide into 4 variations",
		`{"path": "gap", "template": 3}`:                                                               "image 2 is missing",
		`{"path": "sheet.png", "template": 3}`:                                                         "needs a folder",
		strings.Repeat("[", 1<<20):                                                                     "nested 65 deep",
		`{"data": [` + strings.Repeat("0,", 4<<20) + `]}`:                                              "limit of 600000 values",
	}} {
		for text, reason := range bad {
			fixture.Refused(t, art("t.json", text), "t.json", reason)
		}
	}
	fixture.Refused(t, art("a.json", `{"path": "b.json"}`, "b.json", `{"path": "a.json"}`), "a.json", "a.json → b.json → a.json")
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
	for data, reason := range map[string]string{string(huge): "90000 × 90000", whole[:len(whole)-12]: "cut short", "text": "not a PNG"} {
		fixture.Refused(t, fixture.Files("a.png", data), "a.png", reason)
	}
}

func TestAFormatThatIsNotLinkedNamesItsImport(t *testing.T) {
	fsys := fixture.Files("a.ASE", "", "a.gif", "", "a.lua", "", "a.xml", "", "p.json", `{"frames": {}}`, "s.json", `{"frames": [], "meta": {"frameTags": []}}`)
	for name, pkg := range map[string]string{"a.ASE": "aseprite", "s.json": "aseprite", "a.gif": "gif", "a.lua": "lua", "a.xml": "atlas", "p.json": "atlas"} {
		fixture.Refused(t, fsys, name, `import _ "github.com/parapara/parapara/layouts/`+pkg+`"`)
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
	fixture.Equal(t, fmt.Sprint(typ.Size(), fixture.Frames(typ)[1].At), "(12,4) (4,0)")
	fixture.Refused(t, fixture.Files("d/1.png", cell(0), "d/01.png", cell(0)), "d", "both frame 1")
}

func TestSpecsInGo(t *testing.T) {
	sheet := fixture.Paint(12, 4, func(x, _ int) color.NRGBA { return color.NRGBA{R: uint8(x / 4), A: 255} })
	typ, err := layouts.FromImages(anim.Once(10).Grid(4, 4).Range(0, 2), sheet.SubImage(image.Rect(4, 0, 12, 4)))
	if err != nil {
		t.Fatal(err)
	}
	clear(sheet.Pix)
	fixture.Equal(t, fixture.Cells(typ)+"; "+fixture.Plays(typ, 50, 9), ": 1 2; 0 0.5 1 1 .")

	walk := anim.Looping(10).Grid(4, 4)
	walk.Path, walk.Rows = "wide.png", []int{1}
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
	for text := range good {
		seeds = append(seeds, text)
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
