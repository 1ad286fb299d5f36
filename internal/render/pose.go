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

// pose gives the sprites their frames and colours, and returns the rows that have any frames.
func (l *List) pose(rows []Row, sprites []sprite) []Row {
	for i := range rows {
		rows[i].State.Pose(&rows[i].pose)
	}
	kept := 0
	for i := range rows {
		r, sp := &rows[i], &sprites[kept]
		pose := &r.pose
		clip, _ := pose.Art.(*art.Clip)
		sp.colour, sp.extra = 0, 0
		switch {
		case pose.CrossFading:
			shows := l.poseCrossFade(r, sp, pose)
			if !shows {
				continue
			}
		case clip == nil:
			continue
		default:
			sp.show(l.pairOf(clip, pose))
			sp.filter = l.filterOf(clip)
			if clip.Additive != 0 || r.isColoured() {
				l.colour(sp, r, clip.Additive)
			}
		}
		if kept < i {
			rows[kept] = *r
		}
		kept++
	}
	return rows[:kept]
}

func (sp *sprite) show(p pair) {
	sp.first = p.first
	sp.second = p.second
	sp.fade = p.fade
}

// pairOf returns the frames of a pose on the GPU.
func (l *List) pairOf(clip *art.Clip, pose *anim.Pose) pair {
	frames := pages.Frames(clip)
	if frames == nil {
		frames = pages.Send(clip)
	}
	first := &frames[pose.Frame]
	if pose.Fade == 0 || l.NoTween {
		return pair{first, first, 0}
	}
	l.needs |= fades
	return pair{first, &frames[pose.Next], float32(pose.Fade)}
}

func (l *List) filterOf(clip *art.Clip) filter {
	if clip.Filter == anim.Linear || clip.Filter == "" && l.Filter == anim.Linear {
		l.needs |= filters
		return linear
	}
	return nearest
}
