package layouts_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/realart"
	"github.com/parapara/parapara/layouts"
)

// speckled returns 32 × 32 pixels with that many colours and alpha values. The last pixel may be clear.
func speckled(colours, alphas int, withClear bool) *image.NRGBA {
	return fixture.Paint(32, 32, func(x, y int) color.NRGBA {
		if withClear && x == 31 && y == 31 {
			return color.NRGBA{B: 99} // a hidden colour, which does not count
		}
		i := 32*y + x
		return color.NRGBA{R: uint8(i % colours), G: uint8(i % colours >> 8), A: uint8(255 - i%alphas)}
	})
}

var (
	pixelArt   = fixture.PNG(speckled(3, 1, true))
	paintedArt = fixture.PNG(speckled(300, 1, true))
)

// looks lists each clip's style, filter and tweening.
func looks(typ *anim.Type) string {
	var all []string
	for _, clip := range typ.Clips() {
		spec := clip.Spec()
		motion := "tweens"
		if spec.NoTween {
			motion = "whole"
		}
		all = append(all, fmt.Sprintf("%s/%s/%s", spec.Style, spec.Filter, motion))
	}
	return strings.Join(all, " ")
}

func TestThePixelsDecideTheStyle(t *testing.T) {
	indexed := image.NewPaletted(image.Rect(0, 0, 100, 100), color.Palette{color.Transparent, color.White, color.Black, color.Gray{Y: 9}})
	copy(indexed.Pix[len(indexed.Pix)-3:], []byte{1, 2, 3})
	for _, c := range []struct {
		name string
		img  image.Image
		want string
	}{
		{"the fewest colours of pixel art", speckled(3, 1, true), "pixel//whole"},
		{"the most colours and alphas of pixel art", speckled(256, 4, true), "pixel//whole"},
		{"one colour more", speckled(257, 1, true), "painted//tweens"},
		{"one alpha more", speckled(1, 5, false), "painted//tweens"},
		{"a flat shape", speckled(2, 1, true), "//tweens"},
		{"an opaque tile", speckled(16, 1, false), "//tweens"},
		{"a palette, used only in the last row", indexed, "pixel//whole"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fixture.Equal(t, looks(fixture.Load(t, fixture.Files("a.png", fixture.PNG(c.img)), "a.png")), c.want)
		})
	}
}

func stubPixelFormat() {
	decodeStub = func(*layouts.File) (*layouts.Sheet, error) {
		return &layouts.Sheet{Frames: []layouts.Frame{{Image: speckled(300, 9, true)}}, Style: anim.Pixel}, nil
	}
}

func TestKeysAndFormatsOverrideThePixels(t *testing.T) {
	stubPixelFormat()
	for _, c := range []fileCase{
		{"tweened pixel art", `{"path": "pixel.png", "no_tween": false}`, "pixel//tweens"},
		{"painted by its key", `{"path": "pixel.png", "style": "painted"}`, "painted//tweens"},
		{"pixel art by its key", `{"path": "painted.png", "style": "pixel"}`, "pixel//whole"},
		{"an inherited no_tween", `{"path": "pixel.png", "no_tween": false, "clips": {"a": {"style": "pixel"}, "b": {"no_tween": true}}}`, "pixel//tweens pixel//whole"},
		{"a format of pixel art", `{"path": "a.stub"}`, "pixel/pixelated/whole"},
		{"that, tweened", `{"path": "a.stub", "no_tween": false}`, "pixel/pixelated/tweens"},
		{"that, with a filter", `{"path": "a.stub", "filter": "linear"}`, "pixel/linear/whole"},
		{"that, painted", `{"path": "a.stub", "style": "painted"}`, "painted//tweens"},
		{"rows of a sheet agree", `{"path": "pixel.png", "frame_size": 16, "clips": {"opaque": {"rows": 0}, "first": {"frame_amount": 1}}}`, "pixel//whole pixel//whole"},
		{"a margin has no say", `{"path": "pixel.png", "margin": 1}`, "//tweens"},
		{"each series of a folder by itself", `{"path": "d"}`, "painted//tweens pixel//whole"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fsys := fixture.Files("t.json", c.file, "pixel.png", pixelArt, "painted.png", paintedArt, "a.stub", "",
				"d/a1.png", pixelArt, "d/a2.png", paintedArt, "d/b1.png", pixelArt)
			fixture.Equal(t, looks(fixture.Load(t, fsys, "t.json")), c.want)
		})
	}
}

func TestATrimmedFrameHasClearPixels(t *testing.T) {
	decodeStub = func(*layouts.File) (*layouts.Sheet, error) {
		img := speckled(3, 1, false)
		return &layouts.Sheet{Frames: []layouts.Frame{{Image: img, Rect: img.Rect, Size: image.Pt(40, 32)}}}, nil
	}
	fixture.Equal(t, looks(fixture.Load(t, fixture.Files("a.stub", ""), "a.stub")), "pixel//whole")
}

func TestAGoSpecCanTweenPixelArt(t *testing.T) {
	fsys := fixture.Files("a.png", pixelArt)
	fromFS := func(spec anim.Spec, clips ...anim.Spec) (*anim.Type, error) {
		return layouts.FromFS(fsys, spec, clips...)
	}
	turnedOn := fixture.Load(t, fsys, "a.png").Spec()
	turnedOn.NoTween = false
	for _, c := range []struct {
		name string
		make func(anim.Spec, ...anim.Spec) (*anim.Type, error)
		spec anim.Spec
		want string
	}{
		{"nothing said", fromFS, anim.Spec{Path: "a.png"}, "pixel//whole"},
		{"Tween", fromFS, anim.Spec{Path: "a.png", Tween: true}, "pixel//tweens"},
		{"NoTween wins over Tween", fromFS, anim.Spec{Path: "a.png", Tween: true, NoTween: true}, "pixel//whole"},
		{"a type's spec without NoTween, to New", anim.New, turnedOn, "pixel//tweens"},
		{"a type's spec without NoTween, to FromFS", fromFS, turnedOn, "pixel//tweens"},
	} {
		t.Run(c.name, func(t *testing.T) {
			typ, err := c.make(c.spec)
			if err != nil {
				t.Fatal(err)
			}
			fixture.Equal(t, looks(typ), c.want)
		})
	}
}

func TestEndlessSkysArtIsNotTakenForPixelArt(t *testing.T) {
	clips, _ := realart.AllOfEndlessSky(t)
	for _, clip := range clips {
		if clip.Frames() > 1 && clip.Spec().Style == anim.Pixel {
			t.Errorf("%v is pixel art, by %+v; want it to tween", clip, source.ReportOn(clip).Counts)
		}
	}
}
