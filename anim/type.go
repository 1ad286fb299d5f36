package anim

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/suggest"
)

// A Type is a checked animation. Any number of states and goroutines share one,
// and it cannot fail in play. Types that were made together, such as the tags
// of one Aseprite file, are each other's clips.
type Type struct {
	clip   *clip
	family *family
}

type family struct {
	types  []*Type
	byName map[string]*Type
}

// A clip is a type's contents, which never change. A hot reload gives the type
// a new clip, and each state moves over from the old one.
type clip struct {
	timeline
	art     art.Clip
	spec    Spec
	typ     *Type
	next    *Type
	actions []Action
	markers [][]*markerSet // by frame
	start   int64
	wrapped bool   // start lies beyond the first cycle
	random  bool   // this clip, or one of its family, draws random numbers
	print   uint32 // changes whenever the frames or events that follow could
}

// New checks spec and returns its type. Further specs become its clips, and
// any of them may name another as [Spec.Next].
//
// A type made from numbers alone plays but draws nothing; package layouts
// makes types with pictures.
func New(spec Spec, clips ...Spec) (*Type, error) {
	f := &family{byName: map[string]*Type{}}
	budget, random := maxPictures, false
	for _, s := range append([]Spec{spec}, clips...) {
		c, err := newClip(s, &budget)
		if err == nil && f.byName[s.Name] != nil {
			err = fmt.Errorf("two clips are named %q", s.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", label(s.File, s.Name), err)
		}
		c.typ = &Type{clip: c, family: f}
		f.types, f.byName[s.Name] = append(f.types, c.typ), c.typ
		random = random || s.RandomStartFrame || s.RandomVariation
	}
	for _, t := range f.types {
		c := t.clip
		c.random = random
		if name := c.spec.Next; name != "" {
			if c.next = f.byName[name]; c.next == nil {
				return nil, fmt.Errorf("%v: next: %w", t, f.unknown(name))
			}
		}
	}
	return f.types[0], nil
}

func newClip(spec Spec, budget *int) (c *clip, err error) {
	if err := spec.settle(); err != nil {
		return nil, err
	}
	c = &clip{spec: spec.clone()}
	s := &c.spec
	if c.timeline, err = compile(s, budget); err != nil {
		return nil, err
	}
	c.actions = s.program()
	c.start, c.wrapped = c.afterPictures(s.StartFrame)
	if s.Next != "" && c.over(c.start, false) {
		return nil, fmt.Errorf("next is %q, but this clip is over as soon as it starts", s.Next)
	}
	if len(s.Markers) > 0 {
		c.markers = make([][]*markerSet, s.FrameAmount)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Markers)) {
		m := &markerSet{name: name}
		for _, f := range slices.Compact(slices.Sorted(slices.Values(s.Markers[name]))) {
			c.markers[f] = append(c.markers[f], m)
		}
	}
	c.art = art.Clip{
		Frames: make([]art.Frame, 0, len(s.Art)), Pictures: s.Art, Size: s.FrameSize,
		Additive: float32(s.Additive), Nearest: s.Filter == Nearest, Linear: s.Filter == Linear,
	}
	for i, p := range s.Art {
		pivot := c.pivot(i % s.FrameAmount)
		c.art.Add(p, pivot.X, pivot.Y)
	}
	c.print = c.fingerprint()
	return c, nil
}

// fingerprint sums up what a snapshot's position depends on. Saved games hold
// it, so its inputs and their order are part of the snapshot format.
func (c *clip) fingerprint() uint32 {
	s := &c.spec
	b := fmt.Appendf(nil, "%d %d %d %d %x %t %q %q %v", s.FrameAmount, s.VariationAmount, s.FramesPerTick,
		s.FrameOffset, math.Float64bits(s.FrameRate), s.Reverse, s.Ease, s.Next, c.actions)
	for _, d := range s.Durations {
		b = binary.AppendVarint(b, int64(d))
	}
	for f, markers := range c.markers {
		for _, m := range markers {
			b = fmt.Appendf(b, " %d%q", f, m.name)
		}
	}
	return crc32.ChecksumIEEE(b)
}

func label(file, name string) string {
	if file == "" {
		return fmt.Sprintf("type %q", name)
	}
	return fmt.Sprintf("%s: clip %q", file, name)
}

func (f *family) unknown(name string) error {
	names := make([]string, len(f.types))
	for i, t := range f.types {
		names[i] = t.Name()
	}
	return fmt.Errorf("there is no clip %q; %s", name, suggest.Hint(name, names))
}

// Name returns the type's name: its clip's, or its file's if the file names no clips.
func (t *Type) Name() string { return t.clip.spec.Name }

// String returns the type's file and name.
func (t *Type) String() string { return label(t.clip.spec.File, t.Name()) }

// Spec returns a copy of the type's description, with the defaults filled in.
// Change it and pass it to [New] for another type with the same pictures.
func (t *Type) Spec() Spec { return t.clip.spec.clone() }

// Clips returns the types that were made with t, t included, in their file's order.
func (t *Type) Clips() []*Type { return slices.Clone(t.family.types) }

// Clip returns the one of [Type.Clips] with the given name.
func (t *Type) Clip(name string) (*Type, error) {
	if c := t.family.byName[name]; c != nil {
		return c, nil
	}
	return nil, fmt.Errorf("%s: %w", t.origin(), t.family.unknown(name))
}

func (t *Type) origin() string {
	if file := t.clip.spec.File; file != "" {
		return file
	}
	return t.String()
}

// MustClip is [Type.Clip] for a name that the game depends on. It panics if there is no such clip.
func (t *Type) MustClip(name string) *Type {
	c, err := t.Clip(name)
	if err != nil {
		panic("anim: " + err.Error())
	}
	return c
}

// Frames returns the number of stored frames in one variation.
func (t *Type) Frames() int { return t.clip.spec.FrameAmount }

// Variations returns the number of variations.
func (t *Type) Variations() int { return t.clip.spec.VariationAmount }

// Size returns the size of the untrimmed frames, or of the largest.
func (t *Type) Size() image.Point { return t.clip.spec.FrameSize }

// Ends reports whether the animation finishes by itself.
func (t *Type) Ends() bool { return t.clip.ends }

// Duration returns the time until the animation ends, or first comes round:
// one cycle and any intro. Progress is measured against it.
func (t *Type) Duration() Time { return t.clip.toTime(t.clip.first) }

// Cycle returns the time of the part that repeats, or Duration if the animation ends.
func (t *Type) Cycle() Time { return t.clip.toTime(t.clip.cycle()) }

func (c *clip) toTime(units int64) Time { return Time((units + c.scale - 1) / c.scale) }

// Data returns the game's own values as JSON, or nil. Do not change the bytes.
func (t *Type) Data() json.RawMessage { return t.clip.spec.Data }

// Image returns a copy of a stored frame, upright and untrimmed, or nil for a
// type without pictures. It panics if there is no such variation or frame.
func (t *Type) Image(variation, frame int) *image.NRGBA {
	t.clip.mustHave("variations", variation, t.Variations())
	t.clip.mustHave("frames", frame, t.Frames())
	if t.clip.spec.Art == nil {
		return nil
	}
	return t.clip.spec.Art[variation*t.Frames()+frame].Image()
}

func (c *clip) mustHave(what string, i, n int) {
	if i < 0 || i >= n {
		panic(fmt.Sprintf("anim: %v has %d %s; got index %d", c.typ, n, what, i))
	}
}

// Preload sends the pictures of the given types' clips to the GPU and compiles
// the shaders, so that no first draw has to. Any goroutine may call it.
func Preload(types ...*Type) {
	var clips []*art.Clip
	seen := map[*family]bool{}
	for _, t := range types {
		if !seen[t.family] {
			seen[t.family] = true
			for _, c := range t.family.types {
				clips = append(clips, &c.clip.art)
			}
		}
	}
	art.Preload(clips)
}
