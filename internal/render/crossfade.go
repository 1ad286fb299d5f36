package render

import (
	"cmp"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/pages"
)

// A crossFade mixes two clips, each of which may be mixing two frames. That is
// four, and a vertex has room for two, so a side that is between frames is first
// drawn into one frame on the scratch page.
type crossFade struct {
	to, from  pair
	fromShare float32 // 0 for no cross-fade
}

// poseCrossFade is the part of pose for a state that is cross-fading. It reports whether either side shows.
func (l *List) poseCrossFade(r *Row, sp *sprite, toPose *anim.Pose) (shows bool) {
	outgoing, share := r.State.Outgoing()
	var fromPose anim.Pose
	outgoing.Pose(&fromPose)
	to, _ := toPose.Art.(*art.Clip)
	from, _ := fromPose.Art.(*art.Clip)
	if to == nil && from == nil {
		return false
	}
	f := &l.extraOf(sp).crossFade
	f.fromShare = float32(share)
	if to != nil {
		f.to = l.pairOf(to, toPose)
	}
	if from != nil {
		f.from = l.pairOf(from, &fromPose)
	}
	l.needs |= fades

	to, from = cmp.Or(to, from), cmp.Or(from, to)
	sp.show(cmp.Or(f.to, f.from))
	sp.filter = l.filterOf(to)
	l.colour(sp, r, to.Additive+(from.Additive-to.Additive)*f.fromShare)
	return true
}

// mix returns the two sides as a pair, once each is a single frame. nothing is
// room for a frame without ink, to stand for a side that is not drawn.
func (f *crossFade) mix(nothing *pages.Frame) pair {
	shown := cmp.Or(f.to.first, f.from.first)
	*nothing = pages.Frame{Page: shown.Page}
	return pair{cmp.Or(f.to.first, nothing), cmp.Or(f.from.first, nothing), f.fromShare}
}
