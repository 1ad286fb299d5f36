package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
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
	write(t, dir, "t.json", fmt.Sprintf(`{"path": %q, "range": [0, %d]}`, filepath.Base(file), count))
	return mustLoad(t, dir, "t.json")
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
	img, err := png.Decode(bytes.NewReader(data))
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
	for y := range size.Y {
		for x := range size.X {
			gotPixel := at(got, x, y)
			wantPixel := at(want, x, y)
			for channel := range gotPixel {
				if off := gotPixel[channel] - wantPixel[channel]; off < -2 || off > 2 {
					t.Errorf("%s at (%d, %d) is %v, want %v", what, x, y, gotPixel, wantPixel)
					return
				}
			}
		}
	}
}

func isBlank(file *anim.Type) bool {
	for _, clip := range file.Clips() {
		for frame := range clip.Frames() {
			if slices.Max(clip.Image(0, frame).Pix) > 0 {
				return false
			}
		}
	}
	return true
}

func TestEveryCorpusCaseLoads(t *testing.T) {
	kinds := []struct{ folder, pattern string }{
		{"aseprite-json", "*.json"},
		{"texturepacker", "*.json"},
		{"sparrow", "*.xml"},
		{"aseprite-binary", "*.aseprite"},
		{"gif", "*.gif"},
		{"frames", "."},
	}
	cases := 0
	for _, kind := range kinds {
		for _, dir := range glob(t, corpus(t), kind.folder, "*") {
			cases++
			t.Run(kind.folder+"/"+filepath.Base(dir), func(t *testing.T) {
				files := glob(t, dir, kind.pattern)
				if len(files) == 0 {
					t.Errorf("there is nothing to load, want a file like %s", kind.pattern)
				}
				for _, file := range files {
					if isBlank(mustLoad(t, file)) {
						t.Errorf("%s is blank, want something drawn", file)
					}
				}
			})
		}
	}
	if cases < 40 {
		t.Errorf("found %d cases, want at least 40", cases)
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
	if compared != 34 {
		t.Errorf("compared %d frames with their exports, want 34", compared)
	}

	dir := filepath.Join(corpus(t), "aseprite-binary", "excalibur-negative-cels")
	native := mustLoad(t, dir, "beetle.aseprite")
	for _, want := range mustLoad(t, dir, "ref", "beetle.json").Clips() {
		got := native.MustClip(want.Name())
		gotPlay := fixture.Plays(got, 250, 12)
		wantPlay := fixture.Plays(want, 250, 12)
		if gotPlay != wantPlay {
			t.Errorf("%v plays %v, want %v as its export does", got, gotPlay, wantPlay)
		}
		for f := range want.Frames() {
			same(t, want.String(), got.Image(0, f), want.Image(0, f))
		}
	}
}

func TestClipsMatchTheirReferences(t *testing.T) {
	cases := []struct {
		file, clip, refs string
		first            int // the frame that the first reference shows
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
	}
	dir := corpus(t)
	for _, c := range cases {
		t.Run(c.clip, func(t *testing.T) {
			file := filepath.Join(dir, c.file)
			clip := mustLoad(t, file).MustClip(c.clip)
			refs := glob(t, filepath.Dir(file), c.refs)
			if want := c.first + len(refs); clip.Frames() != want {
				t.Fatalf("it has %d frames, want %d", clip.Frames(), want)
			}
			for i, ref := range refs {
				same(t, ref, clip.Image(0, c.first+i), readImage(t, ref))
			}
		})
	}
}

func TestEachSpriteOfASheetKeepsItsOwnTags(t *testing.T) {
	dir := filepath.Join(corpus(t), "aseprite-json", "runngun-multi-sprite")
	run := mustLoad(t, dir, "frames.json").MustClip("Player_Run")
	all := everyFrame(t, filepath.Join(dir, "frames.json"), 25)
	for f := range 4 {
		same(t, "Player_Run", run.Image(0, f), all.Image(0, 18+f))
	}
}

func TestTheAsteroidAtFrame428(t *testing.T) {
	frames := filepath.Join(corpus(t), "frames", "endless-sky-asteroid")
	dir := t.TempDir()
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
