package systems_test

import (
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/systems"
)

func TestCallbacksSeeOnlyTheGamesOwnEntities(t *testing.T) {
	w := donburi.NewWorld()
	var created, removed []donburi.Entity
	w.OnCreate(func(_ donburi.World, e donburi.Entity) { created = append(created, e) })
	w.OnRemove(func(w donburi.World, e donburi.Entity) {
		removed = append(removed, e)
		fixture.Equal(t, transform.WorldPosition(w.Entry(e)), dmath.NewVec2(5, 6))
	})
	systems.Finished.Subscribe(w, func(donburi.World, systems.FinishedEvent) {})
	parent, effect, ember := spawn(w, nil, 5, 6), w.Entry(w.Create(transform.Transform)), spawn(w, nil, 0, 0)
	transform.AppendChild(parent, effect, false)
	transform.AppendChild(effect, ember, false)
	components.Attach(effect, components.Sprite, components.RemoveWhenDone).Play(k(t, anim.Once(10)))
	hundredTPS().Advance(w, anim.Second)

	if want := []donburi.Entity{parent.Entity(), effect.Entity(), ember.Entity()}; !slices.Equal(created, want) {
		t.Errorf("OnCreate saw %v, want %v", created, want)
	}
	if want := []donburi.Entity{ember.Entity(), effect.Entity()}; !slices.Equal(removed, want) {
		t.Errorf("OnRemove saw %v, want %v", removed, want)
	}
	fixture.Equal(t, w.Len(), 1)
}

func TestAnOrphanStandsByItself(t *testing.T) {
	for name, seen := range map[string]bool{"drawn with its parent": true, "never drawn before": false} {
		t.Run(name, func(t *testing.T) {
			w := donburi.NewWorld()
			parent, orphan := spawn(w, nil, 50, 50), spawn(w, slow(t), 2, 2)
			transform.AppendChild(parent, orphan, false)
			if seen {
				fixture.Equal(t, inked(shot(w, nil)), image.Rect(50, 50, 54, 54))
			}
			parent.Remove()
			next := spawn(w, nil, 90, 50, components.RemoveWhenDone)
			fixture.Equal(t, next, parent) // the same entry
			transform.AppendChild(next, spawn(w, nil, 0, 0), false)
			fixture.Equal(t, inked(shot(w, nil)), image.Rect(0, 0, 4, 4))
			bounds, _ := systems.Transforms.Bounds(orphan)
			fixture.Equal(t, bounds.Rect(), anim.Rect{W: 4, H: 4})

			state(next).Play(k(t, anim.Once(10)))
			hundredTPS().Advance(w, anim.Second)
			if !orphan.Valid() || w.Len() != 1 {
				t.Errorf("%d entities are left when the stranger ends, want the orphan alone", w.Len())
			}
		})
	}
}

// Taking children off a list one at a time copies the list for each, which shows in the bytes allocated.
func TestEffectsOfOneParentEndInLinearWork(t *testing.T) {
	const effects = 40_000
	w, once := donburi.NewWorld(), k(t, anim.Once(10))
	parent, stays := spawn(w, nil, 0, 0), spawn(w, slow(t), 0, 0)
	transform.AppendChild(parent, stays, false)
	for range effects {
		transform.AppendChild(parent, spawn(w, once, 0, 0, components.RemoveWhenDone), false)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	hundredTPS().Advance(w, anim.Second)
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / effects; each > 1000 {
		t.Errorf("each effect took %d bytes to remove, want at most 1,000", each)
	}
	children, _ := transform.GetChildren(parent)
	if w.Len() != 2 || !slices.Equal(children, []*donburi.Entry{stays}) {
		t.Errorf("%d entities and %d children are left, want 2 and 1", w.Len(), len(children))
	}
}

func TestEffectsThatEndOneByOneLeaveTheirParentsList(t *testing.T) {
	w, system, once := donburi.NewWorld(), hundredTPS(), k(t, anim.Once(10))
	parent := spawn(w, nil, 0, 0)
	for range 3 {
		transform.AppendChild(parent, spawn(w, once, 0, 0, components.RemoveWhenDone), false)
		system.Advance(w, anim.Second)
		children, _ := transform.GetChildren(parent)
		fixture.Equal(t, len(children), 0)
	}
}

func TestARingOfParentsEnds(t *testing.T) {
	w := donburi.NewWorld()
	a, b := spawn(w, k(t, anim.Once(10)), 0, 0, components.RemoveWhenDone), spawn(w, nil, 0, 0)
	transform.AppendChild(a, b, false)
	transform.AppendChild(b, a, false)
	fixture.Equal(t, inked(shot(w, nil)), image.Rect(0, 0, 2, 2))
	hundredTPS().Advance(w, anim.Second)
	fixture.Equal(t, w.Len(), 0)
}

func TestWhatIsNowhereTouchesNothing(t *testing.T) {
	square := systems.Quad{{X: -9, Y: -9}, {X: 9, Y: -9}, {X: 9, Y: 9}, {X: -9, Y: 9}}
	diamond := systems.Quad{{Y: -9}, {X: 9}, {Y: 9}, {X: -9}}
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		t.Run(fmt.Sprint(bad), func(t *testing.T) {
			quads := map[string]systems.Quad{"one corner": {{Y: -9}, {X: 9}, {Y: bad}, {X: -9}}}
			for name, spoil := range map[string]func(*transform.TransformData){
				"x":        func(d *transform.TransformData) { d.LocalPosition.X = bad },
				"y":        func(d *transform.TransformData) { d.LocalPosition.Y = bad },
				"rotation": func(d *transform.TransformData) { d.LocalRotation = bad },
				"scale":    func(d *transform.TransformData) { d.LocalScale.X = bad },
			} {
				e := spawn(donburi.NewWorld(), slow(t), 0, 0)
				spoil(transform.GetTransform(e))
				quads[name], _ = systems.Transforms.Bounds(e)
			}
			for name, q := range quads {
				if q.Overlaps(square) || square.Overlaps(q) || diamond.Overlaps(q) || q.Overlaps(q) || q.Contains(dmath.Vec2{}) {
					t.Errorf("with %s at %v, a quad overlaps or contains something; want it to touch nothing", name, bad)
				}
			}
			for _, p := range []dmath.Vec2{{X: bad}, {Y: bad}, {X: bad, Y: bad}} {
				if square.Contains(p) || diamond.Contains(p) {
					t.Errorf("a quad contains %v; want such a point to be in none", p)
				}
			}
		})
	}
}
