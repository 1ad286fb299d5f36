package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/fixture"
	"github.com/parapara/parapara/internal/gputest"
)

// The test binary is the command too, when it is started with this set.
const asCommand = "PARAPARA_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(gputest.Main(m))
}

func write(t *testing.T, dir string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		name := filepath.Join(dir, pairs[i])
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(pairs[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// command runs the command in dir, and returns its output and then its errors.
func command(t *testing.T, dir string, status int, args ...string) string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var out, errs bytes.Buffer
	cmd := exec.Command(self, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), asCommand+"=1"), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%q: %v, want status %d\n%s", args, err, status, &errs)
	}
	if status == 0 {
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

// colours has a red, a blue and a green frame, and a variation of greys.
var colours = fixture.PNG(fixture.Paint(24, 16, func(x, y int) color.NRGBA {
	if y >= 8 {
		return color.NRGBA{200, 200, 200, 255}
	}
	return []color.NRGBA{{255, 0, 0, 255}, {0, 0, 255, 255}, {0, 255, 0, 255}}[x/8]
}))

const twoClips = `{"path": "c.png", "frame_amount": 3, "variation_amount": 2, "frame_rate": 10, "pivot": [1, 7], "clips": {
  "spin": {"markers": {"a b": 1, "go": 0}, "boxes": {"hit": [2, 2, 4, 4]}}, "../up": {"frames": [2], "actions": [["wait", 1], ["animate", 1]]}}}`

func project(t *testing.T) string {
	return write(t, t.TempDir(), "c.png", colours, "t.json", twoClips, "bad.json", "{")
}

func TestTrace(t *testing.T) {
	dir := project(t)
	fixture.Equal(t, command(t, dir, 0, "trace", "-clip", "spin", "-tps", "15", "-ticks", "5", "-events", "t.json"),
		"0 0 1 0\n1 0 1 0.6667 @go\n2 1 2 0.3333 @\"a b\"\n3 2 0 0\n4 2 0 0.6667\n5 0 1 0.3333 @loop @go\n")
	fixture.Equal(t, command(t, dir, 0, "trace", "-clip", "../up", "-tps", "20", "-speed", "2", "-ticks", "2", "-events", "t.json"), "0 - - 0\n1 0 0 0\n2 0 0 0 done @finished\n")
	contains(t, command(t, dir, 0, "trace", "-clip", "spin", "-speed", "1800000", "-ticks", "1", "-events", "t.json"), "@loop*100000")
}

func TestInfoGoesOnPastABadFile(t *testing.T) {
	out := command(t, project(t), 1, "info", "-json", "bad.json", "t.json")
	contains(t, strings.Join(strings.Fields(out), ""), `[{"file":"t.json","clips":[{"name":"spin","frames":3,"variations":2,"width":8,"height":8,"seconds":0.3,"ends":false},`)
	contains(t, out, "parapara: bad.json: not valid JSON")
}

func TestWrongCallsAndHelp(t *testing.T) {
	dir := project(t)
	for call, want := range map[string]string{
		"trcae t.json": `did you mean "trace"?`, "trace": "no FILE", "trace t.json": `-clip must name one; the choices are ["spin" "../up"]`,
		"trace t.json -events": "flags must come before", "trace -tps 0 t.json": "-tps is 0", "render -o x.jpg t.json": ".png or a .gif", "frames t.json": "-o is missing",
	} {
		contains(t, command(t, dir, 2, strings.Fields(call)...), want)
	}
	for _, v := range verbs {
		contains(t, command(t, dir, 0, "help", v.name), "example:\n  parapara "+v.name)
	}
}

func TestDynamicIsTheCurrentFolderForAFileOutsideIt(t *testing.T) {
	dir := write(t, t.TempDir(), "level/c.png", colours, "far/mesh.png", colours,
		"far/a.lua", `return {path = '/dynamic/c.lua', frame_amount = 3}`, "far/b.lua", `return {path = current_folder_path .. 'mesh.lua', frame_amount = 3}`,
		"level/out.json", `{"path": "../far/mesh.png"}`)
	contains(t, command(t, filepath.Join(dir, "level"), 0, "info", "../far/a.lua", "../far/b.lua"), "8x16")
	contains(t, command(t, filepath.Join(dir, "level"), 1, "info", "out.json"), "leaves the file system")
}

func TestFramesStayInsideTheirFolder(t *testing.T) {
	dir := project(t)
	command(t, dir, 0, "frames", "-o", "out", "t.json")
	files, _ := fs.Glob(os.DirFS(dir), "*/*/*/*.png")
	fixture.Equal(t, fmt.Sprint(files), "[out/._/up/0-0.png out/._/up/1-0.png]")
	same(t, "frame 1", readImage(t, filepath.Join(dir, "out", "spin", "0-1.png")), solid(0, 0, 255))
	taken := map[string]bool{}
	for _, c := range [][2]string{{"Run", "Run"}, {"run", "run#2"}, {"/a\\b:", "_/a_b_"}, {"nul", "_nul"}, {"", "_"}} {
		fixture.Equal(t, folderFor(c[0], taken), c[1])
	}
}

func solid(r, g, b uint8) image.Image {
	return fixture.Paint(8, 8, func(int, int) color.NRGBA { return color.NRGBA{r, g, b, 255} })
}

func TestRender(t *testing.T) {
	dir := project(t)
	command(t, dir, 0, "render", "-clip", "spin", "-tick", "3", "-o", "a.png", "t.json")
	same(t, "tick 3", readImage(t, filepath.Join(dir, "a.png")), solid(128, 0, 128))
	command(t, dir, 0, "render", "-clip", "spin", "-variation", "1", "-o", "a.png", "t.json")
	same(t, "variation 1", readImage(t, filepath.Join(dir, "a.png")), solid(200, 200, 200))
	command(t, dir, 0, "render", "-clip", "spin", "-o", "a.gif", "t.json")
	recording := mustLoad(t, dir, "a.gif")
	fixture.Equal(t, fmt.Sprint(recording.Frames(), recording.Cycle()), "15 300ms")
	same(t, "40 ms", recording.Image(0, 2), solid(153, 0, 102))
}

func TestViewer(t *testing.T) {
	dir := write(t, project(t), "t.json", "{")
	g := gputest.Play(t, dir, 1024, 640, "view", "t.json")
	// In the two panes, clear of the box and the pivot; and in the strip for errors.
	look := func(name string) string {
		shot := g.Shot(name)
		return fmt.Sprint(shot.RGBAAt(500, 140), shot.RGBAAt(912, 140), shot.RGBAAt(1020, 3) == color.RGBA{150, 30, 40, 255})
	}
	await := func(name, want string) {
		t.Helper()
		for start := time.Now(); !strings.HasSuffix(look(name), want); g.Run(1) {
			if time.Since(start) > 20*time.Second {
				t.Fatalf("%s: got %s, want %s", name, look(name), want)
			}
		}
	}
	g.Run(1)
	await("viewer-error", "true")
	write(t, dir, "t.json", twoClips)
	await("", "false")

	g.Hold(ebiten.KeySpace, 1)
	g.Hold(ebiten.KeyR, 1)
	g.Hold(ebiten.KeyArrowRight, 1)
	fixture.Equal(t, look(""), "{0 0 255 255} {0 0 255 255} false")
	g.Click(16+992*0.125, 540) // the timeline
	fixture.Equal(t, look("viewer-scrubbed"), "{159 0 96 255} {255 0 0 255} false")

	boxes := func() int {
		_, n := gputest.Find(g.Shot(""), image.Rect(200, 0, 1024, 460), func(r, g, b uint8) bool { return r == 80 && g == 240 && b == 130 })
		return n
	}
	before := boxes()
	g.Hold(ebiten.KeyH, 1)
	if before < 1000 || boxes() > 0 {
		t.Errorf("the hit box has %d pixels, and %d once it is hidden", before, boxes())
	}
	g.Click(570, 618) // the button for the variation
	fixture.Equal(t, look(""), "{200 200 200 255} {200 200 200 255} false")
	g.Hold(ebiten.KeyV, 1)

	write(t, dir, "c.png", colours[:50])
	await("viewer-broken", "{159 0 96 255} {255 0 0 255} true")
	write(t, dir, "c.png", colours, "t.json", strings.Replace(twoClips, `"spin": {`, `"spin": {"frames": [2, 1], `, 1))
	await("", "{0 159 96 255} {0 255 0 255} false")

	g.Click(60, 63) // the second clip, which starts hidden
	g.Hold(ebiten.KeyArrowRight, 1)
	fixture.Equal(t, look(""), "{0 255 0 255} {0 255 0 255} false")
	g.Hold(ebiten.KeyMinus, 1)
	if got := look(""); strings.HasPrefix(got, "{0 255 0") {
		t.Errorf("zooming out left %s", got)
	}
}

func TestViewingTheKnight(t *testing.T) {
	g := gputest.Play(t, "../../example/adopt/assets", 1024, 640, "view", "-clip", "run", "knight.json")
	count := func(name string, area image.Rectangle, c color.RGBA) int {
		_, n := gputest.Find(g.Shot(name), area, func(r, g, b uint8) bool { return c == color.RGBA{r, g, b, 255} })
		return n
	}
	stage, markers := image.Rect(200, 0, 1024, 460), image.Rect(0, 498, 1024, 514)
	amber, green := color.RGBA{255, 196, 70, 255}, color.RGBA{80, 240, 130, 255}
	g.Run(1)
	fixture.Equal(t, count("", markers, amber) > 0, true) // the footsteps
	g.Hold(ebiten.KeyArrowDown, 1)
	fixture.Equal(t, count("", markers, amber), 0)

	// The sword has its box from 140 to 300 ms, which at half speed is from tick 17.
	g.Hold(ebiten.KeyBracketLeft, 1)
	g.Hold(ebiten.KeyR, 14)
	before := count("", stage, green)
	g.Run(5)
	fixture.Equal(t, count("viewer", stage, green) > before+1000, true)
}
