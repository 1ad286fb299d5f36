package lua_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
	_ "github.com/parapara/parapara/layouts/lua"
)

const flame = `
local frames = 2 * 2
local actions = { {'wait', 1}, }
table.insert(actions, {pplaf.animation.actions.loop, 0, frames})
local t = {
  template = pplaf.animation.template.sf, frames_per_tick = 2, variation_amount = 2, frame_amount = frames,
  path = string.format('%s%s', current_folder_path, ('MESH'):lower() .. '.lua'),
  actions = actions,
  spark_count = 12, points = 50, hue = {[2] = ('%02d'):format(7)}, on_hit = function() end,
}
for i = 1, 2 do t['n' .. i] = i end
return t
`

func TestPPLAFTypeFiles(t *testing.T) {
	sheet := fixture.Sheet(4, 2, 0)
	fsys := fixture.Files("e/flame/animation.lua", "\uFEFF"+strings.ReplaceAll(flame, "\n", "\r\n"), "e/flame/mesh.png", sheet,
		"a/plain.lua", `return {path = '/dynamic/e/flame/mesh.lua', frame_amount = 4, variation_amount = 2}`,
		"slow.json", `{"path": "a/plain.lua", "frame_rate": 1}`)
	lib := layouts.NewLibrary(fsys)
	for _, err := range []error{lib.LoadByTypedDir("/dynamic/e/", "flame"), lib.LoadByTypedFiles("/dynamic/a/", "plain")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	typ := lib.MustType("flame")
	fixture.Equal(t, fixture.Cells(typ), "flame: 0 1 2 3 | 4 5 6 7")
	fixture.Equal(t, fixture.Plays(typ, 25, 5), "-1 -1 1 2.5 0")
	fixture.Equal(t, string(typ.Data()), `{"hue":{"2":"07"},"n1":1,"n2":2,"on_hit":null,"points":50,"spark_count":12}`)
	fixture.Equal(t, fixture.Plays(lib.MustType("plain"), 100, 3), "0 3 2")
	fixture.Equal(t, fixture.Load(t, fsys, "slow.json").Cycle().String(), "4s")
}

var hostile = map[string]string{
	`while true do end`:                                                             "endless loop",
	`local function f() return f() end f()`:                                         "endless loop",
	`local function f() f() end f()`:                                                "stack overflow",
	`local s = 'x' while true do s = s .. s end`:                                    "bytes of memory",
	`local s = 'x' while true do s = s` + strings.Repeat("..s", 50) + ` end`:        "bytes of memory",
	`local s = 'x' while true do s = ('%s%s'):format(s, s) end`:                     "bytes of memory",
	`local s = 'x' while true do s = table.concat({s, s}) end`:                      "bytes of memory",
	`local s, t = ('x'):rep(1e7), {} for i = 1, 9999 do t[i] = s end table.sort(t)`: "bytes of memory",
	`return ('x'):rep(1e10)`:                                                        "bytes of memory",
	`return ('%999999d'):format(1)`:                                                 "invalid conversion",
	`local t = {} t[6e7] = 1`:                                                       "bytes of memory",
	`local t = {[6e7] = 1}`:                                                         "bytes of memory",
	`table.insert({}, 6e7, 1)`:                                                      "bytes of memory",
	`local t = {} while true do t = {t, x = t} end`:                                 "bytes of memory",
	`local t = {} t.t = t return t`:                                                 "holds itself",
	`local t = {} for i = 1, 40 do t = {t, t} end return {x = t}`:                   "limit of 200000 values",
	`return ` + strings.Repeat("{", 5000) + strings.Repeat("}", 5000):               "250 deep",
	`return io.open('x')`:                                                           "non-table object(nil)",
	`os.exit(1)`:                                                                    "non-table object(nil)",
	`return dofile('x')`:                                                            "dofile is not available",
	`return require('x')`:                                                           "t.lua:1: require: x",
	`return loadstring('x')`:                                                        "loadstring is not available",
	`return pcall(error)`:                                                           "pcall is not available",
	`return ('a'):find('a')`:                                                        "string.find is not available",
	`return 4`:                                                                      "must return a table",
	"\n\nreturn {,}":                                                                "line:3",
	`return {path = 'gone.lua'}`:                                                    "gone.lua: file does not exist",
	`return {path = 'x.png', actions = {{'lop', 0, 1}}}`:                            `did you mean "loop"?`,
}

func TestRefusals(t *testing.T) {
	for program, reason := range hostile {
		fixture.Refused(t, fixture.Files("t.lua", program), "t.lua", reason)
	}
}

func FuzzLua(f *testing.F) {
	fixture.Fuzz(f, "t.lua", fixture.Files("mesh.png", fixture.Sheet(4, 2, 0)), flame,
		`local a, b = {1, 2, [5] = 3}, 0 repeat b = b + #a until b > 9 table.sort(a) a.x, a[1] = unpack(a) return {path = table.concat({'mesh', '.png'}), frame_size = {4, 4}, a = a}`)
}

func TestAGamesOwnStyleAndDensityStayItsData(t *testing.T) {
	for _, c := range []struct{ name, keys, want string }{
		{"the game's words", `style = 'boss', density = 900`, `"" 1 {"density":900,"style":"boss"}`},
		{"our style", `style = 'painted'`, `"painted" 1 `},
	} {
		t.Run(c.name, func(t *testing.T) {
			fsys := fixture.Files("a.lua", `return {path = 'a.png', `+c.keys+`}`, "a.png", fixture.Sheet(1, 1, 0))
			spec := fixture.Load(t, fsys, "a.lua").Spec()
			fixture.Equal(t, fmt.Sprintf("%q %v %s", spec.Style, spec.Density, spec.Data), c.want)
		})
	}
}
