package layouts

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
)

// A listing is the images in a folder, grouped into sequences.
type listing struct {
	dir   string
	files []string
	names []source.Numbered
	clips []source.Clip
}

// density matches the mark on a copy for another screen, and on Endless Sky's swizzle masks.
var density = regexp.MustCompile(`(?i)@([0-9.]+x|sw)$`)

func (l *load) list(dir string) (*listing, error) {
	if l.Exists(dir) && !l.IsDir(dir) {
		return nil, fmt.Errorf("%s: this template needs a folder of numbered images", dir)
	}
	entries, err := l.List(dir)
	if err != nil {
		return nil, err
	}
	// Of a frame's copies, the unmarked one counts or, with none, the first.
	ls, chosen := &listing{dir: dir}, map[string]bool{}
	for _, marked := range []bool{false, true} {
		for _, e := range entries {
			bare := source.Bare(e.Name())
			plain := density.ReplaceAllString(bare, "")
			if e.IsDir() || !source.IsImage(e.Name()) || strings.HasPrefix(e.Name(), ".") || marked != (plain != bare) {
				continue
			}
			if !chosen[plain] || !marked {
				chosen[plain] = true
				ls.files, ls.names = append(ls.files, e.Name()), append(ls.names, source.SplitNumber(plain))
			}
		}
	}
	if len(ls.files) == 0 {
		return nil, fmt.Errorf("%s: the folder holds no images, nor an animation.json", dir)
	}
	if err := source.CheckFrameCount(len(ls.files)); err != nil {
		return nil, source.In(dir, err)
	}
	ls.clips = source.Sequences(source.Span(0, len(ls.files)), ls.names, source.Stem(dir))
	source.NameApart(ls.clips)
	for i, c := range ls.clips {
		for j := 1; j < len(c.Frames); j++ {
			if a, b := c.Frames[j-1], c.Frames[j]; ls.names[a].Number == ls.names[b].Number {
				return nil, fmt.Errorf("%s: %s and %s are both frame %d; remove one", dir, ls.files[a], ls.files[b], ls.names[a].Number)
			}
		}
		ls.clips[i].Additive = map[string]float64{"+": 1, "~": 0.75, "^": 0.75}[ls.blendMark(c.Frames[0])]
	}
	return ls, nil
}

// blendMark returns the character before a file's number, which in Endless Sky is a blend mode.
func (ls *listing) blendMark(i int) string {
	prefix := ls.names[i].Prefix
	return prefix[max(len(prefix)-1, 0):]
}

func (l *load) read(ls *listing, files []int) ([]source.Frame, error) {
	frames := make([]source.Frame, len(files))
	for i, file := range files {
		sheet, err := l.Image(path.Join(ls.dir, ls.files[file]))
		if err != nil {
			return nil, err
		}
		frames[i] = sheet.Whole()
		frames[i].Name, frames[i].Premultiplied = ls.files[file], ls.blendMark(file) == "="
	}
	return frames, nil
}

// folder reads each sequence in a folder as a clip.
func (l *load) folder(dir string) (*source.File, error) {
	ls, err := l.list(dir)
	if err != nil {
		return nil, err
	}
	// Frames are numbered in playing order, which the folder's own is not.
	var order []int
	for i, c := range ls.clips {
		ls.clips[i].Frames = source.Span(len(order), len(order)+len(c.Frames))
		order = append(order, c.Frames...)
	}
	frames, err := l.read(ls, order)
	for i := 0; i < len(frames) && err == nil; i++ {
		err = source.In(frames[i].Sheet.Name, frames[i].Check())
	}
	return &source.File{Frames: frames, Clips: ls.clips}, err
}

// numberedFiles reads the files of a template: a folder's only sequence, or the named one.
func (l *load) numberedFiles(dir, name string) (files []source.Frame, additive float64, err error) {
	ls, err := l.list(dir)
	if err != nil {
		return nil, 0, err
	}
	clips := slices.DeleteFunc(ls.clips, func(c source.Clip) bool { return ls.names[c.Frames[0]].Number < 0 })
	names := make([]string, len(clips))
	for i, c := range clips {
		if names[i] = c.Name; name == "" && (len(clips) == 1 || ls.names[c.Frames[0]].Prefix == "") {
			name = c.Name
		}
	}
	i := slices.Index(names, name)
	if i < 0 {
		return nil, 0, fmt.Errorf(`%s: the template needs one series of numbered images, which "clip" may name; %s`, dir, suggest.Hint(name, names))
	}
	order := clips[i].Frames
	for j := 1; j < len(order); j++ {
		if want := ls.names[order[j-1]].Number + 1; ls.names[order[j]].Number != want {
			return nil, 0, fmt.Errorf("%s: image %d is missing between %s and %s", dir, want, ls.files[order[j-1]], ls.files[order[j]])
		}
	}
	if first := order[0]; ls.names[first].Number > 1 && ls.names[first].Prefix == "" {
		return nil, 0, fmt.Errorf("%s: image 1 is missing before %s", dir, ls.files[first])
	}
	files, err = l.read(ls, order)
	return files, clips[i].Additive, err
}
