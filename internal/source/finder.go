package source

import (
	"cmp"
	"hash/maphash"
	"io/fs"
	"os"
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
	FS     fs.FS
	listed map[string][]string          // each folder's names
	folded map[string]map[string]string // the same by their lower case; "" where several share that
}

// NewFinder returns a finder for fsys.
func NewFinder(fsys fs.FS) *Finder {
	return &Finder{FS: fsys, listed: map[string][]string{}, folded: map[string]map[string]string{}}
}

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
		// Not every file system gives a folder a new time when its files come and go.
		return Stamp{path: name, listing: f.hashNames(name)}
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
	if f.folded[dir] == nil {
		f.folded[dir] = byLowerCase(f.names(dir))
	}
	return path.Join(dir, cmp.Or(f.folded[dir][strings.ToLower(base)], base))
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

var nameSeed = maphash.MakeSeed()

// hashNames adds up the hashes of a folder's names, so that their order does not matter.
func (f *Finder) hashNames(dir string) (sum uint64) {
	for _, name := range f.names(dir) {
		sum += maphash.String(nameSeed, name)
	}
	return sum
}

// names returns a folder's names, in any order.
func (f *Finder) names(dir string) []string {
	names, ok := f.listed[dir]
	if !ok {
		names = list(f.FS, dir)
		f.listed[dir] = names
	}
	return names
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
