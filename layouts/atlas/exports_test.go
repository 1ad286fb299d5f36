package atlas_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
)

// picture spells out an image of fixture.Sheet's pixels: each one's x and y in its cell, or ".." if it is clear.
func picture(img *image.NRGBA) string {
	var rows []string
	for y := range img.Rect.Dy() {
		var row []string
		for x := range img.Rect.Dx() {
			c := img.NRGBAAt(x, y)
			text := fmt.Sprintf("%d%d", c.G, c.B)
			if c.A == 0 {
				text = ".."
			}
			row = append(row, text)
		}
		rows = append(rows, strings.Join(row, " "))
	}
	return strings.Join(rows, " / ")
}

func subTextures(entries ...string) string {
	return "<TextureAtlas><SubTexture " + strings.Join(entries, "/><SubTexture ") + "/></TextureAtlas>"
}

const (
	square  = `name="f" x="0" y="0" width="2" height="2" `
	polygon = `{"frames": {"f": {"frame": {"x": 4, "y": 0, "w": 3, "h": 3}, "verticesUV": [[4, 0], [7, 0], [4, 3], [7, 3]], "triangles": [[0, 1, 2]]}}}`
)

func TestAFrameHasItsOwnPixelsAndNoOthers(t *testing.T) {
	for _, c := range []struct{ name, file, text, want string }{
		{"past the top of the canvas", "a.xml", subTextures(square + `frameY="1" frameWidth="2" frameHeight="2"`), "00 10 / 01 11 / .. .."},
		{"past the right of the canvas", "a.xml", subTextures(square + `frameX="-1" frameWidth="2" frameHeight="2"`), ".. 00 10 / .. 01 11"},
		{"past the canvas in JSON", "a.json", `{"frames": {"f": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 1, "h": 1}}}}`, "00 10"},
		{"past the sheet", "a.xml", subTextures(`name="f" x="15" y="3" width="2" height="2"`), "33 .. / .. .."},
		{"past the sheet, turned", "a.json", `{"frames": {"f": {"frame": {"x": 15, "y": 0, "w": 2, "h": 2}, "rotated": true}}}`, ".. .. / 30 31"},
		{"flipX", "a.xml", subTextures(square + `flipX="true"`), "10 00 / 11 01"},
		{"flipY", "a.xml", subTextures(square + `flipY="true"`), "01 11 / 00 10"},
		{"flipX, trimmed", "a.xml", subTextures(square + `flipX="true" frameWidth="3" frameHeight="2"`), ".. 10 00 / .. 11 01"},
		{"flipX, turned", "a.xml", subTextures(square + `flipX="true" rotated="true"`), "11 10 / 01 00"},
		{"one triangle", "a.json", polygon, "00 10 20 / 01 11 .. / 02 .. .."},
		{"one triangle, turned", "a.json", strings.Replace(polygon, `"verticesUV"`, `"rotated": true, "verticesUV"`, 1), "20 .. .. / 10 11 .. / 00 01 02"},
		{"two triangles leave no gap", "a.json", strings.Replace(polygon, "[0, 1, 2]", "[0, 1, 2], [3, 2, 1]", 1), "00 10 20 / 01 11 21 / 02 12 22"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fixture.Equal(t, picture(fixture.Load(t, pages(c.file, c.text), c.file).Image(0, 0)), c.want)
		})
	}
}

func TestATriangleOfAnUnknownVertexIsRefused(t *testing.T) {
	fixture.Refused(t, pages("a.json", strings.Replace(polygon, "[0, 1, 2]", "[0, 1, 4]", 1)), "a.json", "from 0 to 3")
}

func TestAGrownFrameKeepsItsPivotOnTheArt(t *testing.T) {
	typ := fixture.Load(t, os.DirFS("testdata"), "past-the-canvas/s.xml")
	fixture.Equal(t, typ.Size(), image.Pt(2, 3))
	fixture.Equal(t, typ.Spec().Pivot[0], anim.Point{X: 1, Y: 2})
}

func TestAnAtlasWithAFramePastItsSheetLoads(t *testing.T) {
	fixture.Equal(t, fixture.Load(t, os.DirFS("testdata"), "past-the-sheet/overhang.xml").MustClip("b").Size(), image.Pt(2, 2))
}

func TestAFlippedEntryMirrorsThePlainOne(t *testing.T) {
	typ := fixture.Load(t, os.DirFS("testdata"), "sparrow-flip/s.xml")
	for x := range 8 {
		fixture.Equal(t, typ.Image(0, 1).NRGBAAt(x, 0), typ.Image(0, 0).NRGBAAt(7-x, 0))
	}
}

func TestASymbolKeepsTheDigitsThatEndItsName(t *testing.T) {
	for _, c := range []struct{ name, frames, want string }{
		{"zeros", "hit00000 hit00001 hit10000 run010000 run010001", "hit0: 0 0; hit1: 0; run01: 0 0"},
		{"a zero alone", "hit00000 hit00001", "hit0: 0 0"},
		{"after a mark", "hit_00000 hit_10000", "hit_0: 0; hit_1: 0"},
		{"numbers padded to five digits", "fire_00000 fire_00001 ice00001.png ice00002.png", "fire: 0 0; ice: 0 0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var entries []string
			for name := range strings.FieldsSeq(c.frames) {
				entries = append(entries, fmt.Sprintf(`name=%q x="0" y="0" width="1" height="1"`, name))
			}
			fixture.Equal(t, fixture.Cells(fixture.Load(t, pages("a.xml", subTextures(entries...)), "a.xml")), c.want)
		})
	}
}

func TestVersion1SnapshotsFindRenamedSymbols(t *testing.T) {
	for saved, want := range map[string]string{
		"hit":  "hit0 at 1, exact false",
		"hit1": "hit1 at 1, exact true",
		"run1": "run01 at 1, exact false",
	} {
		t.Run(saved, func(t *testing.T) {
			fixture.Equal(t, fixture.Restored(t, os.DirFS("testdata"), "symbol-ends-in-digit/digit.xml", saved), want)
		})
	}
}

func TestThePremultipliedKeyKeepsAlphaFromApplyingTwice(t *testing.T) {
	half := fixture.PNG(fixture.Paint(4, 4, func(_, _ int) color.NRGBA { return color.NRGBA{R: 128, A: 128} }))
	for _, c := range []struct {
		name, keys string
		red        uint8
	}{
		{"an atlas without the key", `"path": "a.xml"`, 64},
		{"an atlas", `"path": "a.xml", "premultiplied": true`, 128},
		{"a flipped frame", `"path": "a.xml", "clip": "g", "premultiplied": true`, 128},
		{"a plain image", `"path": "a.png", "premultiplied": true`, 128},
		{"a folder", `"path": "frames", "premultiplied": true`, 128},
	} {
		t.Run(c.name, func(t *testing.T) {
			sheet := subTextures(square, `name="g" x="0" y="0" width="2" height="2" flipX="true"`)
			typ := fixture.Load(t, fixture.Files("a.png", half, "frames/1.png", half, "a.xml", sheet, "t.json", "{"+c.keys+"}"), "t.json")
			drawn := fixture.Frames(typ)[0].Premultiplied(image.Rect(0, 0, 1, 1))
			fixture.Equal(t, drawn.RGBAAt(0, 0), color.RGBA{R: c.red, A: 128})
		})
	}
}

func TestAVersion1SnapshotOfADeletedSymbolIsStillMissing(t *testing.T) {
	data, err := os.ReadFile("testdata/snapshots-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	var stored map[string]map[string]anim.Snapshot
	if err := json.Unmarshal(data, &stored); err != nil {
		t.Fatal(err)
	}
	const file = "symbol-ends-in-digit/digit.xml"
	others := subTextures(square, `name="g" x="0" y="0" width="2" height="2"`)
	typ := fixture.Load(t, fixture.Files(file, others, "symbol-ends-in-digit/digit.png", fixture.Sheet(1, 1, 0)), file)
	if err := new(anim.State).Restore(stored[file]["hit"], typ); !errors.Is(err, anim.ErrMissingType) {
		t.Errorf("got %v, want ErrMissingType", err)
	}
}
