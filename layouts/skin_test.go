package layouts_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

const heroFile = `{"path": "body.png", "frame_size": 4, "clips": {
	"walk": {"rows": 0}, "fall": {"rows": 1, "repeat": false, "next": "dust"}, "dust": {"path": "dust.png"}}}`

func wardrobe(skinKeys string) fstest.MapFS {
	return fixture.Files("hero.json", heroFile, "body.png", fixture.Sheet(2, 2, 0), "dust.png", fixture.Sheet(1, 1, 90),
		"gear/chest.png", fixture.Sheet(2, 2, 50), "gear/wide.png", fixture.Sheet(3, 2, 0),
		"gear/t.json", `{"path": "../hero.json", `+skinKeys+"}")
}

func mustSkin(t *testing.T, lib *layouts.Library, base *anim.Type, skin layouts.Skin) *anim.Type {
	t.Helper()
	typ, err := lib.LoadSkin(base, skin)
	if err != nil {
		t.Fatal(err)
	}
	return typ
}

func TestASkinIsTheBasesClipsCutFromAnotherSheet(t *testing.T) {
	const want = "walk: 50 51; fall: 52 53"
	fsys := wardrobe(`"skin": "chest.png"`)
	fixture.Equal(t, fixture.Cells(fixture.Load(t, fsys, "gear/t.json")), want)

	fall := fixture.Load(t, fsys, "hero.json").MustClip("fall")
	skin, err := layouts.LoadSkin(fsys, fall, layouts.Skin{Path: "gear/chest.png"})
	if err != nil {
		t.Fatal(err)
	}
	fixture.Equal(t, fixture.Cells(skin), want)
	fixture.Equal(t, skin.String(), `hero.json (skin gear/chest.png): clip "fall"`)
	fixture.Equal(t, skin.Fits(fall), nil)
}

func TestASkinKeepsItsBasesDirections(t *testing.T) {
	fsys := wardrobe("")
	spec := anim.Spec{Path: "body.png", Rows: []int{0, 1}, Directions: []anim.Direction{anim.North, anim.East}, Mirror: true}
	base, err := layouts.FromFS(fsys, spec.Grid(4, 4))
	if err != nil {
		t.Fatal(err)
	}
	skin := mustSkin(t, layouts.NewLibrary(fsys), base, layouts.Skin{Path: "gear/chest.png"})
	fixture.Equal(t, fixture.Cells(skin), "body: 50 51 | 52 53 | 52 53")

	write(fsys, "hero.json", `{"path": "body.png", "frame_size": 4, "directions": ["n", "e"], "by_direction": {"e": {"pivot": [1, 1]}},
		"clips": {"walk": {"rows": [0, 1]}, "fall": {"rows": 1, "directions": []}}}`)
	skin = mustSkin(t, layouts.NewLibrary(fsys), fixture.Load(t, fsys, "hero.json"), layouts.Skin{Path: "gear/chest.png"})
	fixture.Equal(t, fixture.Cells(skin), "walk: 50 51 | 52 53; fall: 52 53")
}

func TestSkinsThatAreRefused(t *testing.T) {
	for keys, reason := range map[string]string{
		`"skin": "wide.png"`:                             "gear/t.json:1:34: the skin gear/wide.png does not fit: it is 12 × 8, but body.png is 8 × 8",
		`"skin": "none.png"`:                             "gear/none.png: file does not exist",
		`"skin": "../hero.json"`:                         "it is not an image, but body.png is one",
		`"layers": ["hat"]`:                              "body.png has no layers",
		`"palette": {"red": "#fff"}`:                     `"red" in "palette" must be a colour`,
		`"palette": {"#fff": "#ffff"}`:                   "a colour such as",
		`"palette": {"#fff": "#000", "#FFFFFF": "#111"}`: "#ffffff is given twice",
		`"palette": {"#ffffff00": "#000"}`:               "clear pixels stay clear",
	} {
		fixture.Refused(t, wardrobe(keys), "gear/t.json", reason)
	}
}

func TestASkinHasItsBasesStyle(t *testing.T) {
	fsys := fixture.Files("painted.png", paintedArt, "few.png", pixelArt,
		"t.json", `{"path": "painted.png", "frame_amount": 1, "skin": "few.png"}`)
	fixture.Equal(t, fixture.Load(t, fsys, "few.png").Spec().Style, anim.Pixel)
	fixture.Equal(t, fixture.Load(t, fsys, "t.json").Spec().Style, anim.Painted)
}

func TestAPaletteReplacesColours(t *testing.T) {
	alphas := []uint8{255, 128}
	reds := fixture.PNG(fixture.Paint(2, 1, func(x, _ int) color.NRGBA { return color.NRGBA{255, 0, 0, alphas[x]} }))
	for _, c := range []struct{ name, palette, pixels, unused string }{
		{"alpha is kept", `"#f00": "#0000ff"`, "[0 0 255 255 0 0 255 128]", "[]"},
		{"one alpha", `"#ff000080": "#00f"`, "[255 0 0 255 0 0 255 128]", "[]"},
		{"made opaque", `"#ff000080": "#0000ffff"`, "[255 0 0 255 0 0 255 255]", "[]"},
		{"made faint", `"#f00": "#0000ff80"`, "[0 0 255 128 0 0 255 64]", "[]"},
		{"replaced once", `"#f00": "#0f0", "#0f0": "#00f"`, "[0 255 0 255 0 255 0 128]", "[#00ff00]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			lib := layouts.NewLibrary(fixture.Files("a.png", reds, "t.json", `{"path": "a.png", "frame_amount": 1, "palette": {`+c.palette+"}}"))
			typ := mustLoad(t, lib, "t.json")
			fixture.Equal(t, fmt.Sprintf("%d", typ.Image(0, 0).Pix), c.pixels)
			fixture.Equal(t, fmt.Sprint(source.ReportOn(typ).UnusedColours), c.unused)
			fixture.Equal(t, fmt.Sprintf("%d", mustLoad(t, lib, "a.png").Image(0, 0).Pix), "[255 0 0 255 255 0 0 128]")
		})
	}
}

func TestAPaletteRecoloursEachImageOnceAndItsDoubleToo(t *testing.T) {
	fsys := wardrobe(`"palette": {"#000000": "#070000"}`)
	write(fsys, "body@2x.png", fixture.Sheet(4, 4, 0))
	typ := fixture.Load(t, fsys, "gear/t.json")
	walk, fall := fixture.Frames(typ)[0], fixture.Frames(typ.MustClip("fall"))[0]
	fixture.Equal(t, walk.Cell.Cut.Source == fall.Cell.Cut.Source, true)
	fixture.Equal[color.Color](t, walk.Double.Cut.Source.At(0, 0), color.NRGBA{7, 0, 0, 255})
}

func TestOnlyLayoutsCanChangeASkin(t *testing.T) {
	spec := fixture.Load(t, wardrobe(""), "body.png").Spec()
	spec.Skin = "gear/chest.png"
	if _, err := anim.New(spec); err == nil || !strings.Contains(err.Error(), "use layouts.LoadSkin") {
		t.Errorf("anim.New gave %v; want an error that names LoadSkin", err)
	}
}

func TestALibraryKeepsAndReloadsItsSkins(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fsys := wardrobe("")
		lib := layouts.NewLibrary(fsys)
		hero := mustLoad(t, lib, "hero.json")
		chest := mustSkin(t, lib, hero, layouts.Skin{Path: "gear/chest.png"})
		dyed := mustSkin(t, lib, chest, layouts.Skin{Palette: map[color.NRGBA]color.NRGBA{{50, 2, 2, 255}: {7, 0, 0, 255}}})
		fixture.Equal(t, fixture.Cells(dyed), "walk: 7 51; fall: 52 53")
		fixture.Equal(t, mustSkin(t, lib, hero.MustClip("fall"), layouts.Skin{Path: "./gear/chest.png"}), chest.MustClip("fall"))
		fixture.Equal(t, len(lib.Types()), 3)
		for _, typ := range lib.Types() {
			checkRestores(t, typ, lib.Types()...)
		}
		fixture.Equal(t, poll(lib, 60), "")

		fixture.Equal(t, save(lib, fsys, "gear/chest.png", fixture.Sheet(2, 2, 49)), "reloaded;")
		fixture.Equal(t, fixture.Cells(chest), "walk: 49 50; fall: 51 52")
		fixture.Equal(t, save(lib, fsys, "hero.json", strings.Replace(heroFile, `"rows": 0`, `"columns": 1`, 1)), "reloaded;")
		fixture.Equal(t, fixture.Cells(chest), "walk: 50 52; fall: 51 52")
		fixture.Equal(t, fixture.Cells(dyed), "walk: 7 52; fall: 51 52")

		report := save(lib, fsys, "gear/chest.png", fixture.Sheet(1, 1, 0))
		fixture.Equal(t, strings.Count(report, "does not fit"), 2) // once for each skin
		fixture.Equal(t, fixture.Cells(chest), "walk: 50 52; fall: 51 52")
	})
}
