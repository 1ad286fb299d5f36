package viewer

import (
	"slices"
	"time"

	"github.com/parapara/parapara/anim"
)

// retryEvery paces the attempts on a file that has never loaded; after that the library watches it.
const retryEvery = 500 * time.Millisecond

// A shownClip is what the window says about the chosen clip.
type shownClip struct {
	timeline      timeline
	boxes, points []string
	spares        int
	next          string
	noTween       bool
}

func (v *viewer) watchFile() {
	switch {
	case v.source != nil:
		v.reload()
	case time.Since(v.lastTry) > retryEvery:
		v.load()
		v.lastTry = time.Now()
	}
}

func (v *viewer) load() {
	v.source, v.problem = v.library.Load(v.file)
	if v.source == nil {
		return
	}
	v.clips = v.source.Clips()
	v.show(max(v.indexOf(v.startClip), 0))
	if v.startClip != "" {
		_, v.problem = v.source.Clip(v.startClip)
	}
}

// reload follows the file, and keeps the place in the clip if that is still there.
func (v *viewer) reload() {
	changed, err := v.library.Reload()
	if err != nil {
		v.problem = err
		return
	}
	if !changed {
		return
	}
	v.problem = nil
	name := v.clips[v.clipIndex].Name()
	v.clips = v.source.Clips()
	if i := v.indexOf(name); i >= 0 {
		v.choose(i, v.carryOn)
	} else {
		v.show(0)
	}
}

// indexOf returns -1 if there is no such clip.
func (v *viewer) indexOf(name string) int {
	return slices.IndexFunc(v.clips, func(t *anim.Type) bool { return t.Name() == name })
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
	spec := v.clips[v.clipIndex].Spec()
	preview, err := newPreview(spec)
	if err != nil {
		v.problem = err
		return
	}
	play(preview)

	playing := v.state.Type()
	v.clip = shownClip{
		timeline: newTimeline(playing),
		boxes:    playing.Boxes(),
		points:   playing.Points(),
		spares:   spec.FrameOffset,
		next:     spec.Next,
		noTween:  spec.NoTween,
	}
	v.scrollTo(v.clipIndex)
}

// newPreview makes a copy of a clip that always starts the same way, and leads
// to no other. It tweens, since a pane can turn that off but not on.
func newPreview(spec anim.Spec) (*anim.Type, error) {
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
