package source

import (
	"hash/maphash"
	"io/fs"
	"os"
	"strings"
	"time"
)

// Listings is what has been found in folders, by their names.
type Listings map[string]*listing

type listing struct {
	names  []string          // in any order
	folded map[string]string // the same by their lower case, once needed; "" where several share that
	hash   uint64            // of the names

	modified time.Time // the folder's, from before it was listed
	reuses   int
}

// listingOf lists a folder, once.
func (f *Finder) listingOf(dir string) *listing {
	if f.listed[dir] != nil {
		return f.listed[dir]
	}
	if f.Listings == nil {
		f.listed[dir] = newListing(f.FS, dir)
	} else {
		f.listed[dir] = f.Listings.refresh(f.FS, dir)
	}
	return f.listed[dir]
}

// refresh lists a folder again unless its time is the same. Not every file system gives a
// folder a new one when its files come and go, so that stands for only a few looks.
func (all Listings) refresh(fsys fs.FS, dir string) *listing {
	const mostReuses = 7
	var modified time.Time
	if info, err := fs.Stat(fsys, dir); err == nil {
		modified = info.ModTime()
	}
	known := all[dir]
	if known != nil && !modified.IsZero() && modified.Equal(known.modified) && known.reuses < mostReuses {
		known.reuses++
		return known
	}
	fresh := newListing(fsys, dir)
	fresh.modified = modified
	all[dir] = fresh
	return fresh
}

var nameSeed = maphash.MakeSeed()

func newListing(fsys fs.FS, dir string) *listing {
	l := &listing{names: list(fsys, dir)}
	for _, name := range l.names {
		l.hash += maphash.String(nameSeed, name) // a sum, so that their order does not matter
	}
	return l
}

// list reads a folder's names. One that cannot be listed has nothing to find.
func list(fsys fs.FS, dir string) (names []string) {
	file, err := fsys.Open(dir)
	if err == nil {
		defer file.Close()
	}
	if onDisk, ok := file.(*os.File); ok && err == nil {
		names, _ = onDisk.Readdirnames(0) // much quicker than ReadDir, and each look for changes needs it
		return names
	}
	entries, _ := fs.ReadDir(fsys, dir)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func byLowerCase(names []string) map[string]string {
	folded := make(map[string]string, len(names))
	for _, name := range names {
		lower := strings.ToLower(name)
		if _, taken := folded[lower]; taken {
			name = ""
		}
		folded[lower] = name
	}
	return folded
}
