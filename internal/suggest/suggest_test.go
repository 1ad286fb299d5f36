package suggest_test

import (
	"strings"
	"testing"

	"github.com/parapara/parapara/internal/suggest"
)

func TestAHintNamesTheNearestChoice(t *testing.T) {
	choices := []string{"idle", "walk", "あるく"}
	const list = `the choices are ["idle" "walk" "あるく"]`
	for _, c := range []struct{ name, word, want string }{
		{"two letters swapped", "wlak", `did you mean "walk"?`},
		{"another letter case", "IDLE", `did you mean "idle"?`},
		{"one letter of several bytes left out", "ある", `did you mean "あるく"?`},
		{"other letters that share their first bytes", "いぬと", list},
		{"nothing close", "explode", list},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := suggest.Hint(c.word, choices)
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

// Invalid UTF-8, and some capitals, take more bytes in lower case.
func TestAnyBytesOfAnyLengthGetAHint(t *testing.T) {
	for _, unit := range []string{"\xff", "\xe3\x81", "Ⱥ", "x"} {
		for n := 1; n <= 130; n++ {
			odd := strings.Repeat(unit, n)
			got := suggest.Hint(odd, []string{"idle"})
			if got != `the choices are ["idle"]` {
				t.Errorf("the word %q: got %s, want the list", odd, got)
			}
			got = suggest.Hint("idle", []string{odd, "idly"})
			if got != `did you mean "idly"?` {
				t.Errorf("the choice %q: got %s, want idly", odd, got)
			}
		}
	}
}
