package pages

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/art"
)

// Plain returns a clip's i-th frame as an image of its own, of the clip's size.
// It is a copy, made once, since a game may keep it while pages come and go.
func Plain(clip *art.Clip, i int) *ebiten.Image {
	Lock()
	defer Unlock()
	r := residentOf(clip)
	if r.plain == nil {
		r.plain = make([]*ebiten.Image, len(clip.Frames))
	}
	if r.plain[i] == nil {
		r.plain[i] = ebiten.NewImageFromImage(clip.Frames[i].Premultiplied(image.Rectangle{Max: clip.Size}))
	}
	return r.plain[i]
}
