// Command report turns the benchmarks' output into tables of medians. With
// -docs it also writes them into bench/README.md and performance.md, and redraws the plot.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
)

// The parts of bench/README.md. The command's argument names one.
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

	if err := replacePart("README.md", part, text); err != nil {
		log.Fatal(err)
	}
	if part == peerPart {
		if err := r.writeManual(*docs); err != nil {
			log.Fatal(err)
		}
	}
}

// writeManual rewrites the table for users, and the plot.
func (r *results) writeManual(docs string) error {
	text := r.caption() + "\n\n" + markdown(r.usersTable())
	if err := replacePart(filepath.Join(docs, "performance.md"), peerPart, text); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(docs, "img", "cost.svg"), r.plot(), 0o666)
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
