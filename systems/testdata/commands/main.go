// Command commands draws some scenes. Built with the ebitenginedebug tag, it
// prints the commands that each sends to the GPU.
package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

type game struct {
	types  []*anim.Type
	moving *anim.Type
	effect *systems.Effect
	dst    *ebiten.Image
	frame  int
}

var scenes = []string{"warm", "warm", "different", "interleaved", "effect", "own", "crossfade", "owncrossfade", "motion", "parts", "fadedparts", "end"}

func (g *game) Layout(int, int) (int, int) { return 16, 16 }

func (g *game) Update() error {
	if g.frame >= 3*len(scenes) {
		os.Exit(0) // see display.Run
	}
	return nil
}

// Draw leaves empty frames around each scene, since the log comes a little late.
func (g *game) Draw(*ebiten.Image) {
	g.frame++
	if g.frame > 3*len(scenes) || g.frame%3 == 0 {
		return
	}
	scene := scenes[g.frame/3]
	if g.frame%3 == 1 {
		fmt.Println("scene", scene)
		return
	}
	if scene == "warm" {
		g.dst.Clear()
		return
	}
	w, rng := donburi.NewWorld(), rand.New(rand.NewPCG(1, 1))
	dressed := strings.HasSuffix(scene, "parts")
	system := systems.NewRenderSystem(&systems.RenderOptions{SortByY: scene == "interleaved" || dressed})
	sprites := 1000
	if scene == "interleaved" {
		sprites = 10_000
	}
	if dressed {
		sprites = 2000
	}
	for i := range sprites {
		e := w.Entry(w.Create(components.Animation, components.Sprite, components.Flash, transform.Transform))
		s := components.Animation.Get(e)
		s.Play(g.types[i%len(g.types)])
		if scene == "motion" && i%2 == 0 {
			s.Play(g.moving)
		}
		if strings.HasSuffix(scene, "crossfade") {
			s.CrossFade(g.types[(i+1)%len(g.types)], anim.Second)
		}
		s.Advance(anim.Time(rng.Int64N(int64(anim.Second))), nil)
		transform.SetWorldPosition(e, math.NewVec2(200*rng.Float64(), 200*rng.Float64()))
		components.Sprite.SetValue(e, components.SpriteData{Additive: i%3 == 0, Tint: color.NRGBA{uint8(i), 9, 9, 255}, Param: float32(i)})
		components.Flash.SetValue(e, components.FlashData{Color: color.NRGBA{A: 255}, For: anim.Time(i % 7)})
		if dressed {
			g.dress(e, i, scene == "fadedparts")
		}
		if strings.HasPrefix(scene, "own") {
			system.DrawItems(g.dst, systems.Item{State: s, At: systems.Placement{X: 9, Y: 9}, Look: components.Sprite.Get(e)})
		}
	}
	if scene == "effect" {
		system.Effect = g.effect
	}
	if !strings.HasPrefix(scene, "own") {
		system.Draw(w, g.dst)
	}
}

// dress gives the i-th entity four parts. Unless it may fade, it is opaque and on a whole frame.
func (g *game) dress(e *donburi.Entry, i int, mayFade bool) {
	var parts []components.Part
	for k := range 4 {
		parts = append(parts, components.Part{Skin: g.types[(i+7*k)%len(g.types)]})
	}
	if err := components.Wear(e, parts...); err != nil {
		log.Fatal(err)
	}
	if mayFade && i%5 == 0 {
		components.Animation.Get(e).CrossFade(g.types[(i+1)%len(g.types)], anim.Second)
		components.Animation.Get(e).Advance(anim.Second/7, nil)
	}
	if !mayFade {
		components.Animation.Get(e).SeekFrame(3)
		components.Sprite.Get(e).Additive = false
		components.Flash.Get(e).For = 0
	}
}

// slidingSquare returns a type with motion.
func slidingSquare() *anim.Type {
	const side = 48
	sheet := image.NewRGBA(image.Rect(0, 0, 2*side, side))
	square := image.Rect(8, 8, 36, 36)
	draw.Draw(sheet, square, image.White, image.Point{}, draw.Src)
	draw.Draw(sheet, square.Add(image.Pt(side+4, 0)), image.White, image.Point{}, draw.Src)
	spec := anim.Looping(10).Grid(side, side)
	spec.Motion = true
	t, err := layouts.FromImages(spec, sheet)
	if err != nil {
		log.Fatal(err)
	}
	return t
}

func main() {
	g := &game{dst: ebiten.NewImageWithOptions(image.Rect(0, 0, 200, 200), &ebiten.NewImageOptions{Unmanaged: true})}
	for i := range 50 {
		side := 8 + i/4
		sheet := image.NewRGBA(image.Rect(0, 0, 16*side, side))
		draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
		t, err := layouts.FromImages(anim.Looping(10).Grid(side, side), sheet)
		if err != nil {
			log.Fatal(err)
		}
		anim.Preload(t)
		g.types = append(g.types, t)
	}
	g.moving = slidingSquare()
	anim.Preload(g.moving)
	var err error
	if g.effect, err = systems.NewEffect([]byte("package main\nfunc Effect(c vec4, s vec2, p vec4) vec4 { return c * Param(p) }")); err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowVisible(false)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
