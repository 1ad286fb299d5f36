package systems

import (
	"math"
	"math/bits"
	"slices"

	"github.com/yohamta/donburi"
)

// sortKeys is what the sprites are ordered by, each part as numbers that rise.
// A part that is empty is the same for all.
type sortKeys [4][]uint32

// The parts, the most important first.
const (
	byLayer = iota
	byY
	byStart
	byID // copies of one state share a start
)

func (k *sortKeys) clear() {
	for part := range k {
		k[part] = k[part][:0]
	}
}

// grow returns n more places in a part.
func (k *sortKeys) grow(part, n int) []uint32 {
	first := len(k[part])
	k[part] = slices.Grow(k[part], n)[:first+n]
	return k[part][first:]
}

// add appends the keys of the rows that are shown.
func (k *sortKeys) add(r *rows, shown []uint8, entities []donburi.Entity, looks, useY bool) {
	const layer0 = 1 << 31
	before, n := len(k[byStart]), len(shown)
	copy(k.grow(byStart, n), r.starts[:n])
	ids := k.grow(byID, n)[:n]
	for at, i := range shown {
		ids[at] = uint32(entities[i].Id())
	}
	if looks || len(k[byLayer]) > 0 {
		for len(k[byLayer]) < before {
			k[byLayer] = append(k[byLayer], layer0)
		}
		layers := k.grow(byLayer, n)[:n]
		for at, i := range shown {
			layers[at] = uint32(max(math.MinInt32, min(r.look(i).Layer, math.MaxInt32))) ^ layer0
		}
	}
	if useY {
		ys := k.grow(byY, n)[:n]
		for at, i := range shown {
			b := math.Float32bits(float32(r.places[i].Y) + 0) // adding 0 turns -0 into 0
			ys[at] = b ^ (uint32(int32(b)>>31) | 1<<31)
		}
	}
}

// inOrder reports that there is plainly nothing to sort: one layer, in the order of starting.
func (k *sortKeys) inOrder() bool {
	last := uint32(0)
	for _, start := range k[byStart] {
		if start <= last {
			return false
		}
		last = start
	}
	return len(k[byY]) == 0 && !slices.ContainsFunc(k[byLayer], func(layer uint32) bool { return layer != k[byLayer][0] })
}

type entry struct{ key, index uint32 }

// An order sorts sprites. It keeps nothing from one draw to the next but room.
type order struct {
	keys           *sortKeys
	entries, spare []entry
	counts         [1 << widestDigit]uint32
}

const widestDigit, fewEntries = 11, 24

// sort returns the sprites from back to front.
func (o *order) sort(keys *sortKeys) []entry {
	n := len(keys[byStart])
	o.keys, o.entries, o.spare = keys, slices.Grow(o.entries[:0], n)[:n], slices.Grow(o.spare[:0], n)
	for i := range o.entries {
		o.entries[i].index = uint32(i)
	}
	o.by(o.entries, byLayer)
	return o.entries
}

// by sorts on one part, and then each run of ties on the next.
func (o *order) by(entries []entry, part int) {
	for len(o.keys[part]) == 0 {
		part++
	}
	keys := o.keys[part]
	least, most, last, falls := uint32(math.MaxUint32), uint32(0), uint32(0), uint64(0)
	for i := range entries {
		e := &entries[i]
		key := keys[e.index]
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
