package starter

import (
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/parapara/parapara/internal/folder"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
)

const mostFolderDepth = 4

// A clip is a sheet in a folder, or a series of files that are a frame each.
type clip struct {
	name   string
	path   string // from the folder that was given
	sheet  *sheet // nil for a series
	series folder.Series
}

func (t *text) writeFolder(files *source.Loader, dir, ref string) error {
	clips, err := findClips(files, dir, ".")
	if err != nil {
		return err
	}
	if len(clips) == 0 {
		return fmt.Errorf("%s: there are no images in the folder, nor within %d folders below it", dir, mostFolderDepth)
	}
	naming.SetApart(clips, func(c *clip) *string { return &c.name })
	agreeOnSize(clips)

	t.writeRate()
	t.open("clips")
	for _, c := range clips {
		t.open(c.name)
		t.line(`"path": %s,`, quote(path.Join(ref, c.path)))
		if c.sheet == nil {
			t.comment(`Guessed: each of %d files is one frame. If they are strips, give each a clip with a "frame_size".`, len(c.series.Files))
			t.line(`"clip": %s,`, quote(c.series.Name))
		} else {
			t.writeGrid(c.sheet)
			t.writeAmount(c.sheet, c.sheet.RowLengths(c.sheet.chosen))
		}
		t.close()
	}
	t.close()
	return nil
}

// findClips returns the clips in the folder sub of root, and in the folders below it.
func findClips(files *source.Loader, root, sub string) ([]clip, error) {
	dir := path.Join(root, sub)
	entries, err := files.List(dir)
	if err != nil {
		return nil, err
	}
	var images []string
	var below []clip
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, "."):
		case entry.IsDir() && strings.Count(sub, "/")+1 < mostFolderDepth:
			found, err := findClips(files, root, path.Join(sub, name))
			if err != nil {
				return nil, err
			}
			below = append(below, found...)
		case !entry.IsDir() && naming.IsImage(name):
			images = append(images, name)
		}
	}
	if len(images) == 0 {
		return below, nil
	}
	all, err := folder.Sort(images, naming.Stem(dir))
	if err != nil {
		return nil, source.In(dir, err)
	}
	var clips []clip
	for _, series := range all {
		found, err := clipsOf(files, root, sub, series)
		if err != nil {
			return nil, err
		}
		clips = append(clips, found...)
	}
	if len(clips) == 1 && sub != "." {
		clips[0].name = sub
	}
	return append(clips, below...), nil
}

// clipsOf returns a clip for each file of a series if all are sheets, as
// attack1.png and attack2.png may be. Otherwise the series is one clip.
func clipsOf(files *source.Loader, root, sub string, series folder.Series) ([]clip, error) {
	var clips []clip
	for _, file := range series.Files {
		s, err := readSheet(files, path.Join(root, sub, file.Name))
		if err != nil {
			return nil, err
		}
		// Frames that only look like sheets seldom agree on a grid.
		disagrees := len(clips) > 0 && !s.named && s.Size() == clips[0].sheet.Size() && s.chosen.Size != clips[0].sheet.chosen.Size
		isFrame := s.chosen.Cells() == 1 || disagrees
		if isFrame && len(series.Files) > 1 {
			return []clip{{name: path.Join(sub, series.Name), path: sub, series: series}}, nil
		}
		clips = append(clips, clip{name: path.Join(sub, s.title), path: path.Join(sub, file.Name), sheet: s})
	}
	return clips, nil
}

// agreeOnSize gives the frame size that most of the sheets have to the others that it fits.
func agreeOnSize(clips []clip) {
	var sheets []*sheet
	votes := map[image.Point]int{}
	for _, c := range clips {
		if c.sheet != nil {
			sheets = append(sheets, c.sheet)
			votes[c.sheet.chosen.Size]++
		}
	}
	for size, count := range votes {
		if 2*count <= len(sheets) {
			continue
		}
		for _, s := range sheets {
			g, ok := s.WithSize(size, s.readings)
			if ok && !s.named && s.Fills(g) && g.Rows == s.chosen.Rows && s.chosen.Size != size {
				s.chosen = g
				s.reason = "the other sheets in the folder"
			}
		}
	}
}
