package lua53

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// fxParts is how many parts a fixed-point number divides 1 into. The digits
// after its point count them, so 1.2048fx is 1.5.
const fxParts = 4096

var (
	fxPattern         = regexp.MustCompile(`^(\d+)(?:\.(\d*))?fx$`)
	hexIntegerPattern = regexp.MustCompile(`^0[xX]([[:xdigit:]]+)$`)
	hexNoPowerPattern = regexp.MustCompile(`^0[xX][^pP]*$`)
	escapePattern     = regexp.MustCompile(`^\\(?:z[\s\v]*|x([[:xdigit:]]{2})|u\{([[:xdigit:]]+)\}|(\d{1,3})|([^xu]))`)
)

// decimal rewrites a numeral in the form that gopher-lua reads rightly.
func decimal(numeral string) (string, error) {
	value, err := numeralValue(numeral)
	switch {
	case err != nil:
		return "", err
	case math.IsInf(value, 0):
		return "(1/0)", nil
	case value < 0:
		return fmt.Sprintf("(%v)", value), nil
	}
	return fmt.Sprint(value), nil
}

func numeralValue(numeral string) (float64, error) {
	if match := fxPattern.FindStringSubmatch(numeral); match != nil {
		// Digits fail only by being too many, which gives infinity.
		whole, _ := strconv.ParseFloat(match[1], 64)
		parts, _ := strconv.ParseFloat("0"+match[2], 64)
		if parts >= fxParts {
			return 0, fmt.Errorf("the fraction of %.40s counts parts of %d; the limit is %d", numeral, fxParts, fxParts-1)
		}
		return whole + parts/fxParts, nil
	}
	if match := hexIntegerPattern.FindStringSubmatch(numeral); match != nil {
		digits := match[1]
		bits, err := strconv.ParseUint(digits[max(0, len(digits)-16):], 16, 64) // it wraps at 64 bits
		return float64(int64(bits)), err
	}
	goNumeral := numeral
	if hexNoPowerPattern.MatchString(numeral) {
		goNumeral += "p0"
	}
	value, err := strconv.ParseFloat(goNumeral, 64)
	if errors.Is(err, strconv.ErrSyntax) || strings.Contains(numeral, "_") {
		return 0, fmt.Errorf("malformed number %.40q", numeral)
	}
	return value, nil
}

// unquote returns the value and the length of the quoted string that source begins with.
func unquote(source string) (value string, length int, err error) {
	var bytes []byte
	for i := 1; i < len(source) && source[i] != '\n'; {
		switch source[i] {
		case source[0]:
			return string(bytes), i + 1, nil
		case '\\':
			escape := escapePattern.FindStringSubmatch(source[i:])
			meaning, ok := unescape(escape)
			if !ok {
				return "", 0, fmt.Errorf("invalid escape sequence at %.10q", source[i:])
			}
			bytes = append(bytes, meaning...)
			i += len(escape[0])
		default:
			bytes = append(bytes, source[i])
			i++
		}
	}
	return "", 0, errors.New("unfinished string")
}

var letterEscapes = map[string]string{"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}

// unescape returns what a match of escapePattern stands for.
func unescape(match []string) (meaning string, ok bool) {
	switch {
	case match == nil:
		return "", false
	case match[1] != "":
		code, err := strconv.ParseUint(match[1], 16, 8)
		return string([]byte{byte(code)}), err == nil
	case match[2] != "":
		code, err := strconv.ParseInt(match[2], 16, 32)
		return string(rune(code)), err == nil && utf8.ValidRune(rune(code))
	case match[3] != "":
		code, err := strconv.ParseUint(match[3], 10, 8)
		return string([]byte{byte(code)}), err == nil
	}
	return cmp.Or(letterEscapes[match[4]], match[4]), true
}

// quote writes a string on one line, with only Lua 5.1's escapes.
func quote(value string) string {
	text := []byte{'"'}
	for _, b := range []byte(value) {
		if b < ' ' || b == '"' || b == '\\' {
			text = fmt.Appendf(text, `\%03d`, b)
		} else {
			text = append(text, b)
		}
	}
	return string(text) + `"`
}
