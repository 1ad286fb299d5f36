package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestAPortInUseIsReportedBeforeTheBuild(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer taken.Close()
	var printed strings.Builder
	err = run(taken.Addr().String(), &printed)
	if err == nil || !strings.Contains(err.Error(), "make web ADDRESS=") || printed.Len() > 0 {
		t.Errorf("it printed %q and failed with %q, want no build, and how to choose the address", printed.String(), err)
	}
}

func TestFilesAreCompressedForThoseWhoAcceptIt(t *testing.T) {
	content := bytes.Repeat([]byte("wasm"), 1000)
	get := func(encodings string) *httptest.ResponseRecorder {
		request := httptest.NewRequest(http.MethodGet, "/shooter.wasm", nil)
		request.Header.Set("Accept-Encoding", encodings)
		response := httptest.NewRecorder()
		serve(content)(response, request)
		return response
	}
	if plain := get("").Body.Bytes(); !bytes.Equal(plain, content) {
		t.Errorf("without gzip there are %d bytes, want the %d of the file", len(plain), len(content))
	}
	reader, err := gzip.NewReader(get("gzip, br").Body)
	check(t, err)
	unpacked, err := io.ReadAll(reader)
	check(t, err)
	if !bytes.Equal(unpacked, content) {
		t.Errorf("with gzip there are %d bytes once unpacked, want the %d of the file", len(unpacked), len(content))
	}
}

// serveWith serves the page and its loader, but leaves one path to a handler.
func serveWith(t *testing.T, path string, handler http.HandlerFunc) string {
	loader, err := readWasmLoader()
	check(t, err)
	site := http.NewServeMux()
	site.Handle("/{$}", serve(page))
	site.Handle("/wasm_exec.js", serve(loader))
	site.Handle("GET "+path, handler)
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return server.URL
}

// awaitScript waits until an expression in the page is true.
func awaitScript(t *testing.T, b browser, expression string) {
	t.Helper()
	start := time.Now()
	for {
		holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](expression))
		check(t, err)
		if holds {
			return
		}
		if time.Since(start) > time.Minute {
			text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
			check(t, err)
			t.Fatalf("the page says %q, want %s", text, expression)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func pageSays(words string) string { return `document.body.innerText.includes("` + words + `")` }

func sendHalf(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/wasm")
	w.Header().Set("Content-Length", "8192")
	w.Header().Set("Uncompressed-Length", "8192")
	_, _ = w.Write(make([]byte, 4096))
	_ = http.NewResponseController(w).Flush()
}

func TestThePageSaysWhatWentWrong(t *testing.T) {
	cutShort := func(w http.ResponseWriter, _ *http.Request) { sendHalf(w) }
	noWebGL := "<script>HTMLCanvasElement.prototype.getContext = () => null</script><body>"
	cases := []struct {
		name, path string
		handler    http.HandlerFunc
		want       string
	}{
		{"no wasm", "/shooter.wasm", http.NotFound, "shooter.wasm: 404"},
		{"no loader", "/wasm_exec.js", http.NotFound, "wasm_exec.js did not load"},
		{"a download cut short", "/shooter.wasm", cutShort, "could not be downloaded"},
		{"not wasm", "/shooter.wasm", serve([]byte("text")), "could not start"},
		{"no WebGL", "/{$}", serve(bytes.Replace(page, []byte("<body>"), []byte(noWebGL), 1)), "needs WebGL 2"},
	}
	b := startBrowser(t)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			check(t, chromedp.Do(b.ctx, chromedp.Navigate(serveWith(t, c.path, c.handler))))
			awaitScript(t, b, pageSays(c.want))
		})
	}
}

func TestTheBarShowsHowMuchHasArrived(t *testing.T) {
	address := serveWith(t, "/shooter.wasm", func(w http.ResponseWriter, _ *http.Request) {
		sendHalf(w)
		<-t.Context().Done()
	})
	b := startBrowser(t)
	check(t, chromedp.Do(b.ctx, chromedp.Navigate(address)))
	awaitScript(t, b, `document.getElementById("bar").position === 0.5`)
}

func TestProgressShowsUntilTheFirstFrame(t *testing.T) {
	const spy = `<script>
		const realDraw = WebGL2RenderingContext.prototype.drawElements;
		WebGL2RenderingContext.prototype.drawElements = function (...args) {
			window.textAtFirstDraw ??= document.body.innerText;
			realDraw.apply(this, args);
		};
	</script><body>`
	site, err := build()
	check(t, err)
	spied := http.NewServeMux()
	spied.Handle("/", site)
	spied.Handle("/{$}", serve(bytes.Replace(page, []byte("<body>"), []byte(spy), 1)))
	server := httptest.NewServer(spied)
	t.Cleanup(server.Close)

	b := startBrowser(t)
	check(t, chromedp.Do(b.ctx, chromedp.Navigate(server.URL)))
	awaitScript(t, b, `document.getElementById("status").hidden`)
	awaitScript(t, b, `String(window.textAtFirstDraw).includes("Starting")`)
}
