package archetype_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/internal/archetype"
)

// The model knows parents by Entity, which is never reused.
func TestHierarchyAgreesWithAModel(t *testing.T) {
	for seed := range uint64(20) {
		w, rng := donburi.NewWorld(), rand.New(rand.NewPCG(seed, 1))
		h := archetype.HierarchyOf(w)
		parents := map[donburi.Entity]donburi.Entity{}
		live := []donburi.Entity{w.Create(transform.Transform)} // parents before their children
		check := func() {
			for _, i := range rng.Perm(len(live))[:len(live)/2] {
				got, want := donburi.Null, parents[live[i]]
				if !w.Valid(want) {
					want = donburi.Null
				}
				parent := h.TransformParent(w.Entry(live[i]))
				if parent != nil {
					got = parent.Entity()
				}
				ancestors := archetype.AncestorsIn(archetype.StoreOf(w))
				member, ok := ancestors.Parent(archetype.MemberOf(w.Entry(live[i])))
				if ok != (want != donburi.Null) || ok && archetype.StoreOf(w).Entity(member) != want {
					t.Fatalf("seed %d: Ancestors finds %v (%t) for %v, want %v", seed, member, ok, live[i], want)
				}
				if got != want {
					t.Fatalf("seed %d: the parent of %v is %v, want %v", seed, live[i], got, want)
				}
			}
		}
		for range 3000 {
			i := rng.IntN(len(live))
			early := rng.IntN(min(len(live), 3)) // so that some lists are long
			switch verb := rng.IntN(200); {
			case verb < 140 || len(live) < 5:
				child := w.Create(transform.Transform)
				transform.AppendChild(w.Entry(live[early]), w.Entry(child), false)
				parents[child] = live[early]
				live = append(live, child)
			case verb < 160 && early < i:
				transform.ChangeParent(w.Entry(live[i]), w.Entry(live[early]), false)
				parents[live[i]] = live[early]
			case verb < 185:
				w.Remove(live[i])
				live = slices.Delete(live, i, i+1)
			case verb < 186: // the next entity takes over a parent's entry, and becomes one
				w.Remove(live[early])
				live = slices.Insert(slices.Delete(live, early, early+1), 0, w.Create(transform.Transform))
			case verb < 198:
				gone := map[donburi.Entity]bool{live[i]: true}
				for _, e := range live {
					gone[e] = gone[e] || gone[parents[e]]
				}
				h.Remove(w, live[i:i+1])
				live = slices.DeleteFunc(live, func(e donburi.Entity) bool { return gone[e] })
				live = append(live, w.Create(transform.Transform))
				if w.Len() != len(live) {
					t.Fatalf("seed %d: %d entities are left, want %d", seed, w.Len(), len(live))
				}
			default:
				check()
			}
		}
		check()
	}
}
