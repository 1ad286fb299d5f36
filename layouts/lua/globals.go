package lua

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/parapara/parapara/layouts/lua/internal/lua53"
)

// allowed lists what a program may call of gopher-lua's libraries. Left out are whatever
// reaches outside, catches errors (and so the limits), differs from run to run,
// or can take unbounded time in one call, as patterns can.
var allowed = map[string]string{
	"_G":     "assert error getmetatable ipairs next pairs print rawequal rawget select setmetatable tonumber tostring type unpack math string table",
	"string": "byte char format len lower rep reverse sub upper __index",
	"table":  "concat getn insert maxn remove sort",
	"math":   "abs acos asin atan atan2 ceil cos deg exp floor fmod huge log log10 max min modf pi pow rad sin sqrt tan",
}

// openers makes each library. The base library has no name.
var openers = map[string]lua.LGFunction{
	"":       lua.OpenBase,
	"string": lua.OpenString,
	"table":  lua.OpenTable,
	"math":   lua.OpenMath,
}

// setGlobals gives the program all that it can see.
func (s *sandbox) setGlobals(folder string) {
	state := s.state
	for name, open := range openers {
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
	lua53.Open(state)
	state.SetFuncs(globals, s.chargers())
	state.Register("require", s.require)
	libraries["table"].RawSetString("unpack", globals.RawGetString("unpack"))

	doNothing := func(*lua.LState) int { return 0 }
	globals.RawSetString("print", state.NewFunction(doNothing))
	globals.RawSetString("pplaf", newPPLAF(state))
	globals.RawSetString("current_folder_path", lua.LString(folder))
}

// newPPLAF returns the global pplaf. PPLAF's tables turn names into numbers. The
// loader takes names, so these give back the name: pplaf.animation.actions.wait is "wait".
func newPPLAF(state *lua.LState) *lua.LTable {
	returnKey := func(*lua.LState) int { return 1 } // the key is on top of the stack
	names := state.NewTable()
	names.Metatable = newMetatable(state, "__index", returnKey)

	animation := state.NewTable()
	animation.RawSetString("template", names)
	animation.RawSetString("templates", names)
	animation.RawSetString("actions", names)

	pplaf := state.NewTable()
	pplaf.RawSetString("animation", animation)
	pplaf.RawSetString("path", lua.LString("/dynamic/pplaf/"))
	return pplaf
}

func newMetatable(state *lua.LState, event string, handler lua.LGFunction) *lua.LTable {
	metatable := state.NewTable()
	metatable.RawSetString(event, state.NewFunction(handler))
	return metatable
}

// restrict puts a charge on a library's allowed functions, and a refusal in place of the others.
func (s *sandbox) restrict(name string, library *lua.LTable) {
	allowedKeys := strings.Fields(allowed[name])
	library.ForEach(func(key, value lua.LValue) {
		fullName := strings.TrimPrefix(name+"."+key.String(), "_G.")
		isAllowed := slices.Contains(allowedKeys, key.String())
		fn, isFunction := value.(*lua.LFunction)
		switch {
		case isFunction && isAllowed && name == "math": // these take no memory
		case isFunction && isAllowed:
			fn.GFunction = s.charged(fullName, fn.GFunction)
		case isFunction:
			library.RawSet(key, s.state.NewFunction(refusal(fullName)))
		case !isAllowed:
			library.RawSet(key, lua.LNil)
		}
	})
}

func refusal(name string) lua.LGFunction {
	return func(state *lua.LState) int {
		state.RaiseError("%s is not available in a type file or mesh program", name)
		return 0
	}
}
