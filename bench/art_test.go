//go:build !js

package bench

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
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
	"github.com/parapara/parapara/internal/testing/realart"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

// An artLoad is a crowd of sprites from a real game's art.
type artLoad struct {
	name   string
	n      int
	clips  func(testing.TB) []artClip
	scale  float64
	turned bool
	// linear names the linear filter and turns tweening off. Otherwise each side has its defaults.
	linear bool
	// noMotion dissolves the types that have motion.
	noMotion bool
}

var (
	characters = artLoad{name: "characters", n: 3000, clips: walkCycles, scale: 1}
	ships      = artLoad{name: "ships", n: 2000, clips: spaceClips, scale: 0.2, turned: true, linear: true}
)

// An artClip is one loop of evenly timed frames, as a type and as the cells of a sheet.
type artClip struct {
	typ   *anim.Type
	sheet image.Image
	cells []image.Rectangle
	// loose says that each frame came as a file of its own, and that the sheet was made for ganim8, which needs one.
	loose bool
	// group numbers the sorts of clip from 0, in order. A crowd has as many of one sort as of another.
	group int
}

func (c artClip) frameTime() time.Duration {
	return time.Duration(c.typ.Cycle().Seconds() * float64(time.Second) / float64(len(c.cells)))
}

// walkCycles is a figure walking in four directions, in the 64-pixel cells of a Liberated Pixel Cup sheet.
func walkCycles(tb testing.TB) (clips []artClip) {
	const path, side, firstRow = "characters/lpc-paper-doll/body.png", 64, 8
	corpus := realart.Corpus(tb)
	file, err := corpus.Open(path)
	check(tb, err)
	defer file.Close()
	sheet, err := png.Decode(file)
	check(tb, err)

	for row := firstRow; row < firstRow+4; row++ {
		spec := anim.Looping(10).Grid(side, side)
		spec.Path = path
		spec.Rows = []int{row}
		spec.Columns = []int{1, 2, 3, 4, 5, 6, 7, 8}
		clip := artClip{sheet: sheet}
		clip.typ, err = layouts.FromFS(corpus, spec)
		check(tb, err)
		for _, column := range spec.Columns {
			clip.cells = append(clip.cells, image.Rect(0, 0, side, side).Add(image.Pt(column, row).Mul(side)))
		}
		clips = append(clips, clip)
	}
	return clips
}

// spaceClips is every ship, asteroid and planet of Endless Sky. An asteroid spins, and the others are stills.
func spaceClips(tb testing.TB) (clips []artClip) {
	images := realart.EndlessSky(tb)
	for group, pattern := range []string{"ship/*.png", "asteroid/*", "planet/*.png"} {
		paths, err := fs.Glob(images, pattern)
		check(tb, err)
		for _, path := range paths {
			typ, err := layouts.Load(images, path)
			check(tb, err)
			clip := looseClip(typ)
			clip.group = group
			clips = append(clips, clip)
		}
	}
	return clips
}

// movingClips is every asteroid of Endless Sky, with motion.
func movingClips(tb testing.TB) (clips []artClip) {
	images := realart.EndlessSky(tb)
	paths, err := fs.Glob(images, "asteroid/*")
	check(tb, err)
	for _, path := range paths {
		typ, err := layouts.FromFS(images, anim.Spec{Path: path, FrameRate: 10, Motion: true})
		check(tb, err)
		clips = append(clips, artClip{typ: typ})
	}
	return clips
}

// looseClip lays a type's frames out on a sheet, a clear pixel apart.
func looseClip(typ *anim.Type) artClip {
	columns := int(math.Ceil(math.Sqrt(float64(typ.Frames()))))
	pitch := typ.Size().Add(image.Pt(1, 1))
	clip := artClip{typ: typ, loose: true}
	var bounds image.Rectangle
	for frame := range typ.Frames() {
		corner := image.Pt(frame%columns*pitch.X+1, frame/columns*pitch.Y+1)
		clip.cells = append(clip.cells, image.Rectangle{Max: typ.Size()}.Add(corner))
		bounds = bounds.Union(clip.cells[frame].Inset(-1))
	}
	sheet := image.NewRGBA(bounds)
	for frame, cell := range clip.cells {
		img := typ.Image(0, frame)
		draw.Draw(sheet, cell, img, img.Rect.Min, draw.Src)
	}
	clip.sheet = sheet
	return clip
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// A member is one of the crowd. Every side starts from the same members.
type member struct {
	clip          int
	x, y, radians float64
	elapsed       time.Duration
}

func (l artLoad) members(clips []artClip) []member {
	const steps = 64 // to a pixel: a float32 holds such places exactly, so no side rounds one differently
	groups := make([][]int, clips[len(clips)-1].group+1)
	for i, clip := range clips {
		groups[clip.group] = append(groups[clip.group], i)
	}
	rng := seeded()
	members := make([]member, l.n)
	for i := range members {
		a := &members[i]
		group := groups[i%len(groups)]
		a.clip = group[rng.IntN(len(group))]
		a.x, a.y = float64(rng.IntN(width*steps))/steps, float64(rng.IntN(height*steps))/steps
		a.elapsed = time.Duration(rng.Float64() * clips[a.clip].typ.Cycle().Seconds() * float64(time.Second))
		if l.turned {
			a.radians = 2 * math.Pi * rng.Float64()
		}
	}
	return members
}

func (l artLoad) spawn(w donburi.World, a member, with donburi.IComponentType) *donburi.Entry {
	e := w.Entry(w.Create(with, transform.Transform))
	t := transform.GetTransform(e)
	t.LocalPosition = dmath.NewVec2(a.x, a.y)
	t.LocalRotation = a.radians * (180 / math.Pi)
	t.LocalScale = dmath.NewVec2(l.scale, l.scale)
	return e
}

func (l artLoad) parapara(_ testing.TB, clips []artClip) scene {
	w := donburi.NewWorld()
	for _, a := range l.members(clips) {
		s := components.Animation.Get(l.spawn(w, a, components.Animation))
		s.Play(clips[a.clip].typ)
		s.Seek(anim.Seconds(a.elapsed.Seconds()))
	}
	animation, render := systems.NewAnimationSystem(nil), systems.NewRenderSystem(nil)
	render.NoMotion = l.noMotion
	if l.linear {
		render.Filter = anim.Linear
		render.NoTween = true
	}
	return scene{func() { animation.Update(w) }, func(dst *ebiten.Image) { render.Draw(w, dst) }}
}

// upload makes an image that lasts as long as the benchmark.
func upload(tb testing.TB, img image.Image) *ebiten.Image {
	uploaded := ebiten.NewImageFromImage(img)
	tb.Cleanup(uploaded.Deallocate)
	return uploaded
}

// uploadSheets returns each clip's sheet. Clips that share one share its image.
func uploadSheets(tb testing.TB, clips []artClip) (sheets []*ebiten.Image) {
	for i, clip := range clips {
		if i > 0 && clip.sheet == clips[i-1].sheet {
			sheets = append(sheets, sheets[i-1])
		} else {
			sheets = append(sheets, upload(tb, clip.sheet))
		}
	}
	return sheets
}

// readyFrames returns each clip's frames: sub-images of its sheet, or an image for each loose file.
func readyFrames(tb testing.TB, clips []artClip) [][]*ebiten.Image {
	frames := make([][]*ebiten.Image, len(clips))
	if clips[0].loose {
		for i, clip := range clips {
			for frame := range clip.cells {
				frames[i] = append(frames[i], upload(tb, clip.typ.Image(0, frame)))
			}
		}
		return frames
	}
	for i, sheet := range uploadSheets(tb, clips) {
		for _, cell := range clips[i].cells {
			frame, _ := sheet.SubImage(cell).(*ebiten.Image)
			frames[i] = append(frames[i], frame)
		}
	}
	return frames
}

// drawImage is the loop that a careful user writes with no library and no ECS.
func (l artLoad) drawImage(tb testing.TB, clips []artClip) scene {
	type sprite struct {
		member
		frames           []*ebiten.Image
		shown            *ebiten.Image
		frameTime        time.Duration
		centreX, centreY float64
	}
	frames := readyFrames(tb, clips)
	var sprites []sprite
	for _, a := range l.members(clips) {
		clip := clips[a.clip]
		size := clip.typ.Size()
		sprites = append(sprites, sprite{member: a, frames: frames[a.clip], frameTime: clip.frameTime(), centreX: float64(size.X) / 2, centreY: float64(size.Y) / 2})
	}
	update := func() {
		for i := range sprites {
			s := &sprites[i]
			s.elapsed += tick
			s.shown = s.frames[int(s.elapsed/s.frameTime)%len(s.frames)]
		}
	}
	options := &ebiten.DrawImageOptions{Filter: ebiten.FilterNearest}
	if l.linear {
		options.Filter = ebiten.FilterLinear
	}
	return scene{update, func(dst *ebiten.Image) {
		for i := range sprites {
			s := &sprites[i]
			options.GeoM.Reset()
			options.GeoM.Translate(-s.centreX, -s.centreY)
			if l.turned {
				options.GeoM.Scale(l.scale, l.scale)
				options.GeoM.Rotate(s.radians)
			}
			options.GeoM.Translate(s.x, s.y)
			dst.DrawImage(s.shown, options)
		}
	}}
}

// linearShader stands in for the filter that ganim8's Draw has no option for.
// It has no mipmaps, and reads no uniforms, so that the draws batch.
const linearShader = `//kage:unit pixels
package main
func Fragment(dst vec4, src vec2, color vec4) vec4 {
	low, high := src-0.5, src+0.5
	share := fract(high)
	top := mix(imageSrc0UnsafeAt(low), imageSrc0UnsafeAt(vec2(high.x, low.y)), share.x)
	bottom := mix(imageSrc0UnsafeAt(vec2(low.x, high.y)), imageSrc0UnsafeAt(high), share.x)
	return mix(top, bottom, share.y)
}`

func (l artLoad) ganim8(tb testing.TB, clips []artClip) scene {
	var animations []*ganim8.Animation
	for i, sheet := range uploadSheets(tb, clips) {
		var cells []*image.Rectangle
		for _, cell := range clips[i].cells {
			cells = append(cells, &cell)
		}
		animations = append(animations, ganim8.New(sheet, cells, clips[i].frameTime()))
	}
	w := donburi.NewWorld()
	for _, a := range l.members(clips) {
		p := peerOf.Get(l.spawn(w, a, peerOf))
		p.Animation = *animations[a.clip]
		p.UpdateWithDelta(a.elapsed)
	}
	query := donburi.NewQuery(filter.Contains(peerOf))
	update := func() {
		for e := range query.Iter(w) {
			peerOf.Get(e).UpdateWithDelta(tick)
		}
	}

	shader, err := ebiten.NewShader([]byte(linearShader))
	check(tb, err)
	options, linear := ganim8.DrawOpts(0, 0, 0, 1, 1, 0.5, 0.5), &ganim8.ShaderOptions{Shader: shader}
	return scene{update, func(dst *ebiten.Image) {
		for e := range query.Iter(w) {
			t := transform.GetTransform(e)
			options.SetPos(t.LocalPosition.X, t.LocalPosition.Y)
			options.SetScale(t.LocalScale.X, t.LocalScale.Y)
			options.SetRot(t.LocalRotation * (math.Pi / 180))
			if l.linear {
				peerOf.Get(e).DrawWithShader(dst, options, linear)
			} else {
				peerOf.Get(e).Draw(dst, options)
			}
		}
	}}
}

// settled plays two seconds, in which every frame is shown, and Ebitengine makes its mipmaps and gathers them on its atlases.
func (s scene) settled() scene {
	dst := ebiten.NewImage(width, height)
	defer dst.Deallocate()
	for range 60 {
		s.update()
		s.update()
		s.draw(dst)
		display.NextFrame()
	}
	return s
}

func compareOnArt(b *testing.B, whole bool) {
	for _, l := range []artLoad{characters, ships} {
		name := fmt.Sprintf("load=%s/n=%d/impl=", l.name, l.n)
		b.Run(name+"parapara", func(b *testing.B) { l.parapara(b, l.clips(b)).settled().run(b, l.n, whole) })
		b.Run(name+"drawimage", func(b *testing.B) { l.drawImage(b, l.clips(b)).settled().run(b, l.n, whole) })
		b.Run(name+"ganim8", func(b *testing.B) { l.ganim8(b, l.clips(b)).settled().run(b, l.n, whole) })
	}
}

// compareTweens draws the same asteroids with motion, and with the filtered dissolve.
func compareTweens(b *testing.B, whole bool) {
	for _, l := range []artLoad{
		{name: "motion", n: 1000, clips: movingClips, scale: 1, turned: true},
		{name: "dissolve", n: 1000, clips: movingClips, scale: 1, turned: true, noMotion: true},
	} {
		name := fmt.Sprintf("load=%s/n=%d/impl=parapara", l.name, l.n)
		b.Run(name, func(b *testing.B) { l.parapara(b, l.clips(b)).settled().run(b, l.n, whole) })
	}
}

// picture returns the scene after some ticks, and saves it if PARAPARA_SHOTS names a folder.
func (s scene) picture(t *testing.T, name string) *image.RGBA {
	dst := ebiten.NewImage(width, height)
	defer dst.Deallocate()
	for range 20 {
		s.update()
	}
	s.draw(dst)
	img := display.Read(dst)
	if dir := os.Getenv("PARAPARA_SHOTS"); dir != "" {
		file, err := os.Create(filepath.Join(dir, name+".png"))
		check(t, err)
		check(t, png.Encode(file, img))
		check(t, file.Close())
	}
	return img
}

// decibels is the PSNR of two pictures, which is infinite if they are equal.
func decibels(a, b *image.RGBA) float64 {
	var squares float64
	for i := range a.Pix {
		difference := float64(a.Pix[i]) - float64(b.Pix[i])
		squares += difference * difference
	}
	return 10 * math.Log10(255*255*float64(len(a.Pix))/squares)
}

func TestEverySideDrawsTheSamePicture(t *testing.T) {
	for _, c := range []struct {
		load          artLoad
		leastDecibels map[string]float64
	}{
		{characters, map[string]float64{"parapara": math.Inf(1), "ganim8": math.Inf(1)}},
		// Each side shrinks in its own way, and ganim8 with no mipmaps.
		{ships, map[string]float64{"parapara": 29, "ganim8": 24}},
	} {
		t.Run(c.load.name, func(t *testing.T) {
			l, clips := c.load, c.load.clips(t)
			want := l.drawImage(t, clips).picture(t, l.name+"-drawimage")
			for impl, side := range map[string]scene{"parapara": l.parapara(t, clips), "ganim8": l.ganim8(t, clips)} {
				got := decibels(side.picture(t, l.name+"-"+impl), want)
				if got < c.leastDecibels[impl] {
					t.Errorf("%s is %.1f dB from the DrawImage loop, want at least %g", impl, got, c.leastDecibels[impl])
				}
			}
		})
	}
}
