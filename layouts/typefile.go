package layouts

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
	"github.com/parapara/parapara/layouts/tree"
)

// maxChain is the most type files that may build on one another.
const maxChain = 8

// A typeFile is a type file with its values read, but its art not yet opened.
type typeFile struct {
	name  string
	top   []layer // the top keys of the type files that it builds on, and then its own
	clips []clipKeys
	bare  bool // stands for art that was loaded by its own name
}

type clipKeys struct {
	name   string
	layers []layer
}

// bareTypeFile returns what art by itself stands for: a type file with only a path.
func (l *load) bareTypeFile(name string) *typeFile {
	top := layer{{key: keys.Path, set: func(d *draft) { d.Path = name }}}
	if l.isImage(name) && l.cutByName(anim.Spec{Path: name}).FrameSize.X == 0 {
		top = append(top, setting{key: keys.FrameAmount, set: func(d *draft) { d.FrameAmount = 1 }})
	}
	return &typeFile{name: name, top: []layer{top}, bare: true}
}

// readTypeFile reads name if it is a type file, and returns nil if it is art.
// chain lists the files whose path led here.
func (l *load) readTypeFile(name string, chain []string) (*typeFile, error) {
	if l.IsDir(name) {
		return nil, nil
	}
	file := l.file(name)
	root, err := file.decodeKeys()
	if root == nil || err != nil {
		return nil, err
	}
	inRing := slices.Contains(chain, name)
	chain = append(chain, name)
	if inRing || len(chain) > maxChain {
		return nil, fmt.Errorf("type files name each other in a ring, or more than %d deep: %s", maxChain, strings.Join(chain, " → "))
	}

	if err := l.spendOnRanges(root); err != nil {
		return nil, err
	}
	t := &typeFile{name: name}
	top := readLayer(file, root, &t.clips)
	if err := file.hintOr(root.Err()); err != nil {
		return nil, err
	}
	t.top = []layer{top}

	path := top.find(keys.Path)
	if path == nil {
		return t, nil
	}
	var d draft
	path.set(&d)
	base, err := l.readTypeFile(d.Path, chain)
	if err != nil {
		return nil, source.In(path.node.Where(), err)
	}
	if base != nil {
		top = slices.DeleteFunc(top, func(s setting) bool { return s.key == keys.Path })
		t.top = append(base.top, top)
		t.clips = overrideClips(base.clips, t.clips)
	}
	return t, nil
}

// overrideClips adds to each clip the keys of its namesake in later, and appends the rest of later.
func overrideClips(clips, later []clipKeys) []clipKeys {
	indexOf := make(map[string]int, len(clips))
	for i, clip := range clips {
		indexOf[clip.name] = i
	}
	for _, clip := range later {
		if i, ok := indexOf[clip.name]; ok {
			clips[i].layers = append(clips[i].layers, clip.layers...)
		} else {
			clips = append(clips, clip)
		}
	}
	return clips
}

// readLayer reads an object's keys. Only the top one is given clips, to which it adds its own.
func readLayer(file *File, object *tree.Node, clips *[]clipKeys) layer {
	var settings layer
	members := distinctMembers(object, keys.MaxNames)
	for i := range members {
		n := &members[i]
		field := fields[n.Key]
		switch {
		case n.Key == "$schema":
		case n.Key == keys.Path.Name:
			settings = append(settings, readPath(file, n))
		case n.Key == keys.Skin.Name && n.Kind != tree.Null:
			settings = append(settings, readSkinPath(file, n))
		case n.Key == keys.Clips.Name && clips != nil:
			for _, clip := range distinctMembers(n, keys.Clips.MaxItems) {
				*clips = append(*clips, clipKeys{clip.Key, []layer{readLayer(file, &clip, nil)}})
			}
		case field == nil:
			refuseUnknownKey(n, clips != nil)
		case n.Kind != tree.Null:
			settings = append(settings, setting{field.key, n, field.fromFile(n)})
		}
	}
	settings.checkClashes()
	return settings
}

// readPath reads a path, which is relative to the file that it is written in.
func readPath(file *File, n *tree.Node) setting {
	art, err := file.Resolve(readFileName(keys.Path, n))
	n.Fail(err)
	return setting{keys.Path, n, func(d *draft) { d.Path = art.Name() }}
}

// readSkinPath is readPath for the key "skin".
func readSkinPath(file *File, n *tree.Node) setting {
	art, err := file.Resolve(readFileName(keys.Skin, n))
	n.Fail(err)
	return setting{keys.Skin, n, func(d *draft) { d.Skin = art.Name() }}
}

func refuseUnknownKey(n *tree.Node, atTop bool) {
	if n.Err() != nil {
		return // only the first fault is kept, and a hint takes time
	}
	names := slices.Sorted(maps.Keys(fields))
	if atTop {
		names = append(names, keys.Clips.Name)
	}
	n.Fail(fmt.Errorf(`unknown key %.80q; %s (the game's own values go under "data")`, n.Key, suggest.Hint(n.Key, names)))
}
