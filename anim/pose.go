package anim

import (
	"cmp"

	"github.com/parapara/parapara/internal/art"
)

// Pose fills a zero p. It is how package systems reads a state; games use [State.Pair].
func (s *State) Pose(p *art.Pose) {
	if frame, next, fade := s.Pair(); frame >= 0 && len(s.clip.art.Frames) > 0 {
		clip := &s.clip.art
		frames := clip.Frames[s.VariationOffset():]
		p.A, p.B, p.Fade, p.Clip, p.Reach = &frames[frame], &frames[next], float32(fade), clip, clip.Reach
	}
	if p.Order = s.order; s.fading() != nil {
		s.poseFade(p)
	}
}

func (s *State) poseFade(p *art.Pose) {
	var old art.Pose
	f := s.plan.fade
	from, gone := f.from, f.gone+Time(s.faded)
	from.Advance(gone, nil)
	from.Pose(&old)
	p.From, p.FromShare = old.Pair, float32(f.length-gone)/float32(f.length)
	p.Clip, p.Reach = cmp.Or(p.Clip, old.Clip), max(p.Reach, old.Reach)
}
