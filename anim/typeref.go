package anim

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"sync/atomic"

	"github.com/parapara/parapara/internal/reloads"
)

// A typeRef is how a snapshot names a type. The file and the name nearly always
// do. Among namesakes, such as two unnamed ranges of a sheet, the sums decide.
type typeRef struct {
	File        string `json:"file,omitempty"`
	Name        string `json:"name"`
	Fingerprint uint32 `json:"print"`
	Picks       uint32 `json:"picks,omitempty"` // not in version 1
	Looks       uint32 `json:"looks,omitempty"` // not in version 1
}

// ref returns the reference to c, which must not be changed.
func (c *contents) ref() *typeRef {
	c.refOnce.Do(func() {
		c.cachedRef = &typeRef{
			File:        c.spec.File,
			Name:        c.spec.Name,
			Fingerprint: c.fingerprint,
			Picks:       c.sumPicks(),
			Looks:       c.sumLooks(),
		}
	})
	return c.cachedRef
}

// sumTimeline sums up what a snapshot's position depends on. Saved games hold
// it, so its inputs and their order are part of the snapshot format.
func (c *contents) sumTimeline() uint32 {
	s := &c.spec
	b := fmt.Appendf(nil, "%d %d %d %d %x %t %q %q %v", s.FrameAmount, s.VariationAmount, s.FramesPerTick,
		s.FrameOffset, math.Float64bits(s.FrameRate), s.Reverse, s.Ease, s.Next, c.actions)
	for _, d := range s.Durations {
		b = binary.AppendVarint(b, int64(d))
	}
	for frame := range s.FrameAmount {
		for _, name := range c.markers.on(frame) {
			b = fmt.Appendf(b, " %d%q", frame, name)
		}
	}
	if s.delaysPasses() {
		b = fmt.Appendf(b, " delay %d", s.Delay)
	}
	return crc32.ChecksumIEEE(b)
}

// sumPicks sums up which of its art's frames a clip shows.
func (c *contents) sumPicks() uint32 {
	b := fmt.Appendf(nil, "%v", c.spec.FrameSize)
	for i := range c.artFrames() {
		number, _ := c.art.Origin(i)
		b = binary.AppendVarint(b, int64(number))
	}
	return crc32.ChecksumIEEE(b)
}

// sumLooks sums up the rest of a clip. Only where no file names the art do its pixels count.
func (c *contents) sumLooks() uint32 {
	s := &c.spec
	sum := crc32.NewIEEE()
	fmt.Fprint(sum, s.StartFrame, s.RandomStartFrame, s.RandomVariation, s.Style, s.NoTween, s.Filter, s.Density, s.Additive, s.Pivot, s.Boxes, s.Points)
	sum.Write(s.Data)
	if s.File == "" {
		for i := range c.artFrames() {
			sum.Write(c.art.Image(i).Pix)
		}
	}
	return sum.Sum32()
}

// artFrames counts the frames that have pixels.
func (c *contents) artFrames() int {
	if c.art == nil {
		return 0
	}
	return c.frames * c.variations
}

func (r *typeRef) sameTimeline(t *Type) bool { return r.Fingerprint == t.contents.fingerprint }

// likeness ranks a namesake: by its frames, then by its timeline, then by the rest.
func (r *typeRef) likeness(t *Type) (points int) {
	other := t.contents.ref()
	if r.Picks == other.Picks {
		points += 4
	}
	if r.Fingerprint == other.Fingerprint {
		points += 2
	}
	if r.Looks == other.Looks {
		points++
	}
	return points
}

// findIn returns the type that r names, among some types and their clips.
func (r *typeRef) findIn(types []*Type) (*Type, error) {
	var room [4]*Type
	namesakes := room[:0]
	if len(types) > fewTypes {
		for _, i := range indexOf(types).positions[typeName{r.File, r.Name}] {
			namesakes = r.addNamesake(namesakes, types[i])
		}
	}
	if len(namesakes) == 0 {
		for _, given := range types {
			namesakes = r.addNamesake(namesakes, given)
		}
	}
	switch len(namesakes) {
	case 0:
		return nil, fmt.Errorf("%s is %w", label(r.File, r.Name), ErrMissingType)
	case 1:
		return namesakes[0], nil
	}
	best := slices.MaxFunc(namesakes, func(a, b *Type) int { return r.likeness(a) - r.likeness(b) })
	for _, t := range namesakes {
		if t != best && r.likeness(t) == r.likeness(best) {
			return nil, fmt.Errorf("%v fits two of the given types; give each its own Name", t)
		}
	}
	return best, nil
}

// addNamesake adds the clip of given that has r's file and name, if there is one.
func (r *typeRef) addNamesake(found []*Type, given *Type) []*Type {
	if given == nil {
		return found
	}
	t := given.family.byName[r.Name]
	if given.Name() == r.Name {
		t = given // which a hot reload may have dropped from its family
	}
	if t == nil || t.contents.spec.File != r.File || slices.Contains(found, t) {
		return found
	}
	return append(found, t)
}

// A saved game restores thousands of states among one list of types. Searching
// a long list for each would be quadratic, so the last list's index is kept. It
// only says where to look: what it finds is checked, and a miss is searched for.
type typeIndex struct {
	list      listSummary
	positions map[typeName][]int
}

type typeName struct{ file, name string }

// A listSummary tells lists apart without reading, or keeping, their types.
type listSummary struct {
	length      int
	first, last uint64 // the serials of their families
	reloads     uint64
}

// fewTypes are quicker to search than to index.
const fewTypes = 16

var lastIndex atomic.Pointer[typeIndex]

func indexOf(types []*Type) *typeIndex {
	list := listSummary{len(types), types[0].serial(), types[len(types)-1].serial(), reloads.Count()}
	if index := lastIndex.Load(); index != nil && index.list == list {
		return index
	}
	index := &typeIndex{list, make(map[typeName][]int, len(types))}
	seen := map[*family]bool{}
	for i, given := range types {
		if given == nil || seen[given.family] {
			continue
		}
		seen[given.family] = true
		for _, t := range given.family.types {
			name := typeName{t.contents.spec.File, t.Name()}
			index.positions[name] = append(index.positions[name], i)
		}
	}
	lastIndex.Store(index)
	return index
}

func (t *Type) serial() uint64 {
	if t == nil {
		return 0
	}
	return t.family.serial
}
