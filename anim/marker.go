package anim

import (
	"maps"
	"slices"
	"sync"
)

// A markerTable is one clip's markers. It knows each by its index in names.
type markerTable struct {
	names   []string        // sorted
	byFrame []*frameMarkers // nil for a frame with none

	// A state points at the set of markers that it has just passed. The sets
	// that have occurred are kept, so that play soon stops allocating.
	mu   sync.Mutex
	sets map[markerSetKey]*markerSet
}

type frameMarkers struct {
	indexes []int
	set     markerSet // of just these
}

// A markerSet holds some markers of one clip, and the set of those that were
// passed before them. It never changes, so states share it.
type markerSet struct {
	names []string // the table's
	markerSetKey
}

type markerSetKey struct {
	bits    string // one for each name
	earlier *markerSet
}

// mostMarkerSets bounds a table's memory, since there is no end to the sets that could occur.
const mostMarkerSets = 4096

// markerBits is a set of one table's markers, while it is being collected.
type markerBits struct {
	any  bool
	bits [maxMarkers / 8]byte
}

func (b *markerBits) add(indexes []int) {
	b.any = true
	for _, i := range indexes {
		b.bits[i/8] |= 1 << (i % 8)
	}
}

func (b *markerBits) of(names []string) []byte { return b.bits[:(len(names)+7)/8] }

// newMarkerTable returns nil for a clip without markers.
func newMarkerTable(markers map[string][]int, frames int) *markerTable {
	if len(markers) == 0 {
		return nil
	}
	t := &markerTable{names: slices.Sorted(maps.Keys(markers)), byFrame: make([]*frameMarkers, frames)}
	for index, name := range t.names {
		for _, frame := range markers[name] {
			if t.byFrame[frame] == nil {
				t.byFrame[frame] = &frameMarkers{}
			}
			t.byFrame[frame].indexes = append(t.byFrame[frame].indexes, index)
		}
	}
	alike := map[string]*frameMarkers{} // frames with the same markers share them
	for frame, f := range t.byFrame {
		if f == nil {
			continue
		}
		f.indexes = slices.Compact(f.indexes) // a marker may list a frame twice
		var b markerBits
		b.add(f.indexes)
		f.set = markerSet{t.names, markerSetKey{bits: string(b.of(t.names))}}
		if alike[f.set.bits] == nil {
			alike[f.set.bits] = f
		}
		t.byFrame[frame] = alike[f.set.bits]
	}
	return t
}

// on returns the names of a frame's markers.
func (t *markerTable) on(frame int) (names []string) {
	if t == nil || frame == noFrame || t.byFrame[frame] == nil {
		return nil
	}
	for _, index := range t.byFrame[frame].indexes {
		names = append(names, t.names[index])
	}
	return names
}

// setOf returns the set of b and earlier.
func (t *markerTable) setOf(b *markerBits, earlier *markerSet) *markerSet {
	t.mu.Lock()
	defer t.mu.Unlock()
	if set := t.sets[markerSetKey{string(b.of(t.names)), earlier}]; set != nil {
		return set
	}
	if t.sets == nil || len(t.sets) == mostMarkerSets {
		t.sets = map[markerSetKey]*markerSet{}
	}
	set := &markerSet{t.names, markerSetKey{string(b.of(t.names)), earlier}}
	t.sets[set.markerSetKey] = set
	return set
}

// markerSetOfNames returns a set that belongs to no table, or nil for no names.
func markerSetOfNames(names []string) *markerSet {
	if len(names) == 0 {
		return nil
	}
	all := slices.Repeat([]byte{0xff}, (len(names)+7)/8)
	return &markerSet{slices.Sorted(slices.Values(names)), markerSetKey{bits: string(all)}}
}

func (m *markerSet) holds(index int) bool { return m.bits[index/8]&(1<<(index%8)) != 0 }

func (m *markerSet) has(name string) bool {
	for ; m != nil; m = m.earlier {
		if index, ok := slices.BinarySearch(m.names, name); ok && m.holds(index) {
			return true
		}
	}
	return false
}

// list returns the names, sorted.
func (m *markerSet) list() (names []string) {
	for ; m != nil; m = m.earlier {
		for index, name := range m.names {
			if m.holds(index) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
