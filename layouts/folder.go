package layouts

import (
	"fmt"
	"path"
	"strings"

	"github.com/parapara/parapara/internal/folder"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
)

// seriesIn lists a folder's images, by series.
func (l *load) seriesIn(dir string) ([]folder.Series, error) {
	if l.Exists(dir) && !l.IsDir(dir) {
		return nil, fmt.Errorf("%s: this template needs a folder of numbered images", dir)
	}
	names, _, err := l.listFolder(dir)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, errNoImages(dir)
	}
	all, err := folder.Sort(names, naming.Stem(dir))
	return all, source.In(dir, err)
}

// readWhole returns all of one of a folder's files, as a frame named by its path.
func (l *load) readWhole(dir string, file folder.File) (Frame, error) {
	name := path.Join(dir, file.Name)
	img, err := l.Image(name)
	if err != nil {
		return Frame{}, err
	}
	if file.Double != "" {
		l.doubleOf[img] = path.Join(dir, file.Double)
	}
	frame := wholeFrame(name, img)
	frame.Premultiplied = file.Premultiplied
	return frame, nil
}

// listFolder returns the names of a folder's images and subfolders, without hidden ones.
func (l *load) listFolder(dir string) (images, subfolders []string, err error) {
	entries, err := l.List(dir)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, ".") || name == "__MACOSX":
		case entry.IsDir():
			subfolders = append(subfolders, name)
		case naming.IsImage(name):
			images = append(images, name)
		}
	}
	return images, subfolders, source.In(dir, l.SpendEntries(len(subfolders)))
}

func errNoImages(dir string) error {
	return fmt.Errorf("%s: the folder holds no images, nor an animation.json", dir)
}

// readNumberedFiles reads the files of a template: a folder's only series, or the named one.
func (l *load) readNumberedFiles(dir, name string) (files []Frame, additive float64, err error) {
	all, err := l.seriesIn(dir)
	if err != nil {
		return nil, 0, err
	}
	series, err := folder.ForTemplate(all, name)
	if err != nil {
		return nil, 0, source.In(dir, err)
	}
	files = make([]Frame, len(series.Files))
	for i, file := range series.Files {
		files[i], err = l.readWhole(dir, file)
		if err != nil {
			return nil, 0, err
		}
	}
	return files, series.Additive, nil
}
