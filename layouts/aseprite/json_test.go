package aseprite_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
	_ "github.com/parapara/parapara/layouts/aseprite"
)

// export returns a hash export with the given comma-separated frame names. A tag is "name from to [direction [repeat]]".
func export(names, meta string, tags ...string) string {
	var frames []string
	for i, name := range strings.Split(names, ",") {
		frames = append(frames, fmt.Sprintf(`%q: {"frame": {"x": %d, "y": 0, "w": 4, "h": 4}, "duration": 100}`, name, 4*i))
	}
	for i, tag := range tags {
		f := append(strings.Fields(tag), "forward", "0")
		if len(f) == 6 {
			f[4] = "0"
		}
		tags[i] = fmt.Sprintf(`{"name": %q, "from": %s, "to": %s, "direction": %q, "repeat": %q}`, f[0], f[1], f[2], f[3], f[4])
	}
	return `{"frames": {` + strings.Join(frames, ",") + `}, "meta": {` + meta + `"frameTags": [` + strings.Join(tags, ",") + `]}}`
}

func beside(text string) fstest.MapFS {
	return fixture.Files("s.json", text, "s.png", fixture.Sheet(8, 1, 0))
}

const four = "s 0.ase,s 1.ase,s 2.ase,s 3.ase"

var sheets = map[string]string{
	export("ground,air", ""):                                      "s: 0 1",
	export("x,x,x", ""):                                           "s: 0 1 2",
	export("ground,air", "", "both 0 1"):                          "both: 0 1",
	export(four, "", "a 0 0", "a 2 3"):                            "a: 0; a#2: 2 3; s: 0 1 2 3",
	export(four, "", "s 1 2", "all 0 3"):                          "s: 1 2; all: 0 1 2 3",
	export("s1,s2,s3", "", "a 0 1", "b 2 2"):                      "a: 0 1; b: 2",
	export("in:0,in:1,out:0", "", "all 0 2", "in 0 1", "out 2 2"): "all: 0 1 2; in: 0 1; out: 2",
	export("up1,up2,down1", "", "jump 1 2"):                       "jump: 1 2; s: 0 1 2",
	// Keys in any order are frame order, unless they have plainly been sorted as text.
	export("s2,s0,s1", ""): "s: 0 1 2",
	export("s 10.ase,s 11.ase,s 8.ase,s 9.ase", "", "a 8 10"): "a: 2 3 0; s: 2 3 0 1",
	// Empty frames ignored, and one tag exported by itself.
	export("s 0.ase,s 2.ase,s 3.ase", "", "a 0 1", "b 2 3"): "a: 0; b: 1 2",
	export("s 2.ase,s 3.ase", "", "a 0 1", "b 2 3"):         "b: 0 1",
	// Split layers.
	export("s (Body) 0.ase,s (Body) 1.ase,s (Hat 2) 0.ase,s (Hat 2) 1.ase", "", "a 0 0", "b 1 1"): "a (Body): 0; a (Hat 2): 2; b (Body): 1; b (Hat 2): 3",
	// Several sprites.
	export("cat 0.ase,cat 1.ase,dog 0.ase,dog 1.ase,dog 2.ase", "", "idle 0 1", "idle 0 0", "run 1 2"): "idle: 0 1; idle#2: 2; run: 3 4",
	export("cat 0.ase,cat 1.ase,rock.ase,dog 0.ase,dog 1.ase,dog 2.ase", "", "run 0 2"):                "run: 3 4 5; cat: 0 1; rock: 2",
	export("cat_idle:0,cat_idle:1,dog_idle:0,dog_idle:1", "", "idle 0 1", "idle 0 1"):                  "idle: 0 1; idle#2: 2 3",
}

func TestTagsFindTheirFrames(t *testing.T) {
	for text, want := range sheets {
		fixture.Equal(t, fixture.Cells(fixture.Load(t, beside(text), "s.json")), want)
	}
	fixture.Refused(t, beside(export("cat 0.ase,cat 1.ase,dog 0.ase,dog 1.ase", "", "run 0 1")), "s.json", "export it with {tag}")
	fixture.Refused(t, beside(export(four, "", "far 7 9")), "s.json", `tag "far" is on frames 7 to 9`)
	fixture.Refused(t, beside(export(four, "", "a 0 1 pingpang")), "s.json", `did you mean "pingpong"?`)
}

func TestDirectionsAndRepeats(t *testing.T) {
	for tag, want := range map[string]string{
		"t 0 2 forward":            "0 1 2 0 1 2 0 1",
		"t 0 2 reverse 2":          "2 1 0 2 1 0 .",
		"t 0 2 pingpong":           "0 1 2 1 0 1 2 1",
		"t 0 2 pingpong 1":         "0 1 2 .",
		"t 0 2 pingpong 2":         "0 1 2 1 0 .",
		"t 0 2 pingpong_reverse 3": "2 1 0 1 2 1 0 .",
		"t 1 1 pingpong_reverse 2": "0 0 .",
	} {
		fixture.Equal(t, fixture.Plays(fixture.Load(t, beside(export(four, "", tag)), "s.json"), 100, 8), want)
	}
}

var annotated = export(four, `"layers": [{"name": "L", "cels": [{"frame": 2, "data": "step, dust"}]}], "slices": [
  {"name": "fist", "data": "hard", "keys": [{"frame": 2, "bounds": {"x": 3, "y": 1, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 0}}, {"frame": 3, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}}]},
  {"name": "Origin", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 3, "w": 2, "h": 2}}]}, {"name": "no keys"}],`, "t 1 3")

func TestSlicesAndUserData(t *testing.T) {
	typ := fixture.Load(t, beside(annotated), "s.json")
	var s anim.State
	s.Play(typ)
	var got []string
	for range 3 {
		box, ok := s.Box("fist")
		point, _ := s.Point("fist")
		got = append(got, fmt.Sprint(box, ok, point, s.JustPassed("dust")))
		s.Advance(100*anim.Millisecond, nil)
	}
	fixture.Equal(t, strings.Join(got, "; "), "{0 0 0 0} false {0 0} false; {1 -3 2 2} true {2 -3} true; {0 0 0 0} false {0 0} false")
	fixture.Equal(t, fmt.Sprintf("%s %t %s", typ.Data(), typ.Spec().NoTween, typ.Spec().Filter), `{"slices":{"fist":"hard"}} true pixelated`)
}

func TestInnerPadding(t *testing.T) {
	typ := fixture.Load(t, beside(`{"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 1,
	  "spriteSourceSize": {"x": 3, "y": 0, "w": 2, "h": 2}, "sourceSize": {"w": 5, "h": 2}}]}`), "s.json")
	fixture.Equal(t, fmt.Sprint(typ.Image(0, 0).NRGBAAt(2, 0), typ.Image(0, 0).NRGBAAt(3, 0)), "{0 0 0 0} {0 1 1 255}")
}

func FuzzJSON(f *testing.F) {
	seeds := []string{annotated}
	for text := range sheets {
		seeds = append(seeds, text)
	}
	fixture.Fuzz(f, "s.json", beside(""), seeds...)
}
