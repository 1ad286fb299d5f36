package layouts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/source"
)

// specsOf opens a type file's art, and returns a spec for each clip.
func (l *load) specsOf(t *typeFile) ([]anim.Spec, error) {
	var top draft
	top.applyLayers(t.top)
	clips, err := l.importedClips(t, &top)
	if err != nil {
		return nil, err
	}
	clips = overrideClips(clips, t.clips)
	inherited := t.top
	if len(clips) == 0 { // then the top keys are the one clip's own
		clips = []clipKeys{{cmp.Or(top.Clip, l.clipName(t.name)), t.top}}
		inherited = nil
	}

	specs := make([]anim.Spec, 0, len(clips))
	leftOut := map[string]bool{}
	topChecked := inherited == nil
	for _, clip := range clips {
		r := newRequest(anim.Spec{Name: clip.name, File: t.name}, inherited, clip.layers)
		if r.asked.Path == "" {
			return nil, fmt.Errorf(`%s: "path" is missing; it names the image, folder or exported file that holds the frames`, t.name)
		}
		if top.Skin != "" && r.asked.Skin == top.Skin && r.asked.Path != top.Path {
			leftOut[clip.name] = true // the skin stands for other art than this clip's
			continue
		}
		set, err := l.open(&r.asked.Spec)
		if err != nil {
			return nil, t.atPath(slices.Concat(inherited, clip.layers), err)
		}
		if !topChecked && r.asked.Path == top.Path {
			topChecked = true
			if err := checkFrameNumbers(&top.Spec, set.framesPerVariation()); err != nil {
				return nil, source.In(t.name, err)
			}
		}
		spec, err := l.merge(set, r)
		if err != nil {
			return nil, fmt.Errorf("%s: clip %q: %w", t.name, clip.name, err)
		}
		specs = append(specs, spec)
	}
	if len(specs) == 0 {
		return nil, fmt.Errorf(`%s: the skin %s has no clips, as each has a "path" of its own; give "skin" in the clips`, t.name, top.Skin)
	}
	if len(leftOut) > 0 {
		dropNext(specs, leftOut)
		return specs, nil // the top keys may be meant for the clips that are left out
	}
	if err := checkDirectionsUsed(top.ByDirection, specs...); err != nil {
		return nil, source.In(t.name, err)
	}
	return specs, nil
}

// importedClips returns the clips that a type file has without naming them:
// those of the import at its top, unless it picks from that.
func (l *load) importedClips(t *typeFile, top *draft) ([]clipKeys, error) {
	picks := slices.ContainsFunc(t.top, func(given layer) bool {
		return given.find(keys.Clip, keys.Rows, keys.Columns, keys.Range, keys.Frames) != nil
	})
	if top.Path == "" || picks || l.isGrid(&top.Spec) {
		return nil, nil
	}
	if l.isAPNG(top.Path) {
		return nil, nil // as for any PNG: the type keeps its file's name, and each clip may cut the image
	}
	set, err := l.open(&top.Spec)
	if err != nil {
		return nil, t.atPath(t.top, err)
	}
	clips := make([]clipKeys, len(set.Clips))
	for i, clip := range set.Clips {
		clips[i].name = clip.Name
	}
	return clips, nil
}

// atPath puts the place of the last path in layers before an error in the art that it names.
// For an error in a skin, it is the place of the key that asks for that.
func (t *typeFile) atPath(layers []layer, err error) error {
	if t.bare {
		return err
	}
	blamed := []*keys.Key{keys.Path}
	if errors.As(err, new(skinError)) {
		blamed = []*keys.Key{keys.Skin, keys.Layers, keys.HideLayers}
	}
	place := t.name
	for _, given := range layers {
		if found := given.find(blamed...); found != nil {
			place = found.node.Where()
		}
	}
	return source.In(place, err)
}
