package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
)

// balls is a sheet of 64 × 64 frames, in which a shaded ball moves 4 pixels a frame. Each row is a variation.
func balls(frames, variations int) *image.NRGBA {
	return fixture.Paint(64*frames, 64*variations, func(x, y int) color.NRGBA {
		dx, dy := float64(x%64-16-4*(x/64)), float64(y%64-32)
		edge := max(0, min(12-math.Hypot(dx, dy), 2)) / 2
		if edge == 0 {
			return color.NRGBA{}
		}
		return color.NRGBA{uint8(150 + 8*dx), uint8(120 + 8*dy), uint8(255 - 100*(y/64)), uint8(255 * edge)}
	})
}

// ballProject writes a.json, with some frames of balls and the given keys.
func ballProject(t *testing.T, frames int, keys string) string {
	return write(t, t.TempDir(), "a.png", fixture.PNG(balls(frames, 2)),
		"a.json", fmt.Sprintf(`{"path": "a.png", "frame_amount": %d, "variation_amount": 2, "frame_rate": 10, %s}`, frames, keys))
}

// thinFile thins one of dir's files into dir/out, and returns what the command printed.
func thinFile(t *testing.T, dir, file string, flags ...string) string {
	t.Helper()
	var out bytes.Buffer
	args := slices.Concat([]string{"thin", "-o", filepath.Join(dir, "out")}, flags, []string{filepath.Join(dir, file)})
	if status := run(args, &out, &out); status != 0 {
		t.Fatalf("the status is %d, want 0\n%s", status, &out)
	}
	return out.String()
}

func stateAt(clip *anim.Type, variation int, moment anim.Time) *anim.State {
	var state anim.State
	state.Play(clip)
	state.SetVariation(variation)
	state.Seek(moment)
	return &state
}

func markerTimes(clip *anim.Type) (times []string) {
	for p := range clip.Pictures() {
		for _, name := range p.Markers {
			times = append(times, fmt.Sprint(name, " at ", p.Start.Duration().Round(1000)))
		}
	}
	return times
}

// shownOnTime checks that each of thinned's pictures is the original's at its moment. It returns those frames.
func shownOnTime(t *testing.T, thinned, original *anim.Type) (frames []int) {
	t.Helper()
	const easeRounding = 2
	for p := range thinned.Pictures() {
		for variation := range original.Variations() {
			was := stateAt(original, variation, p.Start+easeRounding)
			now := stateAt(thinned, variation, p.Start+easeRounding)
			frame, _, fade := was.Pair()
			if fade > 1e-6 {
				t.Errorf("a picture starts at %v, want that to be the start of one of the original's", p.Start)
			}
			same(t, fmt.Sprint("the frame at ", p.Start), thinned.Image(variation, p.Frame), original.Image(variation, frame))
			sameShapes(t, now, was)
			if variation == 0 {
				frames = append(frames, frame)
			}
		}
	}
	return frames
}

func sameShapes(t *testing.T, got, want *anim.State) {
	t.Helper()
	shapes := func(s *anim.State) string {
		box, hasBox := s.Box("hit")
		point, hasPoint := s.Point("hand")
		return fmt.Sprintf("%.3f %.3f %v %.3f %v", s.Pivot(), box, hasBox, point, hasPoint)
	}
	if shapes(got) != shapes(want) {
		t.Errorf("at %v the pivot, box and point are %s, want %s", want.Time(), shapes(got), shapes(want))
	}
}

func TestThinKeepsEachFrameAtItsMoment(t *testing.T) {
	cases := []struct {
		name         string
		frames, keep int
		keys         string
		want         []int // the original's frames, as they play
		note         string
	}{
		{"a loop that divides", 6, 3, ``, []int{0, 3}, ""},
		{"a loop that does not", 7, 3, ``, []int{0, 3, 6}, ""},
		{"a reversed loop", 6, 4, `"reverse": true`, []int{5, 1}, ""},
		{"a one-shot", 6, 2, `"no_repeat": true`, []int{0, 2, 4, 5}, ""},
		{"a reversed one-shot", 6, 3, `"no_repeat": true, "reverse": true`, []int{5, 2, 0}, ""},
		{"passes with a rest", 4, 2, `"passes": 2, "delay": 1`, []int{0, 2, 3, 0, 0, 2, 3}, ""},
		{"a rewind that divides", 5, 2, `"rewind": true`, []int{0, 2, 4, 2}, ""},
		{"a rewind with a rest", 5, 2, `"rewind": true, "delay": 3, "markers": {"go": 0}`, []int{0, 2, 4, 2, 0, 0}, ""},
		{"a rewind that does not divide", 4, 2, `"rewind": true, "markers": {"go": 2}`, []int{0, 2, 3, 2}, "written out"},
		{"a rewind that ends", 5, 2, `"rewind": true, "no_repeat": true`, []int{0, 2, 4, 2, 0}, "written out"},
		{"three passes of a rewind", 3, 2, `"rewind": true, "passes": 3`, []int{0, 2, 0, 2}, "no loop events"},
		{"an eased rewind", 4, 2, `"rewind": true, "ease": "in"`, []int{0, 2, 3, 2}, "ease is now in its durations"},
		{"durations", 5, 2, `"durations": [10, 20.5, 30, 40, 33.333]`, []int{0, 2, 4}, ""},
		{"an ease", 5, 2, `"ease": "in_out"`, []int{0, 2, 4}, ""},
		{"two pictures a step", 6, 2, `"frames_per_tick": 2, "delay": 1`, []int{0, 2, 4, 0, 0}, ""},
		{"a start between frames", 6, 2, `"start_frame": 3.5`, []int{0, 2, 4}, ""},
		{"a start in a rest", 4, 2, `"start_frame": 7.5, "delay": 4`, []int{0, 2, 0, 0}, ""},
		{"a marker", 6, 2, `"markers": {"step": [1, 4]}`, []int{0, 1, 2, 4}, "kept for a marker"},
		{"a box that comes and goes", 9, 4, `"boxes": {"hit": {"2": [1, 2, 3, 4]}}`, []int{0, 1, 2, 3, 4, 8}, "comes or goes: 3"},
		{
			"shapes by frame", 4, 2,
			`"pivot": {"1": [30, 30], "2": [31, 33]}, "points": {"hand": {"0": [0, 0], "1": [9, 1], "2": [2, 2], "3": [3, 3]}}`,
			[]int{0, 2}, `point "hand" loses its places`,
		},
		{"whole frames", 4, 2, `"no_tween": true`, []int{0, 2}, "now tweens"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			dir := ballProject(t, c.frames, c.keys)
			out := thinFile(t, dir, "a.json", "-keep", fmt.Sprint(c.keep))
			contains(t, out, c.note)
			if c.note == "" && strings.Contains(out, "note:") {
				t.Errorf("it printed\n%swant no note", out)
			}
			original, thinned := mustLoad(t, dir, "a.json"), mustLoad(t, dir, "out", "a.json")
			timing := func(clip *anim.Type) string {
				var state anim.State
				state.Play(clip)
				return fmt.Sprintf("%d units, a cycle of %d, ends %v, starts at %d, markers %q",
					clip.Duration(), clip.Cycle(), clip.Ends(), state.Time(), markerTimes(clip))
			}
			fixture.Equal(t, timing(thinned), timing(original))
			if got := shownOnTime(t, thinned, original); !slices.Equal(got, c.want) {
				t.Errorf("it plays the original's frames %v, want %v", got, c.want)
			}
		})
	}
}

func TestThinCarriesTheOtherKeysAndClips(t *testing.T) {
	dir := ballProject(t, 6, `"additive": 0.5, "density": 2, "filter": "nearest", "data": {"hp":"<3"},
		"pivot": [3, 4], "boxes": {"hit": [1, 2, 3, 4]}, "random_variation": true, "clips": {
			"hit": {"no_repeat": true, "next": "idle", "random_start_frame": true},
			"idle": {"actions": [["wait", 1], ["loop", 0, 6]], "frame_offset": 1},
			"other": {}}`)
	write(t, dir, "a@2x.png", fixture.PNG(image.NewNRGBA(image.Rect(0, 0, 2*64*6, 2*64*2))))
	contains(t, thinFile(t, dir, "a.json", "-clip", "hit"), "hit: 4 of 6 frames\n  idle: 6 of 6 frames\n")

	original := mustLoad(t, dir, "a.json")
	for _, clip := range mustLoad(t, dir, "out", "a.json").Clips() {
		carried := func(t *anim.Type) []any {
			s := t.Spec()
			return []any{s.Additive, s.Density, s.Filter, s.Style, string(s.Data), s.Pivot, s.Boxes, s.Next, s.Actions,
				s.FrameOffset, s.RandomVariation, s.RandomStartFrame, t.Duration(), describeClip(t).Doubled}
		}
		if got, want := carried(clip), carried(original.MustClip(clip.Name())); !reflect.DeepEqual(got, want) {
			t.Errorf("%s has\n%v, want\n%v", clip.Name(), got, want)
		}
		fixture.Equal(t, clip.Spec().Motion, clip.Name() == "hit")
	}
}

func TestThinKeepsAFoldersBlendingAndPlacesUnequalFrames(t *testing.T) {
	glow := color.NRGBA{200, 100, 0, 50} // as premultiplied, it adds light
	dir := t.TempDir()
	for i, side := range []int{4, 9, 6, 2} {
		write(t, dir, fmt.Sprintf("glow/a=%d.png", i), fixture.PNG(fixture.Paint(side, side, func(int, int) color.NRGBA { return glow })))
	}
	thinFile(t, dir, "glow")
	was, now := fixture.Frames(mustLoad(t, dir, "glow")), fixture.Frames(mustLoad(t, dir, "out", "glow.json"))
	canvas := image.Rect(0, 0, 9, 9)
	for i := range 2 {
		if got, want := now[i].Premultiplied(canvas), was[2*i].Premultiplied(canvas); !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("frame %d is drawn as\n%v, want\n%v", i, got.Pix, want.Pix)
		}
	}
}

func TestThinScoresEachDroppedFrameAtItsOwnFade(t *testing.T) {
	greys := func(levels ...uint8) string {
		return fixture.PNG(fixture.Paint(8*len(levels), 8, func(x, _ int) color.NRGBA {
			return color.NRGBA{levels[x/8], levels[x/8], levels[x/8], 255}
		}))
	}
	cases := []struct{ name, sheet, keys, want string }{
		{"an even ramp", greys(0, 30, 60, 90), ``, "1 in 3 2 of 4 exact exact"},
		{"a ramp by its durations", greys(0, 10, 50, 100), `"durations": [10, 40, 50, 10]`, "1 in 3 2 of 4 exact exact"},
		// One of two frames is 20 out in three channels of four: 10 log(255² / 150).
		{"a known error", greys(0, 50, 60, 90), ``, "1 in 3 2 of 4 26.4 dB"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			dir := write(t, t.TempDir(), "a.png", c.sheet, "a.json", `{"path": "a.png", "frame_amount": 4, "no_repeat": true, `+c.keys+`}`)
			contains(t, strings.Join(strings.Fields(command(t, dir, 0, "thin", "a.json")), " "), c.want)
		})
	}
}

func TestThinFindsMotionBetterThanTheDissolveBothWays(t *testing.T) {
	for _, keys := range []string{`"no_repeat": true`, `"no_repeat": true, "reverse": true`} {
		out := command(t, ballProject(t, 7, keys), 0, "thin", "a.json")
		var dissolve, motion, after, before float64
		row := strings.Join(strings.Fields(out[strings.Index(out, "1 in 2"):]), " ")
		if _, err := fmt.Sscanf(row, "1 in 2 4 of 7 %f dB %f dB %f of %f KiB", &dissolve, &motion, &after, &before); err != nil {
			t.Fatalf("%v in\n%s", err, out)
		}
		if motion < dissolve+10 || after >= before {
			t.Errorf("with %s it printed\n%swant motion 10 dB above the dissolve, and less memory", keys, out)
		}
	}
}

func TestThinSaysWhyItCannot(t *testing.T) {
	cases := []struct {
		name       string
		frames     int
		keys, want string
	}{
		{"actions", 4, `"actions": [["loop", 1, 4]]`, "its actions count its frames"},
		{"spares", 4, `"frame_offset": 1`, "it has spare frames"},
		{"a still", 1, ``, "no frame to drop"},
		{"a loop of two", 2, ``, "only one frame would be left"},
		{"a billion passes of a rewind", 3, `"rewind": true, "passes": 1000000000`, "the limit of 32768 frames"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			out := command(t, ballProject(t, c.frames, c.keys), 1, "thin", "-o", "out", "a.json")
			contains(t, out, c.want)
			contains(t, out, "nothing was written")
		})
	}
}

func filesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestThinOverwritesNothing(t *testing.T) {
	dir := write(t, ballProject(t, 4, ""), "out/a/a/frame-1.png", "mine")
	before := filesIn(t, dir)
	contains(t, command(t, dir, 1, "thin", "-o", ".", "a.json"), "a.json exists")
	contains(t, command(t, dir, 1, "thin", "-o", "out", "a.json"), "a exists")
	if after := filesIn(t, dir); !slices.Equal(after, before) {
		t.Errorf("the files are %q, want %q still", after, before)
	}
}

func TestThinKeepsClipsNamesAndStaysInsideItsFolder(t *testing.T) {
	names := []string{"../../up", "/dynamic/x", `a\"b%d`, "Run", "run", "run/frame-1.png", "..", "x.lua"}
	dir := ballProject(t, 4, `"clips": {"`+strings.Join(names, `": {}, "`)+`": {}}`)
	thinFile(t, dir, "a.json")
	const imagesAClip = 4
	inside := filesIn(t, filepath.Join(dir, "out", "a"))
	fixture.Equal(t, len(inside), imagesAClip*len(names))
	fixture.Equal(t, len(filesIn(t, dir)), len(inside)+3) // with the sheet and both type files
	thinned := mustLoad(t, dir, "out", "a.json").Clips()
	for i, clip := range mustLoad(t, dir, "a.json").Clips() {
		fixture.Equal(t, thinned[i].Name(), clip.Name())
	}
}

func TestThinCarriesDirectionsAndWindows(t *testing.T) {
	dir := ballProject(t, 8, `"directions": ["n", "e"], "mirror": true, "windows": {"cancel": "4-7"},
		"by_direction": {"e": {"points": {"hand": [3, 4]}, "angles": {"hand": {"4": 30}}}}`)
	thinFile(t, dir, "a.json")
	original, thinned := mustLoad(t, dir, "a.json"), mustLoad(t, dir, "out", "a.json")
	fixture.Equal(t, fmt.Sprintf("%v", thinned.Directions()), "[n e w]")
	describe := func(clip *anim.Type) string {
		s := stateAt(clip, 2, clip.Duration()/2)
		hand, _ := s.Point("hand")
		return fmt.Sprint(hand, s.Angle("hand"), s.During("cancel"))
	}
	fixture.Equal(t, describe(thinned), describe(original))
	contains(t, describe(thinned), "-30 true")
}
