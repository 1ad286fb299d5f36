package grid

import (
	"cmp"
	"math"
	"slices"
)

const (
	leastFramePixels = 6
	mostGapPixels    = 8 // of a margin, a spacing or a guide line
	mostSamples      = 1 << 17
)

// An axis sees a sheet as lines of pixels: as columns to divide its width, or as rows to divide its height.
type axis struct {
	pix               []byte
	lines, lineStep   int // steps are in bytes
	length, pixelStep int

	guide    []bool    // the line is a thin rule of one colour
	ink      []int     // solid pixels in each line
	joins    []float64 // how much of the art runs on from the line before
	meanJoin float64   // over the lines that have ink
	unlike   map[int]float64
}

func (a *axis) offset(line, i int) int { return line*a.lineStep + i*a.pixelStep }

func (a *axis) at(line, i int) pixel { return pixel(a.pix[a.offset(line, i):]) }

func (a *axis) isOneColour(line int) bool {
	first := a.at(line, 0)
	for i := range a.length {
		if a.at(line, i) != first {
			return false
		}
	}
	return first.solid()
}

func (a *axis) findGuides() {
	a.guide = make([]bool, a.lines)
	for start := 0; start < a.lines; start++ {
		if !a.isOneColour(start) {
			continue
		}
		end := start + 1
		for end < a.lines && a.at(end, 0) == a.at(start, 0) && a.isOneColour(end) {
			end++
		}
		for line := start; line < end; line++ {
			a.guide[line] = end-start <= mostGapPixels
		}
		start = end - 1
	}
}

// clearGuides erases the guides. One in the background's colour is only a gap.
func (a *axis) clearGuides() {
	for line := range a.lines {
		a.guide[line] = a.guide[line] && a.at(line, a.length/2).solid()
		if !a.guide[line] {
			continue
		}
		for i := range a.length {
			clear(a.pix[a.offset(line, i):][:pixelBytes])
		}
	}
}

func (a *axis) measure() {
	a.ink = make([]int, a.lines)
	a.joins = make([]float64, a.lines)
	a.unlike = map[int]float64{}
	inked := 0
	for line := range a.lines {
		for i := range a.length {
			if !a.at(line, i).solid() {
				continue
			}
			a.ink[line]++
			if line > 0 && a.at(line-1, i).solid() {
				a.joins[line]++
			}
		}
		if a.ink[line] > 0 {
			inked++
			a.meanJoin += a.joins[line]
		}
	}
	a.meanJoin = max(a.meanJoin/float64(max(inked, 1)), 1)
}

// unlikeness is the mean distance between pixels that are some lines apart, where either is solid.
func (a *axis) unlikeness(shift int) float64 {
	if known, ok := a.unlike[shift]; ok {
		return known
	}
	// Large sheets are sampled. The start moves, so that no pattern hides between the samples.
	stride := 1 + a.lines*a.length/mostSamples
	sum := 0
	count := 0
	for line := range a.lines - shift {
		for i := line * 7919 % stride; i < a.length; i += stride {
			p, q := a.at(line, i), a.at(line+shift, i)
			if p.solid() || q.solid() {
				sum += p.distance(q)
				count++
			}
		}
	}
	a.unlike[shift] = float64(sum) / float64(max(count, 1))
	return a.unlike[shift]
}

// repetition is 1 if the art repeats exactly at a pitch, and 0 if it is no more alike there than nearby.
func (a *axis) repetition(pitch int) float64 {
	aside := max(pitch/4, 2)
	nearby := a.unlikeness(pitch - aside)
	if pitch+aside < a.lines {
		nearby = min(nearby, a.unlikeness(pitch+aside))
	}
	if nearby == 0 {
		return 0
	}
	return max(1-a.unlikeness(pitch)/nearby, 0)
}

// A division is one way to share out an axis. Lengths are in pixels.
type division struct {
	count, size, margin, spacing int
	score                        float64 // the undivided axis has 0
}

func (d division) pitch() int { return d.size + d.spacing }

func (d division) start(cell int) int { return d.margin + cell*d.pitch() }

// divisions returns the few best ways to fill the axis with equal cells.
func (a *axis) divisions(opaque bool) []division {
	const kept = 6
	var all []division
	for margin := range mostGapPixels + 1 {
		for spacing := range mostGapPixels + 1 {
			inner := a.lines - 2*margin + spacing
			for count := 2; count*(leastFramePixels+spacing) <= inner; count++ {
				d := division{count: count, size: inner/count - spacing, margin: margin, spacing: spacing}
				if inner%count == 0 && a.gapsAreEmpty(d) {
					d.score = a.score(d, opaque)
					all = append(all, d)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(d, e division) int { return cmp.Compare(e.score, d.score) })

	best := []division{{count: 1, size: a.lines}}
	for _, d := range all {
		sameCount := func(e division) bool { return e.count == d.count }
		if len(best) < kept && !slices.ContainsFunc(best, sameCount) {
			best = append(best, d)
		}
	}
	return best
}

// gaps yields the lines of a division's margins and spacing.
func (a *axis) gaps(d division) func(yield func(line int) bool) {
	return func(yield func(int) bool) {
		from := 0
		for cell := range d.count + 1 {
			to := d.start(cell)
			if cell == d.count {
				to = a.lines
			}
			for line := from; line < to; line++ {
				if !yield(line) {
					return
				}
			}
			from = to + d.size
		}
	}
}

func (a *axis) gapsAreEmpty(d division) bool {
	for line := range a.gaps(d) {
		if a.ink[line] > 0 && !a.guide[line] {
			return false
		}
	}
	return true
}

// score is above 0 where the evidence is for a division. It grows with the
// count, because half as many cells of twice the size fit as cleanly as the true ones.
//
// For eight figures of 32 pixels in a row, 8 cells and 4 both cut nothing and
// repeat, and 8 wins by its count. 16 cuts through every figure, so it is below 0.
func (a *axis) score(d division, opaque bool) float64 {
	evidence := a.repetition(d.pitch()) - 0.2
	if !opaque {
		evidence += 0.7 - 1.3*a.cutShare(d) - 2.5*a.blankShare(d)
	}
	gapLines := 0
	guides := 0
	for line := range a.gaps(d) {
		gapLines++
		if a.guide[line] {
			guides++
		}
	}
	switch {
	case d.spacing > 0 && guides == gapLines:
		evidence += 0.6
	case gapLines > 0: // gaps fit by chance more often than artists use them
		evidence -= 0.15 + 0.01*float64(d.margin+d.spacing) + 0.3/float64(d.count)
	}
	return evidence * math.Log2(float64(2*d.count))
}

// cutShare is 0 if no art crosses the cells' edges, and 1 if as much does as crosses any line.
func (a *axis) cutShare(d division) float64 {
	if d.spacing > 0 {
		return 0
	}
	sum := 0.0
	for cell := 1; cell < d.count; cell++ {
		sum += a.joins[d.start(cell)]
	}
	return sum / float64(d.count-1) / a.meanJoin
}

// blankShare is the share of cells with no art. Those at the end count for less, since sheets are often padded.
func (a *axis) blankShare(d division) float64 {
	inside := 0
	atEnd := 0
	for cell := range d.count {
		if slices.Max(a.ink[d.start(cell):][:d.size]) > 0 {
			inside += atEnd
			atEnd = 0
		} else {
			atEnd++
		}
	}
	return (float64(inside) + 0.6*float64(atEnd)) / float64(d.count)
}
