package aseprite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts"
)

// A series is frames in a row whose names differ only in a number, which does not repeat.
// "bat 0", "bat 1", "rat 0", "rat 1", "rat 0" are three series, of 2, 2 and 1 frames.
type series struct {
	prefix     string
	title      string // the prefix without its layer
	layer      string // " (name)", for a sheet of split layers
	start, end int    // its frames on the sheet, without end
}

func (r series) length() int   { return r.end - r.start }
func (r series) frames() []int { return source.Span(r.start, r.end) }

// newSeries returns a series of one frame. The prefix "bat (wings) " has the title "bat" and the layer " (wings)".
func newSeries(prefix string, frame int) series {
	r := series{prefix: prefix, title: naming.Title(prefix), start: frame, end: frame + 1}
	opening := strings.Index(prefix, " (")
	closing := strings.LastIndexByte(prefix, ')')
	if opening >= 0 && closing > opening {
		r.title = prefix[:opening]
		r.layer = prefix[opening : closing+1]
	}
	return r
}

func splitSeries(names []naming.Numbered) []series {
	var all []series
	lastFrameWith := map[int]int{} // by number
	for frame, name := range names {
		earlier, seen := lastFrameWith[name.Number]
		lastFrameWith[name.Number] = frame
		if frame > 0 {
			current := &all[len(all)-1]
			repeats := name.Number >= 0 && seen && earlier >= current.start
			if name.Prefix == current.prefix && !repeats {
				current.end++
				continue
			}
		}
		all = append(all, newSeries(name.Prefix, frame))
	}
	return all
}

// hasSplitLayers reports whether the series are of more than one layer.
func hasSplitLayers(all []series) bool {
	return slices.ContainsFunc(all, func(r series) bool { return r.layer != all[0].layer })
}

// hasDefaultName reports whether a frame is named as Aseprite does unless told otherwise: "bat 0.aseprite".
func hasDefaultName(f layouts.Frame) bool { return strings.HasPrefix(naming.Ext(f.Name), ".ase") }

// mentions reports whether word stands by itself in name. "bat_run " mentions "run", and "runner " does not.
func mentions(name, word string) bool {
	if word == "" {
		return false
	}
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; ; {
		skipped := strings.Index(name[from:], word)
		if skipped < 0 {
			return false
		}
		at := from + skipped
		before, after := name[:at], name[at+len(word):]
		startsWord := strings.TrimRightFunc(before, inWord) == before
		endsWord := strings.TrimLeftFunc(after, inWord) == after
		if startsWord && endsWord {
			return true
		}
		from = at + 1
	}
}
