package lua

import (
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// What a program is charged. Costs are floats, so that a huge one cannot overflow.
const (
	tableBytes      = 128
	arrayBytes      = 512  // gopher-lua sizes an empty table's array for 32 entries at its first store
	hashBytes       = 2560 // and likewise its hash part
	slotBytes       = 96   // with the copies that an array leaves behind as it grows
	listedSlotBytes = 32   // in a constructor, whose array is made at its full size
	functionBytes   = 512
	numberTextBytes = 24

	formatGrowth     = 4   // %q can write four bytes for one
	formatValueBytes = 512 // a number at its longest, with its padding
	sortComparisons  = 20  // how often a sort may read each string
)

// chargers returns the functions that the rewritten program calls.
func (s *sandbox) chargers() map[string]lua.LGFunction {
	standInMetatable := newMetatable(s.state, "__newindex", s.store)
	return map[string]lua.LGFunction{
		chargeText:     s.passThrough(textCost),
		chargeKey:      s.passThrough(func(key lua.LValue) float64 { return storeCost(key, 0) }),
		chargeTable:    s.passThrough(tableCost),
		chargeRecord:   s.passThrough(recordCost),
		chargeFunction: s.passThrough(func(lua.LValue) float64 { return functionBytes }),
		chargeTailCall: s.countTailCall,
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
	// A metatable's __newindex may pass the store on to another table.
	receiver := target
	for i := 0; i < lua.MaxTableGetLoop && receiver != lua.LNil; i++ {
		if table, ok := receiver.(*lua.LTable); ok && table.RawGet(key) == lua.LNil {
			s.spendOnNewKey(table, key)
		}
		receiver = state.GetMetaField(receiver, "__newindex")
	}
	state.SetTable(target, key, value)
	return 0
}

func (s *sandbox) spendOnNewKey(table *lua.LTable, key lua.LValue) {
	s.spend(storeCost(key, table.Len()))
	if !isArrayKey(key) && !s.hashed[table] {
		s.spend(hashBytes)
		s.hashed[table] = true
	}
}

// charged returns a library function that pays before it runs.
func (s *sandbox) charged(name string, fn lua.LGFunction) lua.LGFunction {
	return func(state *lua.LState) int {
		s.spend(callCost(name, state))
		return fn(state)
	}
}

func textCost(v lua.LValue) float64 {
	if v.Type() == lua.LTNumber {
		return numberTextBytes
	}
	return float64(len(lua.LVAsString(v)))
}

func isArrayKey(key lua.LValue) bool {
	index, isNumber := key.(lua.LNumber)
	return isNumber && index >= 1 && index < lua.LNumber(lua.MaxArrayIndex) && index == lua.LNumber(int(index))
}

// recordCost is tableCost for a table that has keys. Any other value is free.
func recordCost(v lua.LValue) float64 {
	if v.Type() != lua.LTTable {
		return 0
	}
	return tableCost(v) + hashBytes/2 // a constructor's is partly sized to fit
}

func tableCost(v lua.LValue) float64 {
	table, _ := v.(*lua.LTable)
	return float64(tableBytes + listedSlotBytes*table.Len())
}

// storeCost returns the cost of storing at a key. gopher-lua fills a table's array
// all the way up to a whole-number key, so t[1000] in a list of 10 takes 990 slots.
func storeCost(key lua.LValue, length int) float64 {
	if !isArrayKey(key) {
		return 2 * slotBytes // gopher-lua keeps it in two maps and a list
	}
	bytes := slotBytes * max(1, float64(lua.LVAsNumber(key))-float64(length))
	if length == 0 {
		bytes += arrayBytes
	}
	return bytes
}

// callCost bounds the memory, or the copying, that a call is about to need.
func callCost(name string, state *lua.LState) (bytes float64) {
	argumentCount := state.GetTop()
	for i := 1; i <= argumentCount; i++ {
		if text, ok := state.Get(i).(lua.LString); ok {
			bytes += float64(len(text))
		}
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
		length := state.CheckTable(1).Len()
		if argumentCount <= 2 {
			return storeCost(lua.LNumber(length+1), length) // it appends
		}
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
