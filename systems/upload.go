package systems

import (
	"image"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
)

// gpu guards the places of cells on pages. All types share the pages, so that
// they draw together however they were loaded, and a level may be preloaded on
// another goroutine while the game draws.
var gpu struct {
	sync.Mutex
	packer art.Packer
}

func init() {
	art.Preload = func(clips []*art.Clip) {
		gpu.Lock()
		defer gpu.Unlock()
		warmShaders()
		upload(clips)
	}
}

// upload gives the clips' cells their places, and writes them there.
func upload(clips []*art.Clip) {
	if len(clips) == 0 {
		return
	}
	for _, page := range gpu.packer.Pack(clips) {
		page.Flush(func(strip *image.RGBA) { subImage(texture(page), strip.Rect).WritePixels(strip.Pix) })
		warm(shaders[plainLevel](), texture(page))
	}
}

func subImage(img *ebiten.Image, r image.Rectangle) *ebiten.Image {
	sub, _ := img.SubImage(r).(*ebiten.Image)
	return sub
}

// texture returns a page's image, which it makes the first time.
func texture(p *art.Page) *ebiten.Image {
	img, ok := p.Texture.(*ebiten.Image)
	if !ok {
		// A page is an atlas already, and Ebitengine need not put it in its own.
		img = ebiten.NewImageWithOptions(image.Rectangle{Max: p.Size}, &ebiten.NewImageOptions{Unmanaged: true})
		p.Texture = img
	}
	return img
}

// Image returns the frame that is up as a plain image, untrimmed and of the
// type's size, or nil while nothing is drawn. Draw it with [anim.State.Pivot] on
// the entity's position, and do not draw on it. It is not tweened.
//
// The image of a trimmed frame is made the first time that it is asked for.
func Image(state *anim.State) *ebiten.Image {
	var pose art.Pose
	if state.Pose(&pose); pose.A == nil {
		return nil
	}
	gpu.Lock()
	defer gpu.Unlock()
	frame, clip := pose.A, pose.A.Clip
	if clip.Plain == nil {
		clip.Plain = make([]art.Plain, len(clip.Frames))
	}
	plain, picture, cell := &clip.Plain[frame.Index], clip.Pictures[frame.Index], frame.Cell
	if picture.At != (image.Point{}) || cell.Cut.Size() != clip.Size {
		if plain.Texture == nil {
			plain.Texture = ebiten.NewImageFromImage(picture.Premultiplied(clip.Size))
		}
	} else if plain.Page == nil || plain.Page != cell.Page { // a repacking moves the cell
		if cell.Page == nil {
			upload([]*art.Clip{clip})
		}
		corner := cell.Corner()
		plain.Page, plain.Texture = cell.Page, subImage(texture(cell.Page), image.Rectangle{corner, corner.Add(clip.Size)})
	}
	img, _ := plain.Texture.(*ebiten.Image)
	return img
}
