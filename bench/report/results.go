package main

import (
	"bufio"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The implementations that the benchmarks compare.
const (
	ours      = "parapara"
	peer      = "ganim8"
	peerNoECS = "ganim8-slice"
	plainLoop = "drawimage"
	floor     = "floor"
)

const costUnit = "ns/entity"

// A job is a benchmark at one size.
type job struct {
	name string
	n    int
}

// A series is one measure of one implementation at one job. It has a value for each round.
type series struct {
	job
	impl, unit string
}

type results struct {
	jobs   []job // in the order of the input
	values map[series][]float64
	cpu    string
}

// resultLine captures the name, n, the implementation and the measures of a line such as
//
//	BenchmarkUpdate/load=fresh/n=1000/impl=parapara-2   9   4 ns/entity   0 allocs/op
var resultLine = regexp.MustCompile(`^Benchmark(\S+)/n=(\d+)/impl=(\S+?)(?:-\d+)?\s+\d+\s+(.*)`)

func parse(input io.Reader) (*results, error) {
	r := &results{values: map[series][]float64{}}
	lines := bufio.NewScanner(input)
	for lines.Scan() {
		if err := r.addLine(lines.Text()); err != nil {
			return nil, err
		}
	}
	return r, lines.Err()
}

func (r *results) addLine(line string) error {
	if cpu, ok := strings.CutPrefix(line, "cpu: "); ok {
		r.cpu = strings.TrimSpace(cpu)
	}
	match := resultLine.FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	n, _ := strconv.Atoi(match[2]) // the pattern lets only digits through
	j := job{name: match[1], n: n}
	impl := match[3]
	measures := strings.Fields(match[4])

	if !slices.Contains(r.jobs, j) {
		r.jobs = append(r.jobs, j)
	}
	for valueAndUnit := range slices.Chunk(measures, 2) {
		value, err := strconv.ParseFloat(valueAndUnit[0], 64)
		if err != nil {
			return err
		}
		s := series{job: j, impl: impl, unit: valueAndUnit[len(valueAndUnit)-1]}
		r.values[s] = append(r.values[s], value)
	}
	return nil
}

// median is NaN for what was not measured.
func (r *results) median(j job, impl, unit string) float64 {
	sorted := slices.Sorted(slices.Values(r.values[series{j, impl, unit}]))
	if len(sorted) == 0 {
		return math.NaN()
	}
	lower := sorted[(len(sorted)-1)/2]
	upper := sorted[len(sorted)/2]
	return (lower + upper) / 2
}

// cost is the median, in ns for each entity.
func (r *results) cost(j job, impl string) float64 { return r.median(j, impl, costUnit) }

func (r *results) measured(j job, impl, unit string) bool {
	return len(r.values[series{j, impl, unit}]) > 0
}

func (r *results) rounds() int { return len(r.values[series{r.jobs[0], ours, costUnit}]) }
