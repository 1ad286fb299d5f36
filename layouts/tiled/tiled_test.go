package tiled_test

import (
	"fmt"
	"go/build"
	"image/color"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parapara/parapara/internal/testing/fixture"
	_ "github.com/parapara/parapara/layouts/tiled"
)

const gridXML = `<?xml version="1.0" encoding="UTF-8"?>
<tileset name="a" tilewidth="4" tileheight="4" spacing="2" margin="1" tilecount="4" columns="2">
 <tileoffset x="1" y="-2"/>
 <image source="a.png" trans="010100" width="11" height="11"/>
 <tile id="0" type="fire">
  <properties><property name="name" value="torch"/></properties>
  <objectgroup>
   <object x="0" y="1" width="2" height="3"/>
   <object x="4" y="0" width="2" height="1" rotation="90"/>
   <object name="round" width="2" height="2"><ellipse/></object>
   <object name="tip" x="1.5" y="0"><point/></object>
  </objectgroup>
  <animation><frame tileid="0" duration="100"/><frame tileid="3" duration="250"/></animation>
 </tile>
 <tile id="1" class="door">
  <animation><frame tileid="1" duration="50"/><frame tileid="2" duration="0"/><frame tileid="0" duration="9"/></animation>
 </tile>
 <tile id="2"><animation><frame tileid="0" duration="70"/></animation></tile>
 <tile id="3"><objectgroup><object x="1" y="1" width="1" height="1"/></objectgroup></tile>
</tileset>
`

const gridJSON = `{"type": "tileset", "tilewidth": 4, "tileheight": 4, "spacing": 2, "margin": 1,
 "tileoffset": {"x": 1, "y": -2}, "image": "a.png", "transparentcolor": "#010100", "tiles": [
 {"id": 0, "type": "fire", "properties": [{"name": "name", "type": "string", "value": "torch"}],
  "objectgroup": {"objects": [
   {"x": 0, "y": 1, "width": 2, "height": 3, "ellipse": false},
   {"x": 4, "y": 0, "width": 2, "height": 1, "rotation": 90},
   {"name": "round", "width": 2, "height": 2, "ellipse": true},
   {"name": "tip", "x": 1.5, "y": 0, "point": true}]},
  "animation": [{"tileid": 0, "duration": 100}, {"tileid": 3, "duration": 250}]},
 {"id": 1, "class": "door", "animation": [{"tileid": 1, "duration": 50}, {"tileid": 2, "duration": 0}, {"tileid": 0, "duration": 9}]},
 {"id": 2, "animation": [{"tileid": 0, "duration": 70}]},
 {"id": 3, "objectgroup": {"objects": [{"x": 1, "y": 1, "width": 1, "height": 1}]}}]}
`

const collectionXML = `<tileset objectalignment="bottomleft">
 <tile id="7" x="2" y="3" width="5" height="5"><image source="a.png"/>
  <objectgroup><object type="feet" y="4" width="5" height="1"/></objectgroup>
  <animation><frame tileid="7" duration="10"/><frame tileid="90" duration="10"/></animation>
 </tile>
 <tile id="90"><image source="a.png"/></tile>
</tileset>`

const collectionJSON = `{"objectalignment": "bottomleft", "tiles": [
 {"id": 7, "x": 2, "y": 3, "width": 5, "height": 5, "image": "a.png",
  "objectgroup": {"objects": [{"type": "feet", "y": 4, "width": 5, "height": 1}]},
  "animation": [{"tileid": 7, "duration": 10}, {"tileid": 90, "duration": 10}]},
 {"id": 90, "image": "a.png"}]}`

// at is the colour of a pixel of a.png, which tells where it is.
func at(x, y int) color.NRGBA { return color.NRGBA{R: uint8(x), G: uint8(y), A: 255} }

func files(pairs ...string) fstest.MapFS {
	return fixture.Files(append(pairs, "a.png", fixture.PNG(fixture.Paint(11, 11, at)))...)
}

func FuzzXML(f *testing.F)  { fixture.Fuzz(f, "a.tsx", files(), gridXML, collectionXML) }
func FuzzJSON(f *testing.F) { fixture.Fuzz(f, "a.tsj", files(), gridJSON, collectionJSON) }

func want(t *testing.T, what string, got any, wanted string) {
	t.Helper()
	if fmt.Sprint(got) != wanted {
		t.Errorf("%s: got %v, want %s", what, got, wanted)
	}
}

func TestEachAnimatedTileOfAGridIsAClip(t *testing.T) {
	for name, text := range map[string]string{"a.tsx": gridXML, "a.tsj": gridJSON, "a.json": gridJSON} {
		t.Run(name, func(t *testing.T) {
			torch := fixture.Load(t, files(name, text), name)
			want(t, "clips", len(torch.Clips()), "3")
			want(t, "name from the property", torch.Name(), "torch")
			want(t, "durations", torch.Spec().Durations, "[100ms 250ms]")
			want(t, "corner of tile 3", torch.Image(0, 1).NRGBAAt(0, 0), fmt.Sprint(at(7, 7)))
			want(t, "alpha of the transparent colour", torch.Image(0, 0).NRGBAAt(0, 0).A, "0")
			want(t, "pivot", torch.Spec().Pivot[1], "{1 4}")
			want(t, "box names", torch.Boxes(), "[collision collision#2]")
			want(t, "box that tile 3 replaces", torch.Spec().Boxes["collision"], "map[0:{0 1 2 3} 1:{1 1 1 1}]")
			want(t, "turned box", torch.Spec().Boxes["collision#2"][1], "{3 0 1 2}")
			want(t, "point", torch.Spec().Points["tip"][1], "{1.5 0}")
			want(t, "torch ends", torch.Ends(), "false")
			want(t, "door ends at its frame of no duration", torch.MustClip("door").Ends(), "true")
			want(t, "door's frames", torch.MustClip("door").Frames(), "2")
			want(t, "tile 0's time in the clip named by id", torch.MustClip("2").Duration(), "70ms")
		})
	}
}

func TestACollectionsFramesShareTheirBottomLeftCorner(t *testing.T) {
	for name, text := range map[string]string{"a.tsx": collectionXML, "a.tsj": collectionJSON} {
		t.Run(name, func(t *testing.T) {
			clip := fixture.Load(t, files(name, text), name)
			want(t, "size", clip.Size(), "(11,11)")
			want(t, "corner of the part", clip.Image(0, 0).NRGBAAt(0, 0), fmt.Sprint(at(2, 3)))
			// A spec measures from the canvas, where the small frame has its corner at (3, 3).
			want(t, "pivots", clip.Spec().Pivot, "map[0:{3 8} 1:{0 11}]")
			want(t, "feet", clip.Spec().Boxes["feet"], "map[0:{3 7 5 1} 1:{0 10 5 1}]")
		})
	}
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	change := func(text, from, to string) string { return strings.Replace(text, from, to, 1) }
	const step = `<frame tileid="0" duration="70"/>`
	for _, c := range []struct{ name, file, text, reason string }{
		{"tile off the image", "a.tsx", change(gridXML, `tileid="3"`, `tileid="4"`), "a.tsx:13: there is no tile 4; the image of 11 × 11 holds 4"},
		{"bad number", "a.tsx", change(gridXML, `"250"`, `"slow"`), `a.tsx:13: "duration" is "slow"`},
		{"no tile size", "a.tsj", change(gridJSON, `"tilewidth": 4,`, ""), `a.tsj:1:1: "tilewidth" is missing`},
		{"bad colour", "a.tsj", change(gridJSON, "#010100", "pink"), `"transparentcolor" is "pink"`},
		{"lost image", "a.tsx", change(gridXML, "a.png", "b.png"), "b.png"},
		{"embedded image", "a.tsx", change(gridXML, `source="a.png"`, ""), `a.tsx:4: <image> has no "source"`},
		{"removed tile", "a.tsx", change(collectionXML, `tileid="90"`, `tileid="8"`), "a.tsx:4: there is no image for tile 8"},
		{"repeated id", "a.tsx", change(gridXML, `<tile id="3"`, `<tile id="2"`), "a.tsx:19: a second tile has the id 2"},
		{"nothing animated", "a.tsx", "<tileset/>", "no tile is animated"},
		{"XML map", "a.tsx", "<map/>", "the top element is <map>"},
		{"JSON map", "a.json", `{"tilewidth": 4, "tilesets": [], "layers": []}`, "this is a Tiled map"},
		{"empty", "a.tsx", "\n", "there is no <tileset>"},
		{"too deep", "a.tsx", "<tileset>" + strings.Repeat("<a>", 64), "the limit is 64"},
		{"too many values", "a.tsx", "<tileset>" + strings.Repeat(step, 200_000), "the limit is 600000"},
		{"too many frames", "a.tsx", change(gridXML, step, strings.Repeat(step, 65_533)), "frames to 65537; the limit is 65536"},
	} {
		t.Run(c.name, func(t *testing.T) { fixture.Refused(t, files(c.file, c.text), c.file, c.reason) })
	}
}

func TestItImportsNothingInternal(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range pkg.Imports {
		if strings.Contains(path, "/internal") {
			t.Errorf("it imports %s; it must use only what a format outside this module can", path)
		}
	}
}

func TestTilesShowWholeFramesUnlessATypeFileSaysOtherwise(t *testing.T) {
	fsys := fixture.Files("a.tsx", gridXML, "a.png", fixture.Sheet(3, 3, 0), "t.json", `{"path": "a.tsx", "no_tween": false}`)
	fixture.Equal(t, fixture.Load(t, fsys, "a.tsx").Spec().NoTween, true)
	fixture.Equal(t, fixture.Load(t, fsys, "t.json").Spec().NoTween, false)
}
