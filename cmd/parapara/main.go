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

// The exit statuses.
const (
	statusOK        = 0
	statusFailed    = 1
	statusWrongCall = 2
)

var helpWords = []string{"help", "-h", "-help", "--help"}

// A wrongCall is a fault in the command line, and not in a file.
type wrongCall struct{ error }

func wrongCallf(format string, args ...any) error { return wrongCall{fmt.Errorf(format, args...)} }

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, out, errs io.Writer) (status int) {
	if len(args) == 0 {
		fmt.Fprint(errs, overview())
		return statusWrongCall
	}
	if slices.Contains(helpWords, args[0]) {
		if len(args) == 1 {
			fmt.Fprint(out, overview())
			return statusOK
		}
		args = []string{args[1], "-h"} // "help trace" is "trace -h"
	}
	var names []string
	for _, v := range verbs {
		if v.name == args[0] {
			return v.run(args[1:], out, errs)
		}
		names = append(names, v.name)
	}
	fmt.Fprintf(errs, "parapara: unknown verb %q; %s\n", args[0], suggest.Hint(args[0], names))
	return statusWrongCall
}

func (v verb) run(args []string, out, errs io.Writer) (status int) {
	flags := flag.NewFlagSet(v.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	doWork := v.setUp(flags)

	files, err := v.parse(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		v.printHelp(flags, out)
		return statusOK
	}
	if err == nil {
		err = doWork(files, out)
	}
	status = report(err, errs)
	if errors.As(err, new(wrongCall)) {
		fmt.Fprintln(errs, v.usageLine())
		return statusWrongCall
	}
	return status
}

// parse sets the flags, and returns the files that follow them.
func (v verb) parse(flags *flag.FlagSet, args []string) (files []string, err error) {
	err = flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		return nil, err
	}
	if err != nil {
		return nil, wrongCall{err}
	}
	isFlag := func(arg string) bool {
		return strings.HasPrefix(arg, "-") && flags.Lookup(strings.TrimLeft(arg, "-")) != nil
	}
	files = flags.Args()
	switch {
	case len(files) == 0:
		return nil, wrongCallf("no FILE is given")
	case slices.ContainsFunc(files[1:], isFlag):
		return nil, wrongCallf("flags must come before files")
	case len(files) > 1 && !v.manyFiles:
		return nil, wrongCallf("%s takes one FILE; got %d", v.name, len(files))
	}
	return files, nil
}

// report prints err, if there is one, and returns the exit status.
func report(err error, errs io.Writer) (status int) {
	if err == nil {
		return statusOK
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(errs, "parapara:", printable(strings.TrimSuffix(line, "\n")))
	}
	return statusFailed
}
