package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/source"
)

type fileInfo struct {
	File  string     `json:"file"`
	Clips []clipInfo `json:"clips"`

	Readings      []string `json:"readings,omitempty"` // where the art could be read another way
	Layers        []string `json:"layers,omitempty"`
	UnusedColours []string `json:"unused_colours,omitempty"` // in a palette, but not in the art
}

type clipInfo struct {
	Name       string  `json:"name"`
	Frames     int     `json:"frames"`
	Variations int     `json:"variations"`
	Width      int     `json:"width"`
	Height     int     `json:"height"`
	Seconds    float64 `json:"seconds"`
	Ends       bool    `json:"ends"`

	Style      string             `json:"style"` // "pixel", "painted" or "neither"
	StyleFrom  source.StyleOrigin `json:"style_from"`
	Counts     *countsInfo        `json:"counts,omitempty"`
	Tweens     bool               `json:"tweens"`
	Doubled    bool               `json:"doubled"`
	NotDoubled string             `json:"not_doubled,omitempty"` // why its @2x copies are left out

	LoweredDensity float64 `json:"lowered_density,omitempty"` // of meshes that are too large or too many for the default
}

// countsInfo is [art.Counts] with names for JSON.
type countsInfo struct {
	Colours int  `json:"colours"`
	Alphas  int  `json:"alphas"`
	Clear   bool `json:"clear"`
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
		var readings []string
		for _, clip := range t.Clips() {
			info.Clips = append(info.Clips, describeClip(clip))
			report := source.ReportOn(clip)
			readings = append(readings, report.Readings...)
			info.Layers = addNew(info.Layers, report.Layers)
			info.UnusedColours = addNew(info.UnusedColours, report.UnusedColours)
		}
		info.Readings = addNew(nil, readings)
		all = append(all, info)
	}
	return all, failures
}

// addNew appends the names that list lacks.
func addNew(list, names []string) []string {
	if slices.Equal(list, names) {
		return list
	}
	listed := map[string]bool{}
	for _, name := range list {
		listed[name] = true
	}
	for _, name := range names {
		if !listed[name] {
			list = append(list, name)
			listed[name] = true
		}
	}
	return list
}

func describeClip(clip *anim.Type) clipInfo {
	spec := clip.Spec()
	report := source.ReportOn(clip)
	info := clipInfo{
		Name:       clip.Name(),
		Frames:     clip.Frames(),
		Variations: clip.Variations(),
		Width:      clip.Size().X,
		Height:     clip.Size().Y,
		Seconds:    clip.Cycle().Seconds(),
		Ends:       clip.Ends(),
		Style:      cmp.Or(string(spec.Style), "neither"),
		StyleFrom:  report.StyleFrom,
		Tweens:     !spec.NoTween,
		Doubled:    report.Doubled,
	}
	if report.DensityLowered {
		info.LoweredDensity = spec.Density
	}
	if report.StyleFrom == source.FromPixels {
		info.Counts = (*countsInfo)(&report.Counts)
	}
	if report.NotDoubled != nil {
		info.NotDoubled = report.NotDoubled.Error()
	}
	return info
}

// styleReason says how a clip's style was decided.
func (c *clipInfo) styleReason() string {
	switch {
	case c.Counts == nil:
		return "by its " + string(c.StyleFrom)
	case c.Counts.Alphas > art.MostPixelAlphas:
		return fmt.Sprintf("over %d alpha values", art.MostPixelAlphas)
	case c.Counts.Colours > art.MostPixelColours:
		return fmt.Sprintf("over %d colours", art.MostPixelColours)
	}
	clearPixels := "none"
	if c.Counts.Clear {
		clearPixels = "some"
	}
	return fmt.Sprintf("colours: %d, alpha values: %d, clear pixels: %s", c.Counts.Colours, c.Counts.Alphas, clearPixels)
}

// doubleNote says what became of a clip's @2x copies, if it has any.
func (c *clipInfo) doubleNote() string {
	switch {
	case c.Doubled:
		return "; with @2x"
	case c.NotDoubled != "":
		return "; @2x left out: " + printable(c.NotDoubled)
	}
	return ""
}

// densityNote says that a clip's meshes were drawn coarser than usual, if they were.
func (c *clipInfo) densityNote() string {
	if c.LoweredDensity == 0 {
		return ""
	}
	return fmt.Sprintf("; density lowered to %v to fit", c.LoweredDensity)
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
		fmt.Fprintf(table, "%s\n  clip\tframes\tvariations\tsize\tseconds\t\tstyle\n", printable(info.File))
		for _, c := range info.Clips {
			ending := "loops"
			if c.Ends {
				ending = "ends"
			}
			fmt.Fprintf(table, "  %s\t%d\t%d\t%dx%d\t%.6g\t%s\t%s (%s)%s\n",
				printable(c.Name), c.Frames, c.Variations, c.Width, c.Height, c.Seconds, ending, c.Style, c.styleReason(), c.doubleNote()+c.densityNote())
		}
		for _, reading := range info.Readings {
			fmt.Fprintf(table, "  note: %s\n", printable(reading))
		}
		if len(info.Layers) > 0 {
			fmt.Fprintf(table, "  layers: %s\n", printable(strings.Join(info.Layers, ", ")))
		}
		if len(info.UnusedColours) > 0 {
			fmt.Fprintf(table, "  in the palette, but not in the art: %s\n", strings.Join(info.UnusedColours, ", "))
		}
	}
	return table.Flush()
}
