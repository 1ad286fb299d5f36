package viewer

import (
	"bytes"
	"fmt"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/goregular"
)

var (
	backdrop = color.RGBA{24, 26, 33, 255}
	panel    = color.RGBA{44, 48, 60, 255}
	lighter  = color.RGBA{58, 63, 78, 255}
	chosen   = color.RGBA{48, 96, 170, 255}
	ink      = color.RGBA{230, 233, 240, 255}
	faint    = color.RGBA{150, 157, 175, 255}
	amber    = color.RGBA{255, 196, 70, 255}
	green    = color.RGBA{80, 240, 130, 255}
	pink     = color.RGBA{255, 90, 200, 255}
	alarm    = color.RGBA{150, 30, 40, 255}
)

type typeface struct{ *text.GoTextFace }

func newTypeface() (typeface, error) {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	if err != nil {
		return typeface{}, err
	}
	return typeface{&text.GoTextFace{Source: source, Size: 13}}, nil
}

func (f typeface) width(s string) int { return int(text.AdvanceAt(s, len(s), f.GoTextFace)) }

func (f typeface) write(dst *ebiten.Image, s string, x, y int, c color.Color) {
	const mostRunes = 400 // a name from a file can be of any length
	var options text.DrawOptions
	options.GeoM.Translate(float64(x), float64(y))
	options.ColorScale.ScaleWithColor(c)
	text.Draw(dst, fmt.Sprintf("%.*s", mostRunes, s), f.GoTextFace, &options)
}

// within returns the part of dst that drawing should be cut to.
func within(dst *ebiten.Image, r image.Rectangle) *ebiten.Image {
	sub, _ := dst.SubImage(r).(*ebiten.Image)
	return sub
}

func fill(dst *ebiten.Image, r image.Rectangle, c color.Color) {
	vector.FillRect(dst, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), c, false)
}

func panelColour(isChosen bool) color.Color {
	if isChosen {
		return chosen
	}
	return panel
}
