package anim

import (
	"math"
	"math/bits"
	"sort"
)

// A timeline is a program worked out in advance: what shows at each position.
// Playback is then a position, and any picture is a look-up away.
//
// It is a list of runs, each some equal passes over some pictures. At ten
// pictures a second, [wait 2, loopW 0 2 50, loop 2 4] becomes:
//
//	from       run                  passes
//	     0 ms  nothing, nothing          1
//	   200 ms  frames 0, 1               1
//	   400 ms  frames 0, 1              48   stored once
//	10,000 ms  frames 0, 1               1   apart, since it fades into frame 2
//	10,200 ms  frames 2, 3               1   a cycle: its end jumps to its start
//	10,400 ms  frame 3                       the end, which only NextAction reaches
//
// Positions count units. A unit is one Time, except at a frame rate, such as 11
// or 29.97, whose pictures last no whole number of those.
type timeline struct {
	runs          []run
	unitsPerTime  int64
	stepUnits     int64 // the length of one waiting step
	firstCycleEnd int64 // or the end of a program that ends
	cycleUnits    int64 // the length of what repeats, or of the whole of a program that ends
	end           int64 // where the program is done; noEnd after a restart
	ends          bool  // playback reaches end by itself
	carried       int32 // the frame that a restart holds through a leading wait
}

const (
	noFrame = -1 // nothing is drawn
	noJump  = -1
	noEnd   = math.MaxInt64
)

// A run is one or more equal passes over some pictures, within one action.
type run struct {
	start, end int64
	passUnits  int64
	pictures   []picture

	// guesses gives the picture at the start of each equal slice of a pass.
	guesses   []int32
	sliceBits uint8 // a slice is 1 << sliceBits units

	details []detail // one for each picture

	// A run that is part of an endless cycle has its bounds. One unit after
	// each cycle is left empty, so that its end is not also the next action's start.
	cycleStart, cycleEnd int64
	jump                 int64 // where playback goes from end, or noJump
	loops                bool  // each pass begins by coming round again

	action       int // its index in the program
	countBefore  int // the action's passes or legs before this run
	countPerPass int

	beatsBefore, beatsPerPass int64 // see bookmark.go
}

// A picture is one showing of a frame. Its positions count from the start of its pass.
type picture struct {
	start, end  int64
	frame, next int32
	perUnit     float64 // 1/(end-start)
	bend        float64 // easing makes the fade f + bend·f·(1-f)
}

// A detail is what a draw need not know of a picture. It lies apart, so that a draw fetches half as much.
type detail struct {
	// The nearest boundaries at which something may happen.
	boundaryAhead, boundaryBehind int64

	beatsBefore int64 // in its pass
	beats       int64 // above 1 only in a wait
	leg         int8  // 1 on the way back of a back and forth
	fires       bool  // coming up fires its frame's markers
}

// almostOne keeps frame + fade below the next whole number.
const almostOne = 1 - 1e-9

// fadeAfter returns the next frame's share, some units into the picture.
func (p *picture) fadeAfter(units int64) float64 {
	fade := float64(units) * p.perUnit
	if p.bend != 0 {
		fade += p.bend * fade * (1 - fade)
	}
	if fade > almostOne {
		return almostOne
	}
	return fade
}

// unitsUntil inverts fadeAfter. States depend on it, so it must round alike on
// every platform: the conversions forbid fusing.
func (p *picture) unitsUntil(fade float64) int64 {
	if b := p.bend; b != 0 {
		fade = 2 * fade / (1 + b + math.Sqrt(float64((1+b)*(1+b))-float64(4*b*fade)))
	}
	length := p.end - p.start
	return min(portion(length, fade), length-1)
}

// locate finds the run and the index of the picture at a position, and the start of their pass.
func (t *timeline) locate(at int64) (r *run, i int, passStart int64) {
	r, inPass := &t.runs[0], at
	if at >= r.passUnits {
		r, inPass = t.locatePass(at)
	}
	i = r.guessAt(inPass)
	if inPass >= r.pictures[i].end {
		i = r.searchAt(inPass)
	}
	return r, i, min(at, r.end-1) - inPass
}

// locatePass finds the run at a position, and how far that is into its pass.
func (t *timeline) locatePass(at int64) (r *run, inPass int64) {
	r = &t.runs[t.runAt(at)]
	inPass = min(at, r.end-1) - r.start
	if inPass >= r.passUnits {
		inPass %= r.passUnits
	}
	return r, inPass
}

// guessAt returns the index of the picture some units into a pass or, where
// pictures are very brief, of an earlier one. A guess is right or one short, and
// the correction is a sign bit, because a branch on it could not be predicted.
func (r *run) guessAt(inPass int64) int {
	i := int(r.guesses[inPass>>(r.sliceBits&63)])
	return i + int(uint64(r.pictures[i].end-1-inPass)>>63)
}

// searchAt is guessAt for when that falls short.
func (r *run) searchAt(inPass int64) int {
	return sort.Search(len(r.pictures), func(i int) bool { return r.pictures[i].end > inPass })
}

// makeGuesses cuts a pass into two to four slices for each picture.
func (r *run) makeGuesses() {
	r.sliceBits = uint8(bits.Len64(uint64(r.passUnits) / uint64(4*len(r.pictures))))
	r.guesses = make([]int32, (r.passUnits-1)>>r.sliceBits+1)
	i := int32(0)
	for slice := range r.guesses {
		for r.pictures[i].end <= int64(slice)<<r.sliceBits {
			i++
		}
		r.guesses[slice] = i
	}
}

func (r *run) passes() int64 { return (r.end - r.start) / r.passUnits }

// runAt returns the index of the run at a position.
func (t *timeline) runAt(at int64) int {
	return sort.Search(len(t.runs), func(i int) bool { return t.runs[i].start > at }) - 1
}

// shownAt returns the position whose picture is up. Backwards, a boundary belongs
// to the picture before it, so that each picture gets its full time.
func shownAt(at int64, backward bool) int64 {
	if backward && at > 0 {
		return at - 1
	}
	return at
}

// over reports whether there is nowhere further to go.
func (t *timeline) over(at int64, backward bool) bool {
	if backward {
		return at == 0 && t.ends
	}
	return at >= t.end
}

// crossingOn says what lies at a boundary that is reached forwards, from the
// pass of r that begins at passStart: a jump, another pass of a loop, or neither.
func (t *timeline) crossingOn(r *run, passStart, at int64) (jump int64, newPass bool) {
	switch {
	case at != r.end:
		return noJump, r.loops && at == passStart+r.passUnits
	case r.jump != noJump:
		return r.jump, false
	}
	return noJump, t.runs[t.runAt(at)].loops
}

// crossingBack is crossingOn for a boundary that is reached backwards.
func (t *timeline) crossingBack(r *run, passStart, at int64) (jump int64, newPass bool) {
	switch {
	case r.cycleEnd > 0 && at == r.cycleStart:
		return r.cycleEnd, false
	case at == 0 && !t.ends:
		return t.firstCycleEnd, false
	}
	return noJump, r.loops && at == passStart
}

func (t *timeline) measureCycle() int64 {
	if t.ends {
		return t.firstCycleEnd
	}
	r := &t.runs[t.runAt(t.firstCycleEnd-1)]
	return r.cycleEnd - r.cycleStart
}

// afterUnits returns the position that playback reaches some units from the
// start, and whether it has come round by then.
func (t *timeline) afterUnits(units int64) (at int64, wrapped bool) {
	if t.ends || units < t.firstCycleEnd {
		return min(units, t.firstCycleEnd), false
	}
	return t.firstCycleEnd - t.cycleUnits + (units-t.firstCycleEnd)%t.cycleUnits, true
}

// toTime rounds up.
func (t *timeline) toTime(units int64) Time {
	if t.unitsPerTime == 1 { // saves a division
		return Time(units)
	}
	return Time((units + t.unitsPerTime - 1) / t.unitsPerTime)
}
