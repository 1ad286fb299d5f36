package main

import (
	"flag"
	"fmt"
	"io"
	"strings"
)

// A verb is one of the command's jobs.
type verb struct {
	name, usage, about, example string
	manyFiles                   bool
	// setUp declares the verb's flags. Its work reads them once they are parsed.
	setUp func(*flag.FlagSet) work
}

// work is what a verb does. It is given at least one file.
type work func(files []string, out io.Writer) error

var verbs = []verb{
	{
		name:    "init",
		usage:   "[-o OUT] PATH",
		about:   "Guesses the frames of a sheet or a folder, and writes a type file to correct. It overwrites nothing.",
		example: "hero.png",
		setUp:   setUpInit,
	},
	{
		name:    "view",
		usage:   "[-clip C] FILE",
		about:   "Plays a file in a window, and reloads it when it is saved.",
		example: "hero.aseprite",
		setUp:   setUpView,
	},
	{
		name:      "info",
		usage:     "[-json] FILE...",
		about:     "Lists each file's clips. It goes on past a bad file, so it can check a game's art in CI.",
		example:   "assets/*.json",
		manyFiles: true,
		setUp:     setUpInfo,
	},
	{
		name:    "trace",
		usage:   "[-clip C] [-tps 60] [-ticks 60] [-speed 1] [-events] FILE",
		about:   "Prints TICK FRAME NEXT FADE for each tick, from tick 0.",
		example: "-clip run -events hero.aseprite",
		setUp:   setUpTrace,
	},
	{
		name:    "render",
		usage:   "[-clip C] [-variation V] [-tps 60] [-tick N] -o OUT FILE",
		about:   "Draws one tick to a .png, or one cycle to a .gif. It needs a display.",
		example: "-o preview.gif asteroid.json",
		setUp:   setUpRender,
	},
	{
		name:    "frames",
		usage:   "[-clip C] -o DIR FILE",
		about:   "Writes every stored frame, upright and untrimmed, as DIR/CLIP/VARIATION-FRAME.png.",
		example: "-o out atlas.xml",
		setUp:   setUpFrames,
	},
	{
		name:    "thin",
		usage:   "[-clip C] [-keep 2] [-o DIR] FILE",
		about:   "Scores fewer frames, dissolved and with motion. With -o it writes them, with the same timing.",
		example: "-keep 3 -o thinner asteroid.json",
		setUp:   setUpThin,
	},
}

func (v verb) usageLine() string { return fmt.Sprintf("usage: parapara %s %s", v.name, v.usage) }

func (v verb) printHelp(flags *flag.FlagSet, out io.Writer) {
	fmt.Fprintf(out, "%s\n\n%s\n\n", v.usageLine(), v.about)
	flags.SetOutput(out)
	flags.PrintDefaults()
	fmt.Fprintf(out, "\nexample:\n  parapara %s %s\n", v.name, v.example)
}

func overview() string {
	var b strings.Builder
	b.WriteString("parapara inspects and previews sprite animations.\n\n")
	for _, v := range verbs {
		fmt.Fprintf(&b, "  parapara %s %s\n      %s\n", v.name, v.usage, v.about)
	}
	b.WriteString(`
FILE is a type file (.json, .lua), an Aseprite file or sheet, an atlas (.json,
.xml), a GIF, an image, or a folder of numbered frames. Paths inside a file stay
within the current folder, which is also PPLAF's /dynamic/.

"parapara help VERB" gives its flags and an example.
`)
	return b.String()
}
