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

// pose looks up what the rows show, and returns those that may show anything.
func pose(rows []Row) []Row {
	kept := 0
	for i := range rows {
		r := &rows[i]
		r.State.Pose(&r.pose)
		r.clip, _ = r.pose.Art.(*art.Clip)
		if r.clip == nil && !r.pose.CrossFading {
			continue
		}
		if kept < i {
			rows[kept] = *r
		}
		kept++
	}
	return rows[:kept]
}

// chooseFrames gives sprites that have their positions their frames and colours.
func (l *List) chooseFrames(rows []Row, sprites []sprite) {
	for i := range rows[:len(sprites)] {
		r, sp := &rows[i], &sprites[i]
		sp.colour, sp.extra = 0, 0
		sp.layers = 0
		if r.pose.CrossFading {
			l.chooseCrossFade(r, sp)
			continue
		}
		if r.Parts != nil {
			l.chooseParts(r, sp)
			continue
		}
		frames := pages.Recent(r.clip, r.sampling.version)
		if frames == nil {
			frames = pages.Frames(r.clip, r.sampling.version)
		}
		sp.show(l.pairOf(frames, &r.pose))
		sp.filter = r.sampling.filter
		sp.move(l.screen.alignment(sp, sp.first, r.sampling))
		if r.clip.Additive != 0 || r.isColoured() {
			l.colour(sp, r, r.clip.Additive)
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
