package lua53

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

// Open adds the operators' functions and fmath to a state, and brings its math
// library, which must be open, up to 5.3. Random numbers always start from the same seed.
func Open(state *lua.LState) {
	for _, operator := range binaryOperators {
		state.Register(operator.global, operator.fn)
	}
	state.Register(notGlobal, bitwiseNot)

	r := newRandom()
	mathLibrary, _ := state.GetGlobal("math").(*lua.LTable)
	state.SetFuncs(mathLibrary, map[string]lua.LGFunction{
		"atan": atan, "log": logarithm, "sincos": sincos, "tointeger": toInteger,
		"random": r.random, "randomseed": r.seed,
	})
	state.SetGlobal("fmath", state.SetFuncs(state.NewTable(), map[string]lua.LGFunction{
		"abs_fixedpoint":    unary(math.Abs),
		"atan2":             fxAtan2,
		"from_fraction":     fxFromFraction,
		"max_fixedpoint":    func(state *lua.LState) int { return give(state, math.Nextafter(1<<51, 0)) },
		"random_fixedpoint": r.fxBetween,
		"random_int":        r.between,
		"sincos":            sincos,
		"sqrt":              unary(func(x float64) float64 { return toFx(math.Sqrt(x)) }),
		"tau":               func(state *lua.LState) int { return give(state, toFx(2*math.Pi)) },
		"to_fixedpoint":     unary(math.Trunc),
		"to_int":            unary(math.Trunc),
	}))
}

func unary(f func(float64) float64) lua.LGFunction {
	return func(state *lua.LState) int { return give(state, f(operand(state, 1))) }
}

func atan(state *lua.LState) int {
	x := 1.0
	if state.Get(2) != lua.LNil {
		x = operand(state, 2)
	}
	return give(state, math.Atan2(operand(state, 1), x))
}

func logarithm(state *lua.LState) int {
	x := operand(state, 1)
	switch state.Get(2) {
	case lua.LNil:
		return give(state, math.Log(x))
	case lua.LNumber(2):
		return give(state, math.Log2(x))
	case lua.LNumber(10):
		// Go's Log10(1000) falls just short of 3.
		if power := math.Round(math.Log10(x)); x > 0 && math.Pow(10, power) == x {
			return give(state, power)
		}
	}
	return give(state, math.Log(x)/math.Log(operand(state, 2)))
}

func sincos(state *lua.LState) int {
	sin, cos := math.Sincos(operand(state, 1))
	state.Push(lua.LNumber(sin))
	state.Push(lua.LNumber(cos))
	return 2
}

func toInteger(state *lua.LState) int {
	n, ok := state.CheckAny(1).(lua.LNumber)
	if ok && n >= -(1<<63) && n < 1<<63 && float64(n) == math.Floor(float64(n)) {
		return give(state, float64(n))
	}
	state.Push(lua.LNil)
	return 1
}

// toFx cuts a number to the precision of a fixed-point one.
func toFx(x float64) float64 { return math.Trunc(x*fxParts) / fxParts }

// fxAtan2 gives an angle from 0 up to a full turn.
func fxAtan2(state *lua.LState) int {
	angle := math.Atan2(operand(state, 1), operand(state, 2))
	if angle < 0 {
		angle += 2 * math.Pi
	}
	return give(state, toFx(angle))
}

func fxFromFraction(state *lua.LState) int {
	denominator := integer(state, 2)
	if denominator == 0 {
		state.ArgError(2, "the denominator is zero")
	}
	return give(state, toFx(float64(integer(state, 1))/float64(denominator)))
}

// A random is one program's source of random numbers.
type random struct {
	source  *rand.PCG
	numbers *rand.Rand
}

func newRandom() random {
	source := rand.NewPCG(0, 0)
	return random{source, rand.New(source)}
}

func (r random) seed(state *lua.LState) int {
	r.source.Seed(math.Float64bits(operand(state, 1)), 0)
	return 0
}

func (r random) random(state *lua.LState) int {
	switch state.GetTop() {
	case 0:
		return give(state, r.numbers.Float64())
	case 1:
		return give(state, r.draw(state, 1, integer(state, 1)))
	}
	return r.between(state)
}

func (r random) between(state *lua.LState) int {
	if state.GetTop() != 2 {
		state.RaiseError("wrong number of arguments")
	}
	return give(state, r.draw(state, integer(state, 1), integer(state, 2)))
}

func (r random) fxBetween(state *lua.LState) int {
	for position := 1; position <= 2; position++ {
		state.Replace(position, lua.LNumber(math.Trunc(operand(state, position)*fxParts)))
	}
	return give(state, r.draw(state, integer(state, 1), integer(state, 2))/fxParts)
}

// draw returns a whole number from low to high, both included.
func (r random) draw(state *lua.LState, low, high int64) float64 {
	if low > high {
		state.ArgError(state.GetTop(), "interval is empty")
	}
	return float64(low + r.numbers.Int64N(high-low+1))
}
