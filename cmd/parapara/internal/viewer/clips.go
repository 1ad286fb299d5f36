package viewer

import (
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
)

// A shownClip is what the window says about the chosen clip.
type shownClip struct {
	timeline      timeline
	boxes, points []string
	style         anim.Style
	directions    []anim.Direction
	layers        []string
	spares        int
	next          string
	playsAs       view // in a game

	awaitsMotion bool
	motionErr    error
}

func (v *viewer) watchFile() {
	select {
	case outcome := <-v.watcher.loadings:
		v.take(outcome)
	default:
	}
}

// take follows the file, and keeps the place in the clip if that is still there.
func (v *viewer) take(outcome loading) {
	v.problem = outcome.err
	if outcome.clips == nil {
		return
	}
	name, play := v.startClip, v.state.Play
	if v.state.Type() != nil {
		name, play = v.state.Type().Name(), v.carryOn
	}
	v.clips = outcome.clips
	if i := v.indexOf(name); i >= 0 {
		v.choose(i, play)
	} else {
		v.show(0)
	}
}

// indexOf returns -1 if there is no such clip.
func (v *viewer) indexOf(name string) int {
	return slices.IndexFunc(v.clips, func(clip anim.Spec) bool { return clip.Name == name })
}

// show plays a clip from its start. That holds for the one that is up as well,
// since each preview is a new type.
func (v *viewer) show(index int) { v.choose(index, v.state.Play) }

// carryOn plays a preview from where the last one had got to.
func (v *viewer) carryOn(preview *anim.Type) {
	v.state.Type().Replace(preview)
	v.state.Refresh()
}

// choose hands a clip's preview to play. The index wraps round.
func (v *viewer) choose(index int, play func(preview *anim.Type)) {
	v.clipIndex = (index + len(v.clips)) % len(v.clips)
	spec := v.clips[v.clipIndex]
	preview, err := newPreview(spec, withoutMotion)
	if err != nil {
		v.problem = err
		return
	}
	play(preview)
	v.choices++

	playing := v.state.Type()
	v.clip = shownClip{
		timeline:   newTimeline(playing),
		boxes:      playing.Boxes(),
		points:     playing.Points(),
		style:      spec.Style,
		directions: playing.Directions(),
		layers:     source.ReportOn(playing).Layers,
		spares:     spec.FrameOffset,
		next:       spec.Next,
		playsAs:    viewOf(&spec),

		awaitsMotion: true,
	}
	v.scrollTo(v.clipIndex)
}

const withMotion, withoutMotion = true, false

// newPreview makes a copy of a clip that always starts the same way, and leads
// to no other. It tweens, since a pane can turn that off but not on.
func newPreview(spec anim.Spec, moves bool) (*anim.Type, error) {
	spec.Motion = moves
	spec.NoTween = false
	spec.Next = ""
	spec.RandomStartFrame = false
	spec.RandomVariation = false
	return anim.New(spec)
}

// scrollTo scrolls the list no further than it must to show a row.
func (v *viewer) scrollTo(row int) {
	v.firstRow = clamp(v.firstRow, row-v.listRows()+1, row)
}
