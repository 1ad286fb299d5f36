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

const barTop = height - 34

// A button is a stretch of the bar at the bottom, which a finger can press in place of its key.
type button struct{ left, right int }

func (b button) has(x, y int) bool { return y >= barTop && x >= b.left && x < b.right }

var (
	tweenButton, swarmButton = button{430, 600}, button{600, width}

	white, grey = color.RGBA{235, 240, 255, 255}, color.RGBA{150, 160, 190, 255}
	gold, red   = color.RGBA{255, 210, 80, 255}, color.RGBA{255, 0, 60, 255}
)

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
	return &hud{sky, &text.GoTextFace{Source: font, Size: 16}, &text.GoTextFace{Source: font, Size: 56}}, err
}

func (h *hud) drawSky(screen *ebiten.Image) {
	o := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	o.GeoM.Scale(width/float64(h.sky.Bounds().Dx()), height/float64(h.sky.Bounds().Dy()))
	screen.DrawImage(h.sky, &o)
}

func (h *hud) draw(screen *ebiten.Image, g *game) {
	write := func(face text.Face, align text.Align, x, y int, c color.Color, s string) {
		o := text.DrawOptions{LayoutOptions: text.LayoutOptions{PrimaryAlign: align}}
		o.GeoM.Translate(float64(x), float64(y))
		o.ColorScale.ScaleWithColor(c)
		text.Draw(screen, s, face, &o)
	}
	write(h.small, text.AlignStart, 12, 10, white, fmt.Sprintf("Score %d     Wave %d     Lives %d", g.score, g.wave, g.lives))
	rate := ""
	if fps := ebiten.ActualFPS(); fps > 0 { // a recording has none
		rate = fmt.Sprintf("     %.0f FPS", fps)
	}
	write(h.small, text.AlignEnd, width-12, 10, grey, fmt.Sprintf("%d entities%s", g.ecs.World.Len(), rate))

	vector.FillRect(screen, 0, barTop, width, height-barTop, color.RGBA{0, 0, 0, 200}, false)
	write(h.small, text.AlignStart, 12, barTop+8, grey, "Arrows: fly    Space: laser    X: flame    R: restart")
	write(h.small, text.AlignStart, swarmButton.left+12, barTop+8, white, "A: +10,000 asteroids")
	if g.render.NoTween {
		write(h.small, text.AlignStart, tweenButton.left+12, barTop+8, red, "T: tweening OFF")
	} else {
		write(h.small, text.AlignStart, tweenButton.left+12, barTop+8, gold, "T: tweening ON")
	}
	if g.ship == nil {
		write(h.large, text.AlignCenter, width/2, 240, red, "GAME OVER")
		write(h.small, text.AlignCenter, width/2, 315, white, "Press R, or tap, to play again")
	}
}
