package lua

import (
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// allowed lists what a type file may call, by library. Left out are whatever
// reaches outside, catches errors (and so the limits), differs from run to run,
// or can take unbounded time in one call, as patterns can.
var allowed = map[string]string{
	"_G":     "assert error ipairs next pairs print select tonumber tostring type unpack math string table",
	"string": "byte char format len lower rep reverse sub upper __index",
	"table":  "concat getn insert maxn remove sort",
	"math":   "abs acos asin atan atan2 ceil cos deg exp floor fmod huge log log10 max min modf pi pow rad sin sqrt tan",
}

// furnish sets up the globals.
func (s *sandbox) furnish(folder string) {
	state := s.state
	for name, open := range map[string]lua.LGFunction{"": lua.OpenBase, "string": lua.OpenString, "table": lua.OpenTable, "math": lua.OpenMath} {
		state.Push(state.NewFunction(open))
		state.Push(lua.LString(name))
		state.Call(1, 0)
	}
	globals := state.G.Global
	libraries := map[string]*lua.LTable{}
	for name := range allowed {
		libraries[name], _ = globals.RawGetString(name).(*lua.LTable)
	}
	for name, library := range libraries {
		s.restrict(name, library)
	}
	state.SetFuncs(globals, s.chargers())
	state.SetFuncs(globals, map[string]lua.LGFunction{"print": func(*lua.LState) int { return 0 }})
	libraries["table"].RawSetString("unpack", globals.RawGetString("unpack"))

	// PPLAF's tables turn names into numbers. The loader takes names, so these give back the name.
	animation, pplaf, names := state.NewTable(), state.NewTable(), state.NewTable()
	names.Metatable = state.SetFuncs(state.NewTable(), map[string]lua.LGFunction{"__index": func(*lua.LState) int { return 1 }})
	for _, table := range []string{"template", "templates", "actions"} {
		animation.RawSetString(table, names)
	}
	pplaf.RawSetString("animation", animation)
	pplaf.RawSetString("path", lua.LString("/dynamic/pplaf/"))
	globals.RawSetString("pplaf", pplaf)
	globals.RawSetString("current_folder_path", lua.LString(folder))
}

// restrict puts a meter on a library's allowed functions, and a refusal in place of the others.
func (s *sandbox) restrict(name string, library *lua.LTable) {
	keep := strings.Fields(allowed[name])
	library.ForEach(func(key, value lua.LValue) {
		full := strings.TrimPrefix(name+"."+key.String(), "_G.")
		switch fn, isFunction := value.(*lua.LFunction); {
		case !slices.Contains(keep, key.String()) && !isFunction:
			library.RawSet(key, lua.LNil)
		case !slices.Contains(keep, key.String()):
			library.RawSet(key, s.state.NewFunction(func(state *lua.LState) int {
				state.RaiseError("%s is not available in a type file", full)
				return 0
			}))
		case isFunction:
			inner := fn.GFunction
			fn.GFunction = func(state *lua.LState) int {
				s.spend(cost(full, state))
				return inner(state)
			}
		}
	})
}

// conversion matches a verb as Lua allows it; Go's fmt, which gopher-lua uses, would take any width.
var conversion = regexp.MustCompile(`%(%|[-+ #0]{0,5}[0-9]{0,2}(\.[0-9]{0,2})?[a-zA-Z])`)

// cost bounds the memory, or the copying, that a call is about to need.
func cost(name string, state *lua.LState) (bytes float64) {
	length := func(v lua.LValue) float64 { return float64(len(lua.LVAsString(v))) }
	for i := 1; i <= state.GetTop(); i++ {
		bytes += length(state.Get(i))
	}
	switch name {
	case "string.rep":
		return length(state.Get(1)) * float64(state.CheckNumber(2))
	case "string.format":
		if strings.Contains(conversion.ReplaceAllString(state.CheckString(1), ""), "%") {
			state.ArgError(1, "invalid conversion in the format")
		}
		for i := 2; i <= state.GetTop(); i++ {
			if v := state.Get(i); !lua.LVCanConvToString(v) { // fmt would print all that a table holds
				state.Replace(i, lua.LString(v.Type().String()))
			}
		}
		return 4*bytes + 512*float64(state.GetTop()) // %q can write four bytes for one
	case "table.concat":
		t := state.CheckTable(1)
		for i := range t.Len() {
			bytes += length(t.RawGetInt(i+1)) + length(state.Get(2)) + 1
		}
	case "table.insert":
		if state.GetTop() > 2 {
			n := state.CheckTable(1).Len()
			return slotsUpTo(lua.LNumber(state.CheckInt(2)), n) + float64(n)
		}
		return slotCost
	case "table.sort":
		t := state.CheckTable(1)
		for i := range t.Len() {
			bytes += slotCost + 20*length(t.RawGetInt(i+1)) // each is compared many times
		}
	}
	return bytes
}
