package main

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

// A figureSheet is a grid of ovals. Each row has its own colour, and its own number of them.
type figureSheet struct {
	width, height, margin, spacing int
	rows                           []int
	background, guides             color.NRGBA
}

func (s figureSheet) png() string {
	pitch := image.Pt(s.width+s.spacing, s.height+s.spacing)
	around := 2*s.margin - s.spacing
	return fixture.PNG(fixture.Paint(s.rows[0]*pitch.X+around, len(s.rows)*pitch.Y+around, func(x, y int) color.NRGBA {
		x -= s.margin
		y -= s.margin
		column, row := x/pitch.X, y/pitch.Y
		if x < 0 || y < 0 || x%pitch.X >= s.width || y%pitch.Y >= s.height || row >= len(s.rows) {
			return s.guides
		}
		u := float64(2*(x%pitch.X)+1)/float64(s.width) - 1
		v := float64(2*(y%pitch.Y)+1)/float64(s.height) - 1
		if column >= s.rows[row] || u*u+v*v > 0.95 {
			return s.background
		}
		return color.NRGBA{uint8(40 * row), uint8(100 + 90*u), uint8(100 + 90*v + float64(column)), 255}
	}))
}

func figureStrip(width, height, frames int) string {
	return figureSheet{width: width, height: height, rows: []int{frames}}.png()
}

// started runs init in a folder of files, and returns the type file's text and its clips as "NAME FRAMES".
func started(t *testing.T, art, typeFile string, files ...string) (text, clips string) {
	t.Helper()
	t.Chdir(write(t, t.TempDir(), files...))
	if err := startTypeFile(art, "", io.Discard); err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, clip := range fixture.Load(t, os.DirFS("."), typeFile).Clips() {
		all = append(all, fmt.Sprint(clip.Name(), " ", clip.Frames()))
	}
	return textOf(t, typeFile), strings.Join(all, ", ")
}

func textOf(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestInitFindsASheetsGrid(t *testing.T) {
	magenta := color.NRGBA{255, 0, 255, 255}
	tiles := fixture.Paint(100, 20, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(x % 20 * 12), uint8(y * (x%20 + 3)), uint8(x / 20), 255}
	})
	for _, c := range []struct{ name, png, keys, clips string }{
		{"a strip", figureStrip(16, 16, 8), `[16, 16],`, "a 8"},
		{"frames that are not square", figureStrip(23, 31, 6), `[23, 31],`, "a 6"},
		{"one frame", figureStrip(40, 24, 1), `[40, 24],`, "a 1"},
		{"one long frame", figureStrip(10, 100, 1), `[10, 100],`, "a 1"},
		{"one pixel", figureStrip(1, 1, 1), `[1, 1],`, "a 1"},
		{"nothing visible", fixture.PNG(image.NewNRGBA(image.Rect(0, 0, 30, 30))), `[30, 30],`, "a 1"},
		{"rows of unequal length", figureSheet{width: 16, height: 16, rows: []int{4, 1, 3}}.png(), `[16, 16],`, "row0 4, row1 1, row2 3"},
		{"full rows that each loop", figureSheet{width: 16, height: 16, rows: []int{4, 4}}.png(), `[16, 16],`, "row0 4, row1 4"},
		{"spacing", figureSheet{width: 16, height: 16, spacing: 1, rows: []int{6}}.png(), `[16, 16], "spacing": [1, 0],`, "a 6"},
		{"guide lines", figureSheet{width: 16, height: 16, margin: 1, spacing: 1, rows: []int{5, 2, 4}, guides: magenta}.png(),
			`[16, 16], "margin": [1, 1], "spacing": [1, 1],`, "row0 5, row1 2, row2 4"},
		{"a flat background", figureSheet{width: 20, height: 20, rows: []int{5, 2, 3}, background: magenta}.png(), `[20, 20],`, "row0 5, row1 2, row2 3"},
		{"opaque tiles", fixture.PNG(tiles), `[20, 20],`, "a 5"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text, clips := started(t, "a.png", "a.json", "a.png", c.png)
			contains(t, text, "\n  \"frame_size\": "+c.keys+"\n")
			fixture.Equal(t, clips, c.clips)
		})
	}
}

func TestInitReadsFoldersAndExports(t *testing.T) {
	one, four, six := figureStrip(16, 16, 1), figureStrip(16, 16, 4), figureStrip(16, 16, 6)
	const atlas = `{"frames": {"run1": {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}, "run2": {"frame": {"x": 16, "y": 0, "w": 16, "h": 16}}}}`
	for _, c := range []struct {
		name, art, typeFile, clips string
		files                      []string
	}{
		{"frames", "hero/", "hero.json", "walk 2", []string{"hero/walk1.png", one, "hero/walk2.png", one}},
		{"frames with only numbers", "hero", "hero.json", "hero 2", []string{"hero/1.png", one, "hero/2.png", one}},
		{"strips", "hero", "hero.json", "idle 4, run 6", []string{"hero/idle.png", four, "hero/run.png", six}},
		{"numbered strips", "hero", "hero.json", "hit1 4, hit2 6", []string{"hero/hit1.png", four, "hero/hit2.png", six}},
		{"folders", "hero", "hero.json", "idle 2, run 6", []string{"hero/idle/1.png", one, "hero/idle/2.png", one, "hero/run/sheet.png", six}},
		{"a count in a sheet's name", "a_strip2.png", "a_strip2.json", "a_strip2 2", []string{"a_strip2.png", four}},
		{"sizes in strips' names", "hero", "hero.json", "idle 2, run 3", []string{"hero/idle (32x16).png", four, "hero/run (32x16).png", six}},
		{"an atlas", "hero.json", "hero-type.json", "run 2", []string{"hero.json", atlas, "hero.png", four}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, clips := started(t, c.art, c.typeFile, c.files...)
			fixture.Equal(t, clips, c.clips)
		})
	}
}

func TestInitKeepsNamesAsText(t *testing.T) {
	const atlas = `{"frames": {"a\n\"reverse\": true, */ %d\r\u2028": {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}}}`
	text, _ := started(t, "a.json", "a-type.json", "a.json", atlas, "a.png", figureStrip(16, 16, 1))
	contains(t, text, `//   "a\n\"reverse\": true, */ %d\r\u2028": {},`)

	if runtime.GOOS != "windows" { // which has no such file names
		const name = "a\", %s <b>"
		_, clips := started(t, "d", "d.json", "d/"+name+".png", figureStrip(16, 16, 4))
		fixture.Equal(t, clips, name+" 4")
	}
}

func TestInitOverwritesNothing(t *testing.T) {
	dir := write(t, t.TempDir(), "a.png", figureStrip(16, 16, 4), "a.json", "mine", "parapara.schema.json", "mine too")
	contains(t, command(t, dir, 1, "init", "a.png"), "a.json exists")
	contains(t, command(t, dir, 0, "init", "-o", "b.json", "a.png"), "b: 4 frames")
	fixture.Equal(t, textOf(t, filepath.Join(dir, "a.json")), "mine")
	fixture.Equal(t, textOf(t, filepath.Join(dir, "parapara.schema.json")), "mine too")
}

func TestInitWritesTheSchemaThatItNames(t *testing.T) {
	text, _ := started(t, "art/a.png", "art/a.json", "art/a.png", figureStrip(16, 16, 4))
	contains(t, text, `"$schema": "parapara.schema.json"`)
	fixture.Equal(t, textOf(t, "art/parapara.schema.json"), layouts.Schema())
}

func TestInitLeavesNothingWhenItFails(t *testing.T) {
	for _, c := range []struct{ name, art, file, reason string }{
		{"a damaged image", "a.png", "a.png", "a.png"},
		{"a folder with no images", "d", "d/notes.txt", "there are no images"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := write(t, t.TempDir(), c.file, "text")
			contains(t, command(t, dir, 1, "init", c.art), c.reason)
			written, _ := filepath.Glob(filepath.Join(dir, "*.json"))
			fixture.Equal(t, len(written), 0)
		})
	}
}
