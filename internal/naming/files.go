// Package naming reads the names of files and frames: what a type is called,
// and which frames make a series.
package naming

import (
	"path"
	"slices"
	"strings"
)

var (
	imageExtensions = []string{".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".tif", ".tiff"}
	// Exporters leave these in the names of frames, whether or not we can load such a file.
	otherArtExtensions = []string{".json", ".jsonc", ".xml", ".lua", ".gif", ".ase", ".aseprite", ".psd", ".svg"}
)

// Slashed turns a Windows path's backslashes into slashes.
func Slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// Ext returns a name's extension in lower case.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// WithoutExt returns a name without its last extension.
func WithoutExt(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// DoubleMark ends the name of an image's copy at twice the size.
const DoubleMark = "@2x"

// Double returns "hero@2x.png" for "hero.png".
func Double(name string) string { return WithoutExt(name) + DoubleMark + path.Ext(name) }

// IsImage reports whether a name ends as a still image's does.
func IsImage(name string) bool { return slices.Contains(imageExtensions, Ext(name)) }

// Bare returns a name without the extensions of files that hold art.
func Bare(name string) string {
	for IsImage(name) || slices.Contains(otherArtExtensions, Ext(name)) {
		name = WithoutExt(name)
	}
	return name
}

// Stem returns the name of a type that comes from a file or folder: "hero" for
// both art/hero.json and hero/animation.json.
func Stem(name string) string {
	stem := Bare(path.Base(name))
	dir := path.Dir(name)
	switch {
	case strings.EqualFold(stem, "animation") && dir != "." && !IsImage(name):
		return path.Base(dir)
	case stem == "." || stem == "":
		return "animation"
	}
	return stem
}
