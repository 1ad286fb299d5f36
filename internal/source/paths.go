package source

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"

	"github.com/parapara/parapara/internal/naming"
)

const (
	// dynamic starts a path at the root of the file system, as in PPLAF.
	dynamic = "/dynamic/"
	// rootMark follows dynamic in a path that starts at a dynamicFS's true root.
	rootMark = "././"
)

// A dynamicFS has the folder that /dynamic/ names somewhere below its own root.
type dynamicFS interface{ DynamicDir() string }

// Resolve returns the path in the file system of ref, as a file in dir wrote it.
// It may differ from ref in letter case, and may not exist.
func (l *Loader) Resolve(dir, ref string) (string, error) {
	dir, name := l.startOf(dir, naming.Slashed(ref))
	if strings.ContainsFunc(name, unicode.IsControl) {
		return "", fmt.Errorf(`the path %q holds a control character; write a backslash as \\, or use /`, ref)
	}
	hasDrive := len(name) > 1 && name[1] == ':'
	if path.IsAbs(name) || hasDrive {
		return "", fmt.Errorf("the path %q is absolute; it must be relative, or start with %s", ref, dynamic)
	}
	name = path.Join(dir, name)
	if !fs.ValidPath(name) {
		return "", fmt.Errorf("the path %q leaves the file system that is being loaded from", ref)
	}
	return cmp.Or(l.stamp(name).path, name), nil
}

// startOf returns the folder that ref starts from, and the way from there.
func (l *Loader) startOf(dir, ref string) (start, rest string) {
	rest, ok := strings.CutPrefix(ref+"/", dynamic)
	if !ok {
		return dir, ref
	}
	if fromRoot, ok := strings.CutPrefix(rest, rootMark); ok {
		return ".", "./" + fromRoot
	}
	if fsys, ok := l.FS.(dynamicFS); ok {
		return fsys.DynamicDir(), "./" + rest
	}
	return ".", "./" + rest
}

// Folder returns the path, ending in a slash, by which any file can name dir.
func (l *Loader) Folder(dir string) string {
	root := dynamic
	if _, ok := l.FS.(dynamicFS); ok {
		root += rootMark
	}
	if dir == "." {
		return root
	}
	return root + dir + "/"
}

// Exists reports whether there is a file or folder of that name.
func (l *Loader) Exists(name string) bool { return l.stamp(name).path == name }
