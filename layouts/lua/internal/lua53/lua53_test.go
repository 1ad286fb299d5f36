package lua53

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// evaluate returns what a program returns, as text.
func evaluate(source string) (string, error) {
	text, err := Translate("t.lua", source)
	if err != nil {
		return "", err
	}
	state := lua.NewState()
	defer state.Close()
	Open(state)
	program, err := state.Load(strings.NewReader(text), "t.lua")
	if err != nil {
		return "", err
	}
	state.Push(program)
	err = state.PCall(0, 1, nil)
	return state.Get(-1).String(), err
}

var programs = []string{
	`return 0x.8p1 + 0xA.8 + 010 + 1e2 + 3. + .5 + 0xffffffffffffffff`,
	"return 'a\\z \n b\\x41\\u{20AC}\\65\\\"' .. [==[\n]]\\n]==] --[[ | ]] .. '//' -- ~",
	`local n = 0 for i = 1, 9 // 2 do if i & 1 == 0 then goto next end n = n | 1 << i ::next:: end return n`,
	`local t = {f = function(_, x) return x // 2 end, [1 | 2] = ~5} return t:f(9) << #"ab" ~ t[3]`,
	`local a = 1 | 2 (function() end)() return a`,
	`local a = 0 repeat a = a + 1 until a >> 2 ~= 0 while a & 8 == 0 do a = a + 1 end return a`,
	`return 1 .. 2 << 1`, `return -7.5 // 2`, `return 2 ^ ~-3`, `return ~0 >> 32`, `return 1 << 64`, `return 8 << -1`,
	`return 1.5 | 1`, `return {} // 1`, `return 1 |`, `return 1 ~`, `return 0x`, `return '\400'`,
	`return math.atan(1, -2)`, `return math.atan(2)`, `return math.log(8, 2)`, `return math.floor(math.log(1000, 10))`,
	`return math.tointeger(3.0)`, `return math.tointeger(3.5)`,
	`return math.random(0)`, `return math.random(2, 1)`, `return math.random(1.5)`, `return math.random(1, 2, 3)`,
	`return math.random(1)`, `return math.random(-4, -4)`,
}

// randomExpression leaves out most brackets, so that precedence decides. It never divides by zero.
func randomExpression(r *rand.Rand, depth int) string {
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	if depth == 0 {
		return pick("", "", "- ", "~ ") + pick("1", "2", "3", "5", "0x0b", "7.0")
	}
	left := randomExpression(r, depth-1)
	switch r.IntN(8) {
	case 0:
		return pick("", "- ", "~ ") + "(" + left + ")"
	case 1, 2:
		return left + pick(" // ", " % ") + randomExpression(r, 0)
	case 3:
		return left + pick(" < 2 and 6 or ", " ^ 1 - ") + randomExpression(r, 0)
	}
	return left + pick(" | ", " ~ ", " & ", " << ", " >> ", " + ", " - ", " * ") + randomExpression(r, r.IntN(depth))
}

func TestProgramsGiveWhatLua53Gives(t *testing.T) {
	const show = `local function show(v) return type(v) == 'number' and ('%.9f'):format(v + 0.0) or tostring(v) end `
	cases := append([]string(nil), programs...)
	r := rand.New(rand.NewPCG(5, 3))
	for range 2000 {
		cases = append(cases, "return "+randomExpression(r, 3))
	}
	script := show
	for _, program := range cases {
		script += fmt.Sprintf("do local ok, v = pcall(load(%s)) print(ok and show(v) or 'error') end\n", quote(program))
	}
	command := exec.CommandContext(t.Context(), "lua5.3", "-")
	command.Stdin = strings.NewReader(script)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("lua5.3, which scripts/setup.sh lua installs: %v\n%s", err, output)
	}
	wants := strings.Split(string(output), "\n")
	tooWide := 0
	for i, program := range cases {
		got, err := evaluate(show + "return show((function() " + program + "\nend)())")
		if err != nil && i >= len(programs) && strings.Contains(err.Error(), "53 bits") {
			tooWide++
			continue
		}
		if err != nil {
			got = "error"
		}
		if got != wants[i] {
			t.Errorf("%s: got %s (%v), want %s", program, got, err, wants[i])
		}
	}
	if tooWide > len(cases)/5 {
		t.Errorf("%d of %d programs passed 53 bits; want at most a fifth", tooWide, len(cases))
	}
}

func TestFixedPointNumbersFollowPewPewLive(t *testing.T) {
	for expression, want := range map[string]string{
		`-1.2048fx * 2fx`:                     "-3",
		`1.1fx * 4096`:                        "4097",
		`fmath.to_int(7fx / 2fx)`:             "3",
		`fmath.from_fraction(1, 3) * 4096`:    "1365",
		`fmath.atan2(-1fx, 0fx) // 1`:         "4",
		`select(2, fmath.sincos(0fx))`:        "1",
		`fmath.random_fixedpoint(2fx, 2.0fx)`: "2",
	} {
		if got, err := evaluate("return " + expression); got != want {
			t.Errorf("%s: got %s (%v), want %s", expression, got, err, want)
		}
	}
}

func TestRandomNumbersFollowTheSeedAlone(t *testing.T) {
	first, _ := evaluate(`return math.random()`)
	again, _ := evaluate(`return math.random()`)
	seeded, _ := evaluate(`math.randomseed(7) return math.random()`)
	reseeded, _ := evaluate(`math.random() math.randomseed(7) return math.random()`)
	if first != again || seeded != reseeded || first == seeded {
		t.Errorf("got %s, %s, %s and %s; want two different pairs", first, again, seeded, reseeded)
	}
}

func TestErrorsKeepTheirLine(t *testing.T) {
	const fourLines = "local s = 'a\\z\r\n b' .. [[\n]] --[[\n]]\n"
	for statement, want := range map[string]string{
		`x = 1 << 53`:   "t.lua:5: the integer 9007199254740992 is past the limit of 53 bits",
		`x = 2^60 & 1`:  "t.lua:5: the integer 1.152921504606847e+18 is past",
		`x = nil // 1`:  "t.lua:5: attempt to perform arithmetic on a nil value",
		`return ~0.5`:   "t.lua:5: number 0.5 has no integer",
		`x = 1.4096fx`:  "t.lua:5: the fraction of 1.4096fx",
		`x = 'unclosed`: "t.lua:5: unfinished string",
		`x = = 1`:       "line:5",
	} {
		if _, err := evaluate(fourLines + statement); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", statement, err, want)
		}
	}
}

// FuzzTranslate checks that a translation keeps its lines, and that nothing in one that parses is left to translate.
func FuzzTranslate(f *testing.F) {
	for _, program := range programs {
		f.Add(program)
	}
	f.Add(`x = 1.2048fx // 3fx`)
	f.Fuzz(func(t *testing.T, source string) {
		text, err := Translate("t.lua", source)
		if err != nil {
			return
		}
		if got, want := strings.Count(text, "\n"), strings.Count(newlines.Replace(source), "\n"); got != want {
			t.Fatalf("got %d newlines, want %d", got, want)
		}
		if _, err := parse.Parse(strings.NewReader(text), "t.lua"); err != nil {
			return
		}
		again, err := Translate("t.lua", text)
		if err != nil && strings.Contains(err.Error(), "deep") {
			return // the calls nest deeper than their operators did
		}
		unspaced := strings.NewReplacer(" ", "", ";", "")
		if unspaced.Replace(again) != unspaced.Replace(text) {
			t.Fatalf("%q became %q (%v); want no change", text, again, err)
		}
	})
}
