package main

import (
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
	want := map[string]string{
		"benchmark":      "`Update/load=fresh/n=1000`",
		"parapara":       "5.0",
		"ganim8":         "25.0",
		"ratio":          "**5.0×**",
		"target":         "6× missed",
		"floor":          "",
		"× floor":        "",
		"ganim8, no ECS": "7.0",
		"allocs":         "0",
	}
	table := r.peerTable()
	if len(table) != 2 || len(table[0]) != len(want) {
		t.Fatalf("the table is %q, want a heading and one row, of %d columns", table, len(want))
	}
	for i, column := range table[0] {
		if got := table[1][i]; got != want[column] {
			t.Errorf("column %q is %q, want %q", column, got, want[column])
		}
	}
}
