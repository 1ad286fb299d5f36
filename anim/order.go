package anim

import "sync/atomic"

// lastOrder numbers the states as they first play. The order in an ECS's storage
// changes whenever an entity is removed, so this is what keeps overlapping
// sprites in place.
var lastOrder atomic.Uint64

// highestOrder is beyond any game's reach, and leaves lastOrder room to grow.
const highestOrder = 1 << 62

// Order rises with the time at which the state first played. A renderer breaks ties by it.
func (s *State) Order() uint64 { return s.order }

// takeOrder gives the state its number, if it has none.
func (s *State) takeOrder() {
	if s.order == 0 {
		s.order = lastOrder.Add(1)
	}
}

// reserveOrder makes every state that first plays from now on cover the one with this number.
func reserveOrder(order uint64) {
	for {
		last := lastOrder.Load()
		if last >= order || lastOrder.CompareAndSwap(last, order) {
			return
		}
	}
}
