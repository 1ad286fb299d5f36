// Command wholeart draws all of Endless Sky's art, and then some icons. Built with
// the ebitenginedebug tag, it prints the commands that each scene sends to the GPU.
package main

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"log"
	"math/rand/v2"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/realart"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

// side is the destination's. It is small to spare the rasteriser, and every sprite's centre is on it.
const side = 16

func main() {
	preload := flag.Bool("preload", false, "preload the art before the game starts")
	flag.Parse()
	clips, err := realart.LoadEndlessSky(log.Println)
	if err != nil || len(clips) < 700 {
		log.Fatalf("%d clips loaded, want at least 700: %v", len(clips), err)
	}
	if *preload {
		anim.Preload(clips...)
	}
	log.Fatal(display.Run(func() int {
		dst := ebiten.NewImageWithOptions(image.Rect(0, 0, side, side), &ebiten.NewImageOptions{Unmanaged: true})
		drawCrowd(dst, "life size", crowd(clips, 1))
		drawCrowd(dst, "mixed zooms", crowd(clips, 2, 1, 0.5, 0.3, 0.2, 0.1, 0.05))
		drawIcons(dst)
		beginScene("end")
		runtime.KeepAlive(clips)
		return 0
	}))
}

// beginScene leaves empty frames before the name, since the log comes a little late.
func beginScene(name string) {
	for range 3 {
		display.NextFrame()
	}
	fmt.Println("scene", name)
}

// crowd is 10,000 turned sprites, which take the clips in turn and the scales at random.
func crowd(clips []*anim.Type, scales ...float64) donburi.World {
	w, rng := donburi.NewWorld(), rand.New(rand.NewPCG(1, 1))
	for i := range 10_000 {
		e := w.Entry(w.Create(components.Animation, transform.Transform))
		s := components.Animation.Get(e)
		s.Play(clips[i%len(clips)])
		s.Advance(anim.Seconds(2*rng.Float64()), nil)
		scale := scales[rng.IntN(len(scales))]
		t := transform.GetTransform(e)
		t.LocalPosition = math.NewVec2(side*rng.Float64(), side*rng.Float64())
		t.LocalRotation = 360 * rng.Float64()
		t.LocalScale = math.NewVec2(scale, scale)
	}
	return w
}

// drawCrowd names the second draw, as the first also fills the pages.
func drawCrowd(dst *ebiten.Image, name string, w donburi.World) {
	system := systems.NewRenderSystem(&systems.RenderOptions{SortByY: true})
	beginScene("first draw at " + name)
	system.Draw(w, dst)
	beginScene(name)
	system.Draw(w, dst)
}

func drawIcons(dst *ebiten.Image) {
	const iconSide = 32
	system := systems.NewRenderSystem(nil)
	states := make([]anim.State, 100)
	beginScene("icons")
	for i := range states {
		icon, err := layouts.FromImages(anim.Spec{}, fixture.Paint(iconSide, iconSide, func(x, y int) color.NRGBA {
			return color.NRGBA{R: uint8(8 * x), G: uint8(8 * y), B: uint8(i), A: 255}
		}))
		if err != nil {
			log.Fatal(err)
		}
		states[i].Play(icon)
		system.DrawItems(dst, systems.Item{State: &states[i]})
		display.NextFrame()
	}
	runtime.KeepAlive(states)
}
