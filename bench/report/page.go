package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
)

// replacePart puts text between a page's <!-- part --> and <!-- end --> marks.
func replacePart(page, part, text string) error {
	data, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	startMark := "<!-- " + part + " -->\n"
	before, rest, _ := bytes.Cut(data, []byte(startMark))
	end := bytes.Index(rest, []byte("<!-- end -->"))
	if end < 0 {
		return fmt.Errorf("%s has no part %q", page, part)
	}
	return os.WriteFile(page, slices.Concat(before, []byte(startMark+text), rest[end:]), 0o666)
}
