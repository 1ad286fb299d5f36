package main

import (
	"testing"

	"github.com/parapara/parapara/internal/testing/fixture"
)

func TestInfoListsLayersAndUnusedColours(t *testing.T) {
	layers := fixture.Frame(100, fixture.Layer("gear", 1, 1, 0, 0, 255), fixture.Layer("hat", 0, 0, 1, 0, 255))
	dir := write(t, t.TempDir(), "a.ase", fixture.Aseprite(4, 4, 32, 1, layers), "t.json", `{"path": "a.ase", "palette": {"#123": "#fff"}}`)
	contains(t, command(t, dir, 0, "info", "t.json"), "  layers: gear, gear/hat\n  in the palette, but not in the art: #112233\n")
}
