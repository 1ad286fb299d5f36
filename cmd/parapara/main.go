// Command parapara inspects, previews and converts animation files.
// Run "parapara help" for its verbs.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/parapara/parapara/internal/suggest"
)

// A verb is one of the command's jobs. setUp declares its flags, and returns what does the work.
type verb struct {
	name, usage, about, example string
	setUp                       func(*flag.FlagSet) func(files []string, out io.Writer) error
}

var verbs = []verb{
	{"view", "[-clip C] FILE", "Plays a file in a window, and reloads it when it is saved.", "hero.aseprite", setUpView},
	{"info", "[-json] FILE...", "Lists each file's clips. It goes on past a bad file, so it can check a game's art in CI.", "assets/*.json", setUpInfo},
	{"trace", "[-clip C] [-tps 60] [-ticks 60] [-speed 1] [-events] FILE", "Prints TICK FRAME NEXT FADE for each tick, from tick 0.", "-clip run -events hero.aseprite", setUpTrace},
	{"render", "[-clip C] [-variation V] [-tps 60] [-tick N] -o OUT FILE", "Draws one tick to a .png, or one cycle to a .gif. It needs a display.", "-o preview.gif asteroid.json", setUpRender},
	{"frames", "[-clip C] -o DIR FILE", "Writes every stored frame, upright and untrimmed, as DIR/CLIP/VARIATION-FRAME.png.", "-o out atlas.xml", setUpFrames},
}

// A wrongCall is a fault in the command line, and not in a file.
type wrongCall struct{ error }

func wrong(format string, args ...any) error { return wrongCall{fmt.Errorf(format, args...)} }

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, out, errs io.Writer) (status int) {
	asksHelp := len(args) > 0 && slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0])
	switch {
	case len(args) == 0:
		fmt.Fprint(errs, overview())
		return 2
	case asksHelp && len(args) == 1:
		fmt.Fprint(out, overview())
		return 0
	case asksHelp:
		args = []string{args[1], "-h"}
	}
	var names []string
	for _, v := range verbs {
		if names = append(names, v.name); v.name == args[0] {
			return v.run(args[1:], out, errs)
		}
	}
	fmt.Fprintf(errs, "parapara: unknown verb %q; %s\n", args[0], suggest.Hint(args[0], names))
	return 2
}

func (v verb) run(args []string, out, errs io.Writer) (status int) {
	flags := flag.NewFlagSet(v.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	work := v.setUp(flags)
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintf(out, "usage: parapara %s %s\n\n%s\n\n", v.name, v.usage, v.about)
		flags.SetOutput(out)
		flags.PrintDefaults()
		fmt.Fprintf(out, "\nexample:\n  parapara %s %s\n", v.name, v.example)
		return 0
	case err != nil:
		err = wrongCall{err}
	case flags.NArg() == 0:
		err = wrong("no FILE is given")
	case slices.ContainsFunc(flags.Args()[1:], func(arg string) bool { return flags.Lookup(strings.TrimLeft(arg, "-")) != nil && arg[0] == '-' }):
		err = wrong("flags must come before files")
	case flags.NArg() > 1 && !strings.HasSuffix(v.usage, "..."):
		err = wrong("%s takes one FILE; got %d", v.name, flags.NArg())
	default:
		err = work(flags.Args(), out)
	}
	if status = report(err, errs); errors.As(err, new(wrongCall)) {
		fmt.Fprintf(errs, "usage: parapara %s %s\n", v.name, v.usage)
		return 2
	}
	return status
}

// report prints err, if there is one, and returns the exit status.
func report(err error, errs io.Writer) (status int) {
	if err == nil {
		return 0
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(errs, "parapara:", printable(strings.TrimSuffix(line, "\n")))
	}
	return 1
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
