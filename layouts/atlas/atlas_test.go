package atlas_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
	_ "github.com/parapara/parapara/layouts/atlas"
)

func pages(more ...string) fstest.MapFS {
	return fixture.Files(append(more, "a.png", fixture.Sheet(4, 1, 0), "b.png", fixture.Sheet(4, 1, 10))...)
}

func cell(name string, i int) string {
	return fmt.Sprintf(`%q: {"frame": {"x": %d, "y": 0, "w": 4, "h": 4}}`, name, 4*i)
}

var (
	hash   = `{"frames": {` + cell("run/10.png", 0) + "," + cell("logo 3.png", 1) + "," + cell("run/2.png", 2) + "," + cell("hit20000", 3) + `}, "meta": {"image": "C:\\art\\a.png", "scale": "0.5"}}`
	phaser = `{"textures": [{"image": "a.png", "frames": {` + cell("w1", 0) + `}}, {"image": "b.png", "frames": {` + cell("w2", 1) + `}}]}`
	first  = `{"frames": {` + cell("p", 0) + `}, "animations": {"go": ["q", "p", "q"]}, "meta": {"image": "a.png", "related_multi_packs": ["b.json"]}}`
	second = `{"frames": {` + cell("q", 1) + "," + cell("r", 2) + `}, "meta": {"image": "b.png", "related_multi_packs": ["a.json"]}}`

	// Both hold a frame of 3 × 2, stored turned, at (1, 2) on a canvas of 6 × 5.
	turnedJSON = `{"frames": [{"filename": "f", "frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": true, "pivot": {"x": 0.5, "y": 1},
	  "spriteSourceSize": {"x": 1, "y": 2, "w": 6, "h": 5}, "sourceSize": {"w": 6, "h": 5}}], "meta": {"image": "old name.png"}}`
	turnedXML = `<?xml version="1.0" encoding="UTF-16"?><TextureAtlas imagePath='a.png'>
	  <SubTexture name="f0000" x="-0" y="0" width="2" height="2.5" rotated="true" frameX="-1" frameY="-2" frameWidth="6" frameHeight="5" pivotX="3" pivotY="5"/>
	  <SubTexture name="f0001" x="0" y="0" width="4" height="4" frameWidth="6" frameHeight="5"/></TextureAtlas>`
)

func TestClips(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"series by name", hash, "run: 2 0; logo 3: 1; hit2: 3"},
		{"a series over Phaser's pages", phaser, "w: 0 11"},
		{"an animation over Pixi's packs", first, "go: 11 0 11; r: 12"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fixture.Equal(t, fixture.Cells(fixture.Load(t, pages("a.json", c.text, "b.json", second), "a.json")), c.want)
		})
	}
}

func TestAnAsepriteSheetIsNotTakenForAnAtlas(t *testing.T) {
	fixture.Refused(t, pages("a.json", `{"frames": {`+cell("p", 0)+`}, "meta": {"frameTags": []}}`), "a.json", "layouts/aseprite")
}

func TestASpecThatPickedByNameLoadsAgain(t *testing.T) {
	fsys := pages("a.json", hash, "t.json", `{"path": "a.json", "clip": "run", "frames": ["run/10", "run/2", 1]}`)
	again, err := layouts.FromFS(fsys, fixture.Load(t, fsys, "t.json").Spec())
	if err != nil {
		t.Fatal(err)
	}
	fixture.Equal(t, fixture.Cells(again), "run: 0 2 0")
}

func TestRotationTrimAndPivot(t *testing.T) {
	for name, text := range map[string]string{"a.json": turnedJSON, "a.xml": turnedXML} {
		typ := fixture.Load(t, pages(name, text), name)
		var pixels []string
		img := typ.Image(0, 0)
		for i := range 30 {
			if c := img.NRGBAAt(i%6, i/6); c.A > 0 {
				pixels = append(pixels, fmt.Sprintf("%d%d<%d%d", i%6, i/6, c.G, c.B))
			}
		}
		fixture.Equal(t, strings.Join(pixels, " "), "12<10 22<11 32<12 13<00 23<01 33<02")
		fixture.Equal(t, typ.Spec().Pivot[typ.Frames()-1], anim.Point{X: 3, Y: 5})
	}
}

func TestAGoSpecWithNoPivotTakesItFromTheAtlas(t *testing.T) {
	typ, err := layouts.FromFS(pages("a.json", turnedJSON), anim.Spec{Path: "a.json"})
	if err != nil {
		t.Fatal(err)
	}
	fixture.Equal(t, typ.Spec().Pivot[0], anim.Point{X: 3, Y: 5})
}

func TestVariationsOfUnequalSizeThatTheAtlasCentresStayCentred(t *testing.T) {
	const sheet = `{"frames": {
	  "v1": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "pivot": {"x": 0.5, "y": 0.5}},
	  "v2": {"frame": {"x": 4, "y": 0, "w": 12, "h": 4}, "pivot": {"x": 0.5, "y": 0.5}}}}`
	typ := fixture.Load(t, pages("a.json", sheet, "t.json", `{"path": "a.json", "variation_amount": 2}`), "t.json")
	fixture.Equal(t, typ.Spec().Pivot[0], anim.Point{X: 6, Y: 2})
	fixture.Equal(t, fixture.Frames(typ)[0].Canvas, image.Rect(4, 0, 8, 4))
	fixture.Equal(t, fixture.Frames(typ)[1].Canvas, image.Rect(0, 0, 12, 4))
}

func TestATypeFileGivesAnAtlasItsRates(t *testing.T) {
	typ := fixture.Load(t, pages("a.json", hash, "t.json", `{"path": "a.json", "frame_rate": 10, "clips": {
	  "run": {"no_repeat": true}, "mixed": {"frames": ["hit20000", "run/2", 1]}, "stop": {"clip": "run", "frames": [1]}}}`), "t.json")
	fixture.Equal(t, fixture.Cells(typ), "run: 2 0; logo 3: 1; hit2: 3; mixed: 3 2 1; stop: 0")
	fixture.Equal(t, fixture.Plays(typ, 50, 9), "0 0.5 1 1 .")
	fixture.Equal(t, string(typ.Data()), `{"scale":"0.5"}`)
	fixture.Refused(t, pages("a.json", hash, "t.json", `{"path": "a.json", "clips": {"rnu": {}}}`), "t.json", `did you mean "run"?`)
}

func TestBadJSONIsRefused(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a frame off the image", `{"frames": {` + cell("far", 4) + `}}`, `frame "far" covers (16,0)-(20,4), but a.png is 16 × 4`},
		{"half a position", `{"frames": {"f": {"frame": {"x": 0}}}}`, `"y" is missing`},
		{"no frames", `{"frames": {}}`, "there are 0 frames"},
		{"an animation of an unknown frame", `{"frames": {` + cell("p", 0) + `}, "animations": {"go": ["z"]}}`, `names frame "z"`},
		{"a missing page", strings.Replace(phaser, "b.png", "../b2.png", 1), "file does not exist"},
		{"a frame too large", strings.Replace(turnedJSON, `"w": 6, "h": 5}}`, `"w": 90000, "h": 5}}`, 1), "each side must be from 1 to 4096"},
		{"a missing related pack", first, "b.json: file does not exist"},
	} {
		t.Run(c.name, func(t *testing.T) { fixture.Refused(t, pages("a.json", c.text), "a.json", c.want) })
	}
}

func TestBadXMLIsRefused(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"broken XML", `<TextureAtlas><SubTexture name="a<b"/></TextureAtlas>`, "unescaped <"},
		{"a decimal comma", "<TextureAtlas>\n<SubTexture x=\"1,5\"/>", `a.xml:2: x is "1,5"`},
		{"another kind of XML", `<html/>`, "<html>"},
		{"deep nesting", "<TextureAtlas>" + strings.Repeat("<a>", 1<<20), "nested 65 deep"},
	} {
		t.Run(c.name, func(t *testing.T) { fixture.Refused(t, pages("a.xml", c.text), "a.xml", c.want) })
	}
}

func FuzzJSON(f *testing.F) {
	fixture.Fuzz(f, "a.json", pages("b.json", second), hash, phaser, first, turnedJSON, polygon)
}

func FuzzXML(f *testing.F) {
	fixture.Fuzz(f, "a.xml", pages(), turnedXML, subTextures(square+`flipX="true"`))
}
