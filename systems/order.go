package systems

import (
	"math"
	"math/bits"
	"slices"
)

// A sortKey is what a sprite is ordered by, each part as a number that rises.
type sortKey [4]uint32

// The parts, the most important first.
const (
	byLayer = iota
	byY
	byStart
	byID // copies of one state share a start
)

func (k *sortKey) set(layer int, y float64, id uint32) {
	b := math.Float32bits(float32(y) + 0) // adding 0 turns -0 into 0
	k[byLayer], k[byY] = uint32(max(math.MinInt32, min(layer, math.MaxInt32)))^1<<31, b^(uint32(int32(b)>>31)|1<<31)
	k[byID] = id
}

type entry struct{ key, index uint32 }

// An order sorts sprites. It keeps nothing from one draw to the next but room.
type order struct {
	keys           []sortKey
	useY           bool
	entries, spare []entry
	counts         [1 << widestDigit]uint32
}

const widestDigit, fewEntries = 11, 24

// inOrder reports that there is plainly nothing to sort: one layer, in the order of starting.
func inOrder(keys []sortKey, useY bool) bool {
	for i := 1; i < len(keys); i++ {
		if useY || keys[i][byLayer] != keys[i-1][byLayer] || keys[i][byStart] <= keys[i-1][byStart] {
			return false
		}
	}
	return true
}

// sort returns the sprites from back to front.
func (o *order) sort(keys []sortKey, useY bool) []entry {
	o.keys, o.useY = keys, useY
	o.entries, o.spare = slices.Grow(o.entries[:0], len(keys))[:len(keys)], slices.Grow(o.spare[:0], len(keys))
	for i := range o.entries {
		o.entries[i].index = uint32(i)
	}
	o.by(o.entries, byLayer)
	return o.entries
}

// by sorts on one part, and then each run of ties on the next.
func (o *order) by(entries []entry, part int) {
	if part == byY && !o.useY {
		part++
	}
	keys := o.keys
	least, most, last, falls := uint32(math.MaxUint32), uint32(0), uint32(0), uint64(0)
	for i := range entries {
		e := &entries[i]
		key := keys[e.index][part&3]
		falls |= uint64(key) - uint64(last)
		e.key, least, most, last = key, min(least, key), max(most, key), key
	}
	switch {
	case least == most && part < byID:
		o.by(entries, part+1)
		return
	case falls>>63 == 0:
	case len(entries) <= fewEntries:
		slices.SortFunc(entries, func(a, b entry) int { return int(max(-1, min(int64(a.key)-int64(b.key), 1))) })
	default:
		o.radix(entries, least, most)
	}
	for i := 1; i < len(entries) && part < byID; i++ {
		if first := i - 1; entries[i].key == entries[first].key {
			for i < len(entries) && entries[i].key == entries[first].key {
				i++
			}
			o.by(entries[first:i], part+1)
		}
	}
}

// radix sorts by key, with as few passes as the keys' range needs.
func (o *order) radix(entries []entry, least, most uint32) {
	width, widest := bits.Len32(most-least), min(bits.Len(uint(len(entries)))+1, widestDigit)
	passes := (width + widest - 1) / widest
	digit := (width + passes - 1) / passes
	mask := uint32(1)<<digit - 1
	from, to, counts := entries, o.spare[:len(entries)], o.counts[:mask+1]
	for shift := 0; shift < width; shift += digit {
		clear(counts)
		for _, e := range from {
			counts[(e.key-least)>>(shift&31)&mask]++
		}
		total := uint32(0)
		for i, n := range counts {
			counts[i], total = total, total+n
		}
		for _, e := range from {
			next := &counts[(e.key-least)>>(shift&31)&mask]
			to[*next] = e
			*next++
		}
		from, to = to, from
	}
	if &from[0] != &entries[0] {
		copy(entries, from)
	}
}
