package render

import (
	"cmp"
	"math"
	"slices"
)

// sortKeys is what the entries are ordered by, each part as numbers that rise.
type sortKeys struct {
	parts [partCount][]uint32
	used  [partCount]bool // the others stay empty
	ranks []rank          // which byKin indexes
}

// The parts, the most important first.
const (
	byLayer = iota
	byY
	byTie       // used only once a sprite has one
	byOrderHigh // used only once an order has needed more than 32 bits
	byOrder
	byID  // copies of one state share an order
	byKin // used only once a sprite has kin; see kin.go
	partCount
)

func (k *sortKeys) begin(o *Options) {
	k.used = [partCount]bool{}
	if o.Sorted {
		k.used = [partCount]bool{byLayer: o.Layered, byY: o.SortByY, byOrder: true, byID: true}
	}
	for part := range k.parts {
		k.parts[part] = k.parts[part][:0]
	}
	k.ranks = k.ranks[:0]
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

// use starts a part that few draws need, with the same key for all the entries so far.
func (k *sortKeys) use(part int, key uint32) {
	if k.used[part] {
		return
	}
	k.used[part] = true
	keys := k.grow(part, len(k.parts[byOrder]))
	for i := range keys {
		keys[i] = key
	}
}

func (k *sortKeys) add(rows []Row) {
	if !k.used[byOrder] {
		return
	}
	first := len(k.parts[byOrder])
	orders, ids := k.grow(byOrder, len(rows)), k.grow(byID, len(rows))
	allOrders, anyKin := uint64(0), false
	for i := range orders {
		orders[i] = uint32(rows[i].State.Order())
		ids[i] = uint32(rows[i].Entity.Id())
		allOrders |= rows[i].State.Order()
		anyKin = anyKin || rows[i].Kin != nil
	}
	layers, allTies := k.grow(byLayer, len(rows)), int32(0)
	for i := range layers {
		layers[i] = intKey(rows[i].Look.Layer)
		allTies |= rows[i].Look.Tie
	}
	ys := k.grow(byY, len(rows))
	for i := range ys {
		ys[i] = floatKey(rows[i].Place.Y + float64(rows[i].Look.SortOffset))
	}
	clear(k.grow(byKin, len(rows)))

	k.grow(byTie, len(rows))
	k.grow(byOrderHigh, len(rows))
	if allTies != 0 {
		k.use(byTie, intKey(0))
	}
	if allOrders > math.MaxUint32 {
		k.use(byOrderHigh, 0)
	}
	if k.used[byTie] || k.used[byOrderHigh] {
		for i := range rows {
			k.set(byTie, first+i, intKey(int(rows[i].Look.Tie)))
			k.set(byOrderHigh, first+i, uint32(rows[i].State.Order()>>32))
		}
	}
	if anyKin {
		k.addKin(rows, first)
	}
}

func (k *sortKeys) set(part, index int, key uint32) {
	if k.used[part] {
		k.parts[part][index] = key
	}
}

// addLast adds an entry that follows all those so far with the same layer, y and tie.
func (k *sortKeys) addLast(layer int, y float64, tie int32) {
	if tie != 0 {
		k.use(byTie, intKey(0))
	}
	key := [partCount]uint32{
		byLayer:     intKey(layer),
		byY:         floatKey(y),
		byTie:       intKey(int(tie)),
		byOrderHigh: math.MaxUint32,
		byOrder:     math.MaxUint32,
		byID:        uint32(len(k.parts[byID])),
	}
	for part, used := range k.used {
		if used {
			k.parts[part] = append(k.parts[part], key[part])
		}
	}
}

// compare orders two entries by their keys from some part on.
func (k *sortKeys) compare(a, b uint32, firstPart int) int {
	for part := firstPart; part < byKin; part++ {
		keys := k.parts[part]
		if k.used[part] && keys[a] != keys[b] {
			return cmp.Compare(keys[a], keys[b])
		}
	}
	if !k.used[byKin] {
		return 0
	}
	ranks := k.parts[byKin]
	return k.ranks[ranks[a]].compare(&k.ranks[ranks[b]])
}

const signBit = 1 << 31

func intKey(n int) uint32 { return uint32(max(math.MinInt32, min(n, math.MaxInt32))) ^ signBit }

// floatKey sets a positive number's sign bit, and turns all a negative one's bits over.
func floatKey(x float64) uint32 {
	bits := math.Float32bits(float32(x) + 0) // adding 0 turns -0 into 0
	return bits ^ (uint32(int32(bits)>>31) | signBit)
}

// inOrder reports that there is plainly nothing to sort: one layer, in the order of first playing.
func (k *sortKeys) inOrder() bool {
	if k.used[byY] || k.used[byTie] || k.used[byOrderHigh] || k.used[byKin] {
		return false
	}
	last := uint32(0)
	for _, order := range k.parts[byOrder] {
		if order <= last {
			return false
		}
		last = order
	}
	layers := k.parts[byLayer]
	return !slices.ContainsFunc(layers, func(layer uint32) bool { return layer != layers[0] })
}
