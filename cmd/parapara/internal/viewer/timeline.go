package viewer

import (
	"cmp"
	"slices"

	"github.com/parapara/parapara/anim"
)

const (
	// mostCells is more than a bar has pixels for.
	mostCells = 4096
	// mostPictures ends a counted loop of one frame, whose billions of pictures are all one cell.
	mostPictures = 64 * mostCells
)

// A timeline is what the bar shows of a clip: any intro, and one cycle.
//
// Pictures in a row that have the same frame and action are one cell, so a wait
// is too. With a marker on frame 1, [animate 2] [wait 3] [animate 3] is:
//
//	markers          |hit
//	cells    |0      |1      |1                      |2      |
//	actions  |animate 2      |wait 3                 |animate 3
type timeline struct {
	cells    []cell // never empty
	actions  []anim.Action
	duration anim.Time
}

type cell struct {
	start   anim.Time
	frame   int // -1 for nothing drawn
	action  int // an index into timeline.actions
	markers []string
}

func newTimeline(t *anim.Type) timeline {
	line := timeline{actions: t.Actions(), duration: t.Duration()}
	listed := 0
	for p := range t.Pictures() {
		pastEnd := listed > 0 && p.Start >= line.duration
		if pastEnd || listed == mostPictures || len(line.cells) == mostCells {
			break
		}
		listed++
		if !line.continuesLastCell(p) {
			line.cells = append(line.cells, cell{start: p.Start, frame: p.Frame, action: p.Action, markers: p.Markers})
		}
	}
	return line
}

func (l *timeline) continuesLastCell(p anim.Picture) bool {
	if len(l.cells) == 0 {
		return false
	}
	last := l.cells[len(l.cells)-1]
	return last.frame == p.Frame && last.action == p.Action
}

// end returns the end of the i-th cell. The last takes up whatever was too much to list.
func (l *timeline) end(i int) anim.Time {
	if i+1 < len(l.cells) {
		return l.cells[i+1].start
	}
	return max(l.duration, 1)
}

// endsAction reports whether the i-th cell is the last of its action.
func (l *timeline) endsAction(i int) bool {
	return i+1 == len(l.cells) || l.cells[i+1].action != l.cells[i].action
}

// startAfter returns the first start of a cell after now. It wraps round.
func (l *timeline) startAfter(now anim.Time) anim.Time {
	i := l.countBefore(now + 1)
	return l.cells[i%len(l.cells)].start
}

// startBefore returns the last start of a cell before now. It wraps round.
func (l *timeline) startBefore(now anim.Time) anim.Time {
	i := l.countBefore(now)
	if i == 0 {
		i = len(l.cells)
	}
	return l.cells[i-1].start
}

// countBefore counts the cells that start before t.
func (l *timeline) countBefore(t anim.Time) int {
	count, _ := slices.BinarySearchFunc(l.cells, t, func(c cell, t anim.Time) int { return cmp.Compare(c.start, t) })
	return count
}
