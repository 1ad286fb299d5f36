package layouts

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/folder"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
)

// maxFolderDepth is how far below a folder its clips may lie.
const maxFolderDepth = 8

// A folderClip is a clip of a folder: a series of whole images, or one strip.
type folderClip struct {
	name     string
	title    string // a shorter name, for use if no other clip wants it
	frames   []Frame
	additive float64
	clipReading
}

// A clipReading is how a folder's clip was read.
type clipReading struct {
	note   string // for parapara info, if there was another way
	misfit error  // stops only a clip that picks it, since another may cut it by its own keys
}

// A folderReader reads the clips of one folder and its subfolders.
type folderReader struct {
	*load
	root   string
	asked  *anim.Spec
	frames int // so far
}

// readFolder reads each series, strip and subfolder in a folder as a clip.
func (l *load) readFolder(dir string, asked *anim.Spec) (*Sheet, map[string]clipReading, error) {
	if err := checkLayoutKeys(asked); err != nil {
		return nil, nil, source.In(dir, err)
	}
	reader := folderReader{load: l, root: dir, asked: asked}
	clips, err := reader.clipsIn(dir, 0)
	if err != nil {
		return nil, nil, err
	}
	if len(clips) == 0 {
		return nil, nil, errNoImages(dir)
	}
	naming.SetApart(clips, func(c *folderClip) *string { return &c.name })
	sheet := &Sheet{}
	readings := make(map[string]clipReading, len(clips))
	for _, clip := range clips {
		first := len(sheet.Frames)
		sheet.Frames = append(sheet.Frames, clip.frames...)
		sheet.Clips = append(sheet.Clips, Clip{Name: clip.name, Frames: source.Span(first, len(sheet.Frames)), Additive: clip.additive})
		readings[clip.name] = clip.clipReading
	}
	return sheet, readings, nil
}

// clipsIn reads a folder's images. It reads its subfolders too if the images are
// only a few loose ones, such as a preview.
func (r *folderReader) clipsIn(dir string, depth int) ([]folderClip, error) {
	if depth > maxFolderDepth {
		return nil, fmt.Errorf("%s: the folder is %d deep in %s; the limit is %d", dir, depth, r.root, maxFolderDepth)
	}
	images, subfolders, err := r.listFolder(dir)
	if err != nil {
		return nil, err
	}
	clips, err := r.clipsOfImages(dir, images)
	if err != nil {
		return nil, err
	}
	hasSeries := len(clips) < len(images)
	if len(subfolders) > 0 && (hasSeries || len(images) >= len(subfolders)) {
		note := fmt.Sprintf(`the subfolders of %s are left out, as it has images of its own; a clip's "path" can name one`, dir)
		clips[0].note = strings.TrimPrefix(clips[0].note+"\n"+note, "\n")
		return clips, nil
	}
	for _, name := range subfolders {
		inner, err := r.clipsIn(path.Join(dir, name), depth+1)
		if err != nil {
			return nil, err
		}
		for _, clip := range inner {
			if len(inner) == 1 || clip.name == name {
				clip.name = name
			} else {
				clip.name = name + "/" + clip.name
			}
			clips = append(clips, clip)
		}
	}
	return clips, nil
}

func (r *folderReader) clipsOfImages(dir string, images []string) ([]folderClip, error) {
	if len(images) == 0 {
		return nil, nil
	}
	all, err := folder.Sort(images, naming.Stem(dir))
	if err != nil {
		return nil, source.In(dir, err)
	}
	var clips []folderClip
	for _, series := range all {
		strips, err := r.readStrips(dir, series.Files)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(strips, strip.isCut) {
			clips = append(clips, r.clipOfSeries(&series, strips))
			continue
		}
		for _, s := range strips {
			clips = append(clips, clipOfStrip(&s, series.Additive))
		}
	}
	useTitles(clips)
	return clips, nil
}

func (r *folderReader) readStrips(dir string, files []folder.File) ([]strip, error) {
	strips := make([]strip, len(files))
	for i, file := range files {
		whole, err := r.readWhole(dir, file)
		if err != nil {
			return nil, err
		}
		s := cutStrip(r.asked, whole)
		if err := source.CheckFrameSize(s.frames[0].Size); err != nil {
			return nil, source.In(whole.Name, cmp.Or(s.misfit, err))
		}
		r.frames += len(s.frames)
		if err := source.CheckFrameCount(r.frames); err != nil {
			return nil, source.In(r.root, err)
		}
		name := strings.TrimPrefix(whole.Name, r.root+"/")
		for j := range s.frames {
			s.frames[j].Name = name
		}
		strips[i] = s
	}
	return strips, nil
}

func (r *folderReader) clipOfSeries(series *folder.Series, images []strip) folderClip {
	clip := folderClip{name: series.Name, additive: series.Additive}
	allWide := true
	for _, s := range images {
		clip.frames = append(clip.frames, s.frames[0])
		allWide = allWide && looksLikeStrip(s.file)
	}
	if len(images) == 1 {
		clip.title = images[0].title
	}
	switch {
	case series.Repeat != nil:
		clip.note = series.Repeat.Error() + ", so one is a clip by itself"
	case allWide && !givesCellSize(r.asked):
		clip.note = `each image is one frame, but some look like strips; "frame_size" or "frame_width" makes a clip of each`
	case series.InMiddle:
		clip.note = `images with a number in the middle of their names are one clip; "clip" with an image's name picks it alone`
	}
	return clip
}

func clipOfStrip(s *strip, additive float64) folderClip {
	name := naming.WithoutBlendMark(naming.Original(naming.Bare(path.Base(s.file.Name))))
	clip := folderClip{name: name, title: s.title, frames: s.frames, additive: additive}
	clip.misfit = s.misfit
	clip.note = `each strip is a clip, as a size is given; to play the images as frames, leave out "frame_size" or "frame_width"`
	if s.byName {
		clip.note = readingByName(s.file.Name, s.frames[0].Size, `"frame_size" cuts it otherwise, or keeps it whole`)
	}
	return clip
}

// useTitles renames "run_strip6" to "run", unless another clip has or wants that name.
func useTitles(clips []folderClip) {
	wanted := map[string]int{}
	for _, clip := range clips {
		wanted[cmp.Or(clip.title, clip.name)]++
	}
	for i, clip := range clips {
		if clip.title != "" && wanted[clip.title] == 1 {
			clips[i].name = clip.title
		}
	}
}
