package layouts_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

// decodeStub is what a .stub file decodes as. Each test sets its own.
var decodeStub func(*layouts.File) (*layouts.Sheet, error)

func init() {
	layouts.RegisterFormat(layouts.Format{Name: "stub", Extensions: []string{".STUB"}, Decode: func(file *layouts.File) (*layouts.Sheet, error) {
		return decodeStub(file)
	}})
	layouts.RegisterFormat(layouts.Format{Name: "tiles", Extensions: []string{".json"}, Match: isTiles, Decode: decodeTiles})
	layouts.RegisterFormat(layouts.Format{Name: "dotted", Extensions: []string{".png"}, Match: isDotted, Decode: decodeDots})
	// A library looks for this one too, and so names it in its errors.
	layouts.RegisterFormat(layouts.Format{Name: "lines", Extensions: []string{".lines"}, DecodeKeys: decodeLines})
}

// isTiles is careless: it leaves a fault in any JSON that lacks its key.
func isTiles(file *layouts.File) bool {
	root, err := file.JSON()
	return err == nil && root.Get("tileset").Text() != ""
}

// decodeTiles reads {"tileset": image, "count": n} as a row of 4 × 4 tiles with a box.
func decodeTiles(file *layouts.File) (*layouts.Sheet, error) {
	root, err := file.JSON()
	if err != nil {
		return nil, err
	}
	png, err := file.Resolve(root.Get("tileset").Text())
	if err != nil {
		return nil, err
	}
	img, err := png.Image()
	if err != nil {
		return nil, err
	}
	sheet := &layouts.Sheet{
		Clips: []layouts.Clip{{Name: "tile", Frames: []int{1, 0}, Passes: 2}, {Name: "tile", Frames: []int{0}}},
		Boxes: map[string]map[int]anim.Rect{"solid": {1: {W: 4, H: 2}}},
	}
	for i := range root.Get("count").Int(2, 99) {
		sheet.Frames = append(sheet.Frames, layouts.Frame{Image: img, Rect: image.Rect(4*i, 0, 4*i+4, 4)})
	}
	return sheet, nil
}

func isDotted(file *layouts.File) bool {
	data, err := file.Bytes()
	return err == nil && bytes.HasPrefix(data, []byte("#."))
}

// decodeLines reads a type file with a key and a word on each line.
func decodeLines(file *layouts.File) (*tree.Node, error) {
	text, err := file.Text()
	root := &tree.Node{Kind: tree.Object}
	for line := range strings.Lines(string(text)) {
		key, word, _ := strings.Cut(strings.TrimSpace(line), " ")
		root.Items = append(root.Items, tree.Node{Key: key, Kind: tree.String, Str: word})
	}
	return root, err
}

const tiles = `{"tileset": "..\\SHEET.png", "count": 2}`

func TestAnOutsideFormatLoadsWhereverOursDo(t *testing.T) {
	fsys := art("d/tiles.json", tiles, "dots.png", "#. .# ##",
		"over.json", `{"path": "d/tiles.json", "clips": {"both": {"range": [0, 2]}}}`,
		"rock/animation.lines", "path ../each\nclip each", "bad.lines", "path each\nfilter liner")
	for _, c := range []fileCase{
		{"by its name", "d/tiles.json", "tile: 1 0; tile#2: 0"},
		{"as a type file's path", "over.json", "tile: 1 0; tile#2: 0; both: 0 1"},
		{"in place of a still image", "dots.png", "dots: 0 255 255"},
		{"as a folder's type file", "rock", "each: 0 1 2 3 4 5 6 7 8 9 10 11"},
	} {
		t.Run(c.name, func(t *testing.T) { fixture.Equal(t, fixture.Cells(fixture.Load(t, fsys, c.file)), c.want) })
	}
	t.Run("with its boxes renumbered", func(t *testing.T) {
		fixture.Equal(t, fixture.Load(t, fsys, "d/tiles.json").Spec().Boxes["solid"][0], anim.Rect{W: 4, H: 2})
	})
	t.Run("with its keys checked", func(t *testing.T) { fixture.Refused(t, fsys, "bad.lines", `did you mean "linear"?`) })
}

func TestAnOutsideFormatKeepsToThePathRulesAndReportsItsFaults(t *testing.T) {
	for _, c := range []fileCase{
		{"a path above the root", `{"tileset": "../sheet.png", "count": 2}`, "leaves the file system"},
		{"a fault that it never asked for", `{"tileset": "sheet.png", "count": 1}`, `t.json:1:35: "count" is 1`},
		{"a frame off its image", `{"tileset": "sheet.png", "count": 4}`, "but sheet.png is 12 × 8"},
	} {
		t.Run(c.name, func(t *testing.T) { fixture.Refused(t, art("t.json", c.file), "t.json", c.want) })
	}
}

func TestWhatAnOutsideFormatReadsIsReloaded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fsys := art("d/tiles.json", tiles)
		lib := layouts.NewLibrary(fsys)
		typ := mustLoad(t, lib, "d/tiles.json")
		fixture.Equal(t, save(lib, fsys, "sheet.png", fixture.Sheet(2, 1, 50)), "reloaded;")
		fixture.Equal(t, fixture.Cells(typ), "tile: 51 50; tile#2: 50")
	})
}

// countingFS counts how often each file is opened.
type countingFS struct {
	fstest.MapFS
	opens map[string]int
}

func (c countingFS) Open(name string) (fs.File, error) {
	c.opens[name]++
	return c.MapFS.Open(name)
}

func TestJSONIsReadOnceHoweverManyLookAtIt(t *testing.T) {
	fsys := countingFS{art("d/tiles.json", tiles, "t.json", `{"path": "d/tiles.json"}`), map[string]int{}}
	fixture.Load(t, fsys, "t.json")
	for _, name := range []string{"t.json", "d/tiles.json"} {
		if fsys.opens[name] != 1 {
			t.Errorf("%s was opened %d times, want once", name, fsys.opens[name])
		}
	}
}

func TestWhatAFormatReturnsIsChecked(t *testing.T) {
	type sheet = layouts.Sheet
	for _, c := range []struct {
		name  string
		spoil func(*sheet)
		want  string
	}{
		{"no frames", func(s *sheet) { s.Frames = nil }, "there are 0 frames"},
		{"no image", func(s *sheet) { s.Frames[0].Image = nil }, "has no image"},
		{"an image with too few bytes", func(s *sheet) { s.Frames[0].Image = &image.NRGBA{Rect: image.Rect(0, 0, 4, 4), Stride: 16} }, "has only 0 bytes"},
		{"an endless image", func(s *sheet) { s.Frames[0] = layouts.Frame{Image: image.White, Rect: image.Rect(0, 0, 4, 4)} }, "the limits are"},
		{"an area off the image", func(s *sheet) { s.Frames[0].Rect = image.Rect(2, 0, 6, 4) }, "but its image is 4 × 4"},
		{"an area inside out", func(s *sheet) { s.Frames[0].Rect.Min = image.Pt(3, 3) }, "covers (3,3)-(0,0)"},
		{"a size too large", func(s *sheet) { s.Frames[0].Size = image.Pt(5000, 4) }, "from 1 to 4096"},
		{"a negative size", func(s *sheet) { s.Frames[0].Size = image.Pt(-4, 4) }, "from 1 to 4096"},
		{"an offset too far", func(s *sheet) { s.Frames[0].Offset.X = math.MinInt }, "has the offset"},
		{"an empty clip", func(s *sheet) { s.Clips = []layouts.Clip{{Name: "c"}} }, `clip "c" has no frames`},
		{"a clip past the end", func(s *sheet) { s.Clips = []layouts.Clip{{Frames: []int{1}}} }, "has frame 1"},
		{"negative passes", func(s *sheet) { s.Clips = []layouts.Clip{{Frames: []int{0}, Passes: -1}} }, "passes is -1"},
		{"too many durations", func(s *sheet) { s.Durations = []anim.Time{1, 1} }, "2 durations for 1 frames"},
		{"a duration of 0", func(s *sheet) { s.Durations = []anim.Time{0} }, "must be above 0"},
		{"a marker before the start", func(s *sheet) { s.Markers = map[string][]int{"m": {-1}} }, `marker "m" is on frame -1`},
		{"a box past the end", func(s *sheet) { s.Boxes = map[string]map[int]anim.Rect{"b": {1: {}}} }, `box "b" is on frame 1`},
		{"a pivot of NaN", func(s *sheet) { s.Pivot = map[int]anim.Point{0: {X: math.NaN()}} }, "x is NaN"},
		{"an unknown style", func(s *sheet) { s.Style = "cubist" }, "unknown style"},
		{"data that is not JSON", func(s *sheet) { s.Data = []byte("{") }, "not valid JSON"},
	} {
		t.Run(c.name, func(t *testing.T) {
			decodeStub = func(*layouts.File) (*sheet, error) {
				s := &sheet{Frames: []layouts.Frame{{Image: image.NewNRGBA(image.Rect(0, 0, 4, 4))}}}
				c.spoil(s)
				return s, nil
			}
			fixture.Refused(t, fixture.Files("a.stub", ""), "a.stub", c.want)
		})
	}
}

func TestAFormatsFailureNamesTheFile(t *testing.T) {
	for _, c := range []struct {
		name string
		fail func(*layouts.File) error
		want string
	}{
		{"its own error", func(*layouts.File) error { return errors.New("no good") }, "a.stub: no good"},
		{"no sheet and no error", func(*layouts.File) error { return nil }, "neither a sheet nor an error"},
		{"too many pixels", func(f *layouts.File) error { return f.SpendPixels(math.MaxInt64) }, "the limit is 268435456"},
		{"a count that overflowed", func(f *layouts.File) error { return f.SpendEntries(-1) }, "overflowed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			decodeStub = func(f *layouts.File) (*layouts.Sheet, error) { return nil, c.fail(f) }
			fixture.Refused(t, fixture.Files("a.stub", ""), "a.stub", c.want)
		})
	}
}

// reds is an image of one row that, holding a slice, cannot be a map's key.
type reds struct{ row []uint8 }

func (r reds) ColorModel() color.Model { return color.NRGBAModel }
func (r reds) Bounds() image.Rectangle { return image.Rect(0, 0, len(r.row), 1) }
func (r reds) At(x, _ int) color.Color { return color.NRGBA{R: r.row[x], A: 255} }

func TestAFormatsOwnKindOfImageIsNotCalledInPlay(t *testing.T) {
	img := reds{[]uint8{7}}
	decodeStub = func(*layouts.File) (*layouts.Sheet, error) {
		return &layouts.Sheet{Frames: []layouts.Frame{{Image: img}}}, nil
	}
	typ := fixture.Load(t, fixture.Files("a.stub", ""), "a.stub")
	img.row[0] = 99
	fixture.Equal(t, fixture.Cells(typ), "a: 7")
}

func TestRegisteringAnIncompleteFormatPanics(t *testing.T) {
	for _, c := range []struct {
		name   string
		format layouts.Format
		want   string
	}{
		{"no decoder", layouts.Format{Name: "x", Extensions: []string{".x"}}, `layouts: format "x" needs a Name, Extensions, and Decode, DecodeKeys or Draw`},
		{"no dot", layouts.Format{Name: "x", Extensions: []string{"xy"}, Decode: decodeDots}, `layouts: format "x" has the extension "xy"; it must be like ".gif"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			defer func() { fixture.Equal(t, fmt.Sprint(recover()), c.want) }()
			layouts.RegisterFormat(c.format)
		})
	}
}
