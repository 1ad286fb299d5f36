package bench

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

const tick = time.Second / 60

// A kind is one animation, in words that both libraries can take.
type kind struct {
	sheet     *image.NRGBA
	side      int
	durations []time.Duration
	once      bool
}

// uniform is 16 frames at 10 a second.
func uniform(side int) []kind { return []kind{newKind(side, 16, func() int { return 100 })} }

// varied is 50 kinds with 4 to 19 frames of 40 to 200 ms. Every tenth plays once, if oneShots is set.
func varied(side int, oneShots bool) (kinds []kind) {
	rng := seeded()
	for i := range 50 {
		k := newKind(side, 4+rng.IntN(16), func() int { return 40 + rng.IntN(161) })
		k.once = oneShots && i%10 == 0
		kinds = append(kinds, k)
	}
	return kinds
}

func newKind(side, frames int, ms func() int) kind {
	k := kind{side: side, sheet: fixture.Paint(side*frames, side, func(x, y int) color.NRGBA {
		if r := float64(side) / 2; math.Hypot(float64(x%side)+0.5-r, float64(y)+0.5-r) > r {
			return color.NRGBA{}
		}
		return color.NRGBA{uint8(x * 7), uint8(y * 31), uint8(frames * 12), 255}
	})}
	for range frames {
		k.durations = append(k.durations, time.Duration(ms())*time.Millisecond)
	}
	return k
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// ours makes the kinds' types. change may adjust each spec.
func ours(b *testing.B, kinds []kind, change func(*anim.Spec)) (types []*anim.Type) {
	for _, k := range kinds {
		spec := anim.Spec{Name: "bench", NoRepeat: k.once, Tween: true}.Grid(k.side, k.side)
		for _, d := range k.durations {
			spec.Durations = append(spec.Durations, anim.Seconds(d.Seconds()))
		}
		if change != nil {
			change(&spec)
		}
		t, err := layouts.FromImages(spec, k.sheet)
		if err != nil {
			b.Fatal(err)
		}
		types = append(types, t)
	}
	return types
}

// phase is a start that puts entities out of step.
func phase(rng *rand.Rand, k kind) time.Duration {
	var total time.Duration
	for _, d := range k.durations {
		total += d
	}
	return time.Duration(rng.Int64N(int64(total)))
}

var tags = []donburi.IComponentType{donburi.NewTag(), donburi.NewTag(), donburi.NewTag()}

// someTags returns one of eight sets of tags.
func someTags(set int) (chosen []donburi.IComponentType) {
	for i, tag := range tags {
		if set>>i&1 == 1 {
			chosen = append(chosen, tag)
		}
	}
	return chosen
}

// populate spawns n entities and then, churn times over, removes one at random and spawns another.
func populate(w donburi.World, n, churn int, spawn func(*rand.Rand) donburi.Entity) {
	rng, live := seeded(), make([]donburi.Entity, n)
	for i := range live {
		live[i] = spawn(rng)
	}
	for range churn {
		i := rng.IntN(n)
		w.Remove(live[i])
		live[i] = spawn(rng)
	}
}

// perEntity times step, which works on n things.
func perEntity(b *testing.B, n int, step func()) {
	for range 3 {
		step()
	}
	runtime.GC()
	b.ReportAllocs()
	for b.Loop() {
		step()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(n), "ns/entity")
}
