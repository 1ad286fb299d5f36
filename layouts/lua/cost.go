package lua

import (
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// What a program is charged. Costs are floats, so that a huge one cannot overflow.
const (
	tableBytes = 2048 // gopher-lua sizes a table for 32 entries at its first store
	slotBytes  = 64

	formatGrowth     = 4   // %q can write four bytes for one
	formatValueBytes = 512 // a number at its longest, with its padding
	sortComparisons  = 20  // how often a sort may read each string
)

// chargers returns the functions that the rewritten program calls.
func (s *sandbox) chargers() map[string]lua.LGFunction {
	standInMetatable := newMetatable(s.state, "__newindex", s.store)
	return map[string]lua.LGFunction{
		chargeText:  s.passThrough(textCost),
		chargeKey:   s.passThrough(func(key lua.LValue) float64 { return storeCost(key, 0) }),
		chargeTable: s.passThrough(tableCost),
		chargeStore: func(state *lua.LState) int {
			state.Push(&lua.LUserData{Value: state.Get(1), Metatable: standInMetatable})
			return 1
		},
	}
}

// passThrough returns a function that charges for its operand and returns it.
func (s *sandbox) passThrough(cost func(lua.LValue) float64) lua.LGFunction {
	return func(state *lua.LState) int {
		state.SetTop(1)
		s.spend(cost(state.Get(1)))
		return 1
	}
}

// store takes a store to a stand-in, charges if the key is new, and makes the store to the real table.
func (s *sandbox) store(state *lua.LState) int {
	target, _ := state.CheckUserData(1).Value.(lua.LValue)
	key, value := state.Get(2), state.Get(3)
	table, isTable := target.(*lua.LTable)
	if isTable && table.RawGet(key) == lua.LNil {
		s.spend(storeCost(key, table.Len()))
	}
	state.SetTable(target, key, value)
	return 0
}

// charged returns a library function that pays before it runs.
func (s *sandbox) charged(name string, fn lua.LGFunction) lua.LGFunction {
	return func(state *lua.LState) int {
		s.spend(callCost(name, state))
		return fn(state)
	}
}

func textCost(v lua.LValue) float64 { return float64(len(lua.LVAsString(v))) }

func tableCost(v lua.LValue) float64 {
	table, _ := v.(*lua.LTable)
	return float64(tableBytes + slotBytes*table.Len())
}

// storeCost returns the cost of storing at a key. gopher-lua fills a table's array
// all the way up to a whole-number key, so t[1000] in a list of 10 takes 990 slots.
func storeCost(key lua.LValue, length int) float64 {
	index, isNumber := key.(lua.LNumber)
	if isNumber && index > lua.LNumber(length) && index < lua.LNumber(lua.MaxArrayIndex) {
		return slotBytes * (float64(index) - float64(length))
	}
	return slotBytes
}

// callCost bounds the memory, or the copying, that a call is about to need.
func callCost(name string, state *lua.LState) (bytes float64) {
	argumentCount := state.GetTop()
	for i := 1; i <= argumentCount; i++ {
		bytes += textCost(state.Get(i))
	}
	switch name {
	case "string.rep":
		return textCost(state.Get(1)) * float64(state.CheckNumber(2))
	case "string.format":
		boundFormat(state)
		return formatGrowth*bytes + formatValueBytes*float64(argumentCount)
	case "table.concat":
		table := state.CheckTable(1)
		separator := state.Get(2)
		for i := range table.Len() {
			bytes += textCost(table.RawGetInt(i+1)) + textCost(separator) + 1
		}
	case "table.insert":
		if argumentCount <= 2 {
			return slotBytes // it appends
		}
		length := state.CheckTable(1).Len()
		position := lua.LNumber(state.CheckInt(2))
		return storeCost(position, length) + float64(length) // the rest move up
	case "table.sort":
		table := state.CheckTable(1)
		for i := range table.Len() {
			bytes += slotBytes + sortComparisons*textCost(table.RawGetInt(i+1))
		}
	}
	return bytes
}

// conversion matches a verb as Lua allows it; Go's fmt, which gopher-lua uses, would take any width.
var conversion = regexp.MustCompile(`%(%|[-+ #0]{0,5}[0-9]{0,2}(\.[0-9]{0,2})?[a-zA-Z])`)

// boundFormat keeps a call of string.format from writing more than it is charged for.
func boundFormat(state *lua.LState) {
	plainText := conversion.ReplaceAllString(state.CheckString(1), "")
	if strings.Contains(plainText, "%") {
		state.ArgError(1, "invalid conversion in the format")
	}
	for i := 2; i <= state.GetTop(); i++ {
		v := state.Get(i)
		if !lua.LVCanConvToString(v) { // fmt would print all that a table holds
			state.Replace(i, lua.LString(v.Type().String()))
		}
	}
}
