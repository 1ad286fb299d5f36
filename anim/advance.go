package anim

import "math"

// coastLimit bounds both factors of Advance's product. room never covers that
// much time, so a longer or a negative step always goes the long way.
const coastLimit = 1 << 31

// resting is the rate of a state that is done. It stays at its stop while room
// runs down, because a negative step must still get its attention.
const resting = coastLimit + 1

// Advance moves time on by dt × the speed; AnimationSystem calls it once a
// tick. What happens is appended, in order, to *events unless that is nil.
//
// The same time gives the same state in one step or in many, and a long step
// costs about what a few short ones do. One step covers at most 100 years, or
// 18 days at a frame rate, such as 29.97, that does not divide a [Second].
func (s *State) Advance(dt Time, events *[]Event) {
	// This is kept small enough to inline.
	if s.room -= int64(min(uint64(dt), coastLimit) * uint64(s.rate)); s.room <= 0 {
		s.step(dt, events)
	}
}

// step is the rest of Advance: the ticks on which something may happen.
func (s *State) step(dt Time, events *[]Event) {
	s.room += int64(min(uint64(dt), coastLimit) * uint64(s.rate))
	s.set(wasAsked, s.is(asked))
	s.flags &^= justFinished | justLooped | asked
	if s.passed != nil {
		s.passed = nil
	}
	w := walk{State: s, place: s.place(), events: events, goal: -1}
	if s.clip == nil {
		s.room, s.stop = 1, 0
		return
	}
	if s.clip != s.clip.typ.clip {
		w.place = s.migrate(w.place)
	}
	if size := uint64(max(dt, -dt)); size != 0 && !s.is(paused) {
		if s.plan != nil {
			s.fadeOn(size)
		}
		if pace := s.pace(); pace != 0 {
			w.cover(scaled(size, uint64(pace)), dt < 0)
		}
	}
	w.coast()
}

func (s *State) fadeOn(dt uint64) {
	switch f, gone := s.plan.fade, uint64(s.faded)+dt; {
	case f == nil:
	case gone >= uint64(f.length-f.gone):
		s.plan, s.faded = s.plan.rest, 0
	case gone > math.MaxUint32:
		s.plan, s.faded = &plan{fade: &crossFade{f.from, f.length, f.gone + Time(gone)}, rest: s.plan.rest}, 0
	default:
		s.faded = uint32(gone)
	}
}

// A walk is a state on its way along the timeline.
type walk struct {
	*State
	place
	goal   int64 // the next stop beyond place, or -1 if it is not known
	events *[]Event
	folded bool
}

// coast stores the place, with as much room as can pass without a look.
func (w *walk) coast() {
	s, dir := w.State, int64(1)
	if s.is(backward) {
		dir = -1
	}
	rate, units := s.pace()*s.clip.scale, (w.goal-w.at)*dir
	switch {
	case s.is(justFinished|justLooped|wasAsked) || s.passed != nil:
		units = 0 // the next tick has these to clear
	case s.is(paused):
		rate, units = 0, 1
	case s.fading() != nil:
		units = 0
	case rate == 0:
		units = 1
	case s.is(announced) && s.clip.over(w.at, dir < 0):
		s.stop, s.room, s.rate = w.at, coastLimit*resting, resting
		return
	case w.goal < 0 || rate > coastLimit:
		units = 0
	default:
		units = min(units, rate*(coastLimit/parts))
	}
	if units == 0 {
		s.settle(w.place)
		return
	}
	s.stop, s.room, s.rate = w.at+units*dir, units*parts-w.part, uint32(rate)
}

// cover walks for time a, through as many clips as that takes.
func (w *walk) cover(a amount, against bool) {
	before := 0
	if w.events != nil {
		before = len(*w.events)
	}
	if against {
		w.place = w.turn(w.place)
	}
	if w.is(entering) {
		w.enter(1)
	}
	w.chain(a, 1)
	if w.flags &^= entering | unmoved; against {
		w.place, w.goal = w.turn(w.place), -1
	}
	if w.folded && w.events != nil {
		*w.events = (*w.events)[:before+len(fold((*w.events)[before:]))]
	}
}

// chain walks on from each clip that ends into the next. Each event stands for weight of its kind.
func (w *walk) chain(a amount, weight int64) {
	// Clips may name each other as next. Brent's method finds such a ring.
	var mark *clip
	var atMark amount
	for hops := 1; ; hops++ {
		c := w.clip
		n := a.times(c.scale)
		if w.part += n.part; w.part >= parts {
			w.part, n.whole = w.part-parts, n.whole+1
		}
		left, over := w.move(n.whole, weight)
		if !over {
			w.flags &^= announced
			return
		}
		a, w.part, w.goal = amount{left, w.part}.over(c.scale), 0, -1
		if c.over(w.at, w.is(backward)) && (left != n.whole || !w.is(announced)) {
			w.flags |= announced | justFinished
			w.emit(Finished, "", weight)
		}
		ringing := w.queue() == nil
		next := w.takeNext()
		if next == nil {
			return
		}
		w.place = w.begin(next.clip)
		w.enter(weight)
		switch {
		case ringing && w.clip == mark:
			lap := atMark.minus(a)
			if laps, rest := a.laps(lap); laps > w.patience() {
				w.folded = true
				w.chain(lap, weight*laps)
				a = rest
			}
			mark = nil
		case ringing && hops&(hops-1) == 0:
			mark, atMark = w.clip, a
		}
	}
}

// patience is the most cycles that are walked one by one.
func (w *walk) patience() int64 {
	if w.events == nil {
		return 1
	}
	return FoldCycles
}

// move walks n units within the clip. If the clip is over first, it returns the units left.
func (w *walk) move(n, weight int64) (left int64, over bool) {
	t, back, dir := &w.clip.timeline, w.is(backward), int64(1)
	if back {
		dir = -1
	}
	for !t.over(w.at, back) {
		r, i, base := t.locate(probe(w.at, back))
		stop, edge := base+r.pictures[i].ahead, r.end
		if back {
			stop, edge = base+r.pictures[i].behind, r.start
		}
		gap := (stop - w.at) * dir
		if gap > n {
			w.at, w.goal = w.at+n*dir, stop
			return 0, false
		}
		// Many equal cycles or passes are one of them, with weightier events.
		cycle, inside := r.cycleEnd-r.cycleStart, gap > 0 && w.at <= r.cycleEnd
		if n > cycle && cycle > 0 && inside && w.queue() == nil && n/cycle > w.patience() {
			w.folded = true
			w.move(cycle, weight*(n/cycle))
			n %= cycle
			continue
		}
		if reach := min(n, (edge-w.at)*dir-1); reach > r.period && reach/r.period > w.patience() {
			passes := reach / r.period
			w.folded = true
			w.move(r.period, weight*passes)
			w.at, n = w.at+(passes-1)*r.period*dir, n-passes*r.period
			continue
		}
		w.at, n = stop, n-gap
		if w.cross(r, base, weight) {
			return n, true
		}
	}
	return n, true
}

// cross goes over the boundary at which the walk has left a picture of r's pass
// at base. It reports whether a queued clip takes over there.
func (w *walk) cross(r *run, base, weight int64) bool {
	t, to, looped := &w.clip.timeline, int64(-1), false
	switch back := w.is(backward); {
	case back && r.cycleEnd > 0 && w.at == r.cycleStart:
		to = r.cycleEnd
	case back && w.at == 0 && !t.ends:
		to = t.first
	case back:
		looped = r.loops && w.at == base
	case w.at == r.end && r.jump >= 0:
		to = r.jump
	case w.at == r.end:
		looped = t.runs[t.runAt(w.at)].loops
	default:
		looped = r.loops && w.at == base+r.period
	}
	if looped || to >= 0 {
		w.flags |= justLooped
		w.emit(Looped, "", weight)
	}
	if to >= 0 {
		w.at, w.flags = to, w.flags|wrapped
		if w.queue() != nil {
			return true
		}
	}
	if !w.is(backward) || w.at > 0 {
		w.enter(weight)
	}
	return false
}

// enter fires the markers of the picture that is up, if the walk is at its very start.
func (w *walk) enter(weight int64) {
	c, back := w.clip, w.is(backward)
	if c.markers == nil {
		return
	}
	r, i, base := c.locate(probe(w.at, back))
	p := &r.pictures[i]
	if edge := w.at - base; !p.marks || back && edge != p.end || !back && edge != p.start {
		return
	}
	for _, m := range c.markers[p.frame] {
		w.passed = w.passed.with(m)
		w.emit(Marked, m.name, weight)
	}
}

func (w *walk) emit(kind EventKind, marker string, count int64) {
	if w.events != nil {
		*w.events = append(*w.events, Event{kind, w.clip.typ, marker, int(min(count, math.MaxInt))})
	}
}
