package lua_test

import (
	"testing"

	fx "github.com/parapara/parapara/internal/testing/fixture"
)

func TestTheKeysOfASkinAreTheGamesWherePPLAFCouldHaveThem(t *testing.T) {
	for _, c := range []struct{ name, keys, cells, data string }{
		{"own skin", `path = "a.png", skin = "b.png"`, "t: 0", `{"skin":"b.png"}`},
		{"own layers", `path = "a.png", layers = {"sky"}`, "t: 0", `{"layers":["sky"]}`},
		{"own hide_layers", `path = "a.png", hide_layers = true`, "t: 0", `{"hide_layers":true}`},
		{"own palette", `path = "a.png", palette = {main = "#fff"}`, "t: 0", `{"palette":{"main":"#fff"}}`},
		{"our skin", `path = "base.json", skin = "b.png"`, "t: 50", ""},
		{"our palette", `path = "a.png", palette = {["#000202"] = "#090000"}`, "t: 9", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			fsys := fx.Files("t.lua", "return {"+c.keys+"}", "base.json", `{"path": "a.png"}`, "a.png", fx.Sheet(1, 1, 0), "b.png", fx.Sheet(1, 1, 50))
			typ := fx.Load(t, fsys, "t.lua")
			fx.Equal(t, fx.Cells(typ), c.cells)
			fx.Equal(t, string(typ.Data()), c.data)
		})
	}
}
