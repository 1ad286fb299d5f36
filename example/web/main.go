// Command web builds the shooter as wasm, and serves it on localhost. It is a
// module of its own, so that no user downloads the browser driver of its test.
package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

//go:embed index.html
var page []byte

func main() {
	address := flag.String("address", "localhost:8080", "where to listen")
	flag.Parse()
	fmt.Println("Building the shooter as wasm…")
	site, err := build()
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Play at http://%s/\n", *address)
	log.Fatal(http.Serve(listener, site))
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

func serve(content []byte) http.HandlerFunc {
	built := time.Now()
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, r.URL.Path, built, bytes.NewReader(content))
	}
}
