package layouts

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
)

// Load reads a type file, an exported sheet, an image or a folder of numbered
// frames, and returns its first clip; [anim.Type.Clip] gives the others.
func Load(fsys fs.FS, name string) (*anim.Type, error) {
	l := newLoad(fsys, source.Cache{})
	file, err := l.locate(name)
	if err != nil {
		return nil, err
	}
	return l.typeAt(file)
}

// FromFS makes a type from a spec whose Path names its art in fsys. Further
// specs become its clips.
//
// A Path that names an exported file gives that file's frames, which play as the
// spec says. Its markers, boxes and points are kept beside the spec's, and its
// durations, pivot, style and blending where the spec has none.
//
// A spec from [anim.Type.Spec] gives that type again, with whatever has been changed.
func FromFS(fsys fs.FS, spec anim.Spec, clips ...anim.Spec) (*anim.Type, error) {
	return newLoad(fsys, source.Cache{}).fromSpecs(append([]anim.Spec{spec}, clips...))
}

// fromSpecs does the work of [FromFS]. It does not change what it is given.
func (l *load) fromSpecs(given []anim.Spec) (*anim.Type, error) {
	specs := slices.Clone(given)
	for i := range specs {
		loaded, err := l.fromPath(specs[i])
		if err != nil {
			return nil, err
		}
		specs[i] = loaded
	}
	return l.newType(specs)
}

// FromImages makes a type from images in memory, which it copies: one sheet, or
// the files of the spec's template in order. They should be ordinary images, such
// as image.Decode returns: an *ebiten.Image is an error until the game runs.
func FromImages(spec anim.Spec, images ...image.Image) (*anim.Type, error) {
	l := newLoad(nil, nil)
	loaded, err := l.fromImages(spec, images)
	if err != nil {
		return nil, inSpec(&spec, err)
	}
	return l.newType([]anim.Spec{loaded})
}

// A load is the work of one call:
//
//	file → Format → Sheet ──────────┐
//	image or folder → template ─────┴→ frameSet ─┐
//	type file or Go spec → layers → request ─────┴→ merge → anim.Spec → anim.New
type load struct {
	*source.Loader
	formats     []*Format
	files       map[string]*File
	opened      map[cutting]*frameSet
	skinnedSets map[skinning]*frameSet
	drawings    map[drawingKey]*Drawn
	doubleOf    map[image.Image]string // the path of each image's @2x copy, if it has one
}

func newLoad(fsys fs.FS, cache source.Cache) *load {
	return &load{
		Loader:      source.NewLoader(fsys, cache),
		formats:     allFormats(),
		files:       map[string]*File{},
		opened:      map[cutting]*frameSet{},
		skinnedSets: map[skinning]*frameSet{},
		drawings:    map[drawingKey]*Drawn{},
		doubleOf:    map[image.Image]string{},
	}
}

func inSpec(spec *anim.Spec, err error) error { return fmt.Errorf("type %q: %w", spec.Name, err) }

// fromPath returns a Go spec with the art that its Path names.
func (l *load) fromPath(spec anim.Spec) (anim.Spec, error) {
	if spec.Path == "" {
		return spec, inSpec(&spec, errors.New("the spec has no Path"))
	}
	name, err := l.Resolve(".", spec.Path)
	if err != nil {
		return spec, inSpec(&spec, err)
	}
	spec.Path = name
	if spec.Skin != "" {
		spec.Skin, err = l.Resolve(".", spec.Skin)
		if err != nil {
			return spec, inSpec(&spec, err)
		}
	}
	loadedBefore := spec.Art != nil && spec.File != ""
	if !loadedBefore {
		spec.File = cmp.Or(spec.File, name)
		spec.Name = cmp.Or(spec.Name, spec.Clip, l.clipName(name))
	}
	r := requestInGo(spec)
	set, err := l.open(&r.asked.Spec)
	if err != nil {
		return spec, err
	}
	spec, err = l.merge(set, r)
	return spec, source.In(name, err)
}

// fromImages returns a Go spec with the images as its art.
func (l *load) fromImages(spec anim.Spec, images []image.Image) (anim.Spec, error) {
	if layersOf(&spec).count() > 0 {
		return spec, errNoLayers("an image")
	}
	files := make([]Frame, len(images))
	for i, img := range images {
		if img == nil {
			return spec, fmt.Errorf("image %d is nil", i)
		}
		if err := source.CheckReadable(img); err != nil {
			return spec, fmt.Errorf("image %d: %w", i, err)
		}
		own, err := l.Copy(img)
		if err != nil {
			return spec, err
		}
		files[i] = wholeFrame(fmt.Sprintf("image %d", i), own)
	}
	if len(files) > 1 && spec.Template == anim.SingleFile {
		spec.Template = anim.FilePerPicture
	}
	r := requestInGo(spec)
	set, err := applyTemplate(&r.asked.Spec, files)
	if err != nil {
		return spec, err
	}
	return l.merge(set, r)
}

// locate returns the file or folder that ref stands for. A folder with a type
// file called "animation" stands for that file.
func (l *load) locate(ref string) (string, error) {
	name, err := l.Resolve(".", ref)
	if err != nil || !l.IsDir(name) {
		return name, err
	}
	file, err := l.findTypeFile(path.Join(name, "animation"))
	return cmp.Or(file, name), err
}

// findTypeFile returns the type file whose name is base and an extension, or "" if there is none.
func (l *load) findTypeFile(base string) (string, error) {
	found := ""
	for _, ext := range l.typeFileExtensions() {
		name, err := l.Resolve(".", base+ext)
		if err != nil {
			return "", err
		}
		if !l.Exists(name) {
			continue
		}
		if found != "" {
			return "", fmt.Errorf("%s and %s describe the same type; remove one, or load one by its full name", found, name)
		}
		found = name
	}
	return found, nil
}

// typeAt loads what locate returned.
func (l *load) typeAt(name string) (*anim.Type, error) {
	t, err := l.readTypeFile(name, nil)
	if err != nil {
		return nil, err
	}
	if t == nil {
		t = l.bareTypeFile(name)
	}
	specs, err := l.specsOf(t)
	if err != nil {
		return nil, err
	}
	return l.newType(specs)
}
