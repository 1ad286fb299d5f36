package systems

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/pages"
)

// Image returns the frame that is up as a plain image, untrimmed and of the
// type's size, or nil while nothing is drawn. Draw it with [anim.State.Pivot] on
// the entity's position, and do not draw on it. It is not tweened.
//
// Each frame's image is made the first time that it is asked for.
func Image(state *anim.State) *ebiten.Image {
	var pose anim.Pose
	state.Pose(&pose)
	clip, ok := pose.Art.(*art.Clip)
	if !ok {
		return nil
	}
	return pages.Plain(clip, pose.Frame)
}
