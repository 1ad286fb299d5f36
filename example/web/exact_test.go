package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// serveProgram serves the shooter's page with another program in the shooter's place, and returns its address.
func serveProgram(t *testing.T, folder string) string {
	wasm := filepath.Join(t.TempDir(), "program.wasm")
	compile := exec.Command("go", "build", "-C", folder, "-ldflags=-s", "-o", wasm)
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	compile.Stderr = os.Stderr
	check(t, compile.Run())
	program, err := os.ReadFile(wasm)
	check(t, err)
	loader, err := readWasmLoader()
	check(t, err)

	site := http.NewServeMux()
	site.Handle("GET /{$}", serve(page))
	site.Handle("GET /shooter.wasm", serve(program))
	site.Handle("GET /wasm_exec.js", serve(loader))
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return server.URL
}

func TestPixelArtIsAnExactCopyInChromium(t *testing.T) {
	address := serveProgram(t, "../../systems/testdata/exact")
	b := startBrowser(t)
	console := chromedp.Console(b.ctx)
	check(t, chromedp.Do(b.ctx, chromedp.Navigate(address)))

	const wantPoses = 16 // two scales, on whole and half pixels, flipped each way
	poses := 0
	for message, err := range console {
		check(t, err)
		if message.Text == "the end" {
			break
		}
		if message.Type == "warning" { // the driver's own
			continue
		}
		pose, copies, _ := strings.Cut(message.Text, "}: ")
		if !strings.HasSuffix(copies, " exact copies") {
			t.Fatalf("the console has %v, want only results", message)
		}
		if copies != "1024 exact copies" {
			t.Errorf("%s} gives %s, want 1024", pose, copies)
		}
		poses++
	}
	if poses != wantPoses {
		t.Errorf("%d poses were compared, want %d", poses, wantPoses)
	}
}
