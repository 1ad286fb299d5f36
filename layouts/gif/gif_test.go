package gif_test

import (
	"bytes"
	"image"
	"image/color"
	stdgif "image/gif"
	"strings"
	"testing"
	"time"

	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts/gif"
)

// strip is a GIF four pixels wide. Each patch sets one pixel, and is then disposed of as given.
func strip(t testing.TB, loops int) string {
	g := &stdgif.GIF{
		Config: image.Config{Width: 4, Height: 1}, LoopCount: loops, Delay: []int{0, 1, 2, 30},
		Disposal: []byte{stdgif.DisposalNone, stdgif.DisposalBackground, stdgif.DisposalPrevious, 0},
	}
	for x := range 4 {
		g.Image = append(g.Image, image.NewPaletted(image.Rect(x, 0, x+1, 1), color.Palette{color.White}))
	}
	var data bytes.Buffer
	if err := stdgif.EncodeAll(&data, g); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestDisposalDelaysAndLoops(t *testing.T) {
	typ := fixture.Load(t, fixture.Files("a.GIF", strip(t, 0)), "a.GIF")
	var rows []string
	for f := range typ.Frames() {
		row := ""
		for x := range 4 {
			row += map[uint8]string{0: ".", 255: "#"}[typ.Image(0, f).NRGBAAt(x, 0).A]
		}
		rows = append(rows, row)
	}
	fixture.Equal(t, strings.Join(rows, " "), "#... ##.. #.#. #..#")
	fixture.Equal(t, fixture.Plays(typ, 70, 9), "0 0 1 2 3 3 3 3 0")
	for loops, want := range map[int]string{-1: "520ms", 2: "1.56s"} {
		typ = fixture.Load(t, fixture.Files("a.gif", strip(t, loops)), "a.gif")
		fixture.Equal(t, typ.Duration().String(), want)
		fixture.Equal(t, typ.Ends(), true)
	}
	tweened := fixture.Files("a.gif", strip(t, -1), "t.json", `{"path": "a.gif", "no_tween": false, "repeat": true}`)
	fixture.Equal(t, fixture.Plays(fixture.Load(t, tweened, "t.json"), 285, 3), "0 3.22 0.5")
}

func TestRefusals(t *testing.T) {
	whole := strip(t, 0)
	patch := "\x2c\x00\x00\x00\x00\x01\x00\x01\x00\x80\x00\x00\x00\xff\xff\xff\x02\x02\x44\x01\x00"
	for data, reason := range map[string]string{
		whole[:len(whole)-1] + "\x00;":                                         "damaged",
		"GIF89a\xff\xff\xff\xff\x00\x00\x00" + patch + ";":                     "65535 × 65535",
		"GIF89a\x00\x10\x00\x10\x00\x00\x00" + strings.Repeat(patch, 99) + ";": "the limit is 268435456",
	} {
		fixture.Refused(t, fixture.Files("a.gif", data), "a.gif", reason)
	}
}

func TestARecordingLoadsBack(t *testing.T) {
	var r gif.Recorder
	for _, red := range []uint8{10, 10, 20, 30} {
		frame := image.NewRGBA(image.Rect(0, 0, 40, 40))
		for i := range 1600 {
			frame.SetRGBA(i%40, i/40, color.RGBA{red, uint8(i % 40 * 6), uint8(i / 40 * 6), 255})
		}
		r.Add(frame, time.Second/30)
	}
	var data bytes.Buffer
	if err := r.Encode(&data); err != nil {
		t.Fatal(err)
	}
	typ := fixture.Load(t, fixture.Files("a.gif", data.String()), "a.gif")
	fixture.Equal(t, fixture.Cells(typ)+" "+typ.Cycle().String(), "a: 10 20 30 130ms")
	if c := typ.Image(0, 2).NRGBAAt(30, 10); c.G < 168 || c.G > 192 || c.B < 48 || c.B > 72 {
		t.Errorf("(30, 180, 60) came back as %v", c)
	}
}

func FuzzGIF(f *testing.F) { fixture.Fuzz(f, "a.gif", fixture.Files(), strip(f, 0), strip(f, 2)) }

func TestTheMostLoopsMeansForEver(t *testing.T) {
	fixture.Equal(t, fixture.Load(t, fixture.Files("a.gif", strip(t, 65535)), "a.gif").Ends(), false)
}

func TestDisposal4RestoresWhatWasThere(t *testing.T) {
	const controlBlock, disposalShift = "\x21\xf9\x04", 2
	previous := controlBlock + string(rune(stdgif.DisposalPrevious<<disposalShift))
	file := strip(t, 0)
	fixture.Equal(t, strings.Count(file, previous), 1)
	file = strings.Replace(file, previous, controlBlock+string(rune(4<<disposalShift)), 1)
	typ := fixture.Load(t, fixture.Files("a.gif", file), "a.gif")
	fixture.Equal(t, typ.Image(0, 3).NRGBAAt(2, 0), color.NRGBA{})
}

func TestAGitLFSPointerIsNamedAsOne(t *testing.T) {
	fixture.Refused(t, fixture.Files("a.gif", "version https://git-lfs.github.com/spec/v1\n"), "a.gif", "Git LFS pointer")
}
