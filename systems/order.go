package systems

import (
	"math"
	"math/bits"
	"slices"
)

// A sortKey is what a sprite is ordered by, each part as a number that rises.
type sortKey [4]uint32

const (
	byID = iota
	byStart
	byY
	byLayer
)

func newSortKey(layer int, y float64, start, id uint32) sortKey {
	b := math.Float32bits(float32(y) + 0) // adding 0 turns -0 into 0
	return sortKey{byID: id, byStart: start, byY: b ^ (uint32(int32(b)>>31) | 1<<31), byLayer: uint32(max(math.MinInt32, min(layer, math.MaxInt32))) ^ 1<<31}
}

type entry struct{ key, index uint32 }

// An order sorts sprites. It keeps nothing from one draw to the next but room.
type order struct {
	entries, spare []entry
	counts         [1 << widestDigit]uint32
}

const widestDigit = 11

// sort returns the sprites from back to front. It is a radix sort, least
// important part first, which skips the parts that are in order already.
func (o *order) sort(keys []sortKey, sortByY bool) []entry {
	o.entries = slices.Grow(o.entries[:0], len(keys))[:len(keys)]
	for i := range o.entries {
		o.entries[i].index = uint32(i)
	}
	if len(keys) < 2 {
		return o.entries
	}
	o.by(keys, byStart)
	for i := 1; i < len(o.entries); i++ {
		if o.entries[i].key == o.entries[i-1].key { // copies of one state
			o.by(keys, byID)
			o.by(keys, byStart)
			break
		}
	}
	if sortByY {
		o.by(keys, byY)
	}
	o.by(keys, byLayer)
	return o.entries
}

// by sorts on one part, and keeps equal entries in their order.
func (o *order) by(keys []sortKey, part int) {
	least, most, last, falls := uint32(math.MaxUint32), uint32(0), uint32(0), uint64(0)
	for i := range o.entries {
		e := &o.entries[i]
		key := keys[e.index][part&3]
		falls |= uint64(key) - uint64(last)
		e.key, least, most, last = key, min(least, key), max(most, key), key
	}
	if falls>>63 == 0 {
		return
	}
	o.spare = slices.Grow(o.spare[:0], len(keys))[:len(keys)]
	width, widest := bits.Len32(most-least), max(4, min(bits.Len(uint(len(keys))), widestDigit))
	passes := (width + widest - 1) / widest
	digit := (width + passes - 1) / passes
	mask := uint32(1)<<digit - 1
	for shift := 0; shift < width; shift += digit {
		counts, from, to := o.counts[:mask+1], o.entries, o.spare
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
		o.entries, o.spare = to, from
	}
}
