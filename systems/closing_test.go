package systems_test

import (
	"context"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/parapara/parapara/internal/testing/gputest"
)

func TestAPreloadMayOutliveTheWindow(t *testing.T) {
	program, err := gputest.Build(t.TempDir(), "./testdata/closing")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	// Under Xvfb with Mesa, closing the display now and then hangs, whatever the game does.
	var out []byte
	for range 3 {
		out, err = exec.CommandContext(ctx, program).CombinedOutput()
		if !strings.Contains(string(out), "the display hung") {
			break
		}
	}
	if err != nil || !strings.Contains(string(out), "the preloads returned") {
		t.Errorf("the program ended with %v, want its preloads to return:\n%.2000s", err, out)
	}
}
