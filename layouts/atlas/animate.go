package atlas

import (
	"strings"

	"github.com/parapara/parapara/internal/naming"
)

// Adobe Animate adds four digits to a symbol's name, which may itself end in
// digits: "attack20003" is frame 3 of "attack2", and "hit00001" frame 1 of "hit0".
const animateDigits = 4

func isFirstFromAnimate(name string) bool { return strings.HasSuffix(name, "0000") }

// splitNumbers splits each frame's name at its number.
//
// After Effects and others pad numbers to five digits, so "fire_00001" is frame 1
// of "fire". Zeros before the last four digits count as a symbol's only where the
// name is written as Animate does: with no extension, and no mark before the number,
// unless another symbol shows that the mark is part of the name, as "hit_10000" does.
func splitNumbers(frameNames []string) []naming.Numbered {
	const firstWithSymbolDigit = 10000
	names := make([]naming.Numbered, len(frameNames))
	hasSymbols := map[string]bool{} // by prefix
	for i, name := range frameNames {
		names[i] = naming.SplitNumber(name)
		if names[i].Number >= firstWithSymbolDigit {
			hasSymbols[names[i].Prefix] = true
		}
	}
	for i, n := range names {
		bare := naming.Bare(frameNames[i])
		rest := strings.TrimPrefix(bare, n.Prefix)
		digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
		if n.Number < 0 || len(digits) <= animateDigits {
			continue
		}
		unmarked := n.Prefix != "" && naming.Title(n.Prefix) == n.Prefix
		if hasSymbols[n.Prefix] || unmarked && bare == frameNames[i] {
			names[i].Prefix += digits[:len(digits)-animateDigits]
			names[i].Number %= firstWithSymbolDigit
		}
	}
	return names
}
