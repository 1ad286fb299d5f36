package viewer

import "github.com/parapara/parapara/anim"

// A motionSearch makes a clip's preview again, with motion, on another goroutine.
type motionSearch struct {
	choice int           // the viewer's count of choices when it began
	done   chan struct{} // closed once the rest is set

	preview *anim.Type
	err     error
}

func startMotionSearch(spec anim.Spec, choice int) *motionSearch {
	search := &motionSearch{choice: choice, done: make(chan struct{})}
	go func() {
		search.preview, search.err = newPreview(spec, withMotion)
		close(search.done)
	}()
	return search
}

func (s *motionSearch) finished() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

// findMotion gives the clip that is up its motion, when that has been found.
// One search runs at a time, so skipping through clips starts no pile of them.
func (v *viewer) findMotion() {
	if v.search != nil && v.search.finished() {
		v.takeMotion(v.search)
		v.search = nil
	}
	if v.search == nil && v.clip.awaitsMotion {
		v.search = startMotionSearch(v.clips[v.clipIndex], v.choices)
	}
}

func (v *viewer) takeMotion(search *motionSearch) {
	if search.choice != v.choices {
		return
	}
	v.clip.awaitsMotion = false
	v.clip.motionErr = search.err
	if search.err == nil {
		v.carryOn(search.preview)
	}
}

// motionNote says why the motion pane only dissolves, if it does.
func (v *viewer) motionNote() string {
	switch {
	case v.clip.awaitsMotion:
		return "Finding the motion…"
	case v.clip.motionErr != nil:
		return "This only dissolves: " + v.clip.motionErr.Error()
	}
	return ""
}
