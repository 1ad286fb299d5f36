package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// printable escapes what a terminal would obey, since names come from users' files.
func printable(s string) string {
	if !strings.ContainsFunc(s, unicode.IsControl) {
		return s
	}
	return strings.Trim(strconv.Quote(s), `"`)
}

const (
	progressDelay = 300 * time.Millisecond // quicker work shows no count
	progressEvery = 100 * time.Millisecond
)

// A progress counts long work on standard error, if that is a terminal.
type progress struct {
	what        string
	done, total int
	nextPrint   time.Time
	shown       bool
}

func newProgress(what string, total int) *progress {
	return &progress{what: what, total: total, nextPrint: time.Now().Add(progressDelay)}
}

func (p *progress) countOne() {
	p.done++
	if time.Now().Before(p.nextPrint) {
		return
	}
	p.nextPrint = time.Now().Add(progressEvery)
	if isTerminal(os.Stderr) {
		fmt.Fprintf(os.Stderr, "\r%s %d of %d", p.what, p.done, p.total)
		p.shown = true
	}
}

// clear takes the count off the screen.
func (p *progress) clear() {
	const numberColumns = 30
	if p.shown {
		fmt.Fprintf(os.Stderr, "\r%s\r", strings.Repeat(" ", len(p.what)+numberColumns))
		p.shown = false
	}
}

func isTerminal(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
