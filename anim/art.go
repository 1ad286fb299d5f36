package anim

import (
	"image"
	"iter"
)

// Art is the pixels of a type's stored frames, one variation after another.
// Package layouts makes it and package systems draws it; this package only
// carries it from the one to the other, and a game need not look inside.
type Art interface {
	// For returns the art as a type with this spec shows it. [New] calls it.
	For(spec Spec, plan ArtPlan) (Art, error)

	// Image returns a copy of the i-th frame, upright and untrimmed.
	Image(i int) *image.NRGBA

	// Origin returns the i-th frame's number in the sheet that it was picked
	// from, and its area within the type's size.
	Origin(i int) (number int, area image.Rectangle)

	// Reach is [State.Reach].
	Reach() float64

	// Preload finds the art room on the GPU, and finish does the rest of [Preload].
	Preload() (finish func())
}

// An ArtPlan is what [New] has worked out, for an [Art].
type ArtPlan struct {
	// Pairs is [Type.Pairs].
	Pairs iter.Seq2[int, int]
	// Mirrors lists the stored variations that are added again, mirrored.
	Mirrors []int
	// Pivot returns the i-th frame's, counted over all the variations.
	Pivot func(i int) Point
}

func (c *contents) artPlan() ArtPlan {
	plan := ArtPlan{
		Pairs: c.pairs,
		Pivot: func(i int) Point { return c.pivot(i/c.frames, i%c.frames) },
	}
	for variation := c.spec.VariationAmount; variation < c.variations; variation++ {
		plan.Mirrors = append(plan.Mirrors, c.sourceOf(variation))
	}
	return plan
}

// Still returns a state that shows one stored frame, with its boxes and points, however
// time passes. If there is no such variation or frame, it shows nothing.
func (t *Type) Still(variation, frame int) State {
	if variation < 0 || variation >= t.Variations() || frame < 0 || frame >= t.Frames() {
		return State{}
	}
	return State{playing: t.contents, flags: held | paused, variation: uint16(variation), spare: uint16(frame)}
}

// A Pose is what a renderer reads of a state. Games use [State.Pair].
type Pose struct {
	// Art is nil while nothing is drawn.
	Art Art
	// Frame and Next count the art's frames over all its variations. Both are -1 while nothing is drawn.
	Frame, Next int
	// Fade is Next's share of the mix.
	Fade float64
	// CrossFading says that [State.Outgoing] has more to show.
	CrossFading bool
}

// Pose sets p to what the state shows of the clip that is up. Returning it would
// cost a renderer a tenth of its time.
func (s *State) Pose(p *Pose) {
	p.CrossFading = s.fading() != nil
	c := s.playing
	if c == nil {
		p.showNothing()
		return
	}
	offset := s.VariationOffset()
	if c.still {
		p.Art = c.art
		p.Frame, p.Next = offset, offset
		p.Fade = 0
		return
	}
	// Nearly every clip is one pass, which needs no search.
	r, at := &c.runs[0], shownAt(s.place().at, s.is(backward))
	if at >= r.passUnits {
		r, at = c.locatePass(at)
	}
	i := r.guessAt(at)
	if at >= r.pictures[i].end {
		i = r.searchAt(at)
	}
	shown := &r.pictures[i]
	frame, next := int(shown.frame), int(shown.next)
	if frame == noFrame || s.spare != 0 || s.is(held) {
		frame, next = s.standIns(frame, next)
	}
	if frame == noFrame {
		p.showNothing()
		return
	}
	p.Art = c.art
	p.Frame = offset + frame
	if frame == next || c.noTween {
		p.Next = offset + frame
		p.Fade = 0
		return
	}
	p.Next = offset + next
	p.Fade = shown.fadeAfter(at - shown.start)
}

func (p *Pose) showNothing() {
	p.Art = nil
	p.Frame, p.Next = noFrame, noFrame
	p.Fade = 0
}

// standIns returns what shows in place of a picture's frames: the one that a
// restart carries through a leading wait, a still's, or spares.
func (s *State) standIns(frame, next int) (shown, shownNext int) {
	c := s.playing
	if s.is(held) {
		frame = min(int(s.spare), c.frames-1) // a reload may have shortened it
		return frame, frame
	}
	if frame == noFrame {
		if !s.is(wrapped) || c.carried == noFrame {
			return noFrame, noFrame
		}
		frame = int(c.carried)
		if next == noFrame {
			next = frame
		}
	}
	if s.spare != 0 {
		return c.spareFor(frame, int(s.spare)), c.spareFor(next, int(s.spare))
	}
	return frame, next
}

// Outgoing returns the state that a cross-fade is leaving, as it is by now, and
// its share of the mix. Outside a cross-fade the share is 0.
func (s *State) Outgoing() (from State, share float64) {
	f := s.fading()
	if f == nil {
		return State{}, 0
	}
	gone := s.fadeGone()
	from = f.from
	if from.facing != s.facing { // a narrow store would hold up the copy that is returned
		from.facing = s.facing
	}
	from.Advance(gone, nil)
	return from, float64(f.length-gone) / float64(f.length)
}

// Reach returns a distance from the pivot, in units, beyond which no frame
// of what is playing draws anything. It is a quick way to cull, and is 0 without art.
func (s *State) Reach() float64 {
	if s.plan == nil && s.playing != nil { // apart from the rest, so that it is inlined
		return s.playing.reach
	}
	return s.reachOfBoth()
}

func (s *State) reachOfBoth() (reach float64) {
	if s.playing != nil {
		reach = s.playing.reach
	}
	if s.fading() == nil {
		return reach
	}
	from, _ := s.Outgoing()
	return max(reach, from.Reach())
}

// Image returns a copy of a stored frame, upright and untrimmed, or nil for a
// type without art. It panics if there is no such variation or frame.
func (t *Type) Image(variation, frame int) *image.NRGBA {
	t.mustHave("variations", variation, t.Variations())
	t.mustHave("frames", frame, t.Frames())
	if t.contents.art == nil {
		return nil
	}
	return t.contents.art.Image(variation*t.Frames() + frame)
}

// Preload sends the art of the given types' clips to the GPU and compiles the
// shaders, so that no first draw has to. Any goroutine may call it.
func Preload(types ...*Type) {
	var rest []func()
	seen := map[*family]bool{}
	for _, t := range types {
		if seen[t.family] {
			continue
		}
		seen[t.family] = true
		for _, clip := range t.family.types {
			if clip.contents.art != nil {
				rest = append(rest, clip.contents.art.Preload())
			}
		}
	}
	for _, finish := range rest {
		finish()
	}
}
