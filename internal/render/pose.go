package render

import (
	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/pages"
)

// A pair is two frames, and the second one's share of their mix. Both are nil
// while nothing is drawn, and they are the same when the share is 0.
type pair struct {
	first, second *pages.Frame
	fade          float32
}

// chooseFrames gives sprites that have their positions their frames and colours.
func (l *List) chooseFrames(rows []Row, sprites []sprite) {
	for i := range rows[:len(sprites)] {
		r, sp := &rows[i], &sprites[i]
		sp.colour, sp.extra = 0, 0
		sp.layers = 0
		clip, _ := r.pose.Art.(*art.Clip)
		switch {
		case r.pose.CrossFading:
			l.chooseCrossFade(r, sp, clip)
			continue
		case clip == nil:
			sp.show(pair{})
			continue
		case r.Parts != nil:
			l.chooseParts(r, sp, clip)
			continue
		}
		var s sampling
		if l.askedFor(clip).Filter == art.Nearest && !clip.Moves && sp.isTurned() {
			s = l.unfiltered(false) // saves a call
		} else {
			s = l.samplingOf(clip, sp, r)
		}
		frames := pages.Recent(clip, s.version)
		if frames == nil {
			frames = pages.Frames(clip, s.version)
		}
		sp.show(l.pairOf(frames, &r.pose))
		sp.filter = s.filter
		sp.move(l.screen.alignment(sp, sp.first, s))
		if clip.Additive != 0 || r.isColoured() {
			l.colour(sp, r, clip.Additive)
		}
	}
}

func (sp *sprite) show(p pair) {
	sp.first = p.first
	sp.second = p.second
	sp.fade = p.fade
}

// pairOf picks a pose's frames.
func (l *List) pairOf(frames []pages.Frame, pose *anim.Pose) pair {
	first := &frames[pose.Frame]
	if pose.Fade == 0 || l.NoTween {
		return pair{first, first, 0}
	}
	l.needs |= fades
	return pair{first, &frames[pose.Next], float32(pose.Fade)}
}
