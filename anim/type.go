package anim

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/parapara/parapara/internal/suggest"
)

// A Type is a checked animation. Any number of states and goroutines share one,
// and it cannot fail in play. Types that were made together, such as the tags
// of one Aseprite file, are each other's clips.
type Type struct {
	contents *contents
	family   *family
}

// A family is the types that were made together.
type family struct {
	serial  uint64
	types   []*Type
	byName  map[string]*Type
	dropped map[string]weak.Pointer[Type] // by a hot reload
}

var lastFamily atomic.Uint64

func (f *family) add(t *Type) {
	f.types = append(f.types, t)
	f.byName[t.Name()] = t
}

// contents is all that a type is, and never changes. A Type is only a handle: a
// hot reload points it at new contents, and each state moves over from the old.
type contents struct {
	// What drawing reads comes first, and lies together.
	art                Art // or nil
	frames, variations int
	noTween            bool
	still              bool // it shows its one frame at all times
	timeline
	reach float64

	directions []Direction // by variation, or nil
	byFacing   [facings]uint8
	shapes     []Shapes // by variation with directions, and otherwise one for all

	spec    Spec
	typ     *Type
	next    *Type
	actions []Action
	markers *markerTable

	start         int64
	startsWrapped bool   // start lies beyond the first cycle
	random        bool   // this clip, or one that may follow it, draws random numbers
	fingerprint   uint32 // changes whenever the frames or events that follow could

	refOnce   sync.Once
	cachedRef *typeRef
}

// New checks spec and returns its type. Further specs become its clips, and
// any of them may name another as [Spec.Next].
//
// A type made from numbers alone plays but draws nothing; package layouts
// makes types with art.
func New(spec Spec, clips ...Spec) (*Type, error) {
	f := &family{serial: lastFamily.Add(1), byName: map[string]*Type{}}
	picturesLeft := maxPictures
	for _, s := range append([]Spec{spec}, clips...) {
		c, err := newContents(s, &picturesLeft)
		if err == nil && f.byName[s.Name] != nil {
			err = fmt.Errorf("two clips are named %q", s.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", label(s.File, s.Name), err)
		}
		c.typ = &Type{contents: c, family: f}
		f.add(c.typ)
	}
	random := false
	for _, t := range f.types {
		c := t.contents
		if err := f.linkNext(c); err != nil {
			return nil, fmt.Errorf("%v: next: %w", t, err)
		}
		random = random || c.spec.RandomStartFrame || c.spec.RandomVariation || c.next != nil && c.next.contents.random
	}
	for _, t := range f.types {
		t.contents.random = random
	}
	return f.types[0], nil
}

// linkNext finds the clip that follows c: one of the family or, for a spec that
// came from [Type.Spec], the one that followed the original.
func (f *family) linkNext(c *contents) error {
	name, original := c.spec.Next, c.spec.nextType
	c.spec.nextType = nil
	switch {
	case name == "":
	case f.byName[name] != nil:
		c.next = f.byName[name]
	case original != nil && original.Name() == name:
		c.next = original
	default:
		return f.unknown(name)
	}
	return nil
}

func newContents(spec Spec, picturesLeft *int) (*contents, error) {
	if err := spec.settle(); err != nil {
		return nil, err
	}
	compiled, err := compile(&spec, picturesLeft)
	if err != nil {
		return nil, err
	}
	c := &contents{
		timeline:   compiled,
		frames:     spec.FrameAmount,
		variations: spec.VariationAmount,
		noTween:    spec.NoTween,
		spec:       spec.clone(),
		markers:    newMarkerTable(spec.Markers, spec.FrameAmount),
	}
	s := &c.spec
	c.actions = s.program()
	c.linkDirections()
	c.settleShapes()
	c.still = c.frames == 1 && c.runs[0].pictures[0].frame != noFrame
	c.start, c.startsWrapped = c.afterBeats(s.StartFrame)
	if s.Next != "" && c.over(c.start, false) {
		return nil, fmt.Errorf("next is %q, but this clip is over as soon as it starts", s.Next)
	}
	if s.Art != nil {
		c.art, err = s.Art.For(*s, c.artPlan())
		if err != nil {
			return nil, err
		}
		c.reach = c.art.Reach()
	}
	c.fingerprint = c.sumTimeline()
	return c, nil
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
func (t *Type) Name() string { return t.contents.spec.Name }

// String returns the type's file and name.
func (t *Type) String() string { return label(t.contents.spec.File, t.Name()) }

// Spec returns a copy of the type's description, with the defaults filled in.
// Change it and pass it to [New] for another type with the same pictures.
func (t *Type) Spec() Spec {
	s := t.contents.spec.clone()
	s.nextType = t.contents.next
	return s
}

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
	if file := t.contents.spec.File; file != "" {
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
func (t *Type) Frames() int { return t.contents.spec.FrameAmount }

// Variations returns the number of variations, mirrored ones included.
func (t *Type) Variations() int { return t.contents.variations }

// Size returns the size of the untrimmed frames, or of the largest.
func (t *Type) Size() image.Point { return t.contents.spec.FrameSize }

// Ends reports whether the animation finishes by itself.
func (t *Type) Ends() bool { return t.contents.ends }

// Duration returns the time until the animation ends, or first comes round:
// one cycle and any intro. Progress is measured against it.
func (t *Type) Duration() Time { return t.contents.toTime(t.contents.firstCycleEnd) }

// Cycle returns the time of the part that repeats, or Duration if the animation ends.
func (t *Type) Cycle() Time { return t.contents.toTime(t.contents.cycleUnits) }

// Data returns the game's own values as JSON, or nil. Do not change the bytes.
func (t *Type) Data() json.RawMessage { return t.contents.spec.Data }

func (t *Type) mustHave(what string, i, n int) {
	if i < 0 || i >= n {
		panic(fmt.Sprintf("anim: %v has %d %s; got index %d", t, n, what, i))
	}
}
