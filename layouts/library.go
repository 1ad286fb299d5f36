package layouts

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
)

// A Library holds a game's or a level's types by name. Files that share an
// image share its memory. One goroutine at a time may use a library; to release
// it, drop it and its types.
type Library struct {
	fsys     fs.FS
	images   source.Cache
	entries  []*entry
	byName   map[string]*entry
	byRef    map[string]*entry       // by each path that it was asked for by
	byFile   map[string][]*entry     // by the lower case of its file
	skins    map[string][]*skinEntry // by their labels
	lastPoll time.Time
	stamps   map[string]source.Stamp // those of the last poll, kept for the map's room
	listings source.Listings
}

// An entry is one type, under however many names, and the way to load it again.
type entry struct {
	read func(*load) (*anim.Type, error)
	// outdated, if it is not nil, reports a reason to read again other than a saved file.
	outdated func() bool

	file    string // what it was loaded from, or "" if it is not a file's own type
	typ     *anim.Type
	seen    map[string]source.Stamp // at the last attempt to load
	changed map[string]source.Stamp // at the last poll, where that differed
}

// NewLibrary returns an empty library that reads from fsys.
func NewLibrary(fsys fs.FS) *Library {
	return &Library{
		fsys:     fsys,
		images:   source.Cache{},
		byName:   map[string]*entry{},
		byRef:    map[string]*entry{},
		byFile:   map[string][]*entry{},
		skins:    map[string][]*skinEntry{},
		stamps:   map[string]source.Stamp{},
		listings: source.Listings{},
	}
}

// Load is the package's [Load], and keeps the type under the name given here.
// One file is one type: loading it again, by any path, returns the same one.
func (lib *Library) Load(name string) (*anim.Type, error) { return lib.add(name, name) }

// LoadSpec is [FromFS], and keeps the type under a name, which is also its own if
// the spec gives none. It is reloaded when its art is saved, so do not change the specs' maps or slices.
func (lib *Library) LoadSpec(name string, spec anim.Spec, clips ...anim.Spec) (*anim.Type, error) {
	if owner := lib.byName[name]; owner != nil {
		return nil, fmt.Errorf("the name %q already belongs to %v", name, owner.typ)
	}
	spec.Name = cmp.Or(spec.Name, spec.Clip, name)
	specs := append([]anim.Spec{spec}, clips...)
	e := &entry{read: func(l *load) (*anim.Type, error) { return l.fromSpecs(specs) }}
	if err := lib.enter(newLoad(lib.fsys, lib.images), e); err != nil {
		return nil, err
	}
	lib.byName[name] = e
	return e.typ, nil
}

// add keeps the type at ref under name, and loads it if its file is new to the library.
func (lib *Library) add(name, ref string) (*anim.Type, error) {
	l := newLoad(lib.fsys, lib.images)
	e, err := lib.entryAt(l, ref)
	if err != nil {
		return nil, err
	}
	owner := lib.byName[name]
	if owner != nil && owner != e {
		return nil, fmt.Errorf("%s: the name %q already belongs to %s", ref, name, cmp.Or(owner.file, owner.typ.String()))
	}
	if e.typ == nil {
		if err := lib.enter(l, e); err != nil {
			return nil, err
		}
	}
	lib.byName[name] = e
	lib.byRef[ref] = e
	return e.typ, nil
}

// enter loads a new entry's type, and keeps the entry if that works.
func (lib *Library) enter(l *load, e *entry) error {
	t, err := e.read(l)
	if err != nil {
		return err
	}
	e.typ = t
	e.seen = l.Seen
	lib.entries = append(lib.entries, e)
	lib.indexFile(e)
	return nil
}

// entryAt returns the entry of the file that ref leads to, or a new one with no type.
func (lib *Library) entryAt(l *load, ref string) (*entry, error) {
	if e, ok := lib.byRef[ref]; ok {
		return e, nil
	}
	file, err := l.locate(ref)
	if err != nil {
		return nil, err
	}
	// Some disks hold both a.json and A.json, and others open one file by either name.
	for _, e := range lib.byFile[strings.ToLower(file)] {
		if e.file == file || l.Spelling(e.file) == l.Spelling(file) {
			return e, nil
		}
	}
	return newFileEntry(ref, file), nil
}

// newFileEntry returns the entry of a file. Each reload follows ref again, which may then lead to another.
func newFileEntry(ref, file string) *entry {
	e := &entry{file: file}
	e.read = func(l *load) (*anim.Type, error) {
		found, err := l.locate(ref)
		if err != nil {
			return nil, err
		}
		t, err := l.typeAt(found)
		if err == nil {
			e.file = found
		}
		return t, err
	}
	return e
}

func (lib *Library) indexFile(e *entry) {
	if e.file == "" {
		return
	}
	lower := strings.ToLower(e.file)
	lib.byFile[lower] = append(lib.byFile[lower], e)
}

// LoadByTypedDir loads dir/NAME/animation.json, or animation.lua, for each name,
// and keeps it as NAME. With no names it loads every such folder in dir.
// It goes on past a bad file, and returns all the errors.
func (lib *Library) LoadByTypedDir(dir string, names ...string) error {
	return lib.addAll(dir, names, "animation")
}

// LoadByTypedFiles is [Library.LoadByTypedDir] for dir/NAME.json, or NAME.lua.
// With no names it passes over a JSON Schema, whatever that is called.
func (lib *Library) LoadByTypedFiles(dir string, names ...string) error {
	return lib.addAll(dir, names, "")
}

// addAll loads the type file dir/NAME/inside for each name.
func (lib *Library) addAll(dir string, names []string, inside string) error {
	l := newLoad(lib.fsys, nil)
	dir, err := l.Resolve(".", dir)
	if err != nil {
		return err
	}
	listed := len(names) == 0
	if listed {
		names, err = l.namesIn(dir, inside)
		if err != nil {
			return err
		}
	}
	extensions := strings.Join(l.typeFileExtensions(), ", or ")
	var results []error // one for each type, nil if it loaded
	tried := map[string]bool{}
	for _, name := range names {
		if tried[name] {
			continue
		}
		tried[name] = true
		base := path.Join(dir, name, inside)
		file, err := l.findTypeFile(base)
		if err != nil {
			results = append(results, err)
			continue
		}
		if file == "" {
			if !listed {
				results = append(results, fmt.Errorf("%s%s: %w", base, extensions, fs.ErrNotExist))
			}
			continue
		}
		_, err = lib.add(name, file)
		if err != nil && listed && l.file(file).holdsSchema() {
			continue
		}
		results = append(results, err)
	}
	if len(results) == 0 {
		return fmt.Errorf("%s: there is no %s%s, in it", dir, path.Join("NAME", inside), extensions)
	}
	return errors.Join(results...)
}

// namesIn lists what could be a type's name in dir. Hidden files are no types.
func (l *load) namesIn(dir, inside string) ([]string, error) {
	entries, err := l.List(dir)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, e := range entries {
		name := e.Name()
		if name[0] == '.' {
			continue
		}
		if inside == "" {
			name = naming.WithoutExt(name)
		}
		names = append(names, name)
	}
	return names, nil
}

// Type returns the type that was loaded under that name.
func (lib *Library) Type(name string) (*anim.Type, error) {
	if e := lib.byName[name]; e != nil {
		return e.typ, nil
	}
	return nil, fmt.Errorf("the library has no type %q; %s", name, suggest.Hint(name, slices.Sorted(maps.Keys(lib.byName))))
}

// MustType is [Library.Type] for a name that the game depends on. It panics if there is no such type.
func (lib *Library) MustType(name string) *anim.Type {
	t, err := lib.Type(name)
	if err != nil {
		panic("layouts: " + err.Error())
	}
	return t
}

// Types returns each type once, in the order of loading, as [anim.State.Restore] takes them.
func (lib *Library) Types() []*anim.Type {
	types := make([]*anim.Type, len(lib.entries))
	for i, e := range lib.entries {
		types[i] = e.typ
	}
	return types
}

// PreloadAll sends every type's frames to the GPU and compiles the shaders,
// so that no first draw has to. It may be called before the game runs.
func (lib *Library) PreloadAll() { anim.Preload(lib.Types()...) }
