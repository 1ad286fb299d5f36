package systems_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/parapara/parapara/internal/testing/gputest"
)

func TestDrawCommandsByEbitenginesOwnCount(t *testing.T) {
	program, err := gputest.Build(t.TempDir(), "./testdata/commands", "ebitenginedebug")
	if err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(program).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, out)
	}
	scenes := map[string]string{}
	for _, part := range strings.Split(string(out), "scene ")[1:] {
		name, log, _ := strings.Cut(part, "\n")
		scenes[name] = log
	}
	ours := regexp.MustCompile(`first-caller: .*/render/material\.go`)
	// Cross-fades between tweening clips first mix their pairs on a scratch page.
	for name, want := range map[string]int{"different": 1, "interleaved": 1, "effect": 1, "own": 1, "crossfade": 2, "owncrossfade": 1} {
		if got := len(ours.FindAllString(scenes[name], -1)); got != want {
			t.Errorf("%s takes %d commands, want %d", name, got, want)
		}
	}
	// The very first draw comes after a preload.
	for _, command := range []string{"new-shader", "write-pixels", "new-image"} {
		if !strings.Contains(string(out), command) || strings.Contains(scenes["different"], command) {
			t.Errorf("%s must come before the first draw:\n%.2000s", command, scenes["different"])
		}
	}
}
