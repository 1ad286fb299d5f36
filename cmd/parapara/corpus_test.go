package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/fixture"
)

// corpus returns the folder of other people's files, which is no part of the project.
func corpus(t *testing.T) string {
	dir := os.Getenv("PARAPARA_CORPUS")
	if dir == "" {
		t.Skip("PARAPARA_CORPUS is not set")
	}
	return dir
}

func glob(t *testing.T, parts ...string) []string {
	files, err := filepath.Glob(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func mustLoad(t *testing.T, parts ...string) *anim.Type {
	t.Helper()
	typ, err := load(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return typ
}

// everyFrame loads all of a file's frames, in its own order, through a type file.
func everyFrame(t *testing.T, file string, count int) *anim.Type {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(file))); err != nil {
		t.Fatal(err)
	}
	return mustLoad(t, write(t, dir, "t.json", fmt.Sprintf(`{"path": %q, "range": [0, %d]}`, filepath.Base(file), count)), "t.json")
}

func readImage(t *testing.T, file string) image.Image {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if filepath.Ext(file) == ".rgba" {
		return &image.NRGBA{Pix: data, Stride: 8, Rect: image.Rect(0, 0, 2, 2)}
	}
	img, err := png.Decode(strings.NewReader(string(data)))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// same compares premultiplied colours, within 2/255.
func same(t *testing.T, what string, got, want image.Image) {
	t.Helper()
	size := want.Bounds().Size()
	if got.Bounds().Size() != size {
		t.Errorf("%s is %v, want %v", what, got.Bounds().Size(), size)
		return
	}
	at := func(img image.Image, x, y int) [4]int {
		c, _ := color.RGBAModel.Convert(img.At(img.Bounds().Min.X+x, img.Bounds().Min.Y+y)).(color.RGBA)
		return [4]int{int(c.R), int(c.G), int(c.B), int(c.A)}
	}
	for i := range size.X * size.Y {
		g, w := at(got, i%size.X, i/size.X), at(want, i%size.X, i/size.X)
		for c := range g {
			if max(g[c]-w[c], w[c]-g[c]) > 2 {
				t.Errorf("%s at (%d, %d) is %v, want %v", what, i%size.X, i/size.X, g, w)
				return
			}
		}
	}
}

func TestEveryCorpusCaseLoads(t *testing.T) {
	cases := 0
	for kind, pattern := range map[string]string{"aseprite-json": "*.json", "texturepacker": "*.json", "sparrow": "*.xml", "aseprite-binary": "*.aseprite", "gif": "*.gif", "frames": "."} {
		for _, dir := range glob(t, corpus(t), kind, "*") {
			files := glob(t, dir, pattern)
			if cases++; len(files) == 0 {
				t.Errorf("%s has nothing to load", dir)
			}
			for _, file := range files {
				inked := false
				for _, c := range mustLoad(t, file).Clips() {
					for f := range c.Frames() {
						inked = inked || strings.Trim(string(c.Image(0, f).Pix), "\x00") != ""
					}
				}
				if !inked {
					t.Errorf("%s is blank", file)
				}
			}
		}
	}
	if cases < 40 {
		t.Errorf("found %d cases, want 40", cases)
	}
}

func TestNativeAsepriteMatchesItsExports(t *testing.T) {
	compared := 0
	for _, file := range glob(t, corpus(t), "aseprite-binary", "*", "*.aseprite") {
		stem := strings.TrimSuffix(file, ".aseprite")
		refs := append(glob(t, stem+".png"), glob(t, stem+"[_@][0-9]*.png")...)
		for i, ref := range refs {
			same(t, ref, everyFrame(t, file, len(refs)).Image(0, i), readImage(t, ref))
			compared++
		}
	}
	fixture.Equal(t, compared, 34)

	dir := filepath.Join(corpus(t), "aseprite-binary", "excalibur-negative-cels")
	native := mustLoad(t, dir, "beetle.aseprite")
	for _, want := range mustLoad(t, dir, "ref", "beetle.json").Clips() {
		got := native.MustClip(want.Name())
		fixture.Equal(t, fixture.Plays(got, 250, 12), fixture.Plays(want, 250, 12))
		for f := range want.Frames() {
			same(t, want.String(), got.Image(0, f), want.Image(0, f))
		}
	}
}

func TestClipsMatchTheirReferences(t *testing.T) {
	for _, c := range []struct {
		file, clip, refs string
		first            int
	}{
		{"texturepacker/stagexl-rotated-trimmed/atlas.json", "boy/frame", "ref/boy/*", 0},
		{"texturepacker/stagexl-rotated-trimmed/atlas.json", "monster/frame", "ref/monster/*", 0},
		{"texturepacker/melon-free-tex-packer/texture.json", "walk", "ref/*", 0},
		{"gif/imagers-mixed-disposal/mixed-disposal.gif", "mixed-disposal", "*.png", 0},
		{"gif/pygif-animation-zero-delays/animation-zero-delays.gif", "animation-zero-delays", "*.rgba", 0},
		{"gif/pygif-dispose-restore-background/dispose-restore-background.gif", "dispose-restore-background", "*.rgba", 0},
		// Browsers show the first image, which the suite takes as part of the second.
		{"gif/pygif-dispose-restore-previous/dispose-restore-previous.gif", "dispose-restore-previous", "*.rgba", 1},
		{"frames/kenney-explosion", "regularExplosion", "kenney-explosion/*", 0},
	} {
		file := filepath.Join(corpus(t), c.file)
		typ, refs := mustLoad(t, file).MustClip(c.clip), glob(t, filepath.Dir(file), c.refs)
		fixture.Equal(t, typ.Frames(), c.first+len(refs))
		for i, ref := range refs {
			same(t, ref, typ.Image(0, c.first+i), readImage(t, ref))
		}
	}
}

func TestEachSpriteOfASheetKeepsItsOwnTags(t *testing.T) {
	dir := filepath.Join(corpus(t), "aseprite-json", "runngun-multi-sprite")
	run, all := mustLoad(t, dir, "frames.json").MustClip("Player_Run"), everyFrame(t, filepath.Join(dir, "frames.json"), 25)
	for f := range 4 {
		same(t, "Player_Run", run.Image(0, f), all.Image(0, 18+f))
	}
}

func TestTheAsteroidAtFrame428(t *testing.T) {
	frames, dir := filepath.Join(corpus(t), "frames", "endless-sky-asteroid"), t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "spin"), os.DirFS(frames)); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "rock.json", `{"path": "spin", "template": "mf_variated_frame", "start_frame": 4.28}`)
	command(t, dir, 0, "render", "-o", "out.png", "rock.json")
	want := image.NewRGBA(image.Rect(0, 0, 60, 60))
	for name, share := range map[string]float64{"spin-04.png": 0.72, "spin-05.png": 0.28} {
		frame := image.NewRGBA(want.Rect)
		draw.Draw(frame, frame.Rect, readImage(t, filepath.Join(frames, name)), image.Point{}, draw.Src)
		for i, v := range frame.Pix {
			want.Pix[i] += uint8(min(float64(v)*share+0.5, float64(255-want.Pix[i])))
		}
	}
	same(t, "frame 4.28", readImage(t, filepath.Join(dir, "out.png")), want)
}
