package layouts_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

// rowPatch is a patch one pixel high, that shows for a tenth of a second.
func rowPatch(x, width int, c color.NRGBA, disposal, blend byte) fixture.Patch {
	img := fixture.Paint(width, 1, func(int, int) color.NRGBA { return c })
	img.Rect = img.Rect.Add(image.Pt(x, 0))
	return fixture.Patch{Image: img, Numerator: 1, Denominator: 10, Disposal: disposal, Blend: blend}
}

// redPatches are squares of 8 pixels, one of each red.
func redPatches(reds ...uint8) (patches []fixture.Patch) {
	for _, red := range reds {
		img := fixture.Paint(8, 8, func(int, int) color.NRGBA { return color.NRGBA{R: red, A: 255} })
		patches = append(patches, fixture.Patch{Image: img, Numerator: 1, Denominator: 10})
	}
	return patches
}

func TestAPNGDisposesAndBlends(t *testing.T) {
	const keep, toClear, toPrevious, replace, over = 0, 1, 2, 0, 1
	blue := color.NRGBA{B: 255, A: 255}
	halfRed := color.NRGBA{R: 255, A: 128}
	file := fixture.APNG(0, nil,
		rowPatch(0, 2, halfRed, toPrevious, over),
		rowPatch(0, 1, blue, keep, replace),
		rowPatch(0, 2, halfRed, toPrevious, over),
		rowPatch(1, 1, halfRed, keep, over),
		rowPatch(0, 1, halfRed, toClear, replace),
		rowPatch(1, 1, halfRed, keep, over))
	typ := fixture.Load(t, fixture.Files("a.png", file), "a.png")
	want := [][2]color.NRGBA{
		{halfRed, halfRed}, {blue, {}}, {{128, 0, 127, 255}, halfRed}, {blue, halfRed}, {halfRed, halfRed}, {{}, {255, 0, 0, 192}},
	}
	fixture.Equal(t, typ.Frames(), len(want))
	for frame := range want {
		img := typ.Image(0, frame)
		if got := [2]color.NRGBA{img.NRGBAAt(0, 0), img.NRGBAAt(1, 0)}; got != want[frame] {
			t.Errorf("frame %d is %v, want %v", frame, got, want[frame])
		}
	}
}

func TestAPNGDelaysAndLoops(t *testing.T) {
	for name, c := range map[string]struct {
		plays                  int
		numerator, denominator uint16
		want                   string
	}{
		"for ever":              {0, 1, 10, "200ms false"},
		"three times":           {3, 1, 10, "600ms true"},
		"as good as for ever":   {1<<31 - 1, 1, 10, "200ms false"},
		"hundredths by default": {1, 7, 0, "170ms true"},
		"no delay":              {1, 0, 10, "110ms true"},
	} {
		t.Run(name, func(t *testing.T) {
			patches := redPatches(1, 2)
			patches[1].Numerator = c.numerator
			patches[1].Denominator = c.denominator
			typ := fixture.Load(t, fixture.Files("a.png", fixture.APNG(c.plays, nil, patches...)), "a.png")
			fixture.Equal(t, fmt.Sprint(typ.Duration(), typ.Ends()), c.want)
		})
	}
}

func TestAPNGIsAnAnimationUnlessItIsUsedAsASheet(t *testing.T) {
	file := fixture.APNG(0, redPatches(9)[0].Image, redPatches(1, 2, 3)...)
	for name, c := range map[string]struct{ load, keys, want string }{
		"by itself":             {"a.png", "", "a: 1 2 3"},
		"named .apng":           {"b.APNG", "", "b: 1 2 3"},
		"a still named .apng":   {"still.apng", "", "still: 5"},
		"with no end chunk":     {"endless.png", "", "endless: 1 2 3"},
		"in a type file":        {"t.json", "", "t: 1 2 3"},
		"with clips":            {"t.json", `, "clips": {"x": {"frames": [2, 0]}}`, "x: 3 1"},
		"with frame_size":       {"t.json", `, "frame_size": 4`, "t: 9 9 9 9"},
		"with frame_amount":     {"t.json", `, "frame_amount": 1`, "t: 9"},
		"with a clip's size":    {"t.json", `, "clips": {"x": {"frame_size": 4, "rows": [1]}}`, "x: 9 9"},
		"in a folder of frames": {"d", "", "f: 9 9"},
	} {
		t.Run(name, func(t *testing.T) {
			fsys := fixture.Files("a.png", file, "b.APNG", file, "d/f1.png", file, "d/f2.png", file,
				"still.apng", fixture.Sheet(1, 1, 5), "endless.png", strings.TrimSuffix(file, fixture.PNGChunk("IEND")),
				"t.json", `{"path": "a.png"`+c.keys+`}`)
			typ := fixture.Load(t, fsys, c.load)
			fixture.Equal(t, fixture.Cells(typ), c.want)
		})
	}
}

func TestAnAPNGsSpecLoadsAgain(t *testing.T) {
	fsys := fixture.Files("a.png", fixture.APNG(0, nil, redPatches(1, 2, 3)...),
		"picked.json", `{"path": "a.png", "frames": [2, 0]}`, "cut.json", `{"path": "a.png", "frame_size": 4}`)
	for name, want := range map[string]string{"a.png": "a: 1 2 3", "picked.json": "picked: 3 1", "cut.json": "cut: 1 1 1 1"} {
		again, err := layouts.FromFS(fsys, fixture.Load(t, fsys, name).Spec())
		if err != nil {
			t.Fatal(err)
		}
		fixture.Equal(t, fixture.Cells(again), want)
	}
}

func TestABadAPNGIsRefusedWithItsCause(t *testing.T) {
	good := fixture.APNG(0, nil, redPatches(1, 2)...)
	declaring := func(frames int) string {
		return strings.Replace(good, fixture.PNGChunk("acTL", fixture.BigEndian(2, 0)), fixture.PNGChunk("acTL", fixture.BigEndian(frames, 0)), 1)
	}
	dot := rowPatch(0, 1, color.NRGBA{}, 0, 0)
	sized := func(side, frames int) string {
		header := func(side int) string {
			return fixture.PNGChunk("IHDR", fixture.BigEndian(side, side), []byte{8, 6, 0, 0, 0})
		}
		return strings.Replace(fixture.APNG(0, dot.Image, slices.Repeat([]fixture.Patch{dot}, frames)...), header(1), header(side), 1)
	}
	end := fixture.PNGChunk("IEND")
	for reason, file := range map[string]string{
		"declares 3 frames and holds 2":     declaring(3),
		"70000 frames; there must be from":  declaring(70000),
		"cut short":                         good[:len(good)-len(end)-5],
		"checksum is wrong":                 good[:len(good)-len(end)-4] + "oops" + end,
		"sequence number is 99":             strings.TrimSuffix(good, end) + fixture.PNGChunk("fdAT", fixture.BigEndian(99)),
		"frame 1 covers (1,0)-(2,1)":        fixture.APNG(0, nil, dot, rowPatch(1, 1, color.NRGBA{}, 0, 0)),
		"frame 0 has the disposal 3":        fixture.APNG(0, nil, rowPatch(0, 1, color.NRGBA{}, 3, 0)),
		"frame 0 has the blend operation 2": fixture.APNG(0, nil, rowPatch(0, 1, color.NRGBA{}, 0, 2)),
		"5000 × 5000":                       sized(5000, 1),
		"the limit is 268435456":            sized(4096, 17),
	} {
		fixture.Refused(t, fixture.Files("a.png", file), "a.png", reason)
	}
}

func TestAStillLoadsWithAllItsPixelsWhateverElseIsDamaged(t *testing.T) {
	good := fixture.Sheet(1, 1, 7)
	const afterHeader, endBytes = 33, 12
	noEnd := good[:len(good)-endBytes]
	badText := "\x00\x00\x00\x01tEXtaoops"
	for name, file := range map[string]string{
		"a bad checksum before the pixels": good[:afterHeader] + badText + good[afterHeader:],
		"a bad checksum after them":        noEnd + badText + good[len(noEnd):],
		"a bad transparency chunk":         good[:afterHeader] + "\x00\x00\x00\x06tRNS123456oops" + good[afterHeader:],
		"no end chunk":                     noEnd,
		"half an end chunk":                good[:len(good)-endBytes/2],
		"half the last checksum":           noEnd[:len(noEnd)-2],
		"rubbish in place of the end":      noEnd + "some rubbish here",
	} {
		t.Run(name, func(t *testing.T) {
			fixture.Equal(t, fixture.Cells(fixture.Load(t, fixture.Files("a.png", file), "a.png")), "a: 7")
		})
	}
	fixture.Refused(t, fixture.Files("a.png", noEnd[:len(noEnd)-12]), "a.png", "cut short")
	fixture.Refused(t, fixture.Files("a.png", noEnd[:len(noEnd)-4]+"oops"), "a.png", "checksum")
}

func TestAGitLFSPointerIsNamedAsOne(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"
	for _, name := range []string{"a.png", "a.apng", "a.jpg", "a.json"} {
		fixture.Refused(t, fixture.Files(name, pointer), name, "Git LFS pointer")
	}
	fixture.Refused(t, fixture.Files("d/f1.png", pointer), "d", "Git LFS pointer")
}

// Commit 1d4af56 wrote these, 20 ms into an animated PNG that it loaded as one frame.
func TestSnapshotsOfAnAPNGAsOneFrameStillRestore(t *testing.T) {
	fsys := fixture.Files("s.png", fixture.APNG(0, nil, redPatches(1, 2, 3)...), "t.json", `{"path":"s.png"}`)
	for name, stored := range map[string]string{
		"s.png":  `{"version":1,"type":{"file":"s.png","name":"s","print":758298892},"at":14112000,"part":0,"speed":0,"look":0,"seed":0,"flags":0,"check":3190588585}`,
		"t.json": `{"version":1,"type":{"file":"t.json","name":"t","print":758298892},"at":14112000,"part":0,"speed":0,"look":0,"seed":0,"flags":0,"check":822853593}`,
	} {
		t.Run(name, func(t *testing.T) {
			var snap anim.Snapshot
			if err := json.Unmarshal([]byte(stored), &snap); err != nil {
				t.Fatal(err)
			}
			typ := fixture.Load(t, fsys, name)
			var state anim.State
			if err := state.Restore(snap, typ); err != nil {
				t.Fatal(err)
			}
			fixture.Equal(t, state.Type(), typ)
			fixture.Equal(t, typ.Frames(), 3)
		})
	}
}
