// Command report turns the benchmarks' output into tables of medians. With
// -docs it also writes them into performance.md, and redraws the plot.
package main

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// targets are the ratios to ganim8 that the project sets itself.
var targets = map[job]float64{
	{"Update/load=fresh", 1000}: 6, {"Update/load=fresh", 100_000}: 10, {"Update/load=churned", 100_000}: 8, {"Update/load=mixed", 100_000}: 6,
	{"Submit/load=fade", 10_000}: 12, {"Submit/load=plain", 10_000}: 6, {"Submit/load=sorted", 10_000}: 6,
	{"Frame/load=fade", 10_000}: 4, {"Frame/load=plain", 10_000}: 1,
}

type job struct {
	name string
	n    int
}

type series struct {
	job
	impl, unit string
}

type results struct {
	jobs   []job
	values map[series][]float64
	cpu    string
}

var result = regexp.MustCompile(`^Benchmark(\S+)/n=(\d+)/impl=(\S+?)(-\d+)?\s+\d+\s+(.*)`)

func parse(input io.Reader) (*results, error) {
	r, lines := &results{values: map[series][]float64{}}, bufio.NewScanner(input)
	for lines.Scan() {
		if cpu, ok := strings.CutPrefix(lines.Text(), "cpu: "); ok {
			r.cpu = strings.TrimSpace(cpu)
		}
		m := result.FindStringSubmatch(lines.Text())
		if m == nil {
			continue
		}
		n, _ := strconv.Atoi(m[2])
		j := job{m[1], n}
		if !slices.Contains(r.jobs, j) {
			r.jobs = append(r.jobs, j)
		}
		for pair := range slices.Chunk(strings.Fields(m[5]), 2) {
			v, err := strconv.ParseFloat(pair[0], 64)
			if err != nil {
				return nil, err
			}
			s := series{j, m[3], pair[len(pair)-1]}
			r.values[s] = append(r.values[s], v)
		}
	}
	return r, lines.Err()
}

// median is NaN for what was not measured.
func (r *results) median(j job, impl, unit string) float64 {
	v := slices.Sorted(slices.Values(r.values[series{j, impl, unit}]))
	if len(v) == 0 {
		return math.NaN()
	}
	return (v[(len(v)-1)/2] + v[len(v)/2]) / 2
}

func (r *results) cost(j job, impl string) float64 { return r.median(j, impl, "ns/entity") }

func figure(v float64) string {
	switch {
	case math.IsNaN(v):
		return ""
	case v < 100:
		return fmt.Sprintf("%.1f", v)
	}
	return fmt.Sprintf("%.0f", v)
}

func (r *results) peerTable() (rows [][]string) {
	rows = append(rows, []string{"benchmark", "parapara", "ganim8", "ratio", "target", "floor", "× floor", "ganim8, no ECS", "allocs"})
	for _, j := range r.jobs {
		ours, theirs, floor, target := r.cost(j, "parapara"), r.cost(j, "ganim8"), r.cost(j, "floor"), ""
		if want, ok := targets[j]; ok {
			target = fmt.Sprintf("%g×%s", want, map[bool]string{true: " missed"}[theirs/ours < want])
		}
		rows = append(rows, []string{
			fmt.Sprintf("`%s/n=%d`", j.name, j.n), figure(ours), figure(theirs), fmt.Sprintf("**%.1f×**", theirs/ours), target,
			figure(floor), figure(ours / floor), figure(r.cost(j, "ganim8-slice")), fmt.Sprintf("%.0f", r.median(j, "parapara", "allocs/op")),
		})
	}
	return rows
}

// restTable sets each job's small input beside its large one.
func (r *results) restTable() (rows [][]string) {
	rows = append(rows, []string{"benchmark", "n", "ns each", "ns each at 10n", "time for 10n", "× floor"})
	for _, j := range r.jobs {
		if slices.Contains(r.jobs, job{j.name, j.n / 10}) {
			continue
		}
		small, large, growth := r.cost(j, "parapara"), r.cost(job{j.name, 10 * j.n}, "parapara"), ""
		if !math.IsNaN(large) {
			growth = figure(10*large/small) + "×"
		}
		floor := strings.TrimSuffix(fmt.Sprintf("%.2f", small/r.cost(j, "floor")), "NaN")
		rows = append(rows, []string{"`" + j.name + "`", strconv.Itoa(j.n), figure(small), figure(large), growth, floor})
	}
	return rows
}

func markdown(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len([]rune(cell)), 3)
		}
	}
	var b strings.Builder
	for n, row := range slices.Insert(rows, 1, rows[0]) {
		for i, cell := range row {
			switch {
			case n == 1 && i == 0:
				cell = strings.Repeat("-", widths[i])
			case n == 1:
				cell = strings.Repeat("-", widths[i]-1) + ":"
			}
			fmt.Fprintf(&b, map[bool]string{true: "| %-*s ", false: "| %*s "}[i == 0], widths[i], cell)
		}
		b.WriteString("|\n")
	}
	return b.String()
}

// replace puts text between a page's <!-- part --> and <!-- end --> marks.
func replace(page, part, text string) error {
	data, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	mark := "<!-- " + part + " -->\n"
	before, rest, _ := bytes.Cut(data, []byte(mark))
	end := bytes.Index(rest, []byte("<!-- end -->"))
	if end < 0 {
		return fmt.Errorf("%s has no part %q", page, part)
	}
	return os.WriteFile(page, slices.Concat(before, []byte(mark+text), rest[end:]), 0o666)
}

func main() {
	docs := flag.String("docs", "", "the folder of the manual")
	flag.Parse()
	r, err := parse(os.Stdin)
	if err != nil || len(r.jobs) == 0 {
		log.Fatal("there are no results: ", err)
	}
	part, rows := "rest", r.restTable()
	if flag.Arg(0) != part {
		part, rows = "peer", r.peerTable()
	}
	display := "the machine's own display"
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		display = "Mesa's software rasteriser under Xvfb"
	}
	text := fmt.Sprintf("%s, %d cores, %s, %s/%s, drawing on %s. Medians of %d rounds, in ns per entity.\n\n%s", r.cpu, runtime.NumCPU(),
		runtime.Version(), runtime.GOOS, runtime.GOARCH, display, len(r.values[series{r.jobs[0], "parapara", "ns/entity"}]), markdown(rows))
	if fmt.Print(text); *docs == "" {
		return
	}
	if err = replace(filepath.Join(*docs, "performance.md"), part, text); err == nil && part == "peer" {
		err = os.WriteFile(filepath.Join(*docs, "img", "cost.svg"), r.plot(), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
