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

// A progress counts long work on standard error, if that is a terminal.
type progress struct {
	what        string
	done, total int
	next        time.Time
	shown       bool
}

func newProgress(what string, total int) *progress {
	return &progress{what: what, total: total, next: time.Now().Add(300 * time.Millisecond)}
}

func (p *progress) step() {
	if p.done++; time.Now().Before(p.next) {
		return
	}
	p.next = time.Now().Add(100 * time.Millisecond)
	if info, err := os.Stderr.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		fmt.Fprintf(os.Stderr, "\r%s %d of %d", p.what, p.done, p.total)
		p.shown = true
	}
}

// clear takes the count off the screen.
func (p *progress) clear() {
	if p.shown {
		fmt.Fprintf(os.Stderr, "\r%*s\r", len(p.what)+30, "")
		p.shown = false
	}
}
