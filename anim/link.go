package anim

// link finishes a compiled timeline: it tells each picture what follows it, and
// where the nearest events are.
func (c *compiler) link() {
	marked := map[int32]bool{}
	for _, frames := range c.spec.Markers {
		for _, f := range frames {
			marked[int32(f)] = true
		}
	}
	for i := range c.runs {
		r := &c.runs[i]
		following := c.frameAfter(i)
		if c.waitsToMoveOn(i, following) {
			r.details[0].fires = false
		}
		for j := range r.pictures {
			p := &r.pictures[j]
			r.details[j].fires = r.details[j].fires && marked[p.frame]
			p.perUnit = 1 / float64(p.end-p.start)
			p.next = following
			if j+1 < len(r.pictures) {
				p.next = r.pictures[j+1].frame
			}
		}
		r.findBoundaries()
	}
	c.cycleUnits = c.measureCycle()
}

// frameAfter returns the frame that follows the i-th run.
func (c *compiler) frameAfter(i int) int32 {
	jump := c.runs[i].jump
	if jump == noJump {
		return c.runs[min(i+1, len(c.runs)-1)].pictures[0].frame
	}
	frame := c.runs[c.runAt(jump)].pictures[0].frame
	if frame == noFrame {
		return c.carried
	}
	return frame
}

// waitsToMoveOn reports whether the i-th run is a wait on the frame that a move
// then starts from. Such a frame comes up once, not twice.
func (c *compiler) waitsToMoveOn(i int, following int32) bool {
	r := &c.runs[i]
	if !c.actions[r.action].waits() || r.start >= c.end || r.pictures[0].frame != following {
		return false
	}
	next := i + 1
	if r.jump != noJump {
		next = c.runAt(r.jump)
	}
	return c.runs[next].start < c.end && !c.actions[c.runs[next].action].waits()
}

// findBoundaries finds, for each picture, the nearest place in each direction at
// which a picture with markers comes up, or else the pass ends.
func (r *run) findBoundaries() {
	ahead := r.passUnits
	for i := len(r.pictures) - 1; i >= 0; i-- {
		r.details[i].boundaryAhead = ahead
		if r.details[i].fires {
			ahead = r.pictures[i].start
		}
	}
	behind := int64(0)
	for i := range r.pictures {
		r.details[i].boundaryBehind = behind
		if r.details[i].fires {
			behind = r.pictures[i].end
		}
	}
}
