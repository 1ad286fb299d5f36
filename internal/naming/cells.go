package naming

import (
	"cmp"
	"image"
	"regexp"
	"strconv"
	"strings"
)

var (
	// "run_strip6", "run-6frames", "run (6 frames)" and "run_6f".
	countInName = regexp.MustCompile(`(?i)strip[ _-]?(\d+)|(\d+)[ _-]?frames|[ _(-](\d+)f(?:$|[ _)-])`)
	// "Run (32x32)", "run_32 x 48px", "run_w32_h48" and "run_32px".
	sizeInName = regexp.MustCompile(`(?i)(\d+) ?[x×] ?(\d+)(?:px)?|\bw(\d+)[ _-]?h(\d+)|_w(\d+)[ _-]?h(\d+)|(\d+)px`)
)

// CellsIn returns the size of the cells that a file's name gives to its image,
// and the name without that part. It reports false if the name gives none that fit.
//
// For an image of 48 × 8, "run_strip6" and "run (8x8)" both give 8 × 8 and "run".
func CellsIn(bare string, size image.Point) (cell image.Point, title string, ok bool) {
	if !strings.ContainsAny(bare, "xX×pPfFwW") {
		return cell, bare, false // the patterns are slow
	}
	if numbers := numbersIn(sizeInName, bare); numbers != nil {
		cell, ok = cellsOfPair(image.Pt(numbers[0], numbers[len(numbers)-1]), size)
	}
	if numbers := numbersIn(countInName, bare); numbers != nil && !ok {
		cell, ok = cellsOfCount(numbers[0], size)
	}
	if !ok {
		return image.Point{}, bare, false
	}
	return cell, withoutCells(bare), true
}

// numbersIn returns the numbers in a pattern's first match, or nil if one is too large.
func numbersIn(pattern *regexp.Regexp, name string) (numbers []int) {
	for i, text := range pattern.FindStringSubmatch(name) {
		if i == 0 || text == "" {
			continue
		}
		number, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return nil
		}
		numbers = append(numbers, int(number))
	}
	return numbers
}

// cellsOfCount divides a strip, which is upright only if that makes squares.
func cellsOfCount(count int, size image.Point) (cell image.Point, ok bool) {
	if size.Y == count*size.X {
		return image.Pt(size.X, size.X), true
	}
	if count == 0 || size.X%count != 0 {
		return cell, false
	}
	return image.Pt(size.X/count, size.Y), true
}

// cellsOfPair reads a pair as a size in pixels. Where that would make specks, as
// "4x4" does of 256 × 256, it is the number of columns and rows.
func cellsOfPair(pair, size image.Point) (cell image.Point, ok bool) {
	const leastSide, mostCells = 8, 1024
	if pair.X == 0 || pair.Y == 0 || size.X%pair.X != 0 || size.Y%pair.Y != 0 {
		return cell, false
	}
	quotient := image.Pt(size.X/pair.X, size.Y/pair.Y)
	tooSmall := min(pair.X, pair.Y) < leastSide && min(quotient.X, quotient.Y) >= leastSide
	tooMany := quotient.X*quotient.Y > mostCells && pair.X*pair.Y <= mostCells
	if tooSmall || tooMany {
		return quotient, true
	}
	return pair, true
}

// withoutCells returns a name without its count and size, unless they are all of it.
func withoutCells(bare string) string {
	title := bare
	for _, pattern := range []*regexp.Regexp{countInName, sizeInName} {
		if at := pattern.FindStringIndex(title); at != nil {
			title = joinAround(title[:at[0]], title[at[1]:])
		}
	}
	return cmp.Or(title, bare)
}

// joinAround closes the gap that part of a name leaves: "walk_" and "_left" give "walk_left".
func joinAround(before, after string) string {
	const separators = " _-.()[]/"
	before = strings.TrimRight(before, separators)
	after = strings.TrimLeft(after, ")]")
	if before == "" || strings.Trim(after, separators) == "" {
		return before + strings.TrimLeft(after, separators)
	}
	return before + after
}
