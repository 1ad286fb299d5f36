package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// targets are the ratios to ganim8 that the project sets itself.
var targets = map[job]float64{
	{"Update/load=fresh", 1000}:      6,
	{"Update/load=fresh", 100_000}:   10,
	{"Update/load=churned", 100_000}: 8,
	{"Update/load=mixed", 100_000}:   6,
	{"Submit/load=fade", 10_000}:     12,
	{"Submit/load=plain", 10_000}:    6,
	{"Submit/load=sorted", 10_000}:   6,
	{"Frame/load=fade", 10_000}:      4,
	{"Frame/load=plain", 10_000}:     1,
}

// peerTable sets each job beside ganim8 and the floor.
func (r *results) peerTable() [][]string {
	rows := [][]string{{"benchmark", "parapara", "ganim8", "ratio", "target", "floor", "× floor", "ganim8, no ECS", "allocs"}}
	for _, j := range r.jobs {
		ourCost := r.cost(j, ours)
		peerCost := r.cost(j, peer)
		floorCost := r.cost(j, floor)
		ratio := peerCost / ourCost
		rows = append(rows, []string{
			fmt.Sprintf("`%s/n=%d`", j.name, j.n),
			figure(ourCost),
			figure(peerCost),
			fmt.Sprintf("**%.1f×**", ratio),
			targetCell(j, ratio),
			figure(floorCost),
			figure(ourCost / floorCost),
			figure(r.cost(j, peerNoECS)),
			fmt.Sprintf("%.0f", r.median(j, ours, "allocs/op")),
		})
	}
	return rows
}

func targetCell(j job, ratio float64) string {
	target, ok := targets[j]
	if !ok {
		return ""
	}
	if ratio < target {
		return fmt.Sprintf("%g× missed", target)
	}
	return fmt.Sprintf("%g×", target)
}

// restTable sets each job's small input beside its large one.
func (r *results) restTable() [][]string {
	const sizeRatio = 10
	rows := [][]string{{"benchmark", "n", "ns each", "ns each at 10n", "time for 10n", "× floor"}}
	for _, j := range r.jobs {
		isLarge := slices.Contains(r.jobs, job{j.name, j.n / sizeRatio})
		if isLarge {
			continue
		}
		smallCost := r.cost(j, ours)
		largeCost := r.cost(job{j.name, sizeRatio * j.n}, ours)
		growth := ""
		if !math.IsNaN(largeCost) {
			growth = figure(sizeRatio*largeCost/smallCost) + "×"
		}
		overFloor := ""
		if ratio := smallCost / r.cost(j, floor); !math.IsNaN(ratio) {
			overFloor = fmt.Sprintf("%.2f", ratio)
		}
		rows = append(rows, []string{"`" + j.name + "`", strconv.Itoa(j.n), figure(smallCost), figure(largeCost), growth, overFloor})
	}
	return rows
}

// figure is blank for what was not measured.
func figure(v float64) string {
	switch {
	case math.IsNaN(v):
		return ""
	case v < 100:
		return fmt.Sprintf("%.1f", v)
	}
	return fmt.Sprintf("%.0f", v)
}

// markdown lays out a table whose first row is its heading. The first column
// is aligned left, and the others right.
func markdown(rows [][]string) string {
	const leastWidth = 3
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell), leastWidth)
		}
	}
	rule := []string{strings.Repeat("-", widths[0])}
	for _, width := range widths[1:] {
		rule = append(rule, strings.Repeat("-", width-1)+":")
	}

	var b strings.Builder
	for _, row := range slices.Concat([][]string{rows[0], rule}, rows[1:]) {
		fmt.Fprintf(&b, "| %-*s ", widths[0], row[0])
		for i := 1; i < len(row); i++ {
			fmt.Fprintf(&b, "| %*s ", widths[i], row[i])
		}
		b.WriteString("|\n")
	}
	return b.String()
}
