package layouts

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/source"
)

// A layerChoice is the keys layers and hide_layers.
type layerChoice struct{ only, hidden []string }

func layersOf(spec *anim.Spec) layerChoice { return layerChoice{spec.Layers, spec.HideLayers} }

func (c layerChoice) count() int { return len(c.only) + len(c.hidden) }

// key returns a text that is equal for equal choices, and empty for none.
func (c layerChoice) key() string {
	if c.count() == 0 {
		return ""
	}
	return fmt.Sprintf("%q %q", c.only, c.hidden)
}

func errNoLayers(art string) error {
	return fmt.Errorf("%s has no layers for layers or hide_layers to choose from; an .aseprite file has", art)
}

// A skinError is a fault in what skin, layers or hide_layers name, and not in the base's art.
type skinError struct{ error }

func (e skinError) Unwrap() error { return e.error }

// A skinning is all that a frame set with other pixels depends on.
type skinning struct {
	base         *frameSet
	skin, layers string
}

// open returns the frames that a spec's keys lead to. With a skin or a choice of
// layers only their pixels differ: the clips, the timing and the style are the base's.
func (l *load) open(spec *anim.Spec) (*frameSet, error) {
	base, err := l.openBase(spec)
	layers := layersOf(spec)
	if err != nil || spec.Skin == "" && layers.count() == 0 {
		return base, err
	}
	err = cmp.Or(
		keys.CheckCount(keys.Layers, len(spec.Layers)),
		keys.CheckCount(keys.HideLayers, len(spec.HideLayers)),
		l.SpendEntries(layers.count()),
	)
	if err != nil {
		return nil, source.In(spec.Path, err)
	}
	key := skinning{base, spec.Skin, layers.key()}
	if set := l.skinnedSets[key]; set != nil {
		return set, nil
	}
	sheet, err := l.readSkin(spec, base)
	if err != nil {
		return nil, skinError{err}
	}
	if err := l.SpendEntries(entriesPerFrame * len(sheet.Frames)); err != nil {
		return nil, source.In(spec.Path, err)
	}
	set := *base
	set.Frames = slices.Clone(sheet.Frames)
	set.Layers = sheet.Layers
	for i := range set.Frames {
		set.Frames[i].Name = base.Frames[i].Name
	}
	l.skinnedSets[key] = &set
	return &set, nil
}

// readSkin returns a sheet with a frame in place of each of base's.
func (l *load) readSkin(spec *anim.Spec, base *frameSet) (*Sheet, error) {
	f := fitting{skin: cmp.Or(spec.Skin, spec.Path), base: spec.Path}
	layers := layersOf(spec)
	if base.drawing() != nil {
		return nil, fmt.Errorf("%s is meshes, which take a palette, but no skin or choice of layers", spec.Path)
	}
	if base.grid == nil && !l.isImage(f.skin) {
		sheet, _, err := l.readSheet(f.skin, spec, layers)
		if err != nil {
			return nil, err
		}
		return sheet, cmp.Or(f.checkFrames(sheet.Frames, base.Frames, "frame"), l.checkClips(f, sheet.Clips, base.Clips))
	}
	if spec.Template == anim.SingleFile && l.Exists(f.skin) && !l.isImage(f.skin) {
		return nil, f.misfit("it is not an image", "is one")
	}
	if layers.count() > 0 {
		return nil, errNoLayers(f.skin)
	}
	if base.grid == nil {
		return l.readOtherPage(f, base.Frames)
	}
	return l.readOtherGrid(f, spec)
}

// readOtherGrid cuts up a skin's images as the spec does its own.
func (l *load) readOtherGrid(f fitting, spec *anim.Spec) (*Sheet, error) {
	baseFiles, _, err := l.readGridFiles(spec)
	if err != nil {
		return nil, err
	}
	other := l.cutByName(*spec)
	other.Path = f.skin
	files, _, err := l.readGridFiles(&other)
	if err != nil {
		return nil, err
	}
	if err := f.checkFrames(files, baseFiles, "image"); err != nil {
		return nil, err
	}
	set, err := l.openBase(&other)
	if err != nil {
		return nil, err
	}
	return &set.Sheet, nil
}

// readOtherPage cuts an exported sheet's frames from another image than its own.
func (l *load) readOtherPage(f fitting, base []Frame) (*Sheet, error) {
	img, err := l.Image(f.skin)
	if err != nil {
		return nil, err
	}
	page := base[0].Image
	if slices.ContainsFunc(base, func(frame Frame) bool { return frame.Image != page }) {
		return nil, f.misfit("it is one image", "has its frames on several")
	}
	if img.Bounds() != page.Bounds() {
		return nil, f.misfit("it is "+sizeText(img.Bounds().Size()), "has an image of "+sizeText(page.Bounds().Size()))
	}
	frames := slices.Clone(base)
	for i := range frames {
		frames[i].Image = img
	}
	return &Sheet{Frames: frames}, nil
}

// A fitting is the paths of a skin's art and of its base's.
type fitting struct{ skin, base string }

func (f fitting) misfit(ofSkin, ofBase string) error {
	return fmt.Errorf("the skin %s does not fit: %s, but %s %s", f.skin, ofSkin, f.base, ofBase)
}

func sizeText(size image.Point) string { return fmt.Sprintf("%d × %d", size.X, size.Y) }

// checkFrames compares the numbers and sizes of frames, or of whole images, as noun says.
func (f fitting) checkFrames(skin, base []Frame, noun string) error {
	if len(skin) != len(base) {
		return f.misfit(fmt.Sprintf("it has %d %ss", len(skin), noun), fmt.Sprintf("has %d", len(base)))
	}
	for i := range skin {
		if skin[i].Size == base[i].Size {
			continue
		}
		own, wanted := sizeText(skin[i].Size), sizeText(base[i].Size)
		if len(skin) == 1 {
			return f.misfit("it is "+own, "is "+wanted)
		}
		return f.misfit(fmt.Sprintf("its %s %d is %s", noun, i, own), "has one of "+wanted)
	}
	return nil
}

// checkClips compares the clips of two exported files. Those that are named
// after their files, as "hero" and "chest" are, count as namesakes.
func (l *load) checkClips(f fitting, skin, base []Clip) error {
	if len(skin) != len(base) {
		return f.misfit(fmt.Sprintf("it has %d clips", len(skin)), fmt.Sprintf("has %d", len(base)))
	}
	for i, own := range skin {
		wanted := base[i]
		afterFiles := own.Name == l.typeName(f.skin) && wanted.Name == l.typeName(f.base)
		if own.Name != wanted.Name && !afterFiles && len(skin) > 1 {
			return f.misfit(fmt.Sprintf("it has the clip %.80q", own.Name), fmt.Sprintf("has %.80q there", wanted.Name))
		}
		if !slices.Equal(own.Frames, wanted.Frames) {
			return f.misfit(fmt.Sprintf("its clip %.80q has the frames %s", own.Name, framesText(own.Frames)), "has "+framesText(wanted.Frames))
		}
	}
	return nil
}

func framesText(frames []int) string {
	const mostListed = 32
	if len(frames) > mostListed {
		return fmt.Sprintf("%v and %d more", frames[:mostListed], len(frames)-mostListed)
	}
	return fmt.Sprint(frames)
}
