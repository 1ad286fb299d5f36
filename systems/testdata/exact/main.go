// Command exact draws a 15-pixel frame of pixel art at 1,024 places, and prints how
// many of them have exactly DrawImage's pixels. A test in example/web runs it in a browser.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

// The places are the cells of a square grid.
const frameSide, cellSide, gridSide = 15, 35, 32

// A pose is how every sprite of one picture is drawn.
type pose struct {
	scale        float64
	flipX, flipY bool
	// offset is the centre's from a whole pixel. At scale 1, an offset of 0 puts the frame's edges on half pixels.
	offset float64
}

// figure has a colour of its own for each pixel, and clear margins of unequal widths.
func figure() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, frameSide, frameSide))
	for y := 1; y < frameSide; y++ {
		for x := range frameSide - 2 {
			img.SetNRGBA(x, y, color.NRGBA{R: uint8(17 * x), G: uint8(17 * y), B: 200, A: 255})
		}
	}
	return img
}

func cells() (all []image.Rectangle) {
	for i := range gridSide * gridSide {
		all = append(all, image.Rect(0, 0, cellSide, cellSide).Add(image.Pt(i%gridSide, i/gridSide).Mul(cellSide)))
	}
	return all
}

func (p pose) centre(cell image.Rectangle) (x, y float64) {
	return float64(cell.Min.X+cellSide/2) + p.offset, float64(cell.Min.Y+cellSide/2) + p.offset
}

func (p pose) drawSprites(dst *ebiten.Image, typ *anim.Type) {
	w := donburi.NewWorld()
	for _, cell := range cells() {
		e := w.Entry(w.Create(components.Animation, components.Sprite, transform.Transform))
		components.Animation.Get(e).Play(typ)
		components.Sprite.SetValue(e, components.SpriteData{FlipX: p.flipX, FlipY: p.flipY})
		t := transform.GetTransform(e)
		t.LocalPosition = math.NewVec2(p.centre(cell))
		t.LocalScale = math.NewVec2(p.scale, p.scale)
	}
	systems.NewRenderSystem(nil).Draw(w, dst)
}

func (p pose) drawImages(dst, frame *ebiten.Image) {
	for _, cell := range cells() {
		var options ebiten.DrawImageOptions
		options.GeoM.Translate(-frameSide/2.0, -frameSide/2.0)
		options.GeoM.Scale(p.scale, p.scale)
		if p.flipX {
			options.GeoM.Scale(-1, 1)
		}
		if p.flipY {
			options.GeoM.Scale(1, -1)
		}
		options.GeoM.Translate(p.centre(cell))
		dst.DrawImage(frame, &options)
	}
}

func picture(draw func(*ebiten.Image)) *image.RGBA {
	dst := ebiten.NewImage(gridSide*cellSide, gridSide*cellSide)
	defer dst.Deallocate()
	draw(dst)
	return display.Read(dst)
}

// exactCopies counts the cells that are equal in both pictures, and not empty.
func exactCopies(got, want *image.RGBA) (count int) {
	for _, cell := range cells() {
		same := want.RGBAAt(cell.Min.X+cellSide/2, cell.Min.Y+cellSide/2).A == 255
		for y := cell.Min.Y; y < cell.Max.Y; y++ {
			from, to := want.PixOffset(cell.Min.X, y), want.PixOffset(cell.Max.X, y)
			same = same && bytes.Equal(got.Pix[from:to], want.Pix[from:to])
		}
		if same {
			count++
		}
	}
	return count
}

func poses() (all []pose) {
	for _, scale := range []float64{1, 2} {
		for _, offset := range []float64{0, 0.5} {
			for flips := range 4 {
				all = append(all, pose{scale: scale, offset: offset, flipX: flips&1 != 0, flipY: flips&2 != 0})
			}
		}
	}
	return all
}

type game struct {
	typ   *anim.Type
	frame *ebiten.Image
	left  []pose
}

func (g *game) Update() error {
	if len(g.left) == 0 {
		fmt.Println("the end")
		return ebiten.Termination
	}
	p := g.left[0]
	g.left = g.left[1:]
	got := picture(func(dst *ebiten.Image) { p.drawSprites(dst, g.typ) })
	want := picture(func(dst *ebiten.Image) { p.drawImages(dst, g.frame) })
	fmt.Printf("%+v: %d exact copies\n", p, exactCopies(got, want))
	return nil
}

func (*game) Draw(*ebiten.Image)         {}
func (*game) Layout(int, int) (int, int) { return 16, 16 }

func main() {
	typ, err := layouts.FromImages(anim.Spec{}, figure())
	if err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(&game{typ: typ, frame: ebiten.NewImageFromImage(figure()), left: poses()}); err != nil {
		log.Fatal(err)
	}
}
