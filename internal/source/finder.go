package source

import (
	"cmp"
	"io/fs"
	"path"
	"strings"
	"time"
)

// A Stamp tells one version of what a name leads to from another. It is zero
// if the name leads to nothing.
type Stamp struct {
	path     string // where it was found, which may be under another letter case
	size     int64
	modified time.Time
	regular  bool   // a plain file
	listing  uint64 // a hash of the names in a folder
}

// notOffered stands for a name that [Loader.Offers] did not find.
var notOffered = Stamp{size: -1}

// A Finder finds files under any letter case, because the artist's disk did not
// tell the cases apart. It remembers the folders that it has searched, so it
// serves one load, or one look for changes.
type Finder struct {
	FS       fs.FS
	Listings Listings // from earlier looks, or nil

	listed Listings // in this load or look
}

// NewFinder returns a finder for fsys.
func NewFinder(fsys fs.FS) *Finder { return &Finder{FS: fsys, listed: Listings{}} }

// Stamp returns the stamp of name or, if that is missing, of the one path that
// differs from it only in letter case.
func (f *Finder) Stamp(name string) Stamp {
	info, err := fs.Stat(f.FS, name)
	if err != nil {
		name = f.respell(f.folder(path.Dir(name)), path.Base(name))
		info, err = fs.Stat(f.FS, name)
	}
	if err != nil {
		return Stamp{}
	}
	if info.IsDir() {
		return Stamp{path: name, listing: f.listingOf(name).hash}
	}
	return Stamp{path: name, regular: info.Mode().IsRegular(), size: info.Size(), modified: info.ModTime().UTC().Round(0)}
}

// StillNotOffered reports whether a file that [Loader.Offers] missed is still missing.
func (f *Finder) StillNotOffered(name string, was Stamp) bool {
	if was != notOffered {
		return false
	}
	_, err := fs.Stat(f.FS, name)
	return err != nil
}

// IsDir reports whether name is a folder.
func (f *Finder) IsDir(name string) bool {
	info, err := fs.Stat(f.FS, name)
	return err == nil && info.IsDir()
}

// Spelling returns name as its folders list it. Two names of one file have the
// same spelling, even on a disk that opens both.
func (f *Finder) Spelling(name string) string {
	if name == "." {
		return name
	}
	return f.respell(f.Spelling(path.Dir(name)), path.Base(name))
}

// folder is Spelling for a folder, with no search for one that opens as it is.
func (f *Finder) folder(dir string) string {
	if dir == "." || f.IsDir(dir) {
		return dir
	}
	return f.respell(f.folder(path.Dir(dir)), path.Base(dir))
}

// respell returns the path of dir's only entry that is base in some letter case,
// or else of base itself.
func (f *Finder) respell(dir, base string) string {
	l := f.listingOf(dir)
	if l.folded == nil {
		l.folded = byLowerCase(l.names)
	}
	return path.Join(dir, cmp.Or(l.folded[strings.ToLower(base)], base))
}
