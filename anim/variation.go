package anim

import "fmt"

// SetVariation gives the entity variation i, counted from 0, in this clip and
// those that follow. A clip that lacks it shows its first. If the clip that is up
// has a direction i, the entity turns to face that. It panics if i is negative,
// or not below [MaxFrames].
func (s *State) SetVariation(i int) {
	mustBeBelowMaxFrames("SetVariation", i)
	if s.playing != nil && i < len(s.playing.directions) {
		s.faceExactly(s.playing.directions[i])
	}
	s.takeVariation(i)
}

func (s *State) takeVariation(i int) {
	s.variation = uint16(i)
	s.flags |= hasVariation
}

// VariationIndex returns the variation that shows, counted from 0: the entity's
// own, or 0 in a clip that lacks it, or the one that it faces in a clip with directions.
func (s *State) VariationIndex() int {
	if s.facing != 0 && s.playing != nil && s.playing.directions != nil {
		return int(s.playing.byFacing[(s.facing-1)%facings])
	}
	if s.playing == nil || int(s.variation) >= s.playing.variations {
		return 0
	}
	return int(s.variation)
}

// VariationOffset returns the number of stored frames before the variation's first.
func (s *State) VariationOffset() int {
	if s.playing == nil {
		return 0
	}
	return s.VariationIndex() * s.playing.frames
}

// SetSpare shows each step's k-th spare frame, counted from 1, in place of its
// pictures; 0 goes back to them. It lasts from clip to clip, and a clip that
// lacks that spare shows its pictures. It panics if k is negative, or not below
// [MaxFrames].
func (s *State) SetSpare(k int) {
	mustBeBelowMaxFrames("SetSpare", k)
	s.spare = uint16(k)
}

// Spare returns what [State.SetSpare] chose.
func (s *State) Spare() int { return int(s.spare) }

func mustBeBelowMaxFrames(method string, n int) {
	if n < 0 || n >= MaxFrames {
		panic(fmt.Sprintf("anim: %s takes a number from 0 to %d; got %d", method, MaxFrames-1, n))
	}
}

// spareFor returns the k-th spare of a frame's step or, if there is none, the frame.
func (c *contents) spareFor(frame, k int) int {
	if k > c.spec.FrameOffset {
		return frame
	}
	return stepOf(frame, c.spec.framesPerStep()) + c.spec.FramesPerTick + k - 1
}

// drawsVariation reports whether starting c picks a variation at random. An
// entity keeps the one that it has within a file, and across clips without any.
// Another file's variations are other looks, so they are drawn afresh.
func (s *State) drawsVariation(c *contents) bool {
	if !c.spec.RandomVariation || c.variations == 1 {
		return false
	}
	if !s.is(hasVariation) {
		return true
	}
	old := s.playing
	return old != nil && old.variations > 1 && old.typ.family != c.typ.family
}
