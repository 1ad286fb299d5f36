package main

import (
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
)

func solid(c color.NRGBA) image.Image {
	return fixture.Paint(8, 8, func(int, int) color.NRGBA { return c })
}

func TestTracePrintsALineATick(t *testing.T) {
	dir := project(t)
	cases := []struct {
		name, call string
		want       []string
	}{
		{
			name: "a loop with markers",
			call: "trace -clip spin -tps 15 -ticks 5 -events t.json",
			want: []string{
				"0 0 1 0",
				"1 0 1 0.6667 @go",
				`2 1 2 0.3333 @"a b"`,
				"3 2 0 0",
				"4 2 0 0.6667",
				"5 0 1 0.3333 @loop @go",
			},
		},
		{
			name: "a clip that starts hidden, and ends",
			call: "trace -clip ../up -tps 20 -speed 2 -ticks 2 -events t.json",
			want: []string{
				"0 - - 0",
				"1 0 0 0",
				"2 0 0 0 done @finished",
			},
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := command(t, dir, 0, strings.Fields(c.call)...)
			if want := strings.Join(c.want, "\n") + "\n"; got != want {
				t.Errorf("it printed\n%swant\n%s", got, want)
			}
		})
	}
}

func TestTraceCountsFoldedEvents(t *testing.T) {
	out := command(t, project(t), 0, "trace", "-clip", "spin", "-speed", "1800000", "-ticks", "1", "-events", "t.json")
	contains(t, out, "@loop*100000")
}

func TestInfoGoesOnPastABadFile(t *testing.T) {
	out := command(t, project(t), 1, "info", "-json", "bad.json", "t.json")
	withoutSpaces := strings.Join(strings.Fields(out), "")
	contains(t, withoutSpaces, `[{"file":"t.json","clips":[{"name":"spin","frames":3,"variations":2,"width":8,"height":8,"seconds":0.3,"ends":false,`+
		`"style":"neither","style_from":"pixels","counts":{"colours":4,"alphas":1,"clear":false},"tweens":true,"doubled":false},`)
	contains(t, out, "parapara: bad.json: not valid JSON")
}

func TestFramesStayInsideTheirFolder(t *testing.T) {
	dir := project(t)
	command(t, dir, 0, "frames", "-o", "out", "t.json")
	got, err := fs.Glob(os.DirFS(dir), "*/*/*/*.png")
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"out/._/up/0-0.png", "out/._/up/1-0.png"}; !slices.Equal(got, want) {
		t.Errorf("the clip ../up is in %q, want %q", got, want)
	}
	same(t, "frame 1", readImage(t, filepath.Join(dir, "out", "spin", "0-1.png")), solid(blue))
}

func TestAClipsFolderIsSafeOnEveryFileSystem(t *testing.T) {
	cases := []struct{ name, clip, want string }{
		{"a plain name", "Walk", "Walk"},
		{"another clip's name in other letter case", "run", "run#2"},
		{"a root and refused characters", `/a\b:`, "_/a_b_"},
		{"a device", "nul", "_nul"},
		{"no name", "", "_"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			folders := folderSet{}
			folders.claim("Run")
			if got := folders.claim(c.clip); got != c.want {
				t.Errorf("the folder for %q is %q, want %q", c.clip, got, c.want)
			}
		})
	}
}

func TestRenderDrawsOneTick(t *testing.T) {
	dir := project(t)
	cases := []struct {
		name, flag string
		want       color.NRGBA
	}{
		{"halfway from red to blue", "-tick=3", color.NRGBA{128, 0, 128, 255}},
		{"the second variation", "-variation=1", grey},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			command(t, dir, 0, "render", "-clip", "spin", c.flag, "-o", "a.png", "t.json")
			same(t, "the image", readImage(t, filepath.Join(dir, "a.png")), solid(c.want))
		})
	}
}

func TestRenderRecordsOneCycle(t *testing.T) {
	dir := project(t)
	command(t, dir, 0, "render", "-clip", "spin", "-o", "a.gif", "t.json")
	recording := mustLoad(t, dir, "a.gif")
	if recording.Frames() != 15 || recording.Cycle() != 300*anim.Millisecond {
		t.Errorf("the GIF has %d frames in %v, want 15 in 300ms", recording.Frames(), recording.Cycle())
	}
	same(t, "the frame at 40 ms", recording.Image(0, 2), solid(color.NRGBA{153, 0, 102, 255}))
}
