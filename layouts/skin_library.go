package layouts

import "github.com/parapara/parapara/anim"

// A skinEntry is what a library's skin was made from.
type skinEntry struct {
	*entry
	base    *anim.Type
	skin    Skin
	baseArt anim.Art // at the last attempt to load; each reload of base gives it another
}

// LoadSkin is the package's [LoadSkin]. The skin is one of [Library.Types], and
// is reloaded when its art is saved, or base is reloaded. Equal calls return the same type.
func (lib *Library) LoadSkin(base *anim.Type, skin Skin) (*anim.Type, error) {
	if base == nil {
		return nil, errNoBase
	}
	l := newLoad(lib.fsys, lib.images)
	skin, err := l.resolveSkin(skin)
	if err != nil {
		return nil, err
	}
	label := skin.label()
	for _, known := range lib.skins[label] {
		if known.skin.equal(skin) && known.covers(base) {
			return known.typ.Clip(base.Name())
		}
	}
	s := &skinEntry{base: base, skin: skin}
	s.entry = &entry{read: s.readSkin, outdated: s.baseReloaded}
	if err := lib.enter(l, s.entry); err != nil {
		return nil, err
	}
	lib.skins[label] = append(lib.skins[label], s)
	return s.typ, nil
}

// covers reports whether the skin was made for clip, or for a type that clip is a clip of.
func (s *skinEntry) covers(clip *anim.Type) bool {
	sibling, _ := s.base.Clip(clip.Name())
	if sibling != clip {
		return false
	}
	_, err := s.typ.Clip(clip.Name())
	return err == nil
}

func (s *skinEntry) readSkin(l *load) (*anim.Type, error) {
	s.baseArt = s.currentBaseArt()
	return l.skinned(s.base, s.skin)
}

func (s *skinEntry) baseReloaded() bool { return s.currentBaseArt() != s.baseArt }

// currentBaseArt asks the first clip, as a reload may have dropped base itself.
func (s *skinEntry) currentBaseArt() anim.Art { return s.base.Clips()[0].Spec().Art }
