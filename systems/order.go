package systems

import (
	"math"
	"math/bits"
	"slices"
)

// sortKeys is what the sprites are ordered by, each part as numbers that rise.
type sortKeys struct {
	parts [partCount][]uint32
	used  [partCount]bool // the others stay empty
}

// The parts, the most important first.
const (
	byLayer = iota
	byY
	byStartHigh // used only once a start has needed more than 32 bits
	byStart
	byID // copies of one state share a start
	partCount
)

// begin empties the keys. With no part used, sprites are drawn as they were added.
func (k *sortKeys) begin(used [partCount]bool) {
	k.used = used
	for part := range k.parts {
		k.parts[part] = k.parts[part][:0]
	}
}

// grow returns n more places in a part, if it is used.
func (k *sortKeys) grow(part, n int) []uint32 {
	if !k.used[part] {
		return nil
	}
	first := len(k.parts[part])
	k.parts[part] = slices.Grow(k.parts[part], n)[:first+n]
	return k.parts[part][first:]
}

func (k *sortKeys) add(rows []row) {
	starts, ids := k.grow(byStart, len(rows)), k.grow(byID, len(rows))
	allStarts := uint64(0)
	for i := range starts {
		starts[i], ids[i] = uint32(rows[i].start), rows[i].id
		allStarts |= rows[i].start
	}
	if allStarts > math.MaxUint32 && !k.used[byStartHigh] {
		k.used[byStartHigh] = true
		clear(k.grow(byStartHigh, len(k.parts[byStart])-len(rows)))
	}
	highs := k.grow(byStartHigh, len(rows))
	for i := range highs {
		highs[i] = uint32(rows[i].start >> 32)
	}
	layers := k.grow(byLayer, len(rows))
	for i := range layers {
		layers[i] = uint32(max(math.MinInt32, min(rows[i].look.Layer, math.MaxInt32))) ^ 1<<31
	}
	ys := k.grow(byY, len(rows))
	for i := range ys {
		b := math.Float32bits(float32(rows[i].place.Y) + 0) // adding 0 turns -0 into 0
		ys[i] = b ^ (uint32(int32(b)>>31) | 1<<31)
	}
}

// inOrder reports that there is plainly nothing to sort: one layer, in the order of starting.
func (k *sortKeys) inOrder() bool {
	last, layers := uint32(0), k.parts[byLayer]
	for _, start := range k.parts[byStart] {
		if start <= last {
			return false
		}
		last = start
	}
	return !k.used[byY] && !k.used[byStartHigh] && !slices.ContainsFunc(layers, func(layer uint32) bool { return layer != layers[0] })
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
	n := len(keys.parts[byStart])
	o.keys, o.entries, o.spare = keys, slices.Grow(o.entries[:0], n)[:n], slices.Grow(o.spare[:0], n)
	for i := range o.entries {
		o.entries[i].index = uint32(i)
	}
	o.by(o.entries, byLayer)
	return o.entries
}

// by sorts on one part, and then each run of ties on the next.
func (o *order) by(entries []entry, part int) {
	for !o.keys.used[part] {
		part++
	}
	keys := o.keys.parts[part]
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
