package anim

import (
	"math/bits"
	"sort"
)

// A timeline is a program worked out in advance: what shows at each position.
// Playback is then a position, and any picture is a look-up away.
//
// Positions count units of 1/scale Time. The scale is above 1 only for a frame
// rate, such as 11 or 29.97, whose pictures last no whole number of Time.
type timeline struct {
	runs  []run
	scale int64
	step  int64 // the time of one waiting step
	first int64 // where the first cycle, or an ending program, ends
	rest  int64 // where the program is done; never reached after a restart
	ends  bool  // playback reaches rest by itself
	carry int32 // the picture that a restart holds through a leading wait
}

// A run is one or more equal passes over some pictures, within one action.
type run struct {
	start, end int64
	period     int64
	pictures   []picture

	// guesses gives the picture at the start of each equal slice of a pass.
	guesses []int32
	slice   uint8 // a slice is 1 << slice units

	// A run that is part of an endless cycle has its bounds. One unit after
	// each cycle is left empty, so that its end is not also the next action's start.
	cycleStart, cycleEnd int64
	jump                 int64 // where playback goes from end; -1 for straight on
	loops                bool  // each pass begins by coming round again

	action      int
	done, perGo int // the action's passes or legs before this run, and in each pass of it
}

// A picture's times are measured from the start of its pass.
type picture struct {
	start, end    int64
	frame, next   int32   // -1 is "not drawn"
	perUnit       float64 // 1/(end-start)
	bend          float64 // the fade is f + bend·f·(1-f)
	ahead, behind int64   // the nearest boundaries at which something may happen
	beats         int64   // how many pictures' time it stands for
	leg           int8    // 1 on the way back of a back and forth
	marks         bool    // coming up fires its frame's markers
}

// locate finds the run and the picture at a position, and the start of their pass.
func (t *timeline) locate(at int64) (r *run, i int, base int64) {
	if r = &t.runs[0]; at >= r.period {
		r = &t.runs[t.runAt(at)]
		if base, at = r.start, min(at, r.end-1); at-base >= r.period {
			base += (at - base) / r.period * r.period
		}
		at -= base
	}
	// The guess is right, or one short, unless some pictures are very brief. The
	// correction is arithmetic because a branch on it could not be predicted.
	i = int(r.guesses[at>>(r.slice&63)])
	i += int(uint64(r.pictures[i].end-1-at) >> 63)
	if at >= r.pictures[i].end {
		i = sort.Search(len(r.pictures), func(i int) bool { return r.pictures[i].end > at })
	}
	return r, i, base
}

// index makes the run's guesses.
func (r *run) index() {
	r.slice = uint8(bits.Len64(uint64(r.period) / uint64(4*len(r.pictures)))) // two to four a picture
	r.guesses = make([]int32, (r.period-1)>>r.slice+1)
	i := int32(0)
	for n := range r.guesses {
		for r.pictures[i].end <= int64(n)<<r.slice {
			i++
		}
		r.guesses[n] = i
	}
}

func (t *timeline) runAt(at int64) int {
	return sort.Search(len(t.runs), func(i int) bool { return t.runs[i].start > at }) - 1
}

// probe returns the position whose picture is up. Backwards, a boundary belongs
// to the picture before it, so that each picture gets its full time.
func probe(at int64, backward bool) int64 {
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
	return at >= t.rest
}

// cycle returns the length of what repeats, or of the whole of an ending program.
func (t *timeline) cycle() int64 {
	if t.ends {
		return t.first
	}
	r := &t.runs[t.runAt(t.first-1)]
	return r.cycleEnd - r.cycleStart
}

// after returns the position that playback reaches n units from the start, and
// whether it has come round by then.
func (t *timeline) after(n int64) (at int64, wrapped bool) {
	if t.ends || n < t.first {
		return min(n, t.first), false
	}
	cycle := t.cycle()
	return t.first - cycle + (n-t.first)%cycle, true
}

// afterPictures is after for a count of pictures, which may differ in length.
func (t *timeline) afterPictures(count float64) (at int64, wrapped bool) {
	n := int64(count)
	for i := 0; ; i++ {
		r := &t.runs[i]
		if r.start >= t.rest {
			return t.rest, false
		}
		if all := r.beats(); n >= all {
			n -= all
			if r.jump >= 0 {
				last := i
				i, all = t.runAt(r.jump)-1, 0
				for j := i + 1; j <= last; j++ {
					all += t.runs[j].beats()
				}
				n, wrapped = n%all, true
			}
			continue
		}
		each := r.beats() / ((r.end - r.start) / r.period)
		base := r.start + n/each*r.period
		n %= each
		for _, p := range r.pictures {
			if n < p.beats {
				beat := (p.end - p.start) / p.beats
				return base + p.start + n*beat + min(portion(beat, count-float64(int64(count))), beat-1), wrapped
			}
			n -= p.beats
		}
	}
}

func (r *run) beats() (n int64) {
	for i := range r.pictures {
		n += r.pictures[i].beats
	}
	return n * ((r.end - r.start) / r.period)
}
