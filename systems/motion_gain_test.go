package systems_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/realart"
	"github.com/parapara/parapara/systems"
)

// leastGain is the most that any sequence may lose to the dissolve, in decibels.
const leastGain = -0.5

// asteroidSequences and otherSequences are the sequences of Endless Sky by which motion is scored.
var (
	asteroidSequences = []string{
		"asteroid/gold/*", "asteroid/iron/*", "asteroid/lead/*", "asteroid/silicon/*", "asteroid/silver/*", "asteroid/titanium/*",
		"asteroid/large metal/*", "asteroid/medium metal/*", "asteroid/small metal/*",
		"asteroid/large rock/*", "asteroid/medium rock/*", "asteroid/small rock/*",
	}
	otherSequences = []string{
		"ship/void sprite adult-*", "ship/void sprite infant-*", "effect/detainer impact+*",
		"projectile/thrasher~*", "effect/smoke~*", "effect/explosion/huge~*",
	}
)

// decodeSequence decodes the images that match a pattern, in the order of their names.
func decodeSequence(t *testing.T, fsys fs.FS, pattern string) (frames []image.Image) {
	t.Helper()
	names, err := fs.Glob(fsys, pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no image matches %q: %v", pattern, err)
	}
	for _, name := range names {
		file, err := fsys.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		frame, err := png.Decode(file)
		_ = file.Close()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		frames = append(frames, frame)
	}
	return frames
}

// centred returns an image in the middle of a canvas, premultiplied.
func centred(img image.Image, size image.Point) *image.RGBA {
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(canvas, canvas.Rect, img, img.Bounds().Size().Sub(size).Div(2), draw.Src)
	return canvas
}

// gainOfMotion drops every other frame, draws each gap half-way, and compares
// those with the dropped frames. It returns motion's PSNR less the dissolve's.
func gainOfMotion(t *testing.T, frames []image.Image) (decibels float64) {
	t.Helper()
	var kept []image.Image
	for i := 0; i < len(frames); i += 2 {
		kept = append(kept, frames[i])
	}
	typ := made(t, anim.Spec{Motion: true, NoRepeat: true, FrameRate: 10, Style: anim.Painted}, kept...)
	w, size := donburi.NewWorld(), frames[0].Bounds().Size()
	s := state(spawn(w, typ, float64(size.X)/2, float64(size.Y)/2))
	fieldsFitInAnEighth(t, s)

	dst := ebiten.NewImage(size.X, size.Y)
	defer dst.Deallocate()
	errorWith := func(options *systems.RenderOptions) (sum float64) {
		renderer := systems.NewRenderSystem(options)
		for gap := range len(kept) - 1 {
			s.SeekFrame(float64(gap) + 0.5)
			dst.Clear()
			renderer.Draw(w, dst)
			sum += squaredError(display.Read(dst), centred(frames[2*gap+1], size))
		}
		return sum
	}
	decibels = 10 * math.Log10(errorWith(&systems.RenderOptions{NoMotion: true})/errorWith(nil))
	t.Logf("%+.2f dB", decibels)
	if !(decibels >= leastGain) {
		t.Errorf("motion gains %+.2f dB on the dissolve, want at least %+.1f", decibels, leastGain)
	}
	return decibels
}

func fieldsFitInAnEighth(t *testing.T, s *anim.State) {
	t.Helper()
	var pose anim.Pose
	s.Pose(&pose)
	clip, _ := pose.Art.(*art.Clip)
	var nodes, pixels int64
	for _, m := range clip.Motions {
		nodes += art.Area(m.Field.Cut.Rect.Size())
	}
	for _, frame := range clip.Frames {
		pixels += art.Area(frame.Canvas.Size())
	}
	if 8*nodes > pixels {
		t.Errorf("the fields take %d pixels, want at most an eighth of the frames' %d", nodes, pixels)
	}
}

func TestMotionRestoresDroppedFramesOfRealArt(t *testing.T) {
	images := realart.EndlessSky(t)
	for _, c := range []struct {
		name      string
		patterns  []string
		leastMean float64
	}{
		{"asteroids", asteroidSequences, 6.4},
		{"creatures and effects", otherSequences, 5.3},
	} {
		t.Run(c.name, func(t *testing.T) {
			var gains []float64
			for _, pattern := range c.patterns {
				t.Run(pattern, func(t *testing.T) {
					gains = append(gains, gainOfMotion(t, decodeSequence(t, images, pattern)))
				})
			}
			var mean float64
			for _, gain := range gains {
				mean += gain / float64(len(gains))
			}
			t.Logf("mean %+.2f dB", mean)
			if mean < c.leastMean {
				t.Errorf("the mean gain is %+.2f dB, want at least %+.1f", mean, c.leastMean)
			}
		})
	}
}

func TestMotionLosesLittleOnFlickerAndUnrelatedImages(t *testing.T) {
	images := realart.EndlessSky(t)
	for _, pattern := range []string{
		"projectile/flamethrower[~+\\-]*", "projectile/seeker[~+\\-]*", "projectile/lightning[~+\\-]*",
		"effect/gridfire cloud[~+\\-]*", "effect/seeker impact[~+\\-]*", "effect/static[~+\\-]*",
	} {
		t.Run(pattern, func(t *testing.T) { gainOfMotion(t, decodeSequence(t, images, pattern)) })
	}
	for _, pattern := range []string{"asteroid/*/spin-10.png", "outfit/b*.png", "ship/b*.png", "planet/cloud*.png"} {
		t.Run(pattern, func(t *testing.T) {
			frames := decodeSequence(t, images, pattern)
			for i := range frames {
				frames[i] = centred(frames[i], image.Pt(160, 160))
			}
			gainOfMotion(t, frames)
		})
	}
}

// turningDisc is nine frames of a round disc that turns in place. Its pattern repeats every wavelength pixels.
func turningDisc(radius, wavelength, radiansPerFrame float64, behind color.NRGBA) (frames []image.Image) {
	side := int(2*radius) + 16
	for i := range 9 {
		sin, cos := math.Sincos(float64(i) * radiansPerFrame)
		disc := fixture.Paint(side, side, func(column, row int) color.NRGBA {
			dx, dy := float64(column-side/2)+0.5, float64(row-side/2)+0.5
			u, v := cos*dx+sin*dy, cos*dy-sin*dx
			level := func(pixels float64) uint8 { return uint8(140 + 90*math.Sin(2*math.Pi*pixels/wavelength)) }
			cover := max(0, min(radius-math.Hypot(dx, dy), 1))
			return color.NRGBA{level(u), level(v), level(0.6*u + 0.5*v + 9), uint8(255 * cover)}
		})
		frame := centred(fixture.Paint(side, side, func(int, int) color.NRGBA { return behind }), image.Pt(side, side))
		draw.Draw(frame, frame.Rect, disc, image.Point{}, draw.Over)
		frames = append(frames, frame)
	}
	return frames
}

func TestMotionLosesLittleOnADiscThatTurnsInPlace(t *testing.T) {
	for name, behind := range map[string]color.NRGBA{"alone": {}, "on a tile": {10, 10, 30, 255}} {
		for _, radius := range []float64{16, 30, 48} {
			for _, wavelength := range []float64{15, 25, 40, 60, 100} {
				for _, radiansPerGap := range []float64{0.05, 0.15, 0.3, 0.45, 0.6, 0.7, 0.8, 1, 1.3, 1.6} {
					t.Run(fmt.Sprintf("%s, radius %v, waves of %v, %v rad", name, radius, wavelength, radiansPerGap), func(t *testing.T) {
						gainOfMotion(t, turningDisc(radius, wavelength, radiansPerGap/2, behind))
					})
				}
			}
		}
	}
}

func TestMotionStillTurnsADiscWhoseDetailWouldGhost(t *testing.T) {
	const radius, wavelength, radiansPerGap = 48, 15, 0.15
	if gain := gainOfMotion(t, turningDisc(radius, wavelength, radiansPerGap/2, color.NRGBA{})); gain < 6 {
		t.Errorf("motion gains %+.2f dB on the dissolve, want at least +6", gain)
	}
}
