package main

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	mostFolderDepth = 16
	mostFolderRunes = 60
)

// unsafeInName matches what some file system refuses, or takes for more than a name.
var unsafeInName = regexp.MustCompile(`(?i)` +
	`[\x00-\x1f\\:*?"<>|]` + // characters that Windows refuses
	`|[. ]$` + // an ending that Windows drops; this covers . and .. too
	`|^$` +
	`|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)` + // Windows' devices
	`|^\d+-\d+\.png$`) // the name of a frame's file

// A folderSet holds the folders that clips have taken, in lower case.
type folderSet map[string]bool

// claim returns a clip's folder, which no other clip has on any file system.
// The clips Run, run and ../up get Run, run#2 and ._/up.
func (taken folderSet) claim(clipName string) string {
	parts := strings.SplitN(clipName, "/", mostFolderDepth)
	for i, part := range parts {
		parts[i] = safeName(part)
	}
	wanted := strings.Join(parts, "/")

	folder := wanted
	for n := 2; taken[strings.ToLower(folder)]; n++ {
		folder = fmt.Sprintf("%s#%d", wanted, n)
	}
	taken[strings.ToLower(folder)] = true
	return folder
}

// safeName replaces a bad character with _, and puts _ before a reserved name.
func safeName(name string) string {
	name = strings.ReplaceAll(name, "/", "_")
	name = strings.ToValidUTF8(name, "_")
	name = fmt.Sprintf("%.*s", mostFolderRunes, name)
	return unsafeInName.ReplaceAllStringFunc(name, func(bad string) string {
		if len(bad) > 1 {
			return "_" + strings.TrimSuffix(bad, ".")
		}
		return "_"
	})
}
