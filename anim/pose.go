package anim

import "github.com/parapara/parapara/internal/art"

// Pose is how package systems reads a state; games use [State.Pair].
func (s *State) Pose(p *art.Pose) {
	if frame, next, fade := s.Pair(); frame >= 0 && len(s.playing.art.Frames) > 0 {
		frames, first := s.playing.art.Frames, s.VariationOffset()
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

// Reach returns a distance from the pivot, in frame pixels, beyond which no frame
// of what is playing draws anything. It is a quick way to cull, and is 0 without pictures.
func (s *State) Reach() float64 {
	reach := 0.0
	if s.playing != nil {
		reach = s.playing.art.Reach
	}
	if s.fading() == nil {
		return reach
	}
	from, _ := s.outgoing()
	return max(reach, from.Reach())
}
