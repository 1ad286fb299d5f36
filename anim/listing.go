package anim

import (
	"iter"
	"maps"
	"slices"
)

// A Picture is one showing of a frame, in a type's timeline.
type Picture struct {
	// Start counts from the start of the program, with one cycle of each endless loop.
	Start, Length Time
	// Frame is up, and fades into Next. Either is -1 for nothing drawn.
	Frame, Next int
	// Action is an index into [Type.Actions].
	Action int
	// Markers fire as the picture comes up.
	Markers []string
}

// Pictures lists the timeline in playing order: every pass of a counted loop,
// and one cycle of an endless one. Those that start from [Type.Duration] on are
// reached only by [State.NextAction]. A wait is two pictures, as it fades only in
// its last part, and a frame that is set at the very end is one of no length.
// A wait before the first frame is listed as it first plays, with nothing drawn;
// after a [Restart] it holds the last frame.
func (t *Type) Pictures() iter.Seq[Picture] {
	c := t.contents
	return func(yield func(Picture) bool) {
		units := int64(0)
		for i := range c.runs {
			r := &c.runs[i]
			if r.start == c.end {
				c.yieldEnd(i, units, yield)
				return
			}
			for range r.passes() {
				for j := range r.pictures {
					if !yield(c.listed(r, j, units)) {
						return
					}
				}
				units += r.passUnits
			}
		}
	}
}

// listed describes the j-th picture of the pass of r that begins some units in.
func (c *contents) listed(r *run, j int, units int64) Picture {
	p := &r.pictures[j]
	start := c.toTime(units + p.start)
	listed := Picture{
		Start:  start,
		Length: c.toTime(units+p.end) - start,
		Frame:  int(p.frame),
		Next:   int(p.next),
		Action: r.action,
	}
	if p.frame == noFrame {
		listed.Next = noFrame // nothing fades in from nothing
	}
	if r.details[j].fires {
		listed.Markers = c.markers.on(listed.Frame)
	}
	return listed
}

// yieldEnd lists the picture that stays, which is the i-th run, unless it is the one before.
func (c *contents) yieldEnd(i int, units int64, yield func(Picture) bool) {
	end := c.listed(&c.runs[i], 0, units)
	end.Length = 0
	if i > 0 {
		before := c.runs[i-1].pictures
		if int(before[len(before)-1].frame) == end.Frame && end.Markers == nil {
			return
		}
	}
	yield(end)
}

// Pairs lists, once each, the frames of a variation that fade into each other:
// across wraps, turns and actions, and between spares. A pair that plays both
// ways is listed both ways. They are the same under NoTween, which only hides the fade.
func (t *Type) Pairs() iter.Seq2[int, int] { return t.contents.pairs }

func (c *contents) pairs(yield func(frame, next int) bool) {
	seen := pairSet{toNext: make([]bool, c.frames)}
	for frame, next := range c.picturePairs {
		if !seen.add(frame, next) {
			continue
		}
		if !yield(frame, next) {
			return
		}
		for k := 1; k <= c.spec.FrameOffset; k++ {
			spare, nextSpare := c.spareFor(frame, k), c.spareFor(next, k)
			if seen.add(spare, nextSpare) && !yield(spare, nextSpare) {
				return
			}
		}
	}
}

// picturePairs lists each stored picture's frame and next, with repeats.
func (c *contents) picturePairs(yield func(frame, next int) bool) {
	for i := range c.runs {
		for j := range c.runs[i].pictures {
			p := &c.runs[i].pictures[j]
			frame := p.frame
			if frame == noFrame {
				frame = c.carried
			}
			if frame != noFrame && p.next != noFrame && !yield(int(frame), int(p.next)) {
				return
			}
		}
	}
}

// A pairSet needs no map for the usual pair, of a frame and the one after it.
type pairSet struct {
	toNext []bool
	others map[[2]int]bool
}

// add reports whether the pair is new, and of two different frames.
func (s *pairSet) add(frame, next int) (added bool) {
	switch {
	case next == frame:
		return false
	case next == frame+1:
		added = !s.toNext[frame]
		s.toNext[frame] = true
		return added
	case s.others == nil:
		s.others = map[[2]int]bool{}
	}
	added = !s.others[[2]int{frame, next}]
	s.others[[2]int{frame, next}] = true
	return added
}

// Actions returns the program: the spec's own, or the one that its playback keys stand for.
func (t *Type) Actions() []Action { return slices.Clone(t.contents.actions) }

// Markers returns the names of the type's markers, sorted.
func (t *Type) Markers() []string { return slices.Sorted(maps.Keys(t.contents.spec.Markers)) }

// Windows returns the names of the type's windows, sorted.
func (t *Type) Windows() []string { return slices.Sorted(maps.Keys(t.contents.spec.Windows)) }

// Boxes returns the names of the type's hit boxes in any direction, sorted.
func (t *Type) Boxes() []string { return slices.Sorted(maps.Keys(t.contents.anyShapes().Boxes)) }

// Points returns the names of the type's attachment points in any direction, sorted.
func (t *Type) Points() []string { return slices.Sorted(maps.Keys(t.contents.anyShapes().Points)) }

// anyShapes has every name that some direction has.
func (c *contents) anyShapes() (all Shapes) {
	for _, shapes := range c.shapes {
		all = all.under(shapes)
	}
	return all
}
