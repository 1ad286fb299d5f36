package lua_test

import (
	"fmt"
	"testing"

	"github.com/parapara/parapara/internal/testing/fixture"
)

func TestARequiredFileRunsOnceAndSharesGlobals(t *testing.T) {
	fsys := fixture.Files("s.png", fixture.Sheet(1, 1, 0),
		"lib/count.lua", `runs = (runs or 0) + 1`,
		"lib/pack.lua", `require'count.lua' local function pack(a, ...) return a and a | pack(...) << 8 or 0 end return pack`,
		"t.lua", `return {path = 's.png', a = require'/dynamic/lib/pack.lua'(1, 2), b = require'/dynamic/lib/count.lua', c = runs, d = 7.2048fx // 2fx}`)
	fixture.Equal(t, string(fixture.Load(t, fsys, "t.lua").Data()), `{"a":513,"b":true,"c":1,"d":3}`)
}

func TestFaultsOfARequiredFileNameItsLine(t *testing.T) {
	for program, reason := range map[string]string{
		"\nrequire'/dynamic/t.lua'":                      "b.lua:2: require goes round in a ring: t.lua -> b.lua -> t.lua",
		"\nrequire'/dynamic/../x.lua'":                   "b.lua:2: require: the path \"/dynamic/../x.lua\" leaves the file system",
		"\nrequire'/static/x.lua'":                       "b.lua:2: require: the path \"/static/x.lua\" is absolute",
		"\nsetmetatable({}, {__newindex = {}})[6e7] = 1": "b.lua:2: it needs more than the limit",
		"\nx = 0x":                         "b.lua:2: malformed number",
		"\nlocal function f() f() end f()": "b.lua:2: stack overflow",
		"\nlocal f while 1 do local g = f f = function() return g end end": "b.lua:2: it needs more than the limit",
		"\nlocal function f(...) return arg end while 1 do t = f(t) end":   "b.lua:2: it needs more than the limit",
		"\nwhile 1 do local u = {} u.t = t t = u end":                      "b.lua:2: it needs more than the limit",
	} {
		fixture.Refused(t, fixture.Files("t.lua", `require'/dynamic/b.lua'`, "b.lua", program), "t.lua", reason)
	}
}

func TestTheProgramsOfOneLoadShareItsLimits(t *testing.T) {
	// Each call is charged for the length of its string, so each file uses 200 MB.
	const program = `local s = ('x'):rep(1e6) for i = 1, 199 do s:len() end
		meshes = {{vertexes = {{0, 0}, {4, 4}}, segments = {{0, 1}}}}`
	const typeFile = `return {template = 3, path = 'm/', frame_amount = %d}`
	fsys := fixture.Files("five.lua", fmt.Sprintf(typeFile, 5), "six.lua", fmt.Sprintf(typeFile, 6),
		"m/1.lua", program, "m/2.lua", program, "m/3.lua", program, "m/4.lua", program, "m/5.lua", program, "m/6.lua", program)
	fixture.Refused(t, fsys, "six.lua", "bytes of memory in all")
	delete(fsys, "m/6.lua")
	fixture.Equal(t, fixture.Load(t, fsys, "five.lua").Frames(), 5)
}
