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
	dir, err := os.MkdirTemp("", "shooter")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	wasm := filepath.Join(dir, "shooter.wasm")
	compile := exec.Command("go", "build", "-C", "../shooter", "-ldflags=-s", "-o", wasm)
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := compile.Run(); err != nil {
		return nil, err
	}
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}

	site, built := http.NewServeMux(), time.Now()
	serve := func(pattern string, data []byte) {
		site.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, r.URL.Path, built, bytes.NewReader(data))
		})
	}
	serve("GET /{$}", page)
	for _, file := range []string{wasm, filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js")} {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		serve("GET /"+filepath.Base(file), data)
	}
	return site, nil
}
