package main

import (
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/cmd/parapara/internal/thin"
	"github.com/parapara/parapara/internal/naming"
)

// A thinTarget is where a thinner animation goes. For hero.aseprite that is
// hero.json and hero/CLIP/frame-N.png, in dir.
type thinTarget struct{ dir, typeFile, folder string }

// newThinTarget refuses names that are taken, before any work is done.
func newThinTarget(dir, file string) (thinTarget, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return thinTarget{}, err
	}
	stem := safeName(naming.Stem(filepath.ToSlash(file)))
	target := thinTarget{dir: dir, typeFile: stem + ".json", folder: stem}
	for _, name := range []string{target.typeFile, target.folder} {
		taken := filepath.Join(dir, name)
		if _, err := os.Lstat(taken); err == nil {
			return thinTarget{}, fmt.Errorf("%s exists, and thin overwrites nothing; give -o another folder", taken)
		}
	}
	return target, nil
}

// write writes the clips, those that were not thinned as they are, and prints what differs.
func (t thinTarget) write(out io.Writer, originals []*anim.Type, thinned map[*anim.Type]*thin.Clip) error {
	clips := make([]*thin.Clip, len(originals))
	for i, original := range originals {
		clips[i] = thinned[original]
		if clips[i] == nil {
			clips[i] = thin.Whole(original)
		}
	}
	if err := t.writeFiles(clips); err != nil {
		return err
	}
	written := filepath.Join(t.dir, t.typeFile)
	fmt.Fprintf(out, "\nwrote %s\n", printable(written))
	for _, c := range clips {
		fmt.Fprintf(out, "  %s: %d of %d frames\n", printable(c.Spec.Name), len(c.Kept), c.Original.Frames())
		for _, note := range c.Notes {
			fmt.Fprintf(out, "    note: %s\n", printable(note))
		}
	}
	// Frames that shared a sheet or a file may pass a limit when each has its own.
	if _, err := load(written); err != nil {
		return fmt.Errorf("the thinner animation does not load: %w", err)
	}
	return nil
}

// writeFiles leaves nothing behind if it fails.
func (t thinTarget) writeFiles(clips []*thin.Clip) error {
	root, err := makeRoot(t.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	// All the images go in a folder that is new, so none can replace a file.
	if err := root.Mkdir(t.folder, 0o777); err != nil {
		return err
	}
	folders, err := t.writeImages(root, clips)
	if err == nil {
		err = t.writeTypeFile(root, clips, folders)
	}
	if err != nil {
		return errors.Join(err, root.RemoveAll(t.folder))
	}
	return nil
}

func (t thinTarget) writeImages(root *os.Root, clips []*thin.Clip) (folders []string, err error) {
	w := newFrameWriter(root, newProgress("writing clip", len(clips)))
	defer w.progress.clear()
	w.encoder.CompressionLevel = png.DefaultCompression // a game ships these
	taken := folderSet{}
	for _, c := range clips {
		// With one level of folders, no clip's can have the name of another's image.
		folder := path.Join(t.folder, taken.claim(strings.ReplaceAll(c.Spec.Name, "/", "_")))
		folders = append(folders, folder)
		if err := root.Mkdir(folder, 0o777); err != nil {
			return nil, err
		}
		for name, img := range c.Images() {
			if err := w.writeImage(path.Join(folder, name), img); err != nil {
				return nil, err
			}
		}
		w.progress.countOne()
	}
	return folders, nil
}

func (t thinTarget) writeTypeFile(root *os.Root, clips []*thin.Clip, folders []string) error {
	text, err := thin.TypeFile(clips, folders)
	if err != nil {
		return err
	}
	file, err := root.OpenFile(t.typeFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, writeErr := file.Write(text)
	if err := errors.Join(writeErr, file.Close()); err != nil {
		return errors.Join(err, root.Remove(t.typeFile))
	}
	return nil
}
