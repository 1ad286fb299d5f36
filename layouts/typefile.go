package layouts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
)

// maxChain is the most type files that may build on one another.
const maxChain = 8

// A typeFile is a type file with its values read, but its art not yet opened.
type typeFile struct {
	top   layer
	under []layer // the top keys of the type files that it builds on
	clips []clipKeys
	bare  bool // stands for art that was loaded by its own name
}

type clipKeys struct {
	name   string
	layers []layer
}

// A layer is the keys of one object. Later layers override earlier ones.
type layer []setting

type setting struct {
	name  string
	node  *doc.Node
	apply func(*draft)
}

var (
	playbackKeys = []string{"rewind", "no_repeat", "repeat", "reverse", "delay", "passes"}
	pickKeys     = []string{"clip", "rows", "columns", "range", "frames"}
	// A PPLAF game may well have its own numbers by these names.
	lateKeys = []string{"rows", "columns", "range", "frames", "points", "boxes", "markers", "pivot", "clips", "clip", "next", "filter", "ease"}
)

func (l layer) find(names ...string) *setting {
	if i := slices.IndexFunc(l, func(s setting) bool { return slices.Contains(names, s.name) }); i >= 0 {
		return &l[i]
	}
	return nil
}

// apply sets the layer's keys, after dropping what they stand in for.
func (l layer) apply(d *draft) {
	if l.find("actions") != nil {
		d.Rewind, d.NoRepeat, d.Reverse, d.Delay, d.Passes = false, false, false, 0, 0
	}
	if l.find(playbackKeys...) != nil {
		d.Actions = nil
	}
	if l.find("repeat", "no_repeat", "delay") != nil {
		d.Passes = 0
	}
	if l.find("frame_rate") != nil {
		d.Durations = nil
	}
	if l.find("range", "frames") != nil {
		d.Rows, d.Columns = nil, nil
	}
	if l.find("rows", "columns", "range", "frames") != nil {
		d.Frames, d.picks = nil, nil
	}
	for _, s := range l {
		s.apply(d)
	}
}

func applyAll(d *draft, layers []layer) {
	for _, l := range layers {
		l.apply(d)
	}
}

// typeFile reads name if it is a type file, and returns nil if it is art.
// chain lists the files whose path led here.
func (l *load) typeFile(name string, chain []string) (*typeFile, error) {
	root, err := l.typeFileRoot(name)
	if root == nil || err != nil {
		return nil, err
	}
	if chain = append(chain, name); slices.Index(chain, name) < len(chain)-1 || len(chain) > maxChain {
		return nil, fmt.Errorf("type files name each other in a ring, or more than %d deep: %s", maxChain, strings.Join(chain, " → "))
	}
	t := &typeFile{}
	t.top = l.layer(root, t)
	if err := root.Err(); err != nil {
		return nil, err
	}
	var d draft
	t.top.apply(&d)
	if d.Path == "" {
		return t, nil
	}
	base, err := l.typeFile(d.Path, chain)
	if base == nil || err != nil {
		return t, source.In(t.top.find("path").node.Where(), err)
	}
	t.top = slices.DeleteFunc(t.top, func(s setting) bool { return s.name == "path" })
	t.under = append(base.under, base.top)
	t.clips = override(base.clips, t.clips)
	return t, nil
}

// override adds to each clip the keys of its namesake in later, and appends the rest of later.
func override(clips, later []clipKeys) []clipKeys {
	index := make(map[string]int, len(clips))
	for i, c := range clips {
		index[c.name] = i
	}
	for _, c := range later {
		if i, ok := index[c.name]; ok {
			clips[i].layers = append(clips[i].layers, c.layers...)
		} else {
			clips = append(clips, c)
		}
	}
	return clips
}

func (l *load) typeFileRoot(name string) (*doc.Node, error) {
	switch {
	case l.IsDir(name):
	case source.Ext(name) == ".lua" && source.Lua == nil:
		return nil, notLinked(name, "a PPLAF type file", "lua")
	case source.Ext(name) == ".lua":
		return source.Lua(l.Loader, name)
	case isJSON(name):
		root, err := l.json(name)
		if err != nil || isExport(root) {
			return nil, err
		}
		if isSchema(root) {
			return nil, fmt.Errorf(`%s: this is a JSON Schema, which a type file may name as its "$schema"`, name)
		}
		return root, nil
	}
	return nil, nil
}

// layer reads an object's keys. Only the top one has a t, to which it adds its clips.
func (l *load) layer(object *doc.Node, t *typeFile) (settings layer) {
	lua := source.Ext(object.File.Name) == ".lua"
	own := doc.Node{Kind: doc.Object}
	all := members(object, maxNames)
	for i := range all {
		n := &all[i]
		read, known := keys[n.Key]
		switch {
		case n.Kind == doc.Null && known, n.Key == "$schema":
		case lua && n.Kind <= doc.Number && slices.Contains(lateKeys, n.Key):
			own.Items = append(own.Items, *n)
		case lua && n.Key == "data" && n.Kind == doc.Object:
			own.Items = append(own.Items, n.Items...)
		case n.Key == "path":
			name := l.artPath(n, lua)
			settings = append(settings, setting{n.Key, n, func(d *draft) { d.Path = name }})
		case n.Key == "clips" && t != nil:
			for _, c := range members(n, source.MaxClips) {
				t.clips = append(t.clips, clipKeys{c.Key, []layer{l.layer(&c, nil)}})
			}
		case lua && (!known || n.Key == "data"):
			own.Items = append(own.Items, *n)
		case known:
			settings = append(settings, setting{n.Key, n, read(n)})
		case n.Err() == nil:
			names := append(slices.Sorted(maps.Keys(keys)), "path")
			if t != nil {
				names = append(names, "clips")
			}
			n.Fail(fmt.Errorf(`unknown key %.80q; %s (the game's own values go under "data")`, n.Key, suggest.Hint(n.Key, names)))
		}
	}
	if len(own.Items) > 0 {
		settings = append(settings, setting{"data", object, keys["data"](&own)})
	}
	settings.checkClashes()
	return settings
}

func (l layer) checkClashes() {
	if a, b := l.find("repeat"), l.find("no_repeat"); a != nil && b != nil && a.node.Num == b.node.Num {
		b.node.Fail(errors.New("repeat and no_repeat disagree; give only one"))
	}
	for _, name := range []string{"range", "frames"} {
		if a, b := l.find(name), l.find("rows", "columns", map[string]string{"range": "frames"}[name]); a != nil && b != nil {
			b.node.Fail(fmt.Errorf("%s and %s both pick frames; give only one", a.name, b.name))
		}
	}
}

func (l *load) artPath(n *doc.Node, lua bool) string {
	ref := n.Text()
	if ref == "" {
		n.Expect("a file or folder")
	}
	// In PPLAF the path names a program that builds meshes. Our frames are images.
	mesh := lua && source.Ext(ref) == ".lua"
	if mesh {
		ref = strings.TrimSuffix(ref, path.Ext(ref)) + ".png"
	}
	name, err := l.Resolve(path.Dir(n.File.Name), ref)
	if mesh && err == nil && !l.Exists(name) {
		err = fmt.Errorf("path %q is a mesh program; frames are images, so it needs %s, which does not exist", n.Str, name)
	}
	n.Fail(err)
	return name
}

// specs opens a type file's art, and returns a spec for each clip.
func (l *load) specs(name string, t *typeFile) ([]anim.Spec, error) {
	shared := append(t.under, t.top)
	picked := slices.ContainsFunc(shared, func(l layer) bool { return l.find(pickKeys...) != nil })
	var clips []clipKeys
	var top draft
	applyAll(&top, shared)
	if t.bare && l.isImage(top.Path) {
		shared = append(shared, layer{{name: "frame_amount", apply: func(d *draft) { d.FrameAmount = 1 }}})
	}
	if top.Path != "" && !picked && !l.isGrid(&top.Spec) {
		f, err := l.open(&top.Spec)
		if err != nil {
			return nil, t.blame(name, shared, err)
		}
		for _, c := range f.Clips {
			clips = append(clips, clipKeys{name: c.Name})
		}
	}
	if clips = override(clips, t.clips); len(clips) == 0 { // then the top keys are the one clip's own
		clips, shared = []clipKeys{{cmp.Or(top.Clip, source.Stem(name)), shared}}, nil
	}

	specs, checked := make([]anim.Spec, len(clips)), shared == nil
	for i, c := range clips {
		var all draft
		layers := slices.Concat(shared, c.layers)
		if applyAll(&all, layers); all.Path == "" {
			return nil, fmt.Errorf(`%s: "path" is missing; it names the image, folder or exported file that holds the frames`, name)
		}
		if all.picks != nil {
			all.Frames = []int{} // tells the grid that frames are picked
		}
		f, err := l.open(&all.Spec)
		if err != nil {
			return nil, t.blame(name, layers, err)
		}
		if top.Path == all.Path && !checked {
			if checked, err = true, checkPerFrame(&top.Spec, f.count()); err != nil {
				return nil, source.In(name, err)
			}
		}
		all.Name = c.name
		if specs[i], err = l.fromLayers(f, &all, shared, c.layers); err != nil {
			return nil, fmt.Errorf("%s: clip %q: %w", name, c.name, err)
		}
		specs[i].Name, specs[i].File = c.name, name
	}
	return specs, nil
}

// blame puts the place of the path before an error in the art that it names.
func (t *typeFile) blame(name string, layers []layer, err error) error {
	if t.bare {
		return err
	}
	for _, l := range layers {
		if s := l.find("path"); s != nil {
			name = s.node.Where()
		}
	}
	return source.In(name, err)
}
