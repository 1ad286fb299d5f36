package layouts_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"
	"testing/synctest"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

func TestRectanglesAreFrames(t *testing.T) {
	fsys := fixture.Files("a.png", fixture.Sheet(4, 2, 0), "t.json", `{"path": "a.png", "rectangles": [[8, 4, 4, 4], [0, 0, 4, 4]],
		"clips": {"both": {}, "second": {"frames": [1]}, "own": {"rectangles": [[12, 0, 4, 4]]}}}`)
	typ := fixture.Load(t, fsys, "t.json")
	want := fixture.Cells(fixture.Load(t, fixture.Files("a.png", fixture.Sheet(4, 2, 0), "t.json",
		`{"path": "a.png", "frame_size": 4, "clips": {"both": {"frames": [6, 0]}, "second": {"frames": [0]}, "own": {"frames": [3]}}}`), "t.json"))
	fixture.Equal(t, fixture.Cells(typ), want)

	again, err := layouts.FromFS(fsys, typ.Spec())
	if err != nil {
		t.Fatal(err)
	}
	fixture.Equal(t, fixture.Cells(again), "both: 6 0")
}

func TestBadRectanglesAreRefused(t *testing.T) {
	for keys, reason := range map[string]string{
		`"path": "a.png", "rectangles": [[0, 0, 4, 4], [14, 0, 4, 4]]`:         "rectangles[1] is [14, 0, 4, 4]; it must have some area, within the image's 16 × 8",
		`"path": "a.png", "rectangles": [[0, 0, 0, 4]]`:                        "rectangles[0] is [0, 0, 0, 4]",
		`"path": "a.png", "rectangles": [[0, 0, 4, 4]], "variation_amount": 2`: "do not divide into 2 variations",
		`"path": "d", "rectangles": [[0, 0, 4, 4]]`:                            "this art is not one",
	} {
		fixture.Refused(t, fixture.Files("a.png", fixture.Sheet(4, 2, 0), "d/1.png", fixture.Sheet(1, 1, 0), "t.json", "{"+keys+"}"), "t.json", reason)
	}
}

func TestASideOrCornerIsThePivotOfEverySize(t *testing.T) {
	solid := fixture.PNG(fixture.Paint(12, 16, func(int, int) color.NRGBA { return color.NRGBA{A: 255} }))
	for word, want := range map[string]string{ // the top left corners of frames of 12 × 16 and of 4 × 8, from the pivot
		"bottom":        "{-6 -16} {-2 -8}",
		"Bottom-Centre": "{-6 -16} {-2 -8}",
		"top left":      "{0 0} {0 0}",
		"right":         "{-12 -8} {-4 -4}",
	} {
		for _, variations := range []int{1, 2} {
			text := fmt.Sprintf(`{"path": "a.png", "rectangles": [[0, 0, 12, 16], [0, 0, 4, 8]], "pivot": %q,
				"variation_amount": %d, "points": {"corner": [0, 0]}}`, word, variations)
			typ := fixture.Load(t, fixture.Files("a.png", solid, "t.json", text), "t.json")
			large, small := typ.Still(0, 0), typ.Still(variations-1, 2-variations)
			largeCorner, _ := large.Point("corner")
			smallCorner, _ := small.Point("corner")
			if got := fmt.Sprint(largeCorner, smallCorner); got != want {
				t.Errorf("%s, in %d variations: the corners are at %s, want %s", word, variations, got, want)
			}
		}
	}
	fixture.Refused(t, fixture.Files("t.json", `{"pivot": "ground"}`), "t.json", `"bottom_left"`)
}

func TestARatioOfTicksIsExact(t *testing.T) {
	typ := fixture.Load(t, fixture.Files("a.png", fixture.Sheet(4, 1, 0), "t.json", `{"path": "a.png", "frame_size": 4, "frame_rate": "60/7"}`), "t.json")
	var s anim.State
	s.Play(typ)
	for tick := range 3600 {
		if frame, _, _ := s.Pair(); frame != tick/7%4 {
			t.Fatalf("tick %d shows frame %d, want %d", tick, frame, tick/7%4)
		}
		s.Advance(anim.Second/60, nil)
	}
	fixture.Refused(t, fixture.Files("t.json", `{"frame_rate": "60/0"}`), "t.json", "frame_rate is +Inf")
}

func TestOneDurationServesEveryFrame(t *testing.T) {
	typ := fixture.Load(t, fixture.Files("a.png", fixture.Sheet(4, 1, 0), "t.json",
		`{"path": "a.png", "frame_size": 4, "durations": 80, "clips": {"all": {}, "some": {"range": [1, 4]}}}`), "t.json")
	fixture.Equal(t, typ.Cycle(), 320*anim.Millisecond)
	fixture.Equal(t, typ.MustClip("some").Cycle(), 240*anim.Millisecond)
}

func TestAGoSpecInALibraryReloads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fsys := fixture.Files("a.png", fixture.Sheet(3, 1, 0))
		lib := layouts.NewLibrary(fsys)
		spec := anim.Spec{Path: "a.png", FrameSize: image.Pt(4, 4)}
		typ, err := lib.LoadSpec("coin", spec)
		if err != nil {
			t.Fatal(err)
		}
		fixture.Equal(t, lib.MustType("coin"), typ)
		fixture.Equal(t, save(lib, fsys, "a.png", fixture.Sheet(4, 1, 50)), "reloaded;")
		fixture.Equal(t, fixture.Cells(typ), "coin: 50 51 52 53")

		_, err = lib.LoadSpec("coin", spec)
		fixture.Equal(t, fmt.Sprint(err), `the name "coin" already belongs to a.png: clip "coin"`)
	})
}
