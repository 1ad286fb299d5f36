package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/parapara/parapara/anim"
)

type fileInfo struct {
	File  string     `json:"file"`
	Clips []clipInfo `json:"clips"`
}

type clipInfo struct {
	Name       string  `json:"name"`
	Frames     int     `json:"frames"`
	Variations int     `json:"variations"`
	Width      int     `json:"width"`
	Height     int     `json:"height"`
	Seconds    float64 `json:"seconds"`
	Ends       bool    `json:"ends"`
}

func setUpInfo(flags *flag.FlagSet) work {
	asJSON := flags.Bool("json", false, "print JSON")
	return func(files []string, out io.Writer) error {
		all, loadErr := describeFiles(files)
		if *asJSON {
			return errors.Join(loadErr, printJSON(out, all))
		}
		return errors.Join(loadErr, printTable(out, all))
	}
}

// describeFiles describes the files that load, and returns the errors of the rest.
func describeFiles(files []string) (all []fileInfo, failures error) {
	progress := newProgress("loading", len(files))
	defer progress.clear()
	all = []fileInfo{} // in JSON, none is [] and not null
	for _, file := range files {
		t, err := load(file)
		progress.countOne()
		if err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		info := fileInfo{File: file}
		for _, clip := range t.Clips() {
			info.Clips = append(info.Clips, describeClip(clip))
		}
		all = append(all, info)
	}
	return all, failures
}

func describeClip(clip *anim.Type) clipInfo {
	return clipInfo{
		Name:       clip.Name(),
		Frames:     clip.Frames(),
		Variations: clip.Variations(),
		Width:      clip.Size().X,
		Height:     clip.Size().Y,
		Seconds:    clip.Cycle().Seconds(),
		Ends:       clip.Ends(),
	}
}

func printJSON(out io.Writer, all []fileInfo) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(all)
}

func printTable(out io.Writer, all []fileInfo) error {
	const columnGap = 2
	table := tabwriter.NewWriter(out, 0, 0, columnGap, ' ', 0)
	for _, info := range all {
		fmt.Fprintf(table, "%s\n  clip\tframes\tvariations\tsize\tseconds\t\n", printable(info.File))
		for _, c := range info.Clips {
			ending := "loops"
			if c.Ends {
				ending = "ends"
			}
			fmt.Fprintf(table, "  %s\t%d\t%d\t%dx%d\t%.6g\t%s\n",
				printable(c.Name), c.Frames, c.Variations, c.Width, c.Height, c.Seconds, ending)
		}
	}
	return table.Flush()
}
