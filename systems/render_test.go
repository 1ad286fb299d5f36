package systems_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

func TestTheFadeKeepsOpaqueArtOpaque(t *testing.T) {
	w := donburi.NewWorld()
	s := state(spawn(w, solids(t, anim.Looping(10), 4, red, blue), 2, 2))
	s.SeekFrame(0.5)
	pixel(t, shot(w, nil), 0, 0, 128, 0, 128, 255)
	pixel(t, shot(w, &systems.RenderOptions{NoTween: true}), 0, 0, 255, 0, 0, 255)
	pixel(t, shot(w, &systems.RenderOptions{Ahead: func() anim.Time { return 75 * ms }}), 0, 0, 64, 0, 191, 255)
	fixture.Equal(t, s.Frame(), 0.5)
}

func TestTheFadeCrossesRows(t *testing.T) {
	w := donburi.NewWorld()
	sheet := fixture.Paint(32, 24, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x / 4 * 30), uint8(y / 4 * 40), 0, 255} })
	state(spawn(w, made(t, anim.Looping(10).Grid(4, 4), sheet), 2, 2)).SeekFrame(7.5)
	pixel(t, shot(w, nil), 3, 3, 105, 20, 0, 255)
}

func TestFlipsTurnAboutThePivot(t *testing.T) {
	trimmed := fixture.Load(t, fixture.Files("a.png", fixture.Sheet(4, 1, 0), "a.json",
		`{"frames": {"f": {"frame": {"x": 0, "y": 0, "w": 10, "h": 4}, "spriteSourceSize": {"x": 4, "y": 0}, "sourceSize": {"w": 32, "h": 4}}}}`), "a.json")
	offCentre := solids(t, anim.Spec{Pivot: map[int]anim.Point{anim.EveryFrame: {X: 8}}}, 32, red)
	for _, c := range []struct {
		name                string
		typ                 *anim.Type
		flip                bool
		wantLeft, wantRight int
	}{
		{"trimmed", trimmed, false, 88, 98},
		{"trimmed and flipped", trimmed, true, 102, 112},
		{"off centre", offCentre, false, 92, 124},
		{"off centre and flipped", offCentre, true, 76, 108},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := donburi.NewWorld()
			e := spawn(w, c.typ, 100, 50)
			look(e).FlipX = c.flip
			drawn := inked(shot(w, nil))
			expect(t, "the left edge", drawn.Min.X, c.wantLeft)
			expect(t, "the right edge", drawn.Max.X, c.wantRight)
			bounds, _ := systems.Transforms.Bounds(e)
			want := anim.Rect{X: float64(drawn.Min.X), Y: float64(drawn.Min.Y), W: float64(drawn.Dx()), H: float64(drawn.Dy())}
			expect(t, "Bounds", bounds.Rect(), want)
		})
	}
}

func TestOddSizedPixelArtIsNotDistorted(t *testing.T) {
	art := fixture.Paint(5, 3, func(x, y int) color.NRGBA { return color.NRGBA{uint8(50 * x), uint8(100 * y), 0, 255} })
	w := donburi.NewWorld()
	e := spawn(w, made(t, anim.Spec{FrameAmount: 1}, art), 20, 20)
	for name, flip := range map[string]bool{"as it is": false, "flipped": true} {
		t.Run(name, func(t *testing.T) {
			look(e).FlipX = flip
			img := shot(w, nil)
			expect(t, "the area drawn", inked(img), image.Rect(18, 19, 23, 22))
			for y := range 3 {
				for x := range 5 {
					artX := x
					if flip {
						artX = 4 - x
					}
					pixel(t, img, 18+x, 19+y, uint8(50*artX), uint8(100*y), 0, 255)
				}
			}
		})
	}
}

func TestNeighboursDoNotBleed(t *testing.T) {
	w := donburi.NewWorld()
	e := spawn(w, solids(t, anim.Spec{Filter: anim.Linear, NoTween: true}, 16, green, red, green), 80.3, 60.6)
	state(e).SeekFrame(1)
	transform.SetWorldRotation(e, 30)
	for _, scale := range []float64{1.5, 0.13, 6} {
		t.Run(fmt.Sprint("at a scale of ", scale), func(t *testing.T) {
			transform.SetWorldScale(e, dmath.NewVec2(scale, scale))
			img := shot(w, nil)
			for i := 1; i < len(img.Pix); i += 4 {
				if img.Pix[i] != 0 {
					t.Fatalf("(%d, %d) has a green of %d, want none of the neighbours' colour", i%img.Stride/4, i/img.Stride, img.Pix[i])
				}
			}
			if centre := img.RGBAAt(80, 60); centre.R <= 200 {
				t.Errorf("the centre is %v, want a red above 200", centre)
			}
		})
	}
}

func TestLinearFiltering(t *testing.T) {
	columns := []color.NRGBA{black, white}
	halves := fixture.Paint(2, 2, func(x, _ int) color.NRGBA { return columns[x] })
	w := donburi.NewWorld()
	spawn(w, made(t, anim.Spec{}, halves), 10.5, 10)
	spawn(w, made(t, anim.Spec{Filter: anim.Nearest}, halves), 20.25, 10)
	img := shot(w, &systems.RenderOptions{Filter: anim.Linear})
	pixel(t, img, 10, 10, 128, 128, 128, 255)
	pixel(t, img, 20, 10, 255, 255, 255, 255)
}

func TestAdditive(t *testing.T) {
	w := donburi.NewWorld()
	spawn(w, solids(t, anim.Spec{}, 16, red), 8, 8)
	look(spawn(w, solids(t, anim.Spec{}, 4, green), 2, 2)).Additive = true
	spawn(w, solids(t, anim.Spec{Additive: 0.75}, 4, blue), 10, 2)
	img := shot(w, nil)
	pixel(t, img, 2, 2, 255, 255, 0, 255)
	pixel(t, img, 10, 2, 191, 0, 255, 255)
}

func TestAFlashEnds(t *testing.T) {
	w, system := donburi.NewWorld(), hundredTPS()
	e := spawn(w, solids(t, anim.Spec{}, 4, black), 2, 2, components.Flash)
	components.Flash.SetValue(e, components.FlashData{Color: color.NRGBA{255, 128, 0, 255}, For: 20 * ms})
	system.Update(w)
	pixel(t, shot(w, nil), 0, 0, 255, 128, 0, 255)
	system.Update(w)
	pixel(t, shot(w, nil), 0, 0, 0, 0, 0, 255)
}

func TestCrossFadeToAndFromNothing(t *testing.T) {
	w, system := donburi.NewWorld(), hundredTPS()
	s := state(spawn(w, solids(t, anim.Spec{}, 4, red), 2, 2))
	s.CrossFade(k(t, anim.Spec{Actions: []anim.Action{anim.Wait(9999)}}), 10*anim.Second)
	system.Advance(w, 7500*ms)
	pixel(t, shot(w, nil), 0, 0, 64, 0, 0, 64)
	s.CrossFade(solids(t, anim.Spec{}, 4, blue), 100*ms)
	system.Advance(w, 50*ms)
	pixel(t, shot(w, nil), 0, 0, 0, 0, 128, 128)
	system.Advance(w, 50*ms)
	pixel(t, shot(w, nil), 0, 0, 0, 0, 255, 255)
}

func TestRemovalKeepsTheOrder(t *testing.T) {
	for name, copies := range map[string]bool{"states of their own": false, "copies of one state": true} {
		t.Run(name, func(t *testing.T) {
			w, grey := donburi.NewWorld(), solids(t, anim.Spec{}, 8, white)
			var all []*donburi.Entry
			add := func() {
				e := spawn(w, grey, float64(4+len(all)), 4)
				look(e).Tint = color.NRGBA{uint8(10 * len(all)), 0, 0, 255}
				if copies && len(all)%4 > 0 {
					*state(e) = *state(all[0])
				}
				all = append(all, e)
			}
			for range 4 {
				add()
			}
			all[0].Remove()
			add()
			img := shot(w, nil)
			for x := 1; x <= 4; x++ {
				pixel(t, img, x, 0, uint8(10*x), 0, 0, 255)
			}
		})
	}
}

func TestLayersThenYThenAge(t *testing.T) {
	type rank struct {
		layer int
		y     float64
		tint  color.NRGBA
	}
	typ := solids(t, anim.Spec{}, 64, white)
	layers := []int{-70000, -1, 0, 3}
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng, w, sortByY := rand.New(rand.NewPCG(seed, 0)), donburi.NewWorld(), seed%2 == 0
			var top [4]*rank // of four heaps side by side
			for i := range 4 + rng.IntN(1+int(seed*seed)) {
				r := &rank{layers[rng.IntN(4)], float64(rng.IntN(9)-4) * 1.1, color.NRGBA{uint8(i), uint8(i >> 8), 0, 255}}
				e := spawn(w, typ, float64(20+i%4*40), r.y, maybeFlash(rng)...)
				transform.SetWorldScale(e, dmath.NewVec2(0.1, 0.5))
				look(e).Layer, look(e).Tint = r.layer, r.tint
				if old := top[i%4]; old == nil || r.layer > old.layer || r.layer == old.layer && (!sortByY || r.y >= old.y) {
					top[i%4] = r
				}
			}
			img := shot(w, &systems.RenderOptions{SortByY: sortByY})
			for i, r := range top {
				expect(t, fmt.Sprint("the top of heap ", i), img.RGBAAt(20+40*i, 0), color.RGBA(r.tint))
			}
		})
	}
}

func TestECSLayers(t *testing.T) {
	game, screen := ecs.NewECS(donburi.NewWorld()), ebiten.NewImage(4, 4)
	addSquare := func(layer ecs.LayerID, side int, colour color.NRGBA) {
		game.AddRenderer(layer, systems.NewRenderSystem(&systems.RenderOptions{Query: ecs.NewQuery(layer, nil)}).DrawECS)
		e := game.World.Entry(game.Create(layer, transform.Transform))
		components.Attach(e).Play(solids(t, anim.Spec{}, side, colour))
	}
	addSquare(1, 4, blue)
	addSquare(0, 8, red)
	game.Draw(screen)
	pixel(t, display.Read(screen), 0, 0, 0, 0, 255, 255)
	pixel(t, display.Read(screen), 3, 3, 255, 0, 0, 255)
}

func TestChildrenFollowDonburisRule(t *testing.T) {
	w := donburi.NewWorld()
	parent, child := w.Entry(w.Create(transform.Transform)), spawn(w, made(t, anim.Spec{FrameAmount: 1}, fixture.Paint(8, 2, func(int, int) color.NRGBA { return red })), 20, 10)
	transform.Transform.SetValue(parent, transform.TransformData{LocalPosition: dmath.NewVec2(50, 50), LocalRotation: 90, LocalScale: dmath.NewVec2(2, 2)})
	transform.AppendChild(parent, child, false)
	fixture.Equal(t, transform.WorldPosition(child), dmath.NewVec2(70, 60))
	fixture.Equal(t, inked(shot(w, nil)), image.Rect(68, 52, 72, 68))

	parent.Remove()
	fixture.Equal(t, inked(shot(w, nil)), image.Rect(16, 9, 24, 11))
	w.Create(components.Flash) // takes over the parent's entry
	fixture.Equal(t, inked(shot(w, nil)), image.Rect(16, 9, 24, 11))
}

func TestTheThreeDepthsDrawAlike(t *testing.T) {
	type body struct{ x, y, angle float64 }
	bodyOf := donburi.NewComponentType[body]()
	place := func(b *body) systems.Placement {
		return systems.Placement{X: b.x, Y: b.y, Rotation: b.angle}.Scaled(2, 1)
	}
	w := donburi.NewWorld()
	e := spawn(w, noisyAtlas(t, rand.New(rand.NewPCG(1, 1)), true), 60, 50, bodyOf)
	state(e).SeekFrame(1.3)
	transform.Transform.SetValue(e, transform.TransformData{LocalPosition: dmath.NewVec2(60, 50), LocalRotation: 90, LocalScale: dmath.NewVec2(2, 1)})
	bodyOf.SetValue(e, body{60, 50, math.Pi / 2})

	want := shot(w, nil)
	if inked(want).Empty() {
		t.Fatal("nothing is drawn by its transform, want the sprite")
	}
	t.Run("as an item", func(t *testing.T) {
		screen := ebiten.NewImage(160, 120)
		systems.NewRenderSystem(nil).DrawItems(screen, systems.Item{State: state(e), At: place(bodyOf.Get(e))})
		samePixels(t, display.Read(screen), want)
	})
	t.Run("by the game's own component", func(t *testing.T) {
		samePixels(t, shot(w, &systems.RenderOptions{Locator: systems.LocateBy(bodyOf, place)}), want)
	})
}

func TestItemsDrawInTheOrderGiven(t *testing.T) {
	var s anim.State
	s.Play(solids(t, anim.Spec{}, 4, white))
	items := []systems.Item{{}}
	for i := range 600 {
		items = append(items, systems.Item{State: &s, Look: &components.SpriteData{Layer: -i, Tint: color.NRGBA{uint8(i), 0, 0, 255}}})
	}
	dst := ebiten.NewImage(4, 4)
	systems.NewRenderSystem(&systems.RenderOptions{SortByY: true}).DrawItems(dst, items...)
	fixture.Equal(t, display.Read(dst).RGBAAt(0, 0), color.RGBA{599 % 256, 0, 0, 255})
}

func TestImage(t *testing.T) {
	var s anim.State
	fixture.Equal(t, systems.Image(&s), nil)
	for _, typ := range []*anim.Type{k(t, anim.Looping(10)), noisyAtlas(t, rand.New(rand.NewPCG(2, 2)), true)} {
		s.Play(typ)
		s.SeekFrame(1.9)
		for range 2 {
			got, want := display.Read(systems.Image(&s)), typ.Image(0, 1)
			fixture.Equal(t, got.Rect.Size(), typ.Size())
			for i := range len(want.Pix) / 4 {
				x, y := i%typ.Size().X, i/typ.Size().X
				r, g, b, a := want.At(x, y).RGBA()
				pixel(t, got, got.Rect.Min.X+x, got.Rect.Min.Y+y, uint8(r>>8), uint8(g>>8), uint8(b>>8), uint8(a>>8))
			}
			anim.Preload(solids(t, anim.Spec{}, 700, red)) // moves the cells to a larger page
		}
	}
}

func TestEffect(t *testing.T) {
	effect, err := systems.NewEffect([]byte(`//kage:unit pixels
package main
var Ink vec4
func Effect(color vec4, src vec2, pair vec4) vec4 {
	if color.a == 0 {
		return Ink * Param(pair) * Neighbor(src, pair, vec2(1, 0)).a
	}
	return color.gbra
}`))
	if err != nil {
		t.Fatal(err)
	}
	effect.Uniforms["Ink"] = []float32{1, 1, 0, 1}
	w, typ := donburi.NewWorld(), solids(t, anim.Looping(10), 4, red, blue)
	outlined := spawn(w, typ, 10, 10)
	look(outlined).Param = 1
	state(outlined).SeekFrame(0.25)
	spawn(w, typ, 20, 10)
	img := shot(w, &systems.RenderOptions{Effect: effect})
	pixel(t, img, 8, 10, 0, 64, 191, 255)
	pixel(t, img, 7, 10, 255, 255, 0, 255)
	fixture.Equal(t, inked(img), image.Rect(7, 8, 22, 12))
	pixel(t, img, 17, 10, 0, 0, 0, 0)

	if _, err := systems.NewEffect([]byte("package main\nfunc Effect(c vec4, s vec2, p vec4) vec4 {\nreturn nope\n}")); err == nil || !strings.Contains(err.Error(), " 3:8") {
		t.Errorf("got %v, want an error on line 3", err)
	}
}

// Each frame fills a page, so the draw needs more than the four that it can read at once.
func TestManyPages(t *testing.T) {
	var frames []image.Image
	for i := range 6 {
		img := image.NewNRGBA(image.Rect(0, 0, 4096, 64))
		for _, x := range []int{0, 2048, 4095} {
			img.SetNRGBA(x, 32, color.NRGBA{uint8(40 * i), 0, 0, 255})
		}
		frames = append(frames, img)
	}
	w, typ := donburi.NewWorld(), made(t, anim.Spec{Tween: true}, frames...)
	for i := range 6 {
		state(spawn(w, typ, float64(i), 0)).SeekFrame(float64(i) + 0.5)
	}
	img := shot(w, nil)
	for i, want := range []uint8{20, 60, 100, 140, 180, 100} {
		pixel(t, img, i, 0, want, 0, 0, 255)
	}
}

func TestPreloadingOnAnotherGoroutine(t *testing.T) {
	w := donburi.NewWorld()
	spawn(w, k(t, anim.Looping(10)), 2, 2)
	var loaders sync.WaitGroup
	for i := range 8 {
		typ := solids(t, anim.Spec{}, 100+50*i, green)
		loaders.Go(func() { anim.Preload(typ) })
		pixel(t, shot(w, nil), 0, 0, 255, 0, 0, 255)
	}
	loaders.Wait()
}

func TestASteadyDrawAllocatesNothing(t *testing.T) {
	w, rng, screen := donburi.NewWorld(), rand.New(rand.NewPCG(4, 4)), ebiten.NewImage(160, 120)
	a, b := noisyAtlas(t, rng, true), noisyAtlas(t, rng, true)
	for i := range 600 {
		e := spawn(w, a, 160*rng.Float64(), 120*rng.Float64(), components.Flash)
		look(e).Layer = i % 3
		if i%10 == 0 {
			state(e).CrossFade(b, anim.Second)
			components.Flash.SetValue(e, components.FlashData{Color: white, For: 1})
		}
	}
	system := systems.NewRenderSystem(&systems.RenderOptions{SortByY: true, Ahead: func() anim.Time { return 5 * ms }})
	draw := func() { system.Draw(w, screen) }
	// Ebitengine takes a new, empty queue whenever its render thread is behind, and
	// growing that allocates. An allocation of ours would show in every frame.
	allocations := math.Inf(1)
	for frame := 0; frame < 30 && allocations > 0; frame++ {
		allocations = testing.AllocsPerRun(20, draw)
		display.NextFrame()
	}
	expect(t, "the number of allocations", allocations, 0)
}

func TestAThousandLevelsDoNotGrowTheHeap(t *testing.T) {
	fsys := fixture.Files("a.png", fixture.Sheet(32, 16, 0), "t.json", `{"path": "a.png", "frame_size": 32}`)
	animation, render, screen := systems.NewAnimationSystem(nil), systems.NewRenderSystem(nil), ebiten.NewImage(32, 32)
	levels := func(n int) uint64 {
		for level := range n {
			lib, w := layouts.NewLibrary(fsys), donburi.NewWorld()
			if err := lib.LoadByTypedFiles("."); err != nil {
				t.Fatal(err)
			}
			lib.PreloadAll()
			spawn(w, lib.MustType("t"), 16, 16)
			animation.Update(w)
			render.Draw(w, screen)
			pixel(t, display.Read(screen), 0, 0, 4, 0, 0, 255)
			if level%10 == 0 {
				display.NextFrame()
			}
		}
		for range 8 { // Ebitengine hears of a collected image, and frees it, a frame later
			runtime.GC()
			display.NextFrame()
		}
		return fixture.Heap()
	}
	// A level's pixels are 32 KB, so keeping them would take 32 MB.
	warm := levels(100)
	now := levels(1000)
	if now > warm+1<<20 {
		t.Errorf("the heap grew from %d to %d bytes, want at most 1 MB more", warm, now)
	}
}
