package layouts

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image/color"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
)

// A Skin says which other pixels a type's clips are to have. Its fields mean what
// [anim.Spec]'s Skin, Palette, Layers and HideLayers do. An empty one keeps the
// base's, except that Path drops the base's choice of layers, and Layers its HideLayers.
type Skin struct {
	// Path is art with the same layout as the base's, from the root of the fs.FS.
	// Clips that are cut from other art than the base's are left out.
	Path string
	// Palette replaces each colour by its value.
	Palette map[color.NRGBA]color.NRGBA
	// Layers are the only ones to show, and HideLayers are left out.
	Layers, HideLayers []string
}

// LoadSkin makes base's clips again with other pixels, and returns the one that
// matches base. fsys must hold base's art, as well as the skin's.
func LoadSkin(fsys fs.FS, base *anim.Type, skin Skin) (*anim.Type, error) {
	return newLoad(fsys, source.Cache{}).skinned(base, skin)
}

var errNoBase = errors.New("a skin needs a base, and this one is nil")

// skinned does the work of [LoadSkin].
func (l *load) skinned(base *anim.Type, skin Skin) (*anim.Type, error) {
	if base == nil {
		return nil, errNoBase
	}
	basePath := base.Spec().Path
	if basePath == "" {
		return nil, fmt.Errorf("%v has no Path, so its art cannot be read again for a skin; use FromImages with its Spec", base)
	}
	skin, err := l.resolveSkin(skin)
	if err != nil {
		return nil, err
	}
	suffix := " (" + skin.label() + ")"
	var specs []anim.Spec
	leftOut := map[string]bool{}
	for _, clip := range base.Clips() {
		spec := clip.Spec()
		if skin.Path != "" && spec.Path != basePath {
			leftOut[spec.Name] = true
			continue
		}
		skin.applyTo(&spec)
		spec, err = l.fromPath(spec)
		if err != nil {
			return nil, fmt.Errorf("a skin for %v: %w", clip, err)
		}
		spec.File += suffix
		specs = append(specs, spec)
	}
	if len(specs) == 0 {
		return nil, fmt.Errorf("%v has been dropped by a reload, and no other clip is cut from %s", base, basePath)
	}
	dropNext(specs, leftOut)
	first, err := l.newType(specs)
	if err != nil {
		return nil, err
	}
	return namesakeOrFirst(first, base), nil
}

// namesakeOrFirst returns the clip of t that has base's name. There is none if a reload has dropped base.
func namesakeOrFirst(t, base *anim.Type) *anim.Type {
	clip, err := t.Clip(base.Name())
	if err != nil {
		return t
	}
	return clip
}

// dropNext lets the clips end that would go on to one that is left out.
func dropNext(specs []anim.Spec, leftOut map[string]bool) {
	for i := range specs {
		if leftOut[specs[i].Next] {
			specs[i].Next = ""
		}
	}
}

// resolveSkin returns a copy that shares nothing with s, with its path in the one spelling.
func (l *load) resolveSkin(s Skin) (Skin, error) {
	own := skinOf(&anim.Spec{Palette: s.Palette, Layers: s.Layers, HideLayers: s.HideLayers})
	if s.Path == "" {
		return own, nil
	}
	var err error
	own.Path, err = l.Resolve(".", s.Path)
	return own, err
}

// skinOf returns a copy of the fields of a spec that choose its pixels.
func skinOf(spec *anim.Spec) Skin {
	return Skin{spec.Skin, maps.Clone(spec.Palette), slices.Clone(spec.Layers), slices.Clone(spec.HideLayers)}
}

// applyTo overrides a spec as the same keys in a type file would.
func (s *Skin) applyTo(spec *anim.Spec) {
	if s.Path != "" {
		spec.Skin = s.Path
		spec.Layers = nil
		spec.HideLayers = nil
	}
	if len(s.Palette) > 0 {
		spec.Palette = s.Palette
	}
	if len(s.Layers) > 0 {
		spec.Layers = s.Layers
		spec.HideLayers = nil
	}
	if len(s.HideLayers) > 0 {
		spec.HideLayers = s.HideLayers
	}
}

func (s *Skin) equal(other Skin) bool {
	return s.Path == other.Path && maps.Equal(s.Palette, other.Palette) &&
		slices.Equal(s.Layers, other.Layers) && slices.Equal(s.HideLayers, other.HideLayers)
}

// label tells a skin from its base and from other skins, as in "skin chest.png
// palette 5f0c11d2". Snapshots hold it, so its form is part of their format.
func (s *Skin) label() string {
	words := []string{"skin"}
	if s.Path != "" {
		words = append(words, s.Path)
	}
	if len(s.Palette) > 0 {
		words = append(words, fmt.Sprintf("palette %08x", crc32.ChecksumIEEE([]byte(paletteText(s.Palette)))))
	}
	if len(s.Layers) > 0 {
		words = append(words, fmt.Sprintf("layers %q", s.Layers))
	}
	if len(s.HideLayers) > 0 {
		words = append(words, fmt.Sprintf("hide_layers %q", s.HideLayers))
	}
	return strings.Join(words, " ")
}
