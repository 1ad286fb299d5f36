package anim

import "math"

// A walk moves a state along its timeline, from boundary to boundary, and fires
// the events on the way. Three calls nest:
//
//	throughClips   goes on from each clip that ends, to the queue or to next
//	withinClip     goes from one boundary to the next, until the time is used up
//	cross          does what one boundary asks for: a wrap, or a loop event
//
// Attack is three frames of 100 ms with a marker on frame 1, and its next is
// idle, a loop of 400 ms. From the start of attack, 750 ms go like this:
//
//	withinClip    100 ms to the marker, which it fires             650 ms left
//	withinClip    200 ms to the end; the clip is over              450 ms left
//	throughClips  fires Finished, and starts idle
//	withinClip    400 ms to the wrap; cross fires Looped            50 ms left
//	withinClip    the wrap is 400 ms away: it moves 50, and that is the next stop
//
// A long time is not walked. Where 1,000 equal cycles fit in what is left, one
// is walked with a weight of 1,000, so that each of its events counts that many
// times. The same goes for the passes of a counted loop, and for clips that name
// each other as next.
type walk struct {
	*State
	place
	nextStop int64
	events   *[]Event
	folded   bool       // some events have a weight above 1
	marked   markerBits // passed in this clip, and not yet in State.passed
}

const unknownStop = -1

// cover walks for a time, with or against the direction of play.
func (w *walk) cover(time amount, against bool) {
	earlierEvents := 0
	if w.events != nil {
		earlierEvents = len(*w.events)
	}
	if against {
		w.place = w.turnRound(w.place)
	}
	if w.is(entering) {
		w.enterPicture(1)
	}
	w.throughClips(time, 1)
	w.storeMarkers()
	w.flags &^= entering | unmoved
	if against {
		w.place = w.turnRound(w.place)
		w.nextStop = unknownStop
	}
	if w.folded && w.events != nil {
		kept := fold((*w.events)[earlierEvents:])
		*w.events = (*w.events)[:earlierEvents+len(kept)]
	}
}

// throughClips walks on from each clip that ends into the one that follows it.
func (w *walk) throughClips(time amount, weight int64) {
	// Brent's method finds a ring of clips: note the clip at hops 1, 2, 4 …,
	// and see whether it comes again.
	var noted *contents
	var timeWhenNoted amount
	for hops := 1; ; hops++ {
		var over bool
		time, over = w.toEndOfClip(time, weight)
		if !over {
			return
		}
		fromQueue := w.queue() != nil
		next := w.takeNext()
		if next == nil {
			return
		}
		w.storeMarkers()
		w.place = w.begin(next.contents)
		w.enterPicture(weight)
		switch {
		case fromQueue:
		case w.playing == noted:
			time = w.skipLaps(time, timeWhenNoted.minus(time), weight)
			noted = nil
		case hops&(hops-1) == 0:
			noted = w.playing
			timeWhenNoted = time
		}
	}
}

// skipLaps walks one lap of a ring of clips for all that fit in time, and returns the time left.
func (w *walk) skipLaps(time, lap amount, weight int64) amount {
	laps, rest := time.laps(lap)
	if laps <= w.mostCyclesWalked() {
		return time
	}
	w.folded = true
	w.throughClips(lap, weight*laps)
	return rest
}

// toEndOfClip walks within the clip. If that is over first, it returns the time left.
func (w *walk) toEndOfClip(time amount, weight int64) (left amount, over bool) {
	c := w.playing
	units := time.times(c.unitsPerTime).plus(amount{part: w.part})
	w.part = units.part
	unitsLeft, over := w.withinClip(units.whole, weight)
	if !over {
		w.flags &^= announced
		return amount{}, false
	}
	w.part = 0
	w.nextStop = unknownStop
	moved := unitsLeft != units.whole
	if c.over(w.at, w.is(backward)) && (moved || !w.is(announced)) {
		w.flags |= announced | justFinished
		w.emit(Finished, "", weight)
	}
	return amount{unitsLeft, units.part}.over(c.unitsPerTime), true
}

// mostCyclesWalked is the most equal cycles that are walked one by one.
func (w *walk) mostCyclesWalked() int64 {
	if w.events == nil {
		return 1
	}
	return FoldCycles
}

// withinClip walks some units. If the clip is over first, or a queued one takes
// its place, it returns the units left.
func (w *walk) withinClip(units, weight int64) (left int64, over bool) {
	t := &w.playing.timeline
	back := w.is(backward)
	direction := w.direction()
	r, i, passStart := t.locate(w.positionAhead())
	for !t.over(w.at, back) {
		if w.at > r.end { // backwards, at the empty unit after a cycle, which takes no time
			if units == 0 {
				w.nextStop = unknownStop
				return 0, false
			}
			w.at = r.end
		}
		boundary, runEdge := passStart+r.details[i].boundaryAhead, r.end
		if back {
			boundary, runEdge = passStart+r.details[i].boundaryBehind, r.start
		}
		toBoundary := (boundary - w.at) * direction
		if toBoundary > units {
			w.at += units * direction
			w.nextStop = boundary
			return 0, false
		}

		cycle := r.cycleEnd - r.cycleStart
		inCycle := cycle > 0 && toBoundary > 0 && w.at <= r.cycleEnd
		if inCycle && w.queue() == nil && w.worthFolding(units, cycle) {
			w.withinClip(cycle, weight*(units/cycle))
			w.folded = true
			units %= cycle
			r, i, passStart = t.locate(w.positionAhead())
			continue
		}

		insideRun := min(units, (runEdge-w.at)*direction-1)
		if w.worthFolding(insideRun, r.passUnits) {
			passes := insideRun / r.passUnits
			w.withinClip(r.passUnits, weight*passes)
			w.folded = true
			w.at += (passes - 1) * r.passUnits * direction
			units -= passes * r.passUnits
			r, i, passStart = t.locate(w.positionAhead())
			continue
		}

		w.at = boundary
		units -= toBoundary
		queueTakesOver := w.cross(r, passStart, weight)
		if queueTakesOver {
			break
		}
		r, i, passStart = t.locate(w.positionAhead())
		if w.playing.markers != nil && (!back || w.at > 0) {
			w.fireMarkers(r, i, passStart, weight)
		}
	}
	return units, true
}

// positionAhead returns a position in the picture that the walk goes through next.
// Backwards from a loop that has just come round, the way is round the loop
// again, and not into the intro that lies before it.
func (w *walk) positionAhead() int64 {
	if w.is(backward) && w.is(wrapped) && w.playing.startsCycle(w.at) {
		return w.at
	}
	return shownAt(w.at, w.is(backward))
}

func (t *timeline) startsCycle(at int64) bool {
	r := &t.runs[t.runAt(at)]
	return r.cycleEnd > 0 && at == r.cycleStart
}

func (w *walk) worthFolding(units, each int64) bool {
	return units > each && units/each > w.mostCyclesWalked() // the first test saves a division
}

// cross goes over the boundary that the walk has reached, from the pass of r
// that begins at passStart. It reports whether a queued clip takes over there.
func (w *walk) cross(r *run, passStart, weight int64) (queueTakesOver bool) {
	var jump int64
	var newPass bool
	if w.is(backward) {
		jump, newPass = w.playing.crossingBack(r, passStart, w.at)
	} else {
		jump, newPass = w.playing.crossingOn(r, passStart, w.at)
	}
	if newPass || jump != noJump {
		w.flags |= justLooped
		w.emit(Looped, "", weight)
	}
	if jump == noJump {
		return false
	}
	w.at = jump
	w.flags |= wrapped
	return w.queue() != nil
}

// enterPicture fires the markers of the picture that is up.
func (w *walk) enterPicture(weight int64) {
	if w.playing.markers != nil {
		r, i, passStart := w.playing.locate(shownAt(w.at, w.is(backward)))
		w.fireMarkers(r, i, passStart, weight)
	}
}

// fireMarkers fires those of a run's picture, if the walk is at its very start.
func (w *walk) fireMarkers(r *run, i int, passStart, weight int64) {
	c := w.playing
	p := &r.pictures[i]
	entrance := p.start
	if w.is(backward) {
		entrance = p.end
	}
	if !r.details[i].fires || min(w.at, r.end) != passStart+entrance { // see run.cycleEnd
		return
	}
	onFrame := c.markers.byFrame[p.frame]
	if w.passed == nil {
		w.passed = &onFrame.set
	} else if w.passed != &onFrame.set {
		w.marked.add(onFrame.indexes)
	}
	for _, index := range onFrame.indexes {
		w.emit(Marked, c.markers.names[index], weight)
	}
}

// storeMarkers adds what the walk has passed in this clip to the state's set.
func (w *walk) storeMarkers() {
	if w.marked.any {
		w.passed = w.playing.markers.setOf(&w.marked, w.passed)
		w.marked = markerBits{}
	}
}

func (w *walk) emit(kind EventKind, marker string, count int64) {
	if w.events != nil {
		*w.events = append(*w.events, Event{kind, w.playing.typ, marker, int(min(count, math.MaxInt))})
	}
}
