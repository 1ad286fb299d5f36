package anim

import (
	"math"
	"sort"
)

// A bookmark is a position in terms that outlive a change to the type. Both a
// hot reload and an old snapshot find their place by one.
//
// It counts beats. A beat is one picture's time, however long that is; a wait
// lasts as many as it has room for. With [loop 0 4, animate 8], frame 5.5 is
// "the first animate, one beat in, and half of the next". That is still frame 5.5
// at another rate, or with a wait put in front.
type bookmark struct {
	Action int64 // the action's code
	Nth    int64 // the actions before it with that code
	Before int64 // the beats before the action, for a program that has lost it
	Beats  int64 // whole ones, since the action began
	Gone   int64 // of the present beat, in units
	Length int64 // of the present beat; 0 at the end of the program
}

func (b bookmark) valid() bool {
	return b.Action != 0 && min(b.Nth, b.Before, b.Beats, b.Gone) >= 0 && max(b.Before, b.Beats) <= longest && b.Gone <= b.Length
}

func (c *contents) bookmarkAt(at int64, backward bool) bookmark {
	done := at >= c.end
	shown := shownAt(at, backward && !done)
	r, i, passStart := c.locate(shown)
	p, d := &r.pictures[i], &r.details[i]

	b := bookmark{Action: int64(c.actions[r.action].code)}
	for _, earlier := range c.actions[:r.action] {
		if int64(earlier.code) == b.Action {
			b.Nth++
		}
	}
	b.Before = c.runs[c.firstRunOf(r.action)].beatsBefore
	b.Beats = r.beatsBefore - b.Before
	if done {
		return b
	}
	pictureStart := passStart + p.start
	b.Length = p.end - p.start
	beatsInPicture := int64(0)
	if d.beats > 1 {
		b.Length /= d.beats
		beatsInPicture = min((shown-pictureStart)/b.Length, d.beats-1)
	}
	b.Beats += (passStart-r.start)/r.passUnits*r.beatsPerPass + d.beatsBefore + beatsInPicture
	b.Gone = min(at-pictureStart-beatsInPicture*b.Length, b.Length)
	return b
}

// positionOf returns the position nearest to a bookmark that another timeline
// made. Past the end of a shorter action, it carries on as playback would.
func (c *contents) positionOf(b bookmark, backward bool) int64 {
	action, found := c.nthAction(int(b.Action), b.Nth)
	if b.Length == 0 && (c.ends || found && action == len(c.actions)-1 && c.end != noEnd) {
		return c.end
	}
	firstRun, beats := 0, b.Before+b.Beats
	if found && c.firstRunOf(action) < len(c.runs) {
		firstRun, beats = c.firstRunOf(action), b.Beats
	}
	start, length, _ := c.beatAfter(firstRun, beats)
	if length == 0 {
		return start
	}
	gone := share(length, b.Gone, b.Length)
	if backward && b.Gone > 0 {
		return start + max(gone, 1) // see shownAt
	}
	return start + min(gone, length-1)
}

func (c *contents) nthAction(code int, nth int64) (index int, found bool) {
	for i, a := range c.actions {
		if a.code != code {
			continue
		}
		if nth == 0 {
			return i, true
		}
		nth--
	}
	return 0, false
}

// firstRunOf returns the index of an action's first run or, if it takes no time, of the next run.
func (t *timeline) firstRunOf(action int) int {
	return sort.Search(len(t.runs), func(i int) bool { return t.runs[i].action >= action })
}

// afterBeats is afterUnits for a count of beats, which may be fractional.
func (t *timeline) afterBeats(count float64) (at int64, wrapped bool) {
	whole, fraction := math.Modf(count)
	start, length, wrapped := t.beatAfter(0, int64(whole))
	if length == 0 {
		return start, false
	}
	return start + min(portion(length, fraction), length-1), wrapped
}

// beatAfter finds the beat that playback reaches some beats after the start of
// the i-th run. Its length is 0 if the program is done by then.
func (t *timeline) beatAfter(i int, beats int64) (start, length int64, wrapped bool) {
	for t.runs[i].start < t.end {
		r := &t.runs[i]
		beatsInRun := r.passes() * r.beatsPerPass
		if beats < beatsInRun {
			start, length = r.beat(beats)
			return start, length, wrapped
		}
		beats -= beatsInRun
		i++
		if r.jump != noJump {
			i = t.runAt(r.jump)
			beats %= r.beatsBefore + beatsInRun - t.runs[i].beatsBefore
			wrapped = true
		}
	}
	return t.end, 0, false
}

// beat returns the position and the length of the run's n-th beat.
func (r *run) beat(n int64) (start, length int64) {
	passStart := r.start + n/r.beatsPerPass*r.passUnits
	n %= r.beatsPerPass
	i := sort.Search(len(r.pictures), func(i int) bool { return r.details[i].beatsBefore > n }) - 1
	p, d := &r.pictures[i], &r.details[i]
	length = (p.end - p.start) / d.beats
	return passStart + p.start + (n-d.beatsBefore)*length, length
}
