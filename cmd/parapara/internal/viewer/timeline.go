package viewer

import (
	"sort"

	"github.com/parapara/parapara/anim"
)

// mostPictures is more than a bar has pixels for.
const mostPictures = 4096

// A timeline is what happens in a clip's first cycle.
type timeline struct {
	pictures []picture
	markers  []marker
}

type picture struct {
	start         anim.Time
	frame, action int
	program       anim.Action
}

type marker struct {
	at   anim.Time
	name string
}

// survey finds each change of picture by playing the clip, so it shows what a game would.
func survey(t *anim.Type, spec *anim.Spec) (line timeline) {
	var s anim.State
	s.Play(t)
	at := func(time anim.Time) picture {
		s.Seek(time)
		frame, _, _ := s.Pair()
		return picture{frame: frame, action: s.Action()}
	}
	// No picture is shorter than this, so a probe cannot step over one.
	shortest := anim.Seconds(1 / spec.FrameRate)
	for _, d := range spec.Durations {
		shortest = min(shortest, d)
	}
	if spec.Ease != "" {
		shortest /= 2
	}
	step := max(1, shortest/2, t.Duration()/(64*mostPictures))

	for start := anim.Time(0); len(line.pictures) == 0 || start < t.Duration() && len(line.pictures) < mostPictures; {
		p := at(start)
		shown := picture{start, p.frame, p.action, s.ActionParam()}
		line.pictures = append(line.pictures, shown)

		var events []anim.Event
		s.Restart()
		s.Seek(start)
		s.Advance(1, &events)
		for _, e := range events {
			if e.Kind == anim.Marked {
				line.markers = append(line.markers, marker{start, e.Marker})
			}
		}

		for start+step < t.Duration() && at(start+step) == p {
			start += step
		}
		span := min(step, t.Duration()-start, 1<<30)
		start += 1 + anim.Time(sort.Search(int(span)-1, func(i int) bool { return at(start+1+anim.Time(i)) != p }))
	}
	return line
}
