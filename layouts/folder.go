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
	entries, err := l.List(dir)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && naming.IsImage(name) && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s: the folder holds no images, nor an animation.json", dir)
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

// readFolder reads each series in a folder as a clip.
func (l *load) readFolder(dir string) (*Sheet, error) {
	all, err := l.seriesIn(dir)
	if err != nil {
		return nil, err
	}
	sheet := &Sheet{}
	for _, series := range all {
		first := len(sheet.Frames)
		for _, file := range series.Files {
			frame, err := l.readWhole(dir, file)
			if err != nil {
				return nil, err
			}
			if err := source.CheckFrameSize(frame.Size); err != nil {
				return nil, source.In(frame.Name, err)
			}
			frame.Name = file.Name
			sheet.Frames = append(sheet.Frames, frame)
		}
		sheet.Clips = append(sheet.Clips, Clip{Name: series.Name, Frames: source.Span(first, len(sheet.Frames)), Additive: series.Additive})
	}
	return sheet, nil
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
