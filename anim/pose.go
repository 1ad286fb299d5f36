package anim

import "github.com/parapara/parapara/internal/art"

// Pose is how package systems reads a state; games use [State.Pair].
func (s *State) Pose(p *art.Pose) {
	if frame, next, fade := s.Pair(); frame >= 0 && len(s.clip.art.Frames) > 0 {
		frames, first := s.clip.art.Frames, s.VariationOffset()
		p.A, p.B, p.Fade = &frames[first+frame], &frames[first+next], float32(fade)
	} else {
		p.Pair = art.Pair{}
	}
	if p.Order, p.FromShare = s.order, 0; s.fading() != nil {
		s.poseFade(p)
	}
}

func (s *State) poseFade(p *art.Pose) {
	var old art.Pose
	from, share := s.outgoing()
	from.Pose(&old)
	p.From, p.FromShare = old.Pair, share
}

// outgoing returns the state that a cross-fade is leaving, as it is by now, and its share of the mix.
func (s *State) outgoing() (from State, share float32) {
	f := s.plan.fade
	from, gone := f.from, f.gone+Time(s.faded)
	from.Advance(gone, nil)
	return from, float32(f.length-gone) / float32(f.length)
}

// Reach returns a distance from the pivot, in frame pixels, beyond which no frame
// of what is playing draws anything. It is a quick way to cull, and is 0 without pictures.
func (s *State) Reach() float64 {
	if s.clip == nil {
		return 0
	}
	if s.fading() == nil {
		return s.clip.art.Reach
	}
	from, _ := s.outgoing()
	return max(s.clip.art.Reach, from.Reach())
}
