package main

import (
	"bytes"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/gputest"
)

// The test binary is the command too, when it is started with this set.
const asCommand = "PARAPARA_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(gputest.Main(m))
}

// write writes files into dir, from pairs of a name and its content. It returns dir.
func write(t *testing.T, dir string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		name := filepath.Join(dir, pair[0])
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(pair[1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// command runs the command in dir, and returns its output and then its errors.
// The statuses are written as numbers, since they are part of its contract.
func command(t *testing.T, dir string, wantStatus int, args ...string) string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var out, errs bytes.Buffer
	cmd := exec.Command(self, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), asCommand+"=1")
	cmd.Stdout = &out
	cmd.Stderr = &errs
	err = cmd.Run()
	if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != wantStatus {
		t.Fatalf("%q: %v, want status %d\n%s", args, err, wantStatus, &errs)
	}
	if wantStatus == 0 {
		return out.String()
	}
	return out.String() + errs.String()
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want %q in it", got, want)
	}
}

var (
	red   = color.NRGBA{255, 0, 0, 255}
	blue  = color.NRGBA{0, 0, 255, 255}
	green = color.NRGBA{0, 255, 0, 255}
	grey  = color.NRGBA{200, 200, 200, 255}
)

// colours has a red, a blue and a green frame of 8 × 8, and a variation of greys.
var colours = fixture.PNG(fixture.Paint(24, 16, func(x, y int) color.NRGBA {
	if y >= 8 {
		return grey
	}
	frames := []color.NRGBA{red, blue, green}
	return frames[x/8]
}))

const twoClips = `{
  "path": "c.png", "frame_amount": 3, "variation_amount": 2, "frame_rate": 10, "pivot": [1, 7],
  "clips": {
    "spin": {"markers": {"a b": 1, "go": 0}, "boxes": {"hit": [2, 2, 4, 4]}},
    "../up": {"frames": [2], "actions": [["wait", 1], ["animate", 1]]}
  }
}`

func project(t *testing.T) string {
	return write(t, t.TempDir(), "c.png", colours, "t.json", twoClips, "bad.json", "{")
}

func TestAWrongCallSaysWhatIsWrong(t *testing.T) {
	dir := project(t)
	cases := []struct{ name, call, want string }{
		{"a misspelt verb", "trcae t.json", `did you mean "trace"?`},
		{"no file", "trace", "no FILE"},
		{"two files", "trace t.json t.json", "trace takes one FILE; got 2"},
		{"no clip", "trace t.json", `-clip must name one; the choices are ["spin" "../up"]`},
		{"a flag after the file", "trace t.json -events", "flags must come before"},
		{"no ticks a second", "trace -tps 0 t.json", "-tps is 0"},
		{"an unknown output format", "render -o x.jpg t.json", ".png or a .gif"},
		{"no output folder", "frames t.json", "-o is missing"},
		{"thinning that keeps every frame", "thin -keep 1 t.json", "-keep is 1"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			contains(t, command(t, dir, 2, strings.Fields(c.call)...), c.want)
		})
	}
}

func TestEachVerbsHelpHasAnExample(t *testing.T) {
	for _, v := range verbs {
		t.Run(v.name, func(t *testing.T) {
			contains(t, command(t, ".", 0, "help", v.name), "example:\n  parapara "+v.name)
		})
	}
}

func TestDynamicIsTheCurrentFolderForAFileOutsideIt(t *testing.T) {
	dir := write(t, t.TempDir(),
		"level/c.png", colours,
		"level/out.json", `{"path": "../far/mesh.png"}`,
		"far/mesh.png", colours,
		"far/a.lua", `return {path = '/dynamic/c.lua', frame_amount = 3}`,
		"far/b.lua", `return {path = current_folder_path .. 'mesh.lua', frame_amount = 3}`,
	)
	level := filepath.Join(dir, "level")
	contains(t, command(t, level, 0, "info", "../far/a.lua", "../far/b.lua"), "8x16")
	contains(t, command(t, level, 1, "info", "out.json"), "leaves the file system")
}
