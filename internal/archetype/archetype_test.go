package archetype_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/internal/archetype"
)

func TestColumnsAgreeWithAQuery(t *testing.T) {
	value, tags := donburi.NewComponentType[int](), []donburi.IComponentType{donburi.NewTag(), donburi.NewTag(), donburi.NewTag()}
	w, rng := donburi.NewWorld(), rand.New(rand.NewPCG(1, 1))
	var live []donburi.Entity
	for range 3000 {
		live = append(live, w.Create(value, tags[rng.IntN(3)]))
		switch i := rng.IntN(len(live)); rng.IntN(4) {
		case 0:
			w.Remove(live[i])
			live = slices.Delete(live, i, i+1)
		case 1:
			archetype.AddComponent(w.Entry(live[i]), tags[rng.IntN(3)])
		case 2:
			value.Set(w.Entry(live[i]), new(int))
		}
	}
	type row struct {
		entity donburi.Entity
		value  *int
	}
	var got, want []row
	for e := range value.Iter(w) {
		want = append(want, row{e.Entity(), value.Get(e)})
	}
	for i := range w.Archetypes() {
		table := archetype.StoreOf(w).Table(i)
		for at, entity := range table.Entities() {
			got = append(got, row{entity, archetype.Column(table, value)[at]})
		}
	}
	if len(got) != len(live) || !slices.Equal(got, want) {
		t.Errorf("the columns give %d rows and the query %d, or they differ", len(got), len(want))
	}
}
