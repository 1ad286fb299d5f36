package render

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// An entry stands for a sprite while they are sorted.
type entry struct{ key, index uint32 }

// A sorter orders entries by radix, which is about twice as fast as comparing
// them. It keeps nothing from one draw to the next but room.
type sorter struct {
	keys           *sortKeys
	entries, spare []entry
	unmoved        []entry // in the order of adding
	counts         [1 << widestDigitBits]uint32
}

const (
	widestDigitBits = 11
	fewEntries      = 24 // are quicker to compare
)

// sort returns n entries from back to front, which must not be changed.
func (s *sorter) sort(keys *sortKeys, n int) []entry {
	s.keys = keys
	for len(s.unmoved) < n {
		s.unmoved = append(s.unmoved, entry{index: uint32(len(s.unmoved))})
	}
	if keys.inOrder() {
		return s.unmoved[:n]
	}
	s.entries = append(s.entries[:0], s.unmoved[:n]...)
	s.spare = slices.Grow(s.spare[:0], n)
	s.by(s.entries, byLayer)
	return s.entries
}

// by sorts on one part of the keys, and then each run of ties on the next.
func (s *sorter) by(entries []entry, part int) {
	for part < partCount && !s.keys.used[part] {
		part++
	}
	if part == partCount {
		return
	}
	if len(entries) == 2 { // as most ties are
		if s.keys.compare(entries[0].index, entries[1].index, part) > 0 {
			entries[0], entries[1] = entries[1], entries[0]
		}
		return
	}
	if part == byKin {
		slices.SortFunc(entries, func(a, b entry) int { return s.keys.compare(a.index, b.index, byKin) })
		return
	}
	least, most, rising := loadKeys(entries, s.keys.parts[part])
	switch {
	case least == most:
		s.by(entries, part+1)
		return
	case rising:
	case len(entries) <= fewEntries:
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	default:
		s.radix(entries, least, most)
	}
	for i := 1; i < len(entries); i++ {
		first := i - 1
		if entries[i].key != entries[first].key {
			continue
		}
		for i < len(entries) && entries[i].key == entries[first].key {
			i++
		}
		s.by(entries[first:i], part+1)
	}
}

// loadKeys gives the entries their keys.
func loadKeys(entries []entry, keys []uint32) (least, most uint32, rising bool) {
	least = math.MaxUint32
	var last uint32
	var differences int64 // all of them, or-ed: negative if any is
	for i := range entries {
		key := keys[entries[i].index]
		entries[i].key = key
		differences |= int64(key) - int64(last)
		least = min(least, key)
		most = max(most, key)
		last = key
	}
	return least, most, differences >= 0
}

// radix sorts by key, with as few passes as the keys' range needs.
func (s *sorter) radix(entries []entry, least, most uint32) {
	keyBits := bits.Len32(most - least)
	widest := min(bits.Len(uint(len(entries)))+1, widestDigitBits)
	passes := (keyBits + widest - 1) / widest
	digitBits := (keyBits + passes - 1) / passes

	from, to := entries, s.spare[:len(entries)]
	for shift := 0; shift < keyBits; shift += digitBits {
		sortByDigit(to, from, s.counts[:1<<digitBits], least, shift)
		from, to = to, from
	}
	if &from[0] != &entries[0] {
		copy(entries, from)
	}
}

// sortByDigit is one stable pass. There is a count for each value of the digit.
func sortByDigit(to, from []entry, counts []uint32, least uint32, shift int) {
	mask := uint32(len(counts) - 1)
	clear(counts)
	for _, e := range from {
		counts[(e.key-least)>>(shift&31)&mask]++
	}
	total := uint32(0)
	for i, n := range counts {
		counts[i] = total
		total += n
	}
	for _, e := range from {
		next := &counts[(e.key-least)>>(shift&31)&mask]
		to[*next] = e
		*next++
	}
}
