package render

import (
	"cmp"
	"math"

	"github.com/yohamta/donburi"
)

// Kin says that a row stays with another entity, its leader: it takes all the
// leader's keys, so that nothing can come between them.
type Kin struct {
	Leader donburi.Entity
	Layer  int
	Y      float64
	Tie    int32
	Order  uint64

	// Side is above 0 in front of the leader, and below 0 behind. At 0, the row's own tie and order decide.
	Side float64
}

// A rank orders the entries that have one leader, whose own is the zero value.
type rank struct {
	side  float64
	tie   int64 // less the leader's
	order int64 // less the leader's
	id    uint32
}

func (a *rank) compare(b *rank) int {
	switch {
	case a.side != b.side:
		return cmp.Compare(a.side, b.side)
	case a.tie != b.tie:
		return cmp.Compare(a.tie, b.tie)
	case a.order != b.order:
		return cmp.Compare(a.order, b.order)
	}
	return cmp.Compare(a.id, b.id)
}

// addKin gives the rows that have kin their leaders' keys. The rows' entries start at first.
func (k *sortKeys) addKin(rows []Row, first int) {
	if !k.used[byKin] {
		k.use(byKin, 0)
		k.ranks = append(k.ranks, rank{})
	}
	for i := range rows {
		r, kin := &rows[i], rows[i].Kin
		if kin == nil {
			continue
		}
		if kin.Tie != 0 {
			k.use(byTie, intKey(0))
		}
		if kin.Order > math.MaxUint32 {
			k.use(byOrderHigh, 0)
		}
		k.set(byLayer, first+i, intKey(kin.Layer))
		k.set(byY, first+i, floatKey(kin.Y))
		k.set(byTie, first+i, intKey(int(kin.Tie)))
		k.set(byOrderHigh, first+i, uint32(kin.Order>>32))
		k.set(byOrder, first+i, uint32(kin.Order))
		k.set(byID, first+i, uint32(kin.Leader.Id()))
		k.set(byKin, first+i, uint32(len(k.ranks)))
		k.ranks = append(k.ranks, rank{kin.Side, int64(r.Look.Tie) - int64(kin.Tie), int64(r.State.Order() - kin.Order), uint32(r.Entity.Id())})
	}
}
