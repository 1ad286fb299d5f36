package layouts

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/layouts/tree"
)

// A layer is the keys of one object in a type file, or of one Go spec. Later
// layers override earlier ones.
type layer []setting

// A setting is a key with its value.
type setting struct {
	key  *keys.Key
	node *tree.Node // nil unless a file gave it
	set  func(*draft)
}

// find returns the first setting of any of the keys, or nil.
func (l layer) find(anyOf ...*keys.Key) *setting {
	for i := range l {
		if slices.Contains(anyOf, l[i].key) {
			return &l[i]
		}
	}
	return nil
}

// applyLayers sets each layer's keys in turn, after dropping what they replace.
func (d *draft) applyLayers(layers []layer) {
	for _, l := range layers {
		for _, s := range l {
			for _, name := range s.key.Replaces {
				fields[name].clear(d)
			}
		}
		for _, s := range l {
			s.set(d)
		}
	}
}

// checkClashes refuses the keys that one object in a file cannot have together.
func (l layer) checkClashes() {
	repeat, noRepeat := l.find(keys.Repeat), l.find(keys.NoRepeat)
	if repeat != nil && noRepeat != nil && repeat.node.Num == noRepeat.node.Num {
		noRepeat.node.Fail(errors.New("repeat and no_repeat disagree; give only one"))
	}
	if width := l.find(keys.FrameWidth); width != nil && l.find(keys.FrameSize) != nil {
		width.node.Fail(errors.New("frame_size and frame_width both give the width; give only one"))
	}
	checkOnePick(l.find(keys.Range), l.find(keys.Rows, keys.Columns, keys.Frames))
	checkOnePick(l.find(keys.Frames), l.find(keys.Rows, keys.Columns))
}

func checkOnePick(a, b *setting) {
	if a != nil && b != nil {
		b.node.Fail(fmt.Errorf("%s and %s both pick frames; give only one", a.key.Name, b.key.Name))
	}
}

// givenEvenIfZero are the keys that a Go spec never takes from an import. Go
// has no way to leave a field out, and for these zero is as likely to be meant.
var givenEvenIfZero = []*keys.Key{keys.Rewind, keys.Reverse, keys.Passes, keys.Data}

// splitSpec returns a Go spec's keys as a layer, and the rest of it, such as its name.
func splitSpec(spec anim.Spec) (given layer, rest anim.Spec) {
	d := draft{Spec: spec}
	for _, key := range keys.All {
		f := fields[key.Name]
		if f.fromGo == nil {
			continue
		}
		set, zero := f.fromGo(&d)
		if !zero || slices.Contains(givenEvenIfZero, key) {
			given = append(given, setting{key: key, set: set})
		}
		f.clear(&d)
	}
	return given, d.Spec
}
