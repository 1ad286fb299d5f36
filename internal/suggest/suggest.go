// Package suggest words the hint that follows an unknown name in an error.
package suggest

import (
	"fmt"
	"strings"
)

const (
	longestName = 64 // bytes; longer words are not typing slips, and would be slow to compare
	mostListed  = 40
)

// Hint names the choice that word was probably meant to be or, if none is
// close, lists the choices.
func Hint(word string, choices []string) string {
	if len(word) > longestName {
		return List(choices)
	}
	letters := lowerLetters(word)
	best, least := "", 2+len(letters)/4
	for _, c := range choices {
		if len(c) > longestName {
			continue
		}
		d := distance(letters, lowerLetters(c))
		if d < least {
			best, least = c, d
		}
	}
	if best != "" {
		return fmt.Sprintf("did you mean %q?", best)
	}
	return List(choices)
}

// List names the choices.
func List(choices []string) string {
	switch {
	case len(choices) == 0:
		return "there are none"
	case len(choices) > mostListed:
		return fmt.Sprintf("the choices are %q and %d more", choices[:mostListed], len(choices)-mostListed)
	}
	return fmt.Sprintf("the choices are %q", choices)
}

// lowerLetters returns no more letters than word has bytes, valid UTF-8 or not.
func lowerLetters(word string) []rune { return []rune(strings.ToLower(word)) }

// distance counts the insertions, deletions, changes and swaps from a to b.
func distance(a, b []rune) int {
	var d [longestName + 1][longestName + 1]uint8
	for i := 0; i <= len(a); i++ {
		for j := 0; j <= len(b); j++ {
			if i == 0 || j == 0 {
				d[i][j] = uint8(i + j)
				continue
			}
			change := d[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			d[i][j] = min(change, d[i-1][j]+1, d[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return int(d[len(a)][len(b)])
}
