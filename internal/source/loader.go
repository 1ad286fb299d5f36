// Package source reads the files of one load: by the path rules, within the
// limits, and noting each for hot reload. It knows no format but plain images.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Loader reads the files of one load.
type Loader struct {
	*Finder
	budget
	// Seen lists every path that the result depends on, found or not.
	Seen map[string]Stamp

	cache      Cache
	decoded    map[image.Image]*decoded    // the images that came from files
	copies     map[image.Image]image.Image // those that Adopt has made
	badDoubles map[string]error            // the @2x copies that could not be read, by name
	madeCells  cells                       // of the images that came from no file
}

// NewLoader returns a loader that takes images from cache, and adds to it.
func NewLoader(fsys fs.FS, cache Cache) *Loader {
	return &Loader{
		Finder:     NewFinder(fsys),
		Seen:       map[string]Stamp{},
		cache:      cache,
		decoded:    map[image.Image]*decoded{},
		copies:     map[image.Image]image.Image{},
		madeCells:  cells{},
		badDoubles: map[string]error{},
	}
}

// stamp is taken before the file is read, so that a save in between is noticed.
func (l *Loader) stamp(name string) Stamp {
	s, ok := l.Seen[name]
	if !ok || s == notOffered {
		s = l.Stamp(name)
		l.Seen[name] = s
	}
	return s
}

// List returns a folder's entries.
func (l *Loader) List(dir string) ([]fs.DirEntry, error) {
	l.stamp(dir)
	entries, err := fs.ReadDir(l.FS, dir)
	if err != nil {
		return nil, fileError(dir, err)
	}
	return entries, nil
}

func fileError(name string, err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Bytes reads a binary file.
func (l *Loader) Bytes(name string) ([]byte, error) { return l.read(name, maxFileBytes) }

// openFile opens a plain file of at most limit bytes.
func (l *Loader) openFile(name string, limit int64) (fs.File, error) {
	stamp := l.stamp(name)
	switch {
	case stamp.path != name:
		_, err := fs.Stat(l.FS, name) // for the reason
		return nil, fileError(name, cmp.Or(err, fs.ErrNotExist))
	case !stamp.regular:
		return nil, fmt.Errorf("%s: not a plain file", name)
	case stamp.size > limit:
		return nil, fmt.Errorf("%s: the file is %d bytes; the limit is %d", name, stamp.size, limit)
	}
	f, err := l.FS.Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	return f, nil
}

func (l *Loader) read(name string, limit int64) ([]byte, error) {
	f, err := l.openFile(name, limit)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data := bytes.NewBuffer(make([]byte, 0, max(l.stamp(name).size, 0)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, limit)); err != nil {
		return nil, fileError(name, err)
	}
	if bytes.HasPrefix(data.Bytes(), []byte(lfsPointerStart)) {
		return nil, fmt.Errorf(`%s: this is a Git LFS pointer, not the file itself; install Git LFS and run "git lfs pull"`, name)
	}
	return data.Bytes(), nil
}

// lfsPointerStart begins the text that a checkout without Git LFS leaves in a file's place.
const lfsPointerStart = "version https://git-lfs.github.com/spec/"

// Text reads a file as UTF-8, or as what its byte-order mark says.
func (l *Loader) Text(name string) ([]byte, error) {
	data, err := l.read(name, maxTextBytes)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, fileError(name, err)
	}
	return text, nil
}

// In puts a place, such as a file's name, before err. It returns nil for nil.
func In(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}
