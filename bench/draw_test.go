//go:build !js

package bench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"
	"github.com/yohamta/ganim8/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/systems"
)

const width, height = 1280, 720

type drawLoad struct {
	name           string
	n, side, churn int
	fade, sorted   bool
	screens        float64 // how many screens' area the sprites are spread over; 0 means 1
}

// A scene is the two halves of a frame.
type scene struct {
	update func()
	draw   func(*ebiten.Image)
}

func (l drawLoad) kinds() []kind {
	if l.sorted {
		return varied(l.side, false)
	}
	return uniform(l.side)
}

// place spawns the load's entities, and lets dress give each its animation.
// It returns what moves them, which only a sorted load does.
func (l drawLoad) place(w donburi.World, with []donburi.IComponentType, dress func(e *donburi.Entry, kind, layer int, phase time.Duration)) (move func()) {
	kinds, spread := l.kinds(), math.Sqrt(max(l.screens, 1))
	var roots []*transform.TransformData
	var last *donburi.Entry
	populate(w, l.n, l.churn, func(rng *rand.Rand) donburi.Entity {
		e := w.Entry(w.Create(append(with, transform.Transform)...))
		t, kind := transform.GetTransform(e), rng.IntN(len(kinds))
		t.LocalPosition, t.LocalRotation = dmath.NewVec2(width*spread*rng.Float64(), height*spread*rng.Float64()), 360*rng.Float64()
		dress(e, kind, rng.IntN(4), phase(rng, kinds[kind]))
		if l.sorted && last != nil && rng.IntN(9) == 0 { // a root between any two children makes it a tenth
			t.LocalPosition = dmath.NewVec2(3, 3)
			transform.AppendChild(last, e, false)
			last = nil
		} else {
			roots, last = append(roots, t), e
		}
		return e.Entity()
	})
	return func() {
		for i := 0; i < len(roots) && l.sorted; i++ {
			roots[i].LocalPosition.Y = math.Mod(roots[i].LocalPosition.Y+height+float64(i%9-4), height)
		}
	}
}

func (l drawLoad) world(b *testing.B, change func(*anim.Spec), with ...donburi.IComponentType) (w donburi.World, update func()) {
	w = donburi.NewWorld()
	types := ours(b, l.kinds(), func(s *anim.Spec) {
		s.Style = anim.Painted // which tweens, unless it is told not to
		s.NoTween = !l.fade
		if change != nil {
			change(s)
		}
	})
	if with = append(with, components.Animation); l.sorted {
		with = append(with, components.Sprite)
	}
	move := l.place(w, with, func(e *donburi.Entry, kind, layer int, phase time.Duration) {
		s := components.Animation.Get(e)
		s.Play(types[kind])
		if s.Seek(anim.Seconds(phase.Seconds())); l.sorted {
			components.Sprite.Get(e).Layer = layer
		}
	})
	system := systems.NewAnimationSystem(nil)
	return w, func() { move(); system.Update(w) }
}

func (l drawLoad) parapara(b *testing.B) scene {
	w, update := l.world(b, nil)
	system := systems.NewRenderSystem(&systems.RenderOptions{SortByY: l.sorted, Filter: anim.Nearest})
	return scene{update, func(dst *ebiten.Image) { system.Draw(w, dst) }}
}

// depth is what OrderedQuery sorts by. It is kept up to date in the update, which Submit does not time.
type depth struct{ layer, order int }

func (d depth) Order() int { return d.order }

var depthOf = donburi.NewComponentType[depth]()

const peerShader = `//kage:unit pixels
package main
var Fade float
func Fragment(dst vec4, src vec2, color vec4) vec4 {
	return mix(imageSrc0UnsafeAt(src), imageSrc1UnsafeAtFromSrc0Pos(src), Fade)
}`

func (l drawLoad) ganim8(b *testing.B) scene {
	w, kinds := donburi.NewWorld(), l.kinds()
	animations, with := theirs(kinds), []donburi.IComponentType{peerOf}
	if l.sorted {
		with = append(with, depthOf)
	}
	move := l.place(w, with, func(e *donburi.Entry, kind, layer int, phase time.Duration) {
		p := peerOf.Get(e)
		p.Animation = *animations[kind]
		if p.UpdateWithDelta(phase); l.sorted {
			depthOf.Get(e).layer = layer
		}
	})
	query, ordered := donburi.NewQuery(filter.Contains(peerOf)), donburi.NewOrderedQuery[depth](filter.Contains(peerOf))
	update := func() {
		move()
		for e := range query.Iter(w) {
			if peerOf.Get(e).UpdateWithDelta(tick); l.sorted {
				d := depthOf.Get(e)
				d.order = d.layer<<20 + int(16*transform.WorldPosition(e).Y)
			}
		}
	}

	// The options, the uniforms and the second frames are made once, as a careful user would.
	options := ganim8.DrawOpts(0, 0, 0, 1, 1, 0.5, 0.5)
	// Its draws leave Ebitengine's filter at FilterNearest, which is what ours name.
	pose := func(e *donburi.Entry) *ganim8.DrawOptions {
		t := transform.GetTransform(e)
		at, degrees, scale := t.LocalPosition, t.LocalRotation, t.LocalScale
		if l.sorted {
			at, degrees, scale = transform.WorldPosition(e), transform.WorldRotation(e), transform.WorldScale(e)
		}
		options.X, options.Y, options.Rotate, options.ScaleX, options.ScaleY = at.X, at.Y, degrees*(math.Pi/180), scale.X, scale.Y
		return options
	}
	if !l.fade {
		return scene{update, func(dst *ebiten.Image) {
			all := query.Iter(w)
			if l.sorted {
				all = ordered.IterOrdered(w, depthOf)
			}
			for e := range all {
				peerOf.Get(e).Draw(dst, pose(e))
			}
		}}
	}
	shader, err := ebiten.NewShader([]byte(peerShader))
	if err != nil {
		b.Fatal(err)
	}
	sheet, fade, each := ebiten.NewImageFromImage(kinds[0].sheet), []float32{0}, kinds[0].durations[0]
	var frames []*ebiten.Image
	for _, r := range ganim8.NewGrid(l.side, l.side, sheet.Bounds().Dx(), l.side).Frames() {
		frame, _ := sheet.SubImage(*r).(*ebiten.Image)
		frames = append(frames, frame)
	}
	mix := &ganim8.ShaderOptions{Shader: shader, Uniforms: map[string]any{"Fade": fade}}
	return scene{update, func(dst *ebiten.Image) {
		for e := range query.Iter(w) {
			p := peerOf.Get(e)
			fade[0], mix.Images[0] = float32(p.Timer()%each)/float32(each), frames[p.Position()%len(frames)]
			p.DrawWithShader(dst, pose(e), mix)
		}
	}}
}

// floor hands Ebitengine vertices that are ready, in the chunks that suit it best, with the least shader that does the job.
func (l drawLoad) floor(b *testing.B) scene {
	const chunk = 1024
	colour := "imageSrc0UnsafeAt(src)"
	if l.fade {
		colour = "mix(imageSrc0UnsafeAt(src), imageSrc0UnsafeAt(src+custom.xy), custom.z)"
	}
	shader, err := ebiten.NewShader([]byte("//kage:unit pixels\npackage main\nfunc Fragment(dst vec4, src vec2, color vec4, custom vec4) vec4 { return " + colour + " }"))
	if err != nil {
		b.Fatal(err)
	}
	rng, side := seeded(), float64(l.side)
	var vertices []ebiten.Vertex
	var indices []uint32
	for i := range uint32(l.n) {
		var m ebiten.GeoM
		m.Translate(-side/2, -side/2)
		m.Rotate(2 * math.Pi * rng.Float64())
		m.Translate(width*rng.Float64(), height*rng.Float64())
		for corner := range 4 {
			u, v := side*float64(corner%2), side*float64(corner/2)
			x, y := m.Apply(u, v)
			vertices = append(vertices, ebiten.Vertex{DstX: float32(x), DstY: float32(y), SrcX: float32(u + side*float64(i%15)), SrcY: float32(v), Custom0: float32(side), Custom2: 0.5})
		}
		indices = append(indices, 4*i, 4*i+1, 4*i+2, 4*i+1, 4*i+3, 4*i+2)
	}
	options := &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{ebiten.NewImageFromImage(uniform(l.side)[0].sheet)}}
	return scene{func() {}, func(dst *ebiten.Image) {
		for part := range slices.Chunk(vertices, 4*chunk) {
			dst.DrawTrianglesShader32(part, indices[:len(part)/4*6], shader, options)
		}
	}}
}

// run plays whole frames, and reports the time and the allocations of either
// the draw alone, or the update, the draw and the wait for the pixels.
func (s scene) run(b *testing.B, n int, whole bool) {
	dst := ebiten.NewImage(width, height)
	defer dst.Deallocate()
	var times []time.Duration
	var before, after runtime.MemStats
	var allocations, bytes uint64
	frame := func() {
		if whole {
			// Ebitengine allocates for each read of the pixels. Until the collector has run, that is
			// fresh memory, and its page faults would slow whichever side comes first by up to a third.
			runtime.GC()
		}
		dst.Clear()
		runtime.ReadMemStats(&before)
		start := time.Now()
		if s.update(); !whole {
			runtime.ReadMemStats(&before)
			start = time.Now()
		}
		if s.draw(dst); whole {
			dst.At(0, 0)
		}
		took := time.Since(start)
		runtime.ReadMemStats(&after)
		times, allocations, bytes = append(times, took), allocations+after.Mallocs-before.Mallocs, bytes+after.TotalAlloc-before.TotalAlloc
		dst.At(0, 0) // so that the rasteriser is idle during the next frame's timing
		display.NextFrame()
	}
	for range 4 {
		frame()
	}
	if !slices.ContainsFunc(display.Read(dst).Pix, func(v uint8) bool { return v > 0 }) {
		b.Fatal("nothing was drawn")
	}
	times, allocations, bytes = nil, 0, 0
	runtime.GC()
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
	slices.Sort(times)
	median := float64(times[len(times)/2])
	b.ReportMetric(median, "ns/op")
	b.ReportMetric(median/float64(n), "ns/entity")
	b.ReportMetric(float64(allocations/uint64(b.N)), "allocs/op")
	b.ReportMetric(float64(bytes/uint64(b.N)), "B/op")
}

func compare(b *testing.B, whole bool, loads ...drawLoad) {
	for _, l := range loads {
		name := fmt.Sprintf("load=%s/n=%d/impl=", l.name, l.n)
		b.Run(name+"parapara", func(b *testing.B) { l.parapara(b).run(b, l.n, whole) })
		b.Run(name+"ganim8", func(b *testing.B) { l.ganim8(b).run(b, l.n, whole) })
		b.Run(name+"floor", func(b *testing.B) { l.floor(b).run(b, l.n, whole) })
	}
}

func BenchmarkSubmit(b *testing.B) {
	compare(b, false,
		drawLoad{name: "fade", n: 100, side: 8, fade: true}, drawLoad{name: "fade", n: 1000, side: 8, fade: true},
		drawLoad{name: "fade", n: 10_000, side: 8, fade: true}, drawLoad{name: "fade", n: 100_000, side: 8, fade: true},
		drawLoad{name: "plain", n: 10_000, side: 8}, drawLoad{name: "sorted", n: 10_000, side: 8, sorted: true},
		drawLoad{name: "sorted", n: 100_000, side: 8, sorted: true}, drawLoad{name: "sorted", n: 1_000_000, side: 8, sorted: true},
		drawLoad{name: "churned", n: 10_000, side: 8, fade: true, churn: 20_000})
	compareOnArt(b, false)
	compareTweens(b, false)
	submitParties(b)
}

func BenchmarkFrame(b *testing.B) {
	compare(b, true,
		drawLoad{name: "fade", n: 10_000, side: 8, fade: true}, drawLoad{name: "fade32", n: 10_000, side: 32, fade: true},
		drawLoad{name: "plain", n: 10_000, side: 8}, drawLoad{name: "plain32", n: 10_000, side: 32},
		drawLoad{name: "plain", n: 1, side: 8}) // what a frame costs whatever is in it
	compareOnArt(b, true)
	compareTweens(b, true)
}

// BenchmarkDraw times the other ways to draw, as Submit does; a name that ends in -frame is timed as Frame is.
func BenchmarkDraw(b *testing.B) {
	type body struct{ x, y, angle float64 }
	bodyOf := donburi.NewComponentType[body]()
	place := func(b *body) systems.Placement { return systems.Placement{X: b.x, Y: b.y, Rotation: b.angle} }
	for _, name := range []string{"items-one-by-one", "items-together", "image", "own-positions", "off-screen", "linear", "linear-frame", "cross-fade", "between-ticks", "flash", "trimmed"} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("load=%s/n=%d/impl=parapara", name, n), func(b *testing.B) {
				l := drawLoad{n: n, side: 8, fade: true, screens: map[string]float64{"off-screen": 100}[name]}
				w, update := l.world(b, nil, map[string][]donburi.IComponentType{"flash": {components.Flash}, "own-positions": {bodyOf}}[name]...)
				system, other := systems.NewRenderSystem(&systems.RenderOptions{Filter: anim.Nearest}), ours(b, uniform(10), nil)[0]
				draw, ragged := func(dst *ebiten.Image) { system.Draw(w, dst) }, raggedType(b)
				var states []*anim.State
				var bodies []body
				for e := range components.Animation.Iter(w) {
					s, t := components.Animation.Get(e), transform.GetTransform(e)
					states, bodies = append(states, s), append(bodies, body{t.LocalPosition.X, t.LocalPosition.Y, t.LocalRotation})
					switch name {
					case "own-positions":
						bodyOf.SetValue(e, bodies[len(bodies)-1])
					case "cross-fade":
						s.CrossFade(other, 1e6*anim.Second)
					case "flash":
						components.Flash.Get(e).For, components.Flash.Get(e).Color.A = 1e6*anim.Second, 128
					case "trimmed":
						s.Switch(ragged)
					}
				}
				switch name {
				case "items-one-by-one", "items-together":
					var items []systems.Item
					draw = func(dst *ebiten.Image) {
						for i, s := range states {
							if items = append(items, systems.Item{State: s, At: place(&bodies[i])}); name == "items-one-by-one" || i == n-1 {
								system.DrawItems(dst, items...)
								items = items[:0]
							}
						}
					}
				case "image":
					draw = func(dst *ebiten.Image) {
						for i, s := range states {
							var o ebiten.DrawImageOptions
							o.GeoM.Translate(bodies[i].x, bodies[i].y)
							dst.DrawImage(systems.Image(s), &o)
						}
					}
				case "own-positions":
					system.Locator = systems.LocateBy(bodyOf, place)
				case "linear", "linear-frame":
					system.Filter = anim.Linear
				case "between-ticks":
					system.Ahead = func() anim.Time { return 7 * anim.Millisecond }
				}
				scene{update, draw}.run(b, n, name == "linear-frame")
			})
		}
	}
}
