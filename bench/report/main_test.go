package main

import (
	"slices"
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

func TestEachJobGoesToItsTableWithItsTarget(t *testing.T) {
	r, err := parse(strings.NewReader(`
BenchmarkFrame/load=fade/n=10000/impl=parapara-2        9  105 ns/entity  0 allocs/op
BenchmarkFrame/load=fade/n=10000/impl=ganim8-2          9  210 ns/entity
BenchmarkFrame/load=fade/n=10000/impl=floor-2           9  100 ns/entity
BenchmarkFrame/load=characters/n=3000/impl=parapara-2   9  10 ns/entity  3 allocs/op
BenchmarkFrame/load=characters/n=3000/impl=drawimage-2  9  15 ns/entity
BenchmarkFrame/load=characters/n=3000/impl=ganim8-2     9  40 ns/entity
BenchmarkSubmit/load=sorted/n=100000/impl=parapara-2    9  100 ns/entity
BenchmarkSubmit/load=sorted/n=1000000/impl=parapara-2   9  200 ns/entity
BenchmarkPause/load=preload/n=100/impl=parapara-2       9  8 ms/draw  400 ms/preload
BenchmarkPause/load=first-draw/n=200/impl=parapara-2    9  0.25 ms/draw`))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name        string
		table, want [][]string
	}{
		{"beside ganim8", r.peerTable(), [][]string{
			{"`Frame/load=fade/n=10000`", "105", "210", "**2.0×**", "floor", "100", "1.1", "", "0"},
		}},
		{"on real art", r.artTable(), [][]string{
			{"`Frame/load=characters/n=3000`", "10.0", "15.0", "**1.5×**", "2× missed", "40.0", "4.0×", "3"},
		}},
		{"for users", r.usersTable(), [][]string{{"A whole frame of them", "10.0", "4.0×", "1.5×"}}},
		{"limits", r.limitTable(), [][]string{
			{"The longest `Draw` during a preload of 100 MB", "8.0", "the preload", "400", "**0.02×**", "0.1×"},
			{"Submitting 1,000,000 sorted sprites", "200", "100,000", "10.0", "**20.00×**", "15× missed"},
			{"An icon's first draw, with 200 MB resident", "0.25", "", "", "", ""},
		}},
	} {
		if got := c.table[1:]; !slices.EqualFunc(got, c.want, slices.Equal) {
			t.Errorf("%s: the rows are %q, want %q", c.name, got, c.want)
		}
	}
}
