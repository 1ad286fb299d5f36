package source

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
)

// Dynamic starts a path at the root of the file system, as in PPLAF.
const Dynamic = "/dynamic/"

// A DynamicFS has PPLAF's root somewhere below its own.
type DynamicFS interface{ DynamicDir() string }

// Slashed turns a Windows path's backslashes into slashes.
func Slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// Resolve returns the path in the file system of ref, as a file in dir wrote it.
// It may differ from ref in letter case, and may not exist.
func (l *Loader) Resolve(dir, ref string) (string, error) {
	name := Slashed(ref)
	if rest, ok := strings.CutPrefix(name+"/", Dynamic); ok {
		if name, dir = "./"+rest, "."; strings.HasPrefix(rest, rootMark) {
			name = "./" + rest[len(rootMark):]
		} else if d, ok := l.FS.(DynamicFS); ok {
			dir = d.DynamicDir()
		}
	}
	switch {
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", fmt.Errorf(`the path %q holds a control character; write a backslash as \\, or use /`, ref)
	case path.IsAbs(name) || len(name) > 1 && name[1] == ':':
		return "", fmt.Errorf("the path %q is absolute; it must be relative, or start with %s", ref, Dynamic)
	}
	if name = path.Join(dir, name); !fs.ValidPath(name) {
		return "", fmt.Errorf("the path %q leaves the file system that is being loaded from", ref)
	}
	return cmp.Or(l.stamp(name).path, name), nil
}

// rootMark follows Dynamic in a path that starts at a DynamicFS's true root.
const rootMark = "././"

// Folder returns the path, ending in a slash, by which a file in dir can name that folder.
func (l *Loader) Folder(dir string) string {
	root := Dynamic
	if _, ok := l.FS.(DynamicFS); ok {
		root += rootMark
	}
	if dir == "." {
		return root
	}
	return root + dir + "/"
}

// Exists reports whether there is a file or folder of that name.
func (l *Loader) Exists(name string) bool { return l.stamp(name).path == name }

// SheetImage finds the image of an exported sheet. The path that an exporter
// wrote is often stale, so its base name is tried too and, for a sheet with
// only one image, the sheet's own name.
func (l *Loader) SheetImage(sheet, stated string, only bool) (*Sheet, error) {
	var refs []string
	if stated != "" {
		refs = append(refs, stated, path.Base(Slashed(stated)))
	}
	if base := path.Base(sheet); only {
		refs = append(refs, strings.TrimSuffix(base, path.Ext(base))+".png", Stem(sheet)+".png")
	}
	for _, ref := range refs {
		if name, err := l.Resolve(path.Dir(sheet), ref); err == nil && l.Exists(name) && !l.IsDir(name) {
			img, err := l.Image(name)
			return img, In(sheet, err)
		}
	}
	return nil, fmt.Errorf("%s: its image: tried %q: %w", sheet, slices.Compact(refs), fs.ErrNotExist)
}

// Ext returns a name's extension in lower case.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// IsImage reports whether a name ends as a still image's does.
func IsImage(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".tif", ".tiff"}, Ext(name))
}

// Bare returns a name without the extensions of files that hold art.
func Bare(name string) string {
	for IsImage(name) || slices.Contains([]string{".json", ".jsonc", ".xml", ".lua", ".gif", ".ase", ".aseprite", ".psd", ".svg"}, Ext(name)) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// Stem returns the name of a type that comes from a file or folder.
func Stem(name string) string {
	stem, dir := Bare(path.Base(name)), path.Dir(name)
	switch {
	case strings.EqualFold(stem, "animation") && dir != "." && !IsImage(name):
		return path.Base(dir)
	case stem == "." || stem == "":
		return "animation"
	}
	return stem
}
