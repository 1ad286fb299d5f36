package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"text/tabwriter"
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

func setUpInfo(flags *flag.FlagSet) func([]string, io.Writer) error {
	asJSON := flags.Bool("json", false, "print JSON")
	return func(files []string, out io.Writer) (failures error) {
		all, count := []fileInfo{}, newProgress("loading", len(files))
		for _, file := range files {
			t, err := load(file)
			if count.step(); err != nil {
				failures = errors.Join(failures, err)
				continue
			}
			info := fileInfo{File: file}
			for _, c := range t.Clips() {
				info.Clips = append(info.Clips, clipInfo{c.Name(), c.Frames(), c.Variations(), c.Size().X, c.Size().Y, c.Cycle().Seconds(), c.Ends()})
			}
			all = append(all, info)
		}
		count.clear()
		if *asJSON {
			encoder := json.NewEncoder(out)
			encoder.SetIndent("", "  ")
			return errors.Join(failures, encoder.Encode(all))
		}
		return errors.Join(failures, printTable(out, all))
	}
}

func printTable(out io.Writer, all []fileInfo) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, info := range all {
		fmt.Fprintf(table, "%s\n  clip\tframes\tvariations\tsize\tseconds\t\n", printable(info.File))
		for _, c := range info.Clips {
			ending := "loops"
			if c.Ends {
				ending = "ends"
			}
			fmt.Fprintf(table, "  %s\t%d\t%d\t%dx%d\t%.6g\t%s\n", printable(c.Name), c.Frames, c.Variations, c.Width, c.Height, c.Seconds, ending)
		}
	}
	return table.Flush()
}
