package lua53

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// maxInteger is the greatest whole number that no other rounds to in a float64.
const maxInteger = 1<<53 - 1

// notGlobal is the function that unary ~ becomes.
const notGlobal = "__lua53_not"

// binaryOperators are those that Lua 5.1 lacks, and the functions that they become.
var binaryOperators = map[string]struct {
	global string
	fn     lua.LGFunction
}{
	"//": {"__lua53_divide", floorDivide},
	"&":  {"__lua53_and", bitwise(func(a, b int64) int64 { return a & b })},
	"|":  {"__lua53_or", bitwise(func(a, b int64) int64 { return a | b })},
	"~":  {"__lua53_xor", bitwise(func(a, b int64) int64 { return a ^ b })},
	"<<": {"__lua53_left", bitwise(shiftLeft)},
	">>": {"__lua53_right", bitwise(func(a, b int64) int64 { return shiftLeft(a, -b) })},
}

func floorDivide(state *lua.LState) int {
	return give(state, math.Floor(operand(state, 1)/operand(state, 2)))
}

func bitwise(operate func(a, b int64) int64) lua.LGFunction {
	return func(state *lua.LState) int {
		return giveInteger(state, operate(integer(state, 1), integer(state, 2)))
	}
}

func bitwiseNot(state *lua.LState) int { return giveInteger(state, ^integer(state, 1)) }

// shiftLeft shifts right if bits is negative. Either way it fills with zeros.
func shiftLeft(n, bits int64) int64 {
	if bits < 0 {
		return int64(uint64(n) >> -bits)
	}
	return n << bits
}

// operand returns an argument that is a number, or a string that spells one.
func operand(state *lua.LState, position int) float64 {
	value := state.Get(position)
	if !lua.LVCanConvToString(value) {
		state.RaiseError("attempt to perform arithmetic on a %s value", value.Type())
	}
	return float64(state.CheckNumber(position))
}

// integer refuses an argument past maxInteger, whose low bits may have been rounded away.
func integer(state *lua.LState, position int) int64 {
	n := operand(state, position)
	if n != math.Floor(n) {
		state.RaiseError("number %v has no integer representation", n)
	}
	if math.Abs(n) > maxInteger {
		state.RaiseError("the integer %v is past the limit of 53 bits", n)
	}
	return int64(n)
}

func giveInteger(state *lua.LState, n int64) int {
	if n > maxInteger || n < -maxInteger {
		state.RaiseError("the integer %d is past the limit of 53 bits", n)
	}
	return give(state, float64(n))
}

// give returns one number from a Lua function.
func give(state *lua.LState, n float64) int {
	state.Push(lua.LNumber(n))
	return 1
}
