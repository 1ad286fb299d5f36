package lua53

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

type kind int

const (
	symbol kind = iota // a keyword, an operator or punctuation
	identifier
	number
	quoted
	endOfFile
)

// A token is a word of the program, and the text that is written for it.
type token struct {
	kind   kind
	text   string
	line   int
	calls  []string // the functions whose calls open before it, the innermost first
	suffix string
}

var (
	wordPattern    = regexp.MustCompile(`^[A-Za-z_]\w*`)
	keywordPattern = regexp.MustCompile(`^(and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while)$`)
	numeralPattern = regexp.MustCompile(`^(0[xX]([pP][-+]|[\w.])*|\.?\d([eE][-+]|[\w.])*)`)
	symbolPattern  = regexp.MustCompile(`^(\.\.\.?|//|<<|>>|::|[=~<>]=|[-+*/%^#&~|<>=(){}\[\];:,.])`)
	longPattern    = regexp.MustCompile(`^(--)?\[(=*)\[`)
	gapPattern     = regexp.MustCompile(`^([\s\v]+|--.*)`)

	newlines = strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n")
)

// scan splits a program into tokens, and drops its comments.
func scan(name, source string) ([]token, error) {
	var tokens []token
	rest := newlines.Replace(source)
	line := 1
	for rest != "" {
		next, length, err := firstToken(rest)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, line, err)
		}
		if next.text != "" {
			next.line = line
			tokens = append(tokens, next)
		}
		line += strings.Count(rest[:length], "\n")
		rest = rest[length:]
	}
	return append(tokens, token{kind: endOfFile, line: line}), nil
}

// firstToken returns the token that source begins with, and its length there. Space and comments have no text.
func firstToken(source string) (first token, length int, err error) {
	if opening := longPattern.FindStringSubmatch(source); opening != nil {
		closing := "]" + opening[2] + "]"
		body, _, ok := strings.Cut(source[len(opening[0]):], closing)
		if !ok {
			return token{}, 0, errors.New("unfinished long string or comment")
		}
		if opening[1] == "" {
			first = token{kind: quoted, text: quote(strings.TrimPrefix(body, "\n"))}
		}
		return first, len(opening[0]) + len(body) + len(closing), nil
	}
	if gap := gapPattern.FindString(source); gap != "" {
		return token{}, len(gap), nil
	}
	if word := wordPattern.FindString(source); word != "" {
		if keywordPattern.MatchString(word) {
			return token{kind: symbol, text: word}, len(word), nil
		}
		return token{kind: identifier, text: word}, len(word), nil
	}
	if numeral := numeralPattern.FindString(source); numeral != "" {
		text, err := decimal(numeral)
		return token{kind: number, text: text}, len(numeral), err
	}
	if text := symbolPattern.FindString(source); text != "" {
		return token{kind: symbol, text: text}, len(text), nil
	}
	if source[0] == '"' || source[0] == '\'' {
		value, length, err := unquote(source)
		return token{kind: quoted, text: quote(value)}, length, err
	}
	return token{}, 0, fmt.Errorf("unexpected symbol %.1q", source)
}
