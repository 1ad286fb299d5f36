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
	"strings"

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

// file loads whatever name is.
func (l *load) file(ref string) (*anim.Type, error) {
	name, err := l.Resolve(".", ref)
	if err != nil {
		return nil, err
	}
	if l.IsDir(name) {
		if name, err = l.typeFileFor(path.Join(name, "animation"), name); err != nil {
			return nil, err
		}
	}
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

func isJSON(name string) bool { return source.Ext(name) == ".json" || source.Ext(name) == ".jsonc" }

func (l *load) json(name string) (root *doc.Node, err error) {
	if l.parsed[name] == nil {
		if root, err = l.JSON(name); err != nil {
			return nil, err
		}
		l.parsed[name] = root
	}
	return l.parsed[name], nil
}

// isExport tells a packer's JSON from one of our type files.
func isExport(root *doc.Node) bool {
	frames := root.Get("frames")
	described := frames.Kind == doc.Object || len(frames.Items) > 0 && frames.Items[0].Kind == doc.Object
	return root.Find("path") == nil && (described || root.Find("textures") != nil || root.Find("meta") != nil)
}

func isAseprite(root *doc.Node) bool {
	meta, frames := root.Get("meta"), root.Get("frames").Items
	return strings.Contains(strings.ToLower(meta.Get("app").Str), "aseprite") || meta.Find("frameTags") != nil ||
		len(frames) > 0 && frames[0].Find("duration") != nil && root.Find("animations") == nil
}

func notLinked(name, format, pkg string) error {
	return fmt.Errorf(`%s: this is %s; to load it, import _ "github.com/parapara/parapara/layouts/%s"`, name, format, pkg)
}

// open returns the frames that a spec's Path and layout keys lead to.
func (l *load) open(s *anim.Spec) (f *frameSet, err error) {
	key := layoutKey{path: s.Path}
	grid := !l.IsDir(s.Path) && source.IsImage(s.Path) || s.Template != anim.SingleFile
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
		if f.pixels += area(frame.Rect.Size()); !grid {
			f.byName[frame.Name], f.byName[source.Bare(frame.Name)] = i, i
		}
	}
	source.NameApart(f.Clips)
	for i, c := range f.Clips {
		f.clipsByName[c.Name] = i
	}
	l.opened[key] = f
	return f, source.In(s.Path, l.SpendEntries(len(f.Frames)))
}

// export reads a file or folder that describes its own frames.
func (l *load) export(name string) (*frameSet, error) {
	f, err := l.importFile(name)
	if err != nil {
		return nil, err
	}
	return &frameSet{File: *f}, source.In(name, source.CheckFrameCount(len(f.Frames)))
}

func (l *load) importFile(name string) (*source.File, error) {
	if l.IsDir(name) {
		return l.folder(name)
	}
	if !l.Exists(name) {
		return nil, source.In(name, fs.ErrNotExist)
	}
	var read func(*source.Loader, string) (*source.File, error)
	var format, pkg string
	switch source.Ext(name) {
	case ".json", ".jsonc":
		return l.importJSON(name)
	case ".ase", ".aseprite":
		read, format, pkg = source.Aseprite, "an Aseprite file", "aseprite"
	case ".xml":
		read, format, pkg = source.AtlasXML, "a Sparrow or Starling atlas", "atlas"
	case ".gif":
		read, format, pkg = source.GIF, "a GIF", "gif"
	default:
		return nil, fmt.Errorf("%s: art must be a folder, an image, or a .json, .aseprite, .ase, .xml or .gif file", name)
	}
	if read == nil {
		return nil, notLinked(name, format, pkg)
	}
	return read(l.Loader, name)
}

func (l *load) importJSON(name string) (*source.File, error) {
	root, err := l.json(name)
	if err != nil {
		return nil, err
	}
	read, format, pkg := source.AtlasJSON, "a TexturePacker, Phaser or Pixi atlas", "atlas"
	switch {
	case !isExport(root):
		return nil, fmt.Errorf("%s: this is a type file, which only another type file's top-level path may name", name)
	case isAseprite(root):
		read, format, pkg = source.AsepriteJSON, "an Aseprite sheet", "aseprite"
	}
	if read == nil {
		return nil, notLinked(name, format, pkg)
	}
	return read(l.Loader, root)
}
