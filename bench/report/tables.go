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
	{"Submit/load=sorted", 10_000}:   10,
	{"Frame/load=plain", 10_000}:     1,
}

// artTargets are the ratios to a hand-written DrawImage loop that the project sets itself.
var artTargets = map[job]float64{
	{"Frame/load=characters", 3000}:  2,
	{"Frame/load=ships", 2000}:       1,
	{"Submit/load=characters", 3000}: 3,
	{"Submit/load=ships", 2000}:      3,
}

// levelWithFloor is the job whose target is its floor, to within the tenth by which rounds differ.
var levelWithFloor = job{"Frame/load=fade", 10_000}

const levelRatio = 1.1

func (j job) cell() string { return fmt.Sprintf("`%s/n=%d`", j.name, j.n) }

// peerTable sets each job beside ganim8 and the floor.
func (r *results) peerTable() [][]string {
	rows := [][]string{{"benchmark", "parapara", "ganim8", "ratio", "target", "floor", "× floor", "ganim8, no ECS", "allocs"}}
	for _, j := range r.jobs {
		if !r.measured(j, peer, costUnit) || r.measured(j, plainLoop, costUnit) {
			continue
		}
		ourCost := r.cost(j, ours)
		peerCost := r.cost(j, peer)
		floorCost := r.cost(j, floor)
		ratio := peerCost / ourCost
		target := targetCell(targets, j, ratio)
		if j == levelWithFloor {
			target = verdict("floor", ourCost <= levelRatio*floorCost)
		}
		rows = append(rows, []string{
			j.cell(),
			figure(ourCost),
			figure(peerCost),
			fmt.Sprintf("**%.1f×**", ratio),
			target,
			figure(floorCost),
			figure(ourCost / floorCost),
			figure(r.cost(j, peerNoECS)),
			fmt.Sprintf("%.0f", r.median(j, ours, "allocs/op")),
		})
	}
	return rows
}

// artTable sets each job on real art beside the DrawImage loop and ganim8.
func (r *results) artTable() [][]string {
	rows := [][]string{{"on real art", "parapara", "DrawImage loop", "ratio", "target", "ganim8", "ratio to ganim8", "allocs"}}
	for _, j := range r.jobs {
		if !r.measured(j, plainLoop, costUnit) {
			continue
		}
		ourCost := r.cost(j, ours)
		loopCost := r.cost(j, plainLoop)
		peerCost := r.cost(j, peer)
		rows = append(rows, []string{
			j.cell(),
			figure(ourCost),
			figure(loopCost),
			fmt.Sprintf("**%.1f×**", loopCost/ourCost),
			targetCell(artTargets, j, loopCost/ourCost),
			figure(peerCost),
			fmt.Sprintf("%.1f×", peerCost/ourCost),
			fmt.Sprintf("%.0f", r.median(j, ours, "allocs/op")),
		})
	}
	return rows
}

// usersTable is the few jobs that the manual shows.
func (r *results) usersTable() [][]string {
	rows := [][]string{{"work", "parapara", "against ganim8", "against a `DrawImage` loop"}}
	for _, row := range []struct {
		work string
		job  job
	}{
		{"Update 100,000 animations", job{"Update/load=fresh", 100_000}},
		{"Submit 10,000 tweened sprites", job{"Submit/load=fade", 10_000}},
		{"Submit 10,000 plain sprites", job{"Submit/load=plain", 10_000}},
		{"Submit 10,000 sorted sprites", job{"Submit/load=sorted", 10_000}},
		{"Submit 3,000 pixel-art characters", job{"Submit/load=characters", 3000}},
		{"A whole frame of them", job{"Frame/load=characters", 3000}},
		{"Submit 2,000 painted ships, rocks and planets", job{"Submit/load=ships", 2000}},
		{"A whole frame of those", job{"Frame/load=ships", 2000}},
	} {
		if !r.measured(row.job, ours, costUnit) {
			continue
		}
		ourCost := r.cost(row.job, ours)
		rows = append(rows, []string{row.work, figure(ourCost), times(r.cost(row.job, peer) / ourCost), times(r.cost(row.job, plainLoop) / ourCost)})
	}
	return rows
}

// times is blank for what was not measured.
func times(ratio float64) string {
	if math.IsNaN(ratio) {
		return ""
	}
	return fmt.Sprintf("%.1f×", ratio)
}

// limitTable sets single times beside those that they must keep in proportion to.
func (r *results) limitTable() [][]string {
	preload, firstDraw := job{"Pause/load=preload", 100}, job{"Pause/load=first-draw", 200}
	many, fewer := job{"Submit/load=sorted", 1_000_000}, job{"Submit/load=sorted", 100_000}
	wholeMs := func(j job) float64 { return r.cost(j, ours) * float64(j.n) / 1e6 }

	rows := [][]string{{"time of", "ms", "beside", "its ms", "ratio", "at most"}}
	for _, limit := range []struct {
		what, beside            string
		ms, besideMs, mostRatio float64
	}{
		{
			what: "The longest `Draw` during a preload of 100 MB", ms: r.median(preload, ours, "ms/draw"),
			beside: "the preload", besideMs: r.median(preload, ours, "ms/preload"), mostRatio: 0.1,
		},
		{what: "Submitting 1,000,000 sorted sprites", ms: wholeMs(many), beside: "100,000", besideMs: wholeMs(fewer), mostRatio: 15},
		{
			what: "Submitting 1,000 asteroids with motion", ms: wholeMs(job{"Submit/load=motion", 1000}),
			beside: "the dissolve", besideMs: wholeMs(job{"Submit/load=dissolve", 1000}), mostRatio: 1.3,
		},
		{
			what: "A whole frame of them", ms: wholeMs(job{"Frame/load=motion", 1000}),
			beside: "the dissolve", besideMs: wholeMs(job{"Frame/load=dissolve", 1000}), mostRatio: 2,
		},
		{
			what: "Submitting 2,000 sorted characters of five parts", ms: wholeMs(job{"Submit/load=five-parts", 2000}),
			beside: "of one", besideMs: wholeMs(job{"Submit/load=one-part", 2000}), mostRatio: 3,
		},
		{
			what: "Updating them", ms: wholeMs(job{"UpdateParty/load=five-parts", 2000}),
			beside: "of one", besideMs: wholeMs(job{"UpdateParty/load=one-part", 2000}), mostRatio: levelRatio,
		},
	} {
		ratio := limit.ms / limit.besideMs
		if math.IsNaN(ratio) {
			continue
		}
		target := verdict(fmt.Sprintf("%g×", limit.mostRatio), ratio <= limit.mostRatio)
		rows = append(rows, []string{limit.what, figure(limit.ms), limit.beside, figure(limit.besideMs), fmt.Sprintf("**%.2f×**", ratio), target})
	}
	if r.measured(firstDraw, ours, "ms/draw") {
		ms := fmt.Sprintf("%.2f", r.median(firstDraw, ours, "ms/draw"))
		rows = append(rows, []string{"An icon's first draw, with 200 MB resident", ms, "", "", "", ""})
	}
	return rows
}

func targetCell(leastRatios map[job]float64, j job, ratio float64) string {
	least, ok := leastRatios[j]
	if !ok {
		return ""
	}
	return verdict(fmt.Sprintf("%g×", least), ratio >= least)
}

func verdict(target string, met bool) string {
	if met {
		return target
	}
	return target + " missed"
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
	case v < 0.1:
		return fmt.Sprintf("%.4f", v)
	case v < 1:
		return fmt.Sprintf("%.2f", v)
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
