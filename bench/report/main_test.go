package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestRatiosComeFromMedians(t *testing.T) {
	r, err := parse(strings.NewReader(`
BenchmarkUpdate/load=fresh/n=1000/impl=parapara-2      9  1 ns/op  4 ns/entity  0 allocs/op
BenchmarkUpdate/load=fresh/n=1000/impl=parapara-2      9  1 ns/op  90 ns/entity  0 allocs/op
BenchmarkUpdate/load=fresh/n=1000/impl=parapara-2      9  1 ns/op  5 ns/entity  0 allocs/op
BenchmarkUpdate/load=fresh/n=1000/impl=ganim8          9  1 ns/op  25 ns/entity
BenchmarkUpdate/load=fresh/n=1000/impl=ganim8-slice-2  9  1 ns/op  7 ns/entity`))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(r.peerTable()[1][1:]), "[5.0 25.0 **5.0×** 6× missed   7.0 0]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
