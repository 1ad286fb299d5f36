package layouts_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

// doubles gives a type's size, the cut of each frame's @2x copy, and why any were left out.
func doubles(typ *anim.Type) string {
	text := fmt.Sprint(typ.Size())
	for _, frame := range fixture.Frames(typ) {
		if frame.Double != nil {
			text += fmt.Sprint(" ", frame.Double.Cut.Rect)
		}
	}
	if why := source.ReportOn(typ).NotDoubled; why != nil {
		text += " " + why.Error()
	}
	return text
}

func TestCopiesAtTwiceTheSize(t *testing.T) {
	one, two := fixture.Sheet(1, 1, 0), fixture.Sheet(2, 2, 0)
	strip := func(width, height int) string { return fixture.PNG(image.NewNRGBA(image.Rect(0, 0, width, height))) }
	for _, c := range []struct {
		name, load string
		files      []string
		want       string
	}{
		{"an image", "a.png", []string{"a.png", one, "a@2x.png", two}, "(4,4) (0,0)-(8,8)"},
		{"a sheet with a margin", "t.json", []string{"t.json", `{"path": "a.png", "margin": 1, "frame_amount": 2}`, "a.png", two, "a@2x.png", fixture.Sheet(4, 4, 0)}, "(3,6) (2,2)-(8,14) (8,2)-(14,14)"},
		{"a folder", "d", []string{"d/s-0.png", one, "d/s-0@2x.png", two, "d/s-1.png", one, "d/s-1@2X.png", two}, "(4,4) (0,0)-(8,8) (0,0)-(8,8)"},
		{"a template", "t.json", []string{"t.json", `{"path": "d", "template": 3}`, "d/1.png", one, "d/1@2x.png", two}, "(4,4) (0,0)-(8,8)"},
		{"only copies", "d", []string{"d/s-0@2x.png", two}, "(8,8)"},
		{"a swizzle mask", "d", []string{"d/s-0.png", one, "d/s-0@sw.png", two}, "(4,4)"},
		{"a frame without one", "d", []string{"d/s-0.png", one, "d/s-0@2x.png", two, "d/s-1.png", one}, "(4,4) d/s-1.png has none, and every frame of a clip needs one"},
		{"another size", "a.png", []string{"a.png", one, "a@2x.png", strip(8, 7)}, "(4,4) a@2x.png: it is 8 × 7; it must be 8 × 8, twice a.png"},
		{"a damaged one", "a.png", []string{"a.png", one, "a@2x.png", two[:50]}, "(4,4) a@2x.png: the image is damaged or cut short: png: invalid format: not enough pixel data"},
		{"a folder by that name", "a.png", []string{"a.png", one, "a@2x.png/b", ""}, "(4,4) a@2x.png: not a plain file"},
		{"a frame past the limit", "a.png", []string{"a.png", strip(2049, 1), "a@2x.png", strip(4098, 2)}, "(2049,1) a@2x.png: a frame is 4098 × 2; each side must be from 1 to 4096"},
		{"an image past the limit", "t.json", []string{"t.json", `{"path": "a.png", "frame_amount": 9}`, "a.png", strip(9000, 1), "a@2x.png", strip(18000, 2)}, "(1000,1) a@2x.png: an image is 18000 × 2; the limits are 16384 a side and 67108864 pixels"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fixture.Equal(t, doubles(fixture.Load(t, fixture.Files(c.files...), c.load)), c.want)
		})
	}
}

func TestHotReloadFollowsACopy(t *testing.T) {
	for _, name := range []string{"d", "d/a.png"} {
		synctest.Test(t, func(t *testing.T) {
			fsys := fixture.Files("d/a.png", fixture.Sheet(1, 1, 0))
			lib := layouts.NewLibrary(fsys)
			typ, err := lib.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			fixture.Equal(t, poll(lib, 60), "")
			fixture.Equal(t, save(lib, fsys, "d/a@2x.png", "half saved"), "reloaded;")
			if got := doubles(typ); !strings.Contains(got, "not a PNG") {
				t.Errorf("%s: got %s, want the copy left out", name, got)
			}
			fixture.Equal(t, save(lib, fsys, "d/a@2x.png", fixture.Sheet(2, 2, 0)), "reloaded;")
			fixture.Equal(t, doubles(typ), "(4,4) (0,0)-(8,8)")
			delete(fsys, "d/a@2x.png")
			fixture.Equal(t, poll(lib, 60), "reloaded;")
			fixture.Equal(t, doubles(typ), "(4,4)")
		})
	}
}
