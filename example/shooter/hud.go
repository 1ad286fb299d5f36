package main

import (
	"bytes"
	"fmt"
	"image/color"
	_ "image/png"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gobold"
)

const (
	barHeight = 34
	barTop    = height - barHeight
	textInset = 12
)

var (
	white = color.RGBA{235, 240, 255, 255}
	grey  = color.RGBA{150, 160, 190, 255}
	gold  = color.RGBA{255, 210, 80, 255}
	red   = color.RGBA{255, 0, 60, 255}
	shade = color.RGBA{0, 0, 0, 200}
)

// A button is a stretch of the bar at the bottom, which a finger can press in place of its key.
type button struct{ left, right int }

var (
	tweenButton = button{left: 430, right: 600}
	swarmButton = button{left: 600, right: width}
)

func (b button) contains(x, y int) bool { return y >= barTop && x >= b.left && x < b.right }

// A hud draws what is not a sprite: the sky behind, and the text in front.
type hud struct {
	sky          *ebiten.Image
	small, large *text.GoTextFace
}

func newHUD() (*hud, error) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	if err != nil {
		return nil, err
	}
	sky, _, err := ebitenutil.NewImageFromFileSystem(assets, "assets/sky.png")
	if err != nil {
		return nil, err
	}
	return &hud{
		sky:   sky,
		small: &text.GoTextFace{Source: font, Size: 16},
		large: &text.GoTextFace{Source: font, Size: 56},
	}, nil
}

func (h *hud) drawSky(screen *ebiten.Image) {
	size := h.sky.Bounds().Size()
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(width/float64(size.X), height/float64(size.Y))
	screen.DrawImage(h.sky, &options)
}

func (h *hud) draw(screen *ebiten.Image, g *game) {
	h.drawCounters(screen, g)
	h.drawBar(screen, g)
	if g.over() {
		write(screen, h.large, text.AlignCenter, width/2, 240, red, "GAME OVER")
		write(screen, h.small, text.AlignCenter, width/2, 315, white, "Press R, or tap, to play again")
	}
}

func (h *hud) drawCounters(screen *ebiten.Image, g *game) {
	const y = 10
	score := fmt.Sprintf("Score %d     Wave %d     Lives %d", g.score, g.wave, g.lives)
	write(screen, h.small, text.AlignStart, textInset, y, white, score)

	load := fmt.Sprintf("%d entities", g.ecs.World.Len())
	if fps := ebiten.ActualFPS(); fps > 0 { // a recording has none
		load += fmt.Sprintf("     %.0f FPS", fps)
	}
	write(screen, h.small, text.AlignEnd, width-textInset, y, grey, load)
}

func (h *hud) drawBar(screen *ebiten.Image, g *game) {
	label := func(left int, c color.Color, s string) {
		write(screen, h.small, text.AlignStart, left+textInset, barTop+8, c, s)
	}
	vector.FillRect(screen, 0, barTop, width, barHeight, shade, false)
	label(0, grey, "Arrows: fly    Space: laser    X: flame    R: restart")
	label(swarmButton.left, white, "A: +10,000 asteroids")
	if g.render.NoTween {
		label(tweenButton.left, red, "T: tweening OFF")
	} else {
		label(tweenButton.left, gold, "T: tweening ON")
	}
}

func write(screen *ebiten.Image, face text.Face, align text.Align, x, y int, c color.Color, s string) {
	var options text.DrawOptions
	options.PrimaryAlign = align
	options.GeoM.Translate(float64(x), float64(y))
	options.ColorScale.ScaleWithColor(c)
	text.Draw(screen, s, face, &options)
}
