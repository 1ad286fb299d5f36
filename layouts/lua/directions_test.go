package lua_test

import (
	"fmt"
	"testing"

	"github.com/parapara/parapara/internal/testing/fixture"
)

func TestCharacterKeysAreOursOnlyWhereTheTableBearsThemOut(t *testing.T) {
	for _, c := range []struct{ name, keys, want string }{
		{"the game's", `frame_amount = 4, directions = {'left', 'right'}, mirror = true, by_direction = {w = 1}, windows = {open = 40}, angles = {min = 0}`,
			`[] map[] map[] {"angles":{"min":0},"by_direction":{"w":1},"directions":["left","right"],"mirror":true,"windows":{"open":40}}`},
		{"the game's numbers", `frame_amount = 4, directions = 8, angles = {0, 90}`, `[] map[] map[] {"angles":[0,90],"directions":8}`},
		{"the game's names for variations", `frame_amount = 4, variation_amount = 2, directions = {'up', 'still'}`, `[] map[] map[] {"directions":["up","still"]}`},
		{"with variations", `frame_amount = 4, variation_amount = 2, directions = {'n', 'e'}, mirror = true`, `[n e w] map[] map[] `},
		{"with a clip's rows", `frame_size = 4, directions = {'n', 's'}, clips = {a = {rows = '0-1', windows = {open = '1-2'}}, b = {rows = 0, directions = {}}}`,
			`[n s] map[open:[1 2]] map[] `},
		{"without directions", `frame_amount = 4, windows = {open = {1, 3}}, points = {hand = {1, 1}}, angles = {hand = 90}`, `[] map[open:[1 3]] map[hand:map[-1:90]] `},
	} {
		t.Run(c.name, func(t *testing.T) {
			typ := fixture.Load(t, fixture.Files("t.lua", "return {path = 's.png', "+c.keys+"}", "s.png", fixture.Sheet(4, 2, 0)), "t.lua")
			fixture.Equal(t, fmt.Sprintf("%v %v %v %s", typ.Directions(), typ.Spec().Windows, typ.Spec().Angles, typ.Data()), c.want)
		})
	}
}
