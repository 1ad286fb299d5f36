// Command web builds the shooter as wasm, and serves it on localhost. It is a
// module of its own, so that no user downloads the browser driver of its test.
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	_ "embed"
	"flag"
	"fmt"
	"io"
	"log"
	"mime"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

//go:embed index.html
var page []byte

func main() {
	address := flag.String("address", "localhost:8080", "where to listen")
	flag.Parse()
	log.SetFlags(0)
	log.Fatal(run(*address, os.Stdout))
}

// run takes the port before the build, so that one in use is reported at once.
func run(address string, out io.Writer) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w\nChoose another address, as in: make web ADDRESS=localhost:8081", err)
	}
	defer listener.Close()

	fmt.Fprintln(out, "Building the shooter as wasm…")
	site, err := build()
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Play at http://%s/\n", listener.Addr())
	fmt.Fprintln(out, "To choose the address: make web ADDRESS=host:port. With ADDRESS=:8080, a phone on your network can play too.")
	return http.Serve(listener, site)
}

// build returns a site of three files, which it keeps in memory.
func build() (http.Handler, error) {
	wasm, err := compileShooter()
	if err != nil {
		return nil, err
	}
	loader, err := readWasmLoader()
	if err != nil {
		return nil, err
	}
	site := http.NewServeMux()
	site.Handle("GET /{$}", serve(page))
	site.Handle("GET /shooter.wasm", serve(wasm))
	site.Handle("GET /wasm_exec.js", serve(loader))
	return site, nil
}

func compileShooter() ([]byte, error) {
	dir, err := os.MkdirTemp("", "shooter")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	output := filepath.Join(dir, "shooter.wasm")
	compile := exec.Command("go", "build", "-C", "../shooter", "-ldflags=-s", "-o", output)
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(output)
}

// readWasmLoader returns the script that starts a Go program in a page. It must match the compiler.
func readWasmLoader() ([]byte, error) {
	output, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	goRoot := strings.TrimSpace(string(output))
	return os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
}

// serve sends content compressed to those who accept that.
func serve(content []byte) http.HandlerFunc {
	built := time.Now()
	compressed := compress(content)
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(r.URL.Path)), "text/html; charset=utf-8"))
		header.Set("Cache-Control", "no-cache") // the next run may serve another build
		header.Set("Vary", "Accept-Encoding")
		header.Set("Uncompressed-Length", strconv.Itoa(len(content))) // for the page's progress bar
		body := content
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			header.Set("Content-Encoding", "gzip")
			body = compressed
		}
		http.ServeContent(w, r, r.URL.Path, built, bytes.NewReader(body))
	}
}

func compress(content []byte) []byte {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, _ = writer.Write(content) // writing to memory cannot fail
	_ = writer.Close()
	return compressed.Bytes()
}
