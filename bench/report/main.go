// Command report turns the benchmarks' output into tables of medians. With
// -docs it also writes them into performance.md, and redraws the plot.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
)

// The parts of performance.md. The command's argument names one.
const (
	peerPart = "peer"
	restPart = "rest"
)

func main() {
	docs := flag.String("docs", "", "the folder of the manual")
	flag.Parse()
	r, err := parse(os.Stdin)
	if err != nil || len(r.jobs) == 0 {
		log.Fatal("there are no results: ", err)
	}

	part := peerPart
	tables := [][][]string{r.peerTable(), r.artTable(), r.limitTable()}
	if flag.Arg(0) == restPart {
		part = restPart
		tables = [][][]string{r.restTable()}
	}
	text := r.caption() + "\n"
	for _, table := range tables {
		if len(table) > 1 {
			text += "\n" + markdown(table)
		}
	}
	fmt.Print(text)
	if *docs == "" {
		return
	}

	if err := replacePart(filepath.Join(*docs, "performance.md"), part, text); err != nil {
		log.Fatal(err)
	}
	if part == peerPart {
		if err := os.WriteFile(filepath.Join(*docs, "img", "cost.svg"), r.plot(), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// caption says where and how the figures were measured.
func (r *results) caption() string {
	display := "the machine's own display"
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		display = "Mesa's software rasteriser under Xvfb"
	}
	return fmt.Sprintf("%s, %d cores, %s, %s/%s, drawing on %s. Medians of %d rounds, in ns per entity.",
		r.cpu, runtime.NumCPU(), runtime.Version(), runtime.GOOS, runtime.GOARCH, display, r.rounds())
}
