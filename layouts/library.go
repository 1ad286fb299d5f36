package layouts

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/parapara/parapara/anim"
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
	lastPoll time.Time
}

type entry struct {
	file    string
	typ     *anim.Type
	seen    map[string]source.Stamp // at the last attempt to load
	changed map[string]source.Stamp // at the last poll, where that differed
}

// NewLibrary returns an empty library that reads from fsys.
func NewLibrary(fsys fs.FS) *Library {
	return &Library{fsys: fsys, images: source.Cache{}, byName: map[string]*entry{}}
}

// Load is the package's [Load], and keeps the type under the name given here.
// Loading a name again returns the same type.
func (lib *Library) Load(name string) (*anim.Type, error) { return lib.add(name, name) }

func (lib *Library) add(name, file string) (*anim.Type, error) {
	if e := lib.byName[name]; e != nil {
		if e.file != file {
			return nil, fmt.Errorf("%s: the name %q already belongs to %s", file, name, e.file)
		}
		return e.typ, nil
	}
	l := newLoad(lib.fsys, lib.images)
	t, err := l.file(file)
	if err != nil {
		return nil, err
	}
	e := &entry{file: file, typ: t, seen: l.Seen}
	lib.entries, lib.byName[name] = append(lib.entries, e), e
	return t, nil
}

// LoadByTypedDir loads dir/NAME/animation.json, or animation.lua, for each name,
// and keeps it as NAME. With no names it loads every such folder in dir.
// It goes on past a bad file, and returns all the errors.
func (lib *Library) LoadByTypedDir(dir string, names ...string) error {
	return lib.addAll(dir, names, "animation")
}

// LoadByTypedFiles is [Library.LoadByTypedDir] for dir/NAME.json, or NAME.lua.
func (lib *Library) LoadByTypedFiles(dir string, names ...string) error {
	return lib.addAll(dir, names, "")
}

func (lib *Library) addAll(dir string, names []string, inside string) error {
	l := newLoad(lib.fsys, nil)
	dir, err := l.Resolve(".", dir)
	if err != nil {
		return err
	}
	listed := len(names) == 0
	if listed {
		entries, err := l.List(dir)
		if err != nil {
			return err
		}
		for _, e := range entries {
			switch name := e.Name(); {
			case name[0] == '.':
			case inside != "":
				names = append(names, name)
			default:
				names = append(names, strings.TrimSuffix(name, path.Ext(name)))
			}
		}
	}
	var errs []error
	found := false
	for _, name := range slices.Compact(slices.Clone(names)) {
		base := path.Join(dir, name, inside)
		file, err := l.typeFileFor(base, "")
		switch {
		case err == nil && file != "":
			_, err = lib.add(name, file)
		case err == nil && listed:
			continue
		case err == nil:
			err = fmt.Errorf("%s.json, or .lua: %w", base, fs.ErrNotExist)
		}
		found, errs = true, append(errs, err)
	}
	if !found {
		return fmt.Errorf("%s: there is no %s.json, or .lua, in it", dir, path.Join("NAME", inside))
	}
	return errors.Join(errs...)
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

// Types returns every type in the order of loading, as [anim.State.Restore] takes them.
func (lib *Library) Types() []*anim.Type {
	types := make([]*anim.Type, len(lib.entries))
	for i, e := range lib.entries {
		types[i] = e.typ
	}
	return types
}

// PreloadAll sends every type's pictures to the GPU and compiles the shaders,
// so that no first draw has to. It may be called before the game runs.
func (lib *Library) PreloadAll() { anim.Preload(lib.Types()...) }
