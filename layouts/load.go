package layouts

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io/fs"
	"path"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/source"
)

// Load reads a type file, an exported sheet, an image or a folder of numbered
// frames, and returns its first clip; [anim.Type.Clip] gives the others.
func Load(fsys fs.FS, name string) (*anim.Type, error) {
	return newLoad(fsys, source.Cache{}).file(name)
}

// FromFS makes a type from a spec whose Path names its art in fsys. Further
// specs become its clips. A Path that names an exported file gives that file's
// frames, which play as the spec says.
func FromFS(fsys fs.FS, spec anim.Spec, clips ...anim.Spec) (*anim.Type, error) {
	l := newLoad(fsys, source.Cache{})
	var specs []anim.Spec
	for _, s := range append([]anim.Spec{spec}, clips...) {
		name, err := l.Resolve(".", s.Path)
		if s.Path == "" {
			err = errors.New("the spec has no Path")
		}
		if err != nil {
			return nil, source.In(fmt.Sprintf("type %q", s.Name), err)
		}
		s.Path, s.File, s.Name = name, cmp.Or(s.File, name), cmp.Or(s.Name, s.Clip, source.Stem(name))
		f, err := l.open(&s)
		if err != nil {
			return nil, err
		}
		if s, err = l.fromSpec(f, s); err != nil {
			return nil, source.In(name, err)
		}
		specs = append(specs, s)
	}
	return anim.New(specs[0], specs[1:]...)
}

// FromImages makes a type from images in memory, which it copies: one sheet, or
// the files of the spec's template in order. They must be ordinary images, such
// as image.Decode returns, because an *ebiten.Image cannot be read until the game runs.
func FromImages(spec anim.Spec, images ...image.Image) (*anim.Type, error) {
	s, err := newLoad(nil, nil).fromImages(spec, images)
	if err != nil {
		return nil, source.In(fmt.Sprintf("type %q", spec.Name), err)
	}
	return anim.New(s)
}

func (l *load) fromImages(spec anim.Spec, images []image.Image) (anim.Spec, error) {
	files := make([]source.Frame, len(images))
	for i, img := range images {
		if img == nil {
			return spec, fmt.Errorf("image %d is nil", i)
		}
		area := image.Rectangle{Max: img.Bounds().Size()}
		if err := l.SpendImage(area.Max); err != nil {
			return spec, err
		}
		var own draw.Image = image.NewNRGBA(area)
		if _, premultiplied := img.(*image.RGBA); premultiplied {
			own = image.NewRGBA(area)
		}
		draw.Draw(own, area, img, img.Bounds().Min, draw.Src)
		files[i] = (&source.Sheet{Name: fmt.Sprintf("image %d", i), Image: own}).Whole()
	}
	if len(files) > 1 && spec.Template == anim.SingleFile {
		spec.Template = anim.FilePerPicture
	}
	f, err := applyTemplate(&spec, files)
	if err != nil {
		return spec, err
	}
	return l.fromSpec(f, spec)
}

// frameCost is how many of a load's entries a frame counts as, being that much larger than a marker.
const frameCost = 4

// A load is the work of one call.
type load struct {
	*source.Loader
	opened map[layoutKey]*frameSet
	parsed map[string]*doc.Node
}

// A frameSet is the frames that a path leads to, cut up as a spec says.
type frameSet struct {
	source.File
	// A grid has the two counts, and holds one variation after another. An
	// export has neither, and names its own clips.
	variations, columns int
	byName, clipsByName map[string]int
	pixels              int64 // of all the frames
}

// count returns the number of frames that keys can refer to.
func (f *frameSet) count() int { return len(f.Frames) / max(f.variations, 1) }

type layoutKey struct {
	path, clip            string
	template              anim.Template
	size, margin, spacing image.Point
	frames, variations    int
}

func newLoad(fsys fs.FS, cache source.Cache) *load {
	return &load{source.NewLoader(fsys, cache), map[layoutKey]*frameSet{}, map[string]*doc.Node{}}
}

// file loads whatever ref is.
func (l *load) file(ref string) (*anim.Type, error) {
	name, err := l.locate(ref)
	if err != nil {
		return nil, err
	}
	return l.located(name)
}

// locate returns the file or folder that ref stands for. A folder with an
// animation.json, or .lua, stands for that file.
func (l *load) locate(ref string) (string, error) {
	name, err := l.Resolve(".", ref)
	if err != nil || !l.IsDir(name) {
		return name, err
	}
	return l.typeFileFor(path.Join(name, "animation"), name)
}

// located loads what locate returned.
func (l *load) located(name string) (*anim.Type, error) {
	t, err := l.typeFile(name, nil)
	if err != nil {
		return nil, err
	}
	if t == nil { // art by itself is a type file with only a path
		t = &typeFile{top: layer{{name: "path", apply: func(d *draft) { d.Path = name }}}, bare: true}
	}
	specs, err := l.specs(name, t)
	if err != nil {
		return nil, err
	}
	return anim.New(specs[0], specs[1:]...)
}

// typeFileFor returns base.json or base.lua, or fallback if neither exists.
func (l *load) typeFileFor(base, fallback string) (string, error) {
	var found []string
	for _, ext := range []string{".json", ".lua"} {
		name, err := l.Resolve(".", base+ext)
		if err != nil {
			return "", err
		}
		if l.Exists(name) {
			found = append(found, name)
		}
	}
	if len(found) > 1 {
		return "", fmt.Errorf("%s and %s describe the same type; remove one, or load one by its full name", found[0], found[1])
	}
	return append(found, fallback)[0], nil
}

// isImage reports whether name is a single image, and not a folder named like one.
func (l *load) isImage(name string) bool { return source.IsImage(name) && !l.IsDir(name) }

// isGrid reports whether the spec says how its art is cut up; an export says so itself.
func (l *load) isGrid(s *anim.Spec) bool { return s.Template != anim.SingleFile || l.isImage(s.Path) }

// open returns the frames that a spec's Path and layout keys lead to.
func (l *load) open(s *anim.Spec) (f *frameSet, err error) {
	key := layoutKey{path: s.Path}
	grid := l.isGrid(s)
	if grid {
		key = layoutKey{s.Path, s.Clip, s.Template, s.FrameSize, s.Margin, s.Spacing, s.FrameAmount, s.VariationAmount}
	}
	if f = l.opened[key]; f != nil {
		return f, nil
	}
	if grid {
		f, err = l.grid(s)
	} else {
		f, err = l.export(s.Path)
	}
	if err != nil {
		return nil, err
	}
	f.byName, f.clipsByName = map[string]int{}, map[string]int{}
	for i, frame := range slices.Backward(f.Frames) {
		if f.pixels += source.Area(frame.Rect.Size()); !grid {
			f.byName[frame.Name], f.byName[source.Bare(frame.Name)] = i, i
		}
	}
	source.NameApart(f.Clips)
	for i, c := range f.Clips {
		f.clipsByName[c.Name] = i
	}
	l.opened[key] = f
	return f, source.In(s.Path, l.SpendEntries(frameCost*len(f.Frames)))
}
