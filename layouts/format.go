package layouts

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/layouts/tree"
)

// A Format is a kind of file that [Load], [FromFS] and a [Library] can read. It
// needs a Name, Extensions, and Decode, DecodeKeys or Draw.
//
// Its functions may be called by several goroutines at once. What they return
// is checked, and their errors are given the file's name if they lack it.
type Format struct {
	// Name is a short name, such as "gif".
	Name string

	// Extensions are how its files' names end, such as ".gif", in any letter case.
	Extensions []string

	// Match tells its files from others with the same extension, as it must for
	// ".json" and ".png". Nil takes all that no other format's Match does.
	Match func(*File) bool

	// Decode reads a file's frames and clips.
	Decode func(*File) (*Sheet, error)

	// DecodeKeys is for a format of type files. It returns an object with the
	// keys that a JSON type file would have, or nil for a file that holds frames
	// and goes to Decode or Draw. A folder's "animation" file, and the types of
	// [Library.LoadByTypedFiles], are also looked for with the first extension.
	DecodeKeys func(*File) (*tree.Node, error)

	// Draw takes the place of Decode for files that hold shapes and not pixels. It
	// is given one file, or the numbered files of a folder, and a type's template
	// shares out the frames. An error in one of several files should name it.
	Draw func([]*File, Pen) (*Drawn, error)
}

var registry struct {
	sync.Mutex
	formats []*Format
}

// RegisterFormat adds a format, usually from its package's init function. Where
// two would take a file, the earlier does. It panics if the format lacks a name,
// an extension or a way to decode, or if an extension is not a dot and a word.
func RegisterFormat(format Format) {
	if format.Name == "" || len(format.Extensions) == 0 || format.Decode == nil && format.DecodeKeys == nil && format.Draw == nil {
		panic(fmt.Sprintf("layouts: format %q needs a Name, Extensions, and Decode, DecodeKeys or Draw", format.Name))
	}
	format.Extensions = slices.Clone(format.Extensions)
	for i, ext := range format.Extensions {
		format.Extensions[i] = strings.ToLower(ext)
		if len(ext) < 2 || naming.Ext(ext) != format.Extensions[i] {
			panic(fmt.Sprintf(`layouts: format %q has the extension %q; it must be like ".gif"`, format.Name, ext))
		}
	}
	registry.Lock()
	defer registry.Unlock()
	registry.formats = append(registry.formats, &format)
}

// allFormats returns the registered formats, and then those that need no import.
func allFormats() []*Format {
	registry.Lock()
	defer registry.Unlock()
	return append(slices.Clip(registry.formats), animatedPNGs, jsonTypeFiles)
}

func (format *Format) hasExtensionOf(name string) bool {
	return slices.Contains(format.Extensions, naming.Ext(name))
}

// format returns the file's format, or nil if it has none.
func (f *File) format() *Format {
	if !f.sniffed {
		f.sniffedFormat = f.sniff()
		f.sniffed = true
	}
	return f.sniffedFormat
}

func (f *File) sniff() *Format {
	var fallback *Format
	for _, format := range f.load.formats {
		switch {
		case !format.hasExtensionOf(f.name):
		case format.Match != nil:
			matches := format.Match(f)
			f.forgetFaults()
			if matches {
				return format
			}
		case fallback == nil:
			fallback = format
		}
	}
	return fallback
}

// typeFileExtensions lists how the name of a type file may end, whether or not its format is linked.
func (l *load) typeFileExtensions() []string {
	var extensions []string
	for _, format := range l.formats {
		if format.DecodeKeys != nil {
			extensions = append(extensions, format.Extensions[0])
		}
	}
	for _, h := range hints {
		if h.typeFile {
			extensions = append(extensions, h.extensions[0])
		}
	}
	slices.Sort(extensions)
	return slices.Compact(extensions)
}

// knownExtensions lists those of every format, linked or not.
func (l *load) knownExtensions() []string {
	var extensions []string
	for _, format := range l.formats {
		extensions = append(extensions, format.Extensions...)
	}
	for _, h := range hints {
		extensions = append(extensions, h.extensions...)
	}
	slices.Sort(extensions)
	return slices.Compact(extensions)
}

// typeName returns the name of the type in a file or folder that names no clips.
func (l *load) typeName(name string) string {
	known := slices.ContainsFunc(l.formats, func(format *Format) bool { return format.hasExtensionOf(name) })
	if known && naming.Bare(name) == name {
		name = naming.WithoutExt(name)
	}
	return naming.Stem(name)
}
