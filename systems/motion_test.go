package systems_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/motion"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/systems"
)

// ball is a frame of 96 × 64 with a shaded ball whose middle is at x.
func ball(x float64) image.Image {
	return fixture.Paint(96, 64, func(column, row int) color.NRGBA {
		dx, dy := float64(column)+0.5-x, float64(row)+0.5-32
		edge := max(0, min(16-math.Hypot(dx, dy), 2)) / 2
		return color.NRGBA{uint8(150 + 5*dx), uint8(120 + 5*dy), uint8(128 + 100*math.Sin(dx/3)*math.Cos(dy/4)), uint8(255 * edge)}
	})
}

func balls(t *testing.T, spec anim.Spec, xs ...float64) *anim.Type {
	var frames []image.Image
	for _, x := range xs {
		frames = append(frames, ball(x))
	}
	spec.FrameRate = 10
	spec.Style = anim.Painted
	return made(t, spec, frames...)
}

func squaredError(a, b *image.RGBA) (sum float64) {
	for i := range a.Pix {
		sum += math.Pow(float64(a.Pix[i])-float64(b.Pix[i]), 2)
	}
	return sum
}

// Each case draws a ball that is half-way from 36 to 44, and compares it with a frame of the ball at 40.
func TestMotionDrawsTheFrameInBetween(t *testing.T) {
	swap, err := systems.NewEffect([]byte("package main\nfunc Effect(c vec4, s vec2, p vec4) vec4 { return Neighbor(s, p, vec2(0)).bgra*0.2 + c*Param(p) }"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name  string
		spec  anim.Spec
		xs    []float64
		play  func(*anim.State)
		dress func(*donburi.Entry, *systems.RenderOptions)
	}{
		{name: "plain"},
		{name: "across a wrap", xs: []float64{44, 52, 36}, play: func(s *anim.State) { s.SeekFrame(2.5) }},
		{name: "on the way back", spec: anim.Spec{Rewind: true}, xs: []float64{36, 44, 52}, play: func(s *anim.State) { s.Seek(350 * ms) }},
		{name: "at a negative speed", play: func(s *anim.State) { s.SeekFrame(1); s.SetSpeed(-1); s.Advance(50*ms, nil) }},
		{name: "a variation", spec: anim.Spec{VariationAmount: 2}, xs: []float64{60, 50, 36, 44}, play: func(s *anim.State) { s.SetVariation(1); s.SeekFrame(0.5) }},
		{name: "a spare", spec: anim.Spec{FrameOffset: 1}, xs: []float64{60, 36, 50, 44}, play: func(s *anim.State) { s.SetSpare(1); s.Seek(50 * ms) }},
		{name: "by its pivots", spec: anim.Spec{Pivot: map[int]anim.Point{0: {X: 48, Y: 32}, 1: {X: 60, Y: 32}}}, xs: []float64{36, 56}},
		{name: "in a cross-fade", play: func(s *anim.State) {
			s.SeekFrame(0.25)
			s.CrossFade(balls(t, anim.Spec{Motion: s.Type().Spec().Motion}, 38, 46), 50*ms)
			s.Advance(25*ms, nil)
		}},
		{name: "flipped and turned", dress: func(e *donburi.Entry, _ *systems.RenderOptions) {
			look(e).FlipX = true
			transform.SetWorldRotation(e, 30)
		}},
		{name: "at a mip level", dress: func(e *donburi.Entry, _ *systems.RenderOptions) { transform.SetWorldScale(e, dmath.NewVec2(0.3, 0.3)) }},
		{name: "as pixel art", dress: func(_ *donburi.Entry, o *systems.RenderOptions) { o.Filter = anim.Pixelated }},
		{name: "tinted, faded and flashing", dress: func(e *donburi.Entry, _ *systems.RenderOptions) {
			look(e).Tint = color.NRGBA{255, 100, 30, 255}
			look(e).SetAlpha(0.7)
			components.Flash.SetValue(e, components.FlashData{Color: color.NRGBA{0, 200, 255, 100}, For: 1})
		}},
		{name: "under an effect", dress: func(e *donburi.Entry, o *systems.RenderOptions) {
			o.Effect = swap
			look(e).Param = 0.8
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			draw := func(typ *anim.Type, play func(*anim.State)) *image.RGBA {
				w, options := donburi.NewWorld(), &systems.RenderOptions{}
				e := spawn(w, typ, 80, 60, components.Flash)
				play(state(e))
				if c.dress != nil {
					c.dress(e, options)
				}
				return shot(w, options)
			}
			if c.xs == nil {
				c.xs = []float64{36, 44}
			}
			if c.play == nil {
				c.play = func(s *anim.State) { s.SeekFrame(0.5) }
			}
			truth := draw(balls(t, anim.Spec{FrameAmount: 1}, 40), func(*anim.State) {})
			dissolved := squaredError(draw(balls(t, c.spec, c.xs...), c.play), truth)
			c.spec.Motion = true
			moved := squaredError(draw(balls(t, c.spec, c.xs...), c.play), truth)
			if gain := 10 * math.Log10(dissolved/moved); gain < 12 {
				t.Errorf("motion gains %.1f dB on the dissolve, want at least 12", gain)
			}
		})
	}
}

func TestMotionIsExactAtFadeZeroAndNeverPops(t *testing.T) {
	at := func(spec anim.Spec, frame float64, options *systems.RenderOptions) *image.RGBA {
		w := donburi.NewWorld()
		state(spawn(w, balls(t, spec, 36, 44, 50), 80, 60)).SeekFrame(frame)
		return shot(w, options)
	}
	moving, whole := anim.Spec{Motion: true}, at(anim.Spec{}, 1, nil)
	samePixels(t, at(moving, 1, nil), whole)
	for _, frame := range []float64{0.9995, 1.0005} {
		got := at(moving, frame, nil)
		for i := range 160 * 120 {
			if x, y := i%160, i/160; !near(got.RGBAAt(x, y), whole.RGBAAt(x, y), 1) {
				t.Fatalf("at frame %v, (%d, %d) is %v, want %v", frame, x, y, got.RGBAAt(x, y), whole.RGBAAt(x, y))
			}
		}
	}
	// Not at 0.5, where a mix of 1 and 2 is a tie that a GPU may round either way. No mix in fifths is one.
	for _, frame := range []float64{0.2, 0.4, 0.6, 0.8} {
		samePixels(t, at(moving, frame, &systems.RenderOptions{NoMotion: true}), at(anim.Spec{}, frame, nil))
	}
}

func TestTheShaderMovesAsTheReferenceDoesAndReadsNoNeighbour(t *testing.T) {
	w, typ := donburi.NewWorld(), balls(t, anim.Spec{Motion: true, NoRepeat: true}, 18, 30)
	neighbour := solids(t, anim.Spec{}, 20, white)
	anim.Preload(neighbour, typ, solids(t, anim.Spec{}, 21, white))
	s := state(spawn(w, typ, 48, 32))
	var pose anim.Pose
	s.Pose(&pose)
	clip, _ := pose.Art.(*art.Clip)
	m := clip.Motions[0]
	field, _ := m.Field.Cut.Source.(*motion.Field)
	first, second := clip.FramesOver(m.Area, 0, 1)
	for _, fade := range []float32{0.1, 0.5, 0.9} {
		s.SeekFrame(float64(fade))
		got, want := shot(w, nil), motion.Between(first, second, field, fade)
		for i := range 160 * 120 {
			if x, y := i%160, i/160; !near(got.RGBAAt(x, y), want.RGBAAt(x, y), 2) {
				t.Fatalf("at fade %v, (%d, %d) is %v, want %v", fade, x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
			}
		}
	}
}

func TestUnrelatedFramesDissolve(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	sheet := fixture.Paint(128, 64, func(int, int) color.NRGBA {
		return color.NRGBA{uint8(rng.IntN(256)), uint8(rng.IntN(256)), uint8(rng.IntN(256)), 255}
	})
	var shots []*image.RGBA
	for _, spec := range []anim.Spec{{}, {Motion: true}} {
		w := donburi.NewWorld()
		state(spawn(w, made(t, spec.Grid(64, 64), sheet), 80, 60)).SeekFrame(0.4) // at a half, ties could round either way
		shots = append(shots, shot(w, nil))
	}
	samePixels(t, shots[1], shots[0])
}

func TestMotionFollowsAHotReload(t *testing.T) {
	at := func(typ *anim.Type, reload *anim.Type) *image.RGBA {
		w := donburi.NewWorld()
		s := state(spawn(w, typ, 80, 60))
		s.SeekFrame(0.5)
		if reload != nil {
			shot(w, nil)
			typ.Replace(reload)
			s.Refresh()
		}
		return shot(w, nil)
	}
	moving := anim.Spec{Motion: true}
	nearPixels(t, at(balls(t, moving, 30, 36), balls(t, moving, 60, 50)), at(balls(t, moving, 60, 50), nil), 1) // the two lie at different places on the pages, so a half may round either way
}

func TestShapesFollowTheFadeOnlyWithMotion(t *testing.T) {
	spec := anim.Spec{
		Points: map[string]map[int]anim.Point{"hand": {0: {X: 36, Y: 32}, 1: {X: 44, Y: 36}}, "spark": {0: {X: 48, Y: 32}}},
		Boxes:  map[string]map[int]anim.Rect{"body": {0: {X: 20, Y: 16, W: 32, H: 32}, 1: {X: 28, Y: 16, W: 40, H: 32}}},
	}
	for moves, want := range map[bool]string{false: "{-12 0} {0 0} {-28 -16 32 32}", true: "{-10 1} {0 0} {-26 -16 34 32}"} {
		spec.Motion = moves
		s := playing(balls(t, spec, 36, 44))
		s.SeekFrame(0.25)
		hand, _ := s.Point("hand")
		spark, _ := s.Point("spark") // the next frame has none, so it stays
		body, _ := s.Box("body")
		expect(t, fmt.Sprint("with motion ", moves, ", the shapes"), fmt.Sprint(hand, spark, body), want)
	}
}
