package viewer

import "github.com/parapara/parapara/anim"

// A view is a way to show a clip.
type view int

// The views, in the order that their key goes through them.
const (
	sideBySide view = iota
	wholeFrames
	dissolve
	motion
	viewCount
)

var viewNames = [viewCount]string{wholeFrames: "whole frames", dissolve: "dissolve", motion: "motion"}

// viewOf returns the view that a game has of a clip.
func viewOf(spec *anim.Spec) view {
	switch {
	case spec.NoTween:
		return wholeFrames
	case spec.Motion:
		return motion
	}
	return dissolve
}

// shown returns the view of each pane, from the left.
func (w view) shown() []view {
	if w == sideBySide {
		return []view{wholeFrames, dissolve, motion}
	}
	return []view{w}
}

func (v *viewer) nextView() { v.view = (v.view + 1) % viewCount }
