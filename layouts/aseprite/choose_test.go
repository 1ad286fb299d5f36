package aseprite_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/parapara/parapara/internal/source"
	fx "github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

// dressed has a pixel for each of body, gear/hat, gear/cape (hidden) and spare/hat (in a hidden group).
func dressed(keys string) fstest.MapFS {
	ink := func(layer, x int) []byte { return fx.SolidCel(layer, x, 0, 1, 1, 1, 0, 0, 255) }
	layers := fx.Frame(1, fx.Layer("body", 1, 0, 0, 0, 255),
		fx.Layer("gear", 1, 1, 0, 0, 255), fx.Layer("hat", 1, 0, 1, 0, 255), fx.Layer("cape", 0, 0, 1, 0, 255),
		fx.Layer("spare", 0, 1, 0, 0, 255), fx.Layer("hat", 1, 0, 1, 0, 255),
		ink(0, 0), ink(2, 1), ink(3, 2), ink(5, 3))
	return fx.Files("s.ase", fx.Aseprite(4, 1, 32, 1, layers), "t.json", `{"path": "s.ase", `+keys+"}",
		"long.ase", fx.Aseprite(4, 1, 32, 1, layers, fx.Frame(1)), "wide.ase", fx.Aseprite(5, 1, 32, 1, layers),
		"other.ase", fx.Aseprite(4, 1, 32, 1, fx.Frame(1, plain, ink(0, 2))))
}

func TestChoosingLayers(t *testing.T) {
	for keys, want := range map[string]string{
		`"layers": []`:                           "1100",
		`"layers": "body"`:                       "1000",
		`"layers": ["gear"]`:                     "0100",
		`"layers": ["cape"]`:                     "0010",
		`"layers": ["spare"]`:                    "0001",
		`"layers": ["hat"]`:                      "0101",
		`"layers": ["spare/hat", "body"]`:        "1001",
		`"hide_layers": ["gear"]`:                "1000",
		`"hide_layers": ["gear", "body"]`:        "0000",
		`"layers": "hat", "hide_layers": "gear"`: "0001",
		`"skin": "other.ase"`:                    "0010",
		`"palette": {"#010000": "#020000"}`:      "2200",
	} {
		t.Run(keys, func(t *testing.T) {
			pix := fx.Load(t, dressed(keys), "t.json").Image(0, 0).Pix
			fx.Equal(t, fmt.Sprintf("%d%d%d%d", pix[0], pix[4], pix[8], pix[12]), want)
		})
	}
}

func TestLayersAndSkinsThatAreRefused(t *testing.T) {
	for keys, reason := range map[string]string{
		`"layers": ["boots"]`: `s.ase: there is no layer "boots"; the choices are ["body" "gear" "gear/hat" "gear/cape" "spare" "spare/hat"]`,
		`"hide_layers": "x"`:  `there is no layer "x"`,
		`"skin": "long.ase"`:  "the skin long.ase does not fit: it has 2 frames, but s.ase has 1",
		`"skin": "wide.ase"`:  "the skin wide.ase does not fit: it is 5 × 1, but s.ase is 4 × 1",
	} {
		fx.Refused(t, dressed(keys), "t.json", reason)
	}
}

func TestASkinShowsALayerThatItsBaseHides(t *testing.T) {
	fsys := dressed(`"hide_layers": "body"`)
	skin, err := layouts.LoadSkin(fsys, fx.Load(t, fsys, "t.json"), layouts.Skin{Layers: []string{"body"}})
	if err != nil {
		t.Fatal(err)
	}
	fx.Equal(t, skin.Image(0, 0).Pix[0], 1)
	fx.Equal(t, fmt.Sprint(source.ReportOn(skin).Layers), "[body gear gear/hat gear/cape spare spare/hat]")
}
