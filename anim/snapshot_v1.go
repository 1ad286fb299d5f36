package anim

// This file reads what only format version 1 has.

// Its first eight flags are today's. These are the other four.
const (
	version1Asked      = 3 << 8 // two bits, which no longer mean anything
	version1Spared     = 1 << 10
	version1WholeSpeed = 1 << 11
)

func flagsOfVersion1(saved int64) int64 {
	if saved>>12 != 0 {
		return -1 // damaged
	}
	now := saved &^ (version1Asked | version1Spared | version1WholeSpeed)
	if saved&version1WholeSpeed != 0 {
		now |= int64(wholeSpeed)
	}
	return now
}

// setLookOfVersion1 reads Look: the variation's offset, plus any spare's place in its step.
func (s *State) setLookOfVersion1(v *savedState) {
	spec := &s.playing.spec
	look := int(v.Look)
	offset := look
	if v.Flags&version1Spared != 0 {
		offset = stepOf(look, spec.framesPerStep())
		s.SetSpare(max(0, look-offset-spec.FramesPerTick+1))
	}
	// The offset is a multiple of the frame amount, unless that has changed.
	variation := (offset + spec.FrameAmount/2) / spec.FrameAmount
	if variation > 0 || spec.RandomVariation && spec.VariationAmount > 1 {
		s.SetVariation(min(variation, spec.VariationAmount-1))
	}
}

// nearestPlaceOfVersion1 keeps the time, as version 1 has no bookmark to keep the picture by.
func (s *State) nearestPlaceOfVersion1(at int64) place {
	c := s.playing
	finished := s.is(announced) && !s.is(backward)
	if finished && (c.ends || at == c.end) {
		return place{at: c.end}
	}
	leftItsLoop := at > c.firstCycleEnd && at < c.lastPosition()
	if !leftItsLoop {
		at, _ = c.afterUnits(max(0, at))
	}
	return place{at: at}
}

// sumOfVersion1 codes a CRC-32 as a number.
func (c *codec) sumOfVersion1(sum *uint32) {
	n := int64(*sum)
	c.numbers(&n)
	if c.reading {
		*sum = uint32(n)
		c.failed = c.failed || int64(*sum) != n
	}
}
