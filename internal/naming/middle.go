package naming

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	digits = regexp.MustCompile(`\d+`)
	// copyMarks matches the end of a copy for another screen, "@2x", of a swizzle mask, "@sw", or of both.
	copyMarks = regexp.MustCompile(`(?i)(@([0-9.]+x|sw))+$`)
)

// Original returns the name, with no extension, of the frame that a file may be a copy of.
func Original(bare string) string {
	if !strings.Contains(bare, "@") {
		return bare // as most are, and the pattern is slow
	}
	return copyMarks.ReplaceAllString(bare, "")
}

// A surround is the text on each side of a number in a name.
type surround struct{ before, after string }

type innerNumber struct {
	surround
	number int
}

// innerNumbers lists the first few numbers that do not end a name.
func innerNumbers(name string) (found []innerNumber) {
	const mostTried = 6
	for _, at := range digits.FindAllStringIndex(Original(name), mostTried) {
		number, err := strconv.ParseInt(name[at[0]:at[1]], 10, 32)
		if err == nil && at[1] < len(name) {
			found = append(found, innerNumber{surround{name[:at[0]], name[at[1]:]}, int(number)})
		}
	}
	return found
}

// unnumbered returns the whole of a name that ends in no number, or only in a size such as "32x32".
func (n Numbered) unnumbered() (name string, ok bool) {
	if n.Number < 0 {
		return n.Prefix, true
	}
	width, cut := strings.CutSuffix(n.Prefix, "x")
	if !cut || strings.TrimRight(width, "0123456789") == width {
		return "", false
	}
	return n.Prefix + strconv.Itoa(n.Number), true
}

// NumberFromMiddle returns names with a number for each of the frames that count
// up in the middle: "walk_0_left" and "walk_1_left" become 0 and 1 of "walk_left".
// A gap in the numbers leaves them as stills.
func NumberFromMiddle(frames []int, names []Numbered) []Numbered {
	candidates := map[int][]innerNumber{}
	numbers := map[surround][]int{}
	titles := map[string]bool{}
	for _, frame := range frames {
		name, ok := names[frame].unnumbered()
		if !ok {
			titles[Title(names[frame].Prefix)] = true
			continue
		}
		candidates[frame] = innerNumbers(name)
		for _, inner := range candidates[frame] {
			numbers[inner.surround] = append(numbers[inner.surround], inner.number)
		}
	}
	for around, list := range numbers {
		if !countsUp(list) {
			delete(numbers, around)
		}
	}
	names = slices.Clone(names)
	for frame, list := range candidates {
		for _, inner := range list { // the last that counts up wins
			if numbers[inner.surround] == nil {
				continue
			}
			title := joinAround(inner.before, inner.after)
			if !titles[Original(title)] {
				title = Original(title)
			}
			names[frame] = Numbered{title + "#", inner.number}
		}
	}
	return names
}

// countsUp sorts numbers, and reports whether there are several, with no gap or repeat.
func countsUp(numbers []int) bool {
	slices.Sort(numbers)
	for i, number := range numbers {
		if number != numbers[0]+i {
			return false
		}
	}
	return len(numbers) > 1
}
