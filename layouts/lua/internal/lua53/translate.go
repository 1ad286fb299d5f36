// Package lua53 brings the parts of Lua 5.3, and of PewPew Live's dialect of it,
// that mesh programs use to gopher-lua, which speaks Lua 5.1. [Translate] rewrites
// a program, and [Open] adds the functions that it may then call.
//
// Every number is a float64, whether it is written as an integer, a float or a
// fixed-point number. So 2.0 prints as 2, 1 // 0 is infinity, and 1fx / 3fx is
// not cut to 12 bits.
package lua53

import (
	"fmt"
	"slices"
	"strings"
)

// MaxDepth is how deep blocks and expressions may nest.
const MaxDepth = 250

// precedence is that of the binary operators, from section 3.4.8 of the Lua 5.3 manual.
var precedence = map[string]int{
	"or": 1, "and": 2,
	"<": 3, ">": 3, "<=": 3, ">=": 3, "~=": 3, "==": 3,
	"|": 4, "~": 5, "&": 6, "<<": 7, ">>": 7, "..": 8,
	"+": 9, "-": 9, "*": 10, "/": 10, "//": 10, "%": 10,
	"^": 12,
}

const unaryPrecedence = 11

// closers maps each token that opens a nest to the one that closes it.
var closers = map[string]string{"(": ")", "[": "]", "{": "}", "function": "end", "do": "end", "if": "end"}

// Translate returns a program in Lua 5.1, in which every token keeps its line number.
// An operator that 5.1 lacks becomes a call:
//
//	a | b + 1 << 0x10   becomes   __lua53_or(a, __lua53_left(b + 1, 16))
//
// It finds only where operands begin and end. Other mistakes are left for gopher-lua's parser.
func Translate(name, source string) (string, error) {
	tokens, err := scan(name, source)
	if err != nil {
		return "", err
	}
	t := translator{tokens: tokens}
	t.skimTo("")
	if t.depth > MaxDepth {
		return "", fmt.Errorf("%s:%d: the program passes the limit of %d deep", name, t.next().line, MaxDepth)
	}
	return write(tokens), nil
}

type translator struct {
	tokens []token
	at     int
	depth  int // once past MaxDepth it stays there, and nothing more is read
}

func (t *translator) next() *token { return &t.tokens[t.at] }

func (t *translator) stopped() bool { return t.next().kind == endOfFile || t.depth > MaxDepth }

func (t *translator) advance() {
	if !t.stopped() {
		t.at++
	}
}

func (t *translator) nextIs(texts ...string) bool {
	return !t.stopped() && slices.Contains(texts, t.next().text)
}

func (t *translator) leave() {
	if t.depth <= MaxDepth {
		t.depth--
	}
}

// skimTo translates every expression up to closer, and passes over the rest. The
// names that a statement declares are taken for expressions, which does no harm.
func (t *translator) skimTo(closer string) {
	for !t.stopped() && !t.nextIs(closer) {
		start := t.at
		if t.nextIs("do", "if") {
			t.depth++
			t.nest()
			t.leave()
		} else {
			t.expression(0)
		}
		if t.at == start {
			t.advance()
		} else if t.nextIs("(") && t.tokens[t.at-1].endsInAddedBracket() {
			t.tokens[t.at-1].suffix += ";" // or the next statement would be a call's arguments
		}
	}
}

func (t *token) endsInAddedBracket() bool {
	return strings.HasSuffix(t.suffix, ")") || t.kind == number && strings.HasSuffix(t.text, ")")
}

// nest passes from an opening token to just after its closer.
func (t *translator) nest() {
	closer := closers[t.next().text]
	t.advance()
	t.skimTo(closer)
	t.advance()
}

// expression passes over an operand, and the operators after it whose precedence is above floor.
func (t *translator) expression(floor int) {
	t.depth++
	defer t.leave()
	start := t.at
	t.operand()
	for t.at > start && !t.stopped() && precedence[t.next().text] > floor {
		operator := t.next()
		rightFloor := precedence[operator.text]
		if t.nextIs("..", "^") { // these group from the right
			rightFloor--
		}
		t.advance()
		t.expression(rightFloor)
		if binary, ok := binaryOperators[operator.text]; ok {
			operator.text = ","
			t.wrapInCall(start, binary.global)
		}
	}
}

func (t *translator) operand() {
	start := t.at
	switch {
	case t.nextIs("-", "not", "#", "~"):
		t.advance()
		t.expression(unaryPrecedence)
		if t.tokens[start].text == "~" {
			t.tokens[start].text = ""
			t.wrapInCall(start, notGlobal)
		}
	case t.nextIs("{", "function"):
		t.nest()
	case t.nextIs("("):
		t.nest()
		t.suffixes()
	case t.next().kind == identifier:
		t.advance()
		t.suffixes()
	case t.next().kind != symbol, t.nextIs("nil", "true", "false", "..."):
		t.advance()
	}
}

// suffixes passes over fields, indexes and arguments.
func (t *translator) suffixes() {
	for !t.stopped() {
		switch {
		case t.nextIs(".", ":"):
			t.advance()
			t.advance()
		case t.nextIs("(", "[", "{"):
			t.nest()
		case t.next().kind == quoted:
			t.advance()
		default:
			return
		}
	}
}

// wrapInCall makes the tokens from start to the last one read the arguments of a call.
func (t *translator) wrapInCall(start int, function string) {
	t.tokens[start].calls = append(t.tokens[start].calls, function)
	t.tokens[t.at-1].suffix += ")"
}

func write(tokens []token) string {
	var text strings.Builder
	line := 1
	for _, t := range tokens {
		text.WriteString(strings.Repeat("\n", t.line-line))
		line = t.line
		for _, function := range slices.Backward(t.calls) {
			text.WriteString(function + "(")
		}
		text.WriteString(t.text + t.suffix + " ")
	}
	return text.String()
}
