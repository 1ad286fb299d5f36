package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/systems"
)

// A tween is a way to get from one stored frame to the next.
type tween struct {
	name, about       string
	noTween, noMotion bool
}

var tweens = [...]tween{
	{name: "Whole frames", about: "they jump", noTween: true},
	{name: "Dissolve", about: "they fade", noMotion: true},
	{name: "Motion", about: "they move"},
}

func (t tween) apply(render *systems.RenderSystem) {
	render.NoTween = t.noTween
	render.NoMotion = t.noMotion
}

// A title is the first screen. It draws one state three ways, with no entity.
type title struct {
	rock   anim.State
	render *systems.RenderSystem
}

func newTitle(rock *anim.Type) *title {
	const storedFramesASecond = 1.5
	t := &title{render: systems.NewRenderSystem(nil)}
	t.rock.Seed(1)
	t.rock.Play(rock)
	t.rock.SetVariation(2) // the blue one, whose craters are easy to follow
	t.rock.SetSpeed(storedFramesASecond * float64(rock.Cycle()) / float64(anim.Second) / float64(rock.Frames()))
	return t
}

func (t *title) update() { t.rock.Advance(anim.Second/ebiten.DefaultTPS, nil) }

func (t *title) draw(c canvas) {
	const headHeight, footHeight, mostRocksHeight = 112, 78, 480
	page := c.window
	spare := max(0, page.Dy()-headHeight-mostRocksHeight-footHeight)
	page.Min.Y += spare / 2
	page.Max.Y -= spare / 2
	x := centre(page).X

	c.write(image.Pt(x, page.Min.Y+28), largeText, white, "parapara")
	c.write(image.Pt(x, page.Min.Y+84), mediumText, white,
		"Sprite animation for Ebitengine + donburi\nthat draws what lies between frames")

	rocks := image.Rect(0, page.Min.Y+headHeight, page.Dx(), page.Max.Y-footHeight)
	for i, way := range tweens {
		picture, caption := placeRock(rocks, i, c.upright())
		t.drawRock(c, picture, way)
		c.write(caption.Add(image.Pt(0, -10)), mediumText, gold, way.name)
		c.write(caption.Add(image.Pt(0, 10)), smallText, grey, way.about)
	}

	c.write(image.Pt(x, page.Max.Y-52), mediumText, white, "Tap, click or press Space to play")
	c.write(image.Pt(x, page.Max.Y-26), smallText, grey, "Drag to fly and fire, or use arrows and Space")
}

// placeRock puts the rocks in a row or, if upright, in a column. A caption goes beside its rock if there is room.
func placeRock(area image.Rectangle, i int, upright bool) (picture image.Rectangle, caption image.Point) {
	const captionWidth, captionHeight = 130, 44
	picture = cell(area, len(tweens), 1, i)
	if upright {
		picture = cell(area, 1, len(tweens), i)
	}
	spareWidth := picture.Dx() - picture.Dy() - captionWidth
	if spareWidth >= 0 {
		picture.Min.X += spareWidth / 3
		picture.Max.X = picture.Min.X + picture.Dy()
		return picture, image.Pt(picture.Max.X+spareWidth/3+captionWidth/2, centre(picture).Y)
	}
	picture.Max.Y -= captionHeight
	return picture, image.Pt(centre(picture).X, picture.Max.Y+captionHeight/2)
}

func (t *title) drawRock(c canvas, area image.Rectangle, way tween) {
	const rockWidth = 2.6 * asteroidRadius // with room for its bumps
	r := c.pixels(area)
	scale := float64(min(r.Dx(), r.Dy())) / rockWidth
	t.render.Camera.Reset()
	t.render.Camera.Scale(scale, scale)
	t.render.Camera.Translate(float64(centre(r).X), float64(centre(r).Y))
	way.apply(t.render)
	t.render.DrawItems(c.screen, systems.Item{State: &t.rock})
}
