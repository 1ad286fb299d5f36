package viewer

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
)

// A Locator returns a file system that holds a file of the disk, and its name there.
type Locator func(file string) (fsys fs.FS, name string, err error)

// open drops the file that is up, and starts to load and watch another.
func (v *viewer) open(file, clip string) error {
	fsys, name, err := v.locate(file)
	if err != nil {
		return err
	}
	if v.watcher != nil {
		v.watcher.stop()
	}
	v.watcher = startWatcher(fsys, name, clip)
	v.choices++ // a search for motion may still be running
	v.openFile = openFile{file: name, startClip: clip}
	ebiten.SetWindowTitle(path.Base(name) + " - parapara (drop a file or folder here to view it)")
	return nil
}

// An openFile is all that starts afresh with each file.
type openFile struct {
	file      string
	startClip string
	problem   error

	clips     []anim.Spec // nil until the file loads
	clipIndex int
	clip      shownClip
	layers    layerChoice

	// state plays the clip's preview.
	state  anim.State
	rested anim.Time // at the end of a clip that ends

	chosenZoom  float64 // 0 fits the pane
	firstRow    int     // of the list of clips, as it is scrolled
	firstDetail int     // likewise
}

// takeDrop opens what was dropped on the window, or says for a while why not. dropped may be nil.
func (v *viewer) takeDrop(dropped fs.FS) {
	const refusalShows = 6 * anim.Second
	v.refusalLeft = max(v.refusalLeft-tick, 0)
	if dropped == nil {
		return
	}
	v.refusalLeft = 0
	if err := v.openDropped(dropped); err != nil {
		v.refusal = err
		v.refusalLeft = refusalShows
	}
}

// openDropped goes by the path on the disk, since dropped lacks the images that a type file names.
func (v *viewer) openDropped(dropped fs.FS) error {
	entries, err := fs.ReadDir(dropped, ".")
	if err != nil {
		return err
	}
	if len(entries) != 1 {
		return fmt.Errorf("%d things were dropped, and the limit is 1", len(entries))
	}
	onDisk, ok := entries[0].(ebiten.AbsPather)
	if !ok {
		return fmt.Errorf("%s is not on a disk", entries[0].Name())
	}
	return v.open(onDisk.AbsPath(), "")
}
