package render

import (
	"math"
	"slices"
)

// sortKeys is what the entries are ordered by, each part as numbers that rise.
type sortKeys struct {
	parts [partCount][]uint32
	used  [partCount]bool // the others stay empty
}

// The parts, the most important first.
const (
	byLayer = iota
	byY
	byOrderHigh // used only once an order has needed more than 32 bits
	byOrder
	byID // copies of one state share an order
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

func (k *sortKeys) add(rows []Row) {
	orders, ids := k.grow(byOrder, len(rows)), k.grow(byID, len(rows))
	allOrders := uint64(0)
	for i := range orders {
		orders[i] = uint32(rows[i].pose.Order)
		ids[i] = rows[i].ID
		allOrders |= rows[i].pose.Order
	}
	if allOrders > math.MaxUint32 && !k.used[byOrderHigh] {
		k.used[byOrderHigh] = true
		clear(k.grow(byOrderHigh, len(k.parts[byOrder])-len(rows)))
	}
	highs := k.grow(byOrderHigh, len(rows))
	for i := range highs {
		highs[i] = uint32(rows[i].pose.Order >> 32)
	}
	layers := k.grow(byLayer, len(rows))
	for i := range layers {
		layers[i] = intKey(rows[i].Look.Layer)
	}
	ys := k.grow(byY, len(rows))
	for i := range ys {
		ys[i] = floatKey(rows[i].Place.Y)
	}
}

// addLast adds an entry that follows all those so far with the same layer and y.
func (k *sortKeys) addLast(layer int, y float64) {
	key := [partCount]uint32{
		byLayer:     intKey(layer),
		byY:         floatKey(y),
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

const signBit = 1 << 31

func intKey(n int) uint32 { return uint32(max(math.MinInt32, min(n, math.MaxInt32))) ^ signBit }

// floatKey sets a positive number's sign bit, and turns all a negative one's bits over.
func floatKey(x float64) uint32 {
	bits := math.Float32bits(float32(x) + 0) // adding 0 turns -0 into 0
	return bits ^ (uint32(int32(bits)>>31) | signBit)
}

// inOrder reports that there is plainly nothing to sort: one layer, in the order of first playing.
func (k *sortKeys) inOrder() bool {
	if k.used[byY] || k.used[byOrderHigh] {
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
