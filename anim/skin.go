package anim

import (
	"fmt"
	"maps"
	"slices"

	"github.com/parapara/parapara/internal/suggest"
)

// clipFor returns the clip of a skin that stands for one of a body's: its
// namesake or, where each has only one, that. It returns nil if there is none.
func (t *Type) clipFor(body *Type) *Type {
	if len(t.family.types) == 1 && len(body.family.types) == 1 {
		return t.family.types[0]
	}
	return t.family.byName[body.Name()]
}

// Fits returns an error unless t can be a skin for body: it must share the name
// of at least one clip, and each such clip must have as many frames as the body's.
// Two types of one clip each need not share its name.
func (t *Type) Fits(body *Type) error {
	shared := false
	for _, clip := range body.family.types {
		own := t.clipFor(clip)
		if own != nil && own.Frames() != clip.Frames() {
			return fmt.Errorf("%v has %d frames, so it does not fit %v, which has %d", own, own.Frames(), clip, clip.Frames())
		}
		shared = shared || own != nil
	}
	if !shared {
		return fmt.Errorf("%s does not fit %s: it has the clips %q, but none of the body's; %s", t.origin(), body.origin(),
			slices.Sorted(maps.Keys(t.family.byName)), suggest.List(slices.Sorted(maps.Keys(body.family.byName))))
	}
	return nil
}

// SkinArt is for renderers. It returns the art of a skin's clip that stands for the
// one that is up, and what to add to a [Pose]'s frames to find their like there.
// The art is nil if the skin lacks the clip, or does not fit it.
func (s *State) SkinArt(skin *Type) (art Art, shift int) {
	if s.playing == nil || skin == nil {
		return nil, 0
	}
	clip := skin.clipFor(s.playing.typ)
	if clip == nil || clip.contents.frames != s.playing.frames {
		return nil, 0
	}
	worn := State{playing: clip.contents, variation: uint16(s.VariationIndex())}
	if s.playing.directions != nil {
		worn.facing = facingOf(s.Facing(), 0)
	}
	return clip.contents.art, worn.VariationOffset() - s.VariationOffset()
}
