package systems_test

import (
	"fmt"
	"image"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/parapara/parapara/internal/testing/gputest"
	"github.com/parapara/parapara/internal/testing/realart"
)

// drawCommands counts those in Ebitengine's log that come from the internal files that match a pattern.
func drawCommands(log, files string) int {
	return len(regexp.MustCompile(`first-caller: .*/internal/`+files+`\.go`).FindAllString(log, -1))
}

// buildLogging builds a program so that Ebitengine prints each command that it sends to the GPU.
func buildLogging(t *testing.T, folder string) string {
	t.Helper()
	program, err := gputest.Build(t.TempDir(), folder, "ebitenginedebug")
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// playScenes runs such a program, and returns its whole log, and what follows each line "scene NAME".
func playScenes(t *testing.T, program string, args ...string) (whole string, scenes map[string]string) {
	t.Helper()
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out[max(0, len(out)-2000):])
	}
	scenes = map[string]string{}
	for _, part := range strings.Split(string(out), "scene ")[1:] {
		name, log, _ := strings.Cut(part, "\n")
		scenes[name] = log
	}
	return string(out), scenes
}

func TestDrawCommandsByEbitenginesOwnCount(t *testing.T) {
	whole, scenes := playScenes(t, buildLogging(t, "./testdata/commands"))
	// Cross-fades between tweening clips first mix their pairs on a scratch page.
	for name, want := range map[string]int{"different": 1, "interleaved": 1, "effect": 1, "own": 1, "crossfade": 2, "owncrossfade": 1, "motion": 1, "parts": 1, "fadedparts": 3} {
		got := drawCommands(scenes[name], "render/material")
		if got != want {
			t.Errorf("%s takes %d commands, want %d", name, got, want)
		}
	}
	// The very first draw comes after a preload.
	for _, command := range []string{"new-shader", "write-pixels", "new-image"} {
		if !strings.Contains(whole, command) || strings.Contains(scenes["different"], command) {
			t.Errorf("%s must come before the first draw:\n%.2000s", command, scenes["different"])
		}
	}
}

// writtenPixels adds up the areas of lines such as
//
//	write-pixels: dst: 7, args: region: (4,0)-(38,34), region: (38,0)-(56,18)
func writtenPixels(t *testing.T, log string) (pixels int) {
	t.Helper()
	for _, line := range regexp.MustCompile(`write-pixels: .*`).FindAllString(log, -1) {
		for _, region := range strings.Split(line, "region: ")[1:] {
			var r image.Rectangle
			if _, err := fmt.Sscanf(region, "(%d,%d)-(%d,%d)", &r.Min.X, &r.Min.Y, &r.Max.X, &r.Max.Y); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
			pixels += r.Dx() * r.Dy()
		}
	}
	return pixels
}

func TestTheWholeOfAGamesArtDrawsInFewCommands(t *testing.T) {
	realart.EndlessSky(t)
	program := buildLogging(t, "./testdata/wholeart")
	for _, c := range []struct {
		name string
		args []string
	}{
		{"sent as it is drawn", nil},
		{"preloaded before the game starts", []string{"-preload"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, scenes := playScenes(t, program, c.args...)
			for _, name := range []string{"life size", "mixed zooms"} {
				got := drawCommands(scenes[name], `(render|pages)/\w+`)
				t.Logf("%s: %d commands", name, got)
				if got < 1 || got > 4 {
					t.Errorf("10,000 interleaved sprites at %s take %d commands, want 1 to 4", name, got)
				}
			}

			// With all that resident, each of 100 icons of 32 pixels is first drawn in a frame of its own.
			const iconPixels = 100 * 32 * 32
			written, textures := writtenPixels(t, scenes["icons"]), strings.Count(scenes["icons"], "new-image")
			t.Logf("icons of %d pixels: %d written, %d textures", iconPixels, written, textures)
			if written < iconPixels || written > 3*iconPixels/2 {
				t.Errorf("the first draws of icons of %d pixels wrote %d, want from that to half as many again", iconPixels, written)
			}
			if textures > 1 {
				t.Errorf("the first draws of 100 icons made %d textures, want at most 1", textures)
			}
		})
	}
}
