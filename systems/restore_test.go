package systems_test

import (
	"encoding/json"
	"image/color"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
)

// checkStaircase wants each sprite, one pixel right of the last, to cover it.
func checkStaircase(t *testing.T, w donburi.World, sprites int) {
	t.Helper()
	img := shot(w, nil)
	for i := range sprites {
		pixel(t, img, i, 0, uint8(10*i), 0, 0, 255)
	}
}

func stair(w donburi.World, typ *anim.Type, i int) *donburi.Entry {
	e := spawn(w, typ, float64(4+i), 4)
	look(e).Tint = color.NRGBA{R: uint8(10 * i), A: 255}
	return e
}

func TestTheDrawOrderIsSaved(t *testing.T) {
	square := solids(t, anim.Spec{}, 8, white)
	var snapshots []anim.Snapshot
	for i := range 20 {
		snapshots = append(snapshots, state(stair(donburi.NewWorld(), square, i)).Snapshot())
	}
	w := donburi.NewWorld()
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(snapshots)) {
		fixture.Equal(t, state(stair(w, square, i)).Restore(snapshots[i], square), nil)
	}
	stair(w, square, 20)
	checkStaircase(t, w, 21)
}

func TestTheDrawOrderOutlastsFourBillionFirstPlays(t *testing.T) {
	data, err := os.ReadFile("testdata/order-4294967290.json") // of a state that plays nothing
	fixture.Equal(t, err, nil)
	var late anim.Snapshot
	fixture.Equal(t, json.Unmarshal(data, &late), nil)

	w, square := donburi.NewWorld(), solids(t, anim.Spec{}, 8, white)
	for i := range 25 {
		if i == 18 {
			fixture.Equal(t, new(anim.State).Restore(late), nil)
		}
		stair(w, square, i)
	}
	checkStaircase(t, w, 25)
}

func TestACrossFadeToNothingFadesOut(t *testing.T) {
	w, system := donburi.NewWorld(), hundredTPS()
	square := solids(t, anim.Spec{}, 4, red)
	s := state(spawn(w, square, 2, 2))
	for range 3 {
		s.CrossFade(nil, 40*ms)
		system.Update(w)
	}
	fixture.Equal(t, s.Restore(s.Snapshot(), square), nil)
	pixel(t, shot(w, nil), 0, 0, 64, 0, 0, 64)
	system.Update(w)
	pixel(t, shot(w, nil), 0, 0, 0, 0, 0, 0)
}

func TestAnInterruptedCrossFadeKeepsTheMoreVisibleClip(t *testing.T) {
	for _, c := range []struct {
		name  string
		after anim.Time
		want  color.NRGBA
	}{{"early, the older", 25 * ms, red}, {"late, the newer", 75 * ms, green}} {
		t.Run(c.name, func(t *testing.T) {
			w := donburi.NewWorld()
			s := state(spawn(w, solids(t, anim.Spec{}, 4, red), 2, 2))
			s.CrossFade(solids(t, anim.Spec{}, 4, green), 100*ms)
			s.Advance(c.after, nil)
			s.CrossFade(solids(t, anim.Spec{}, 4, blue), 100*ms)
			s.Advance(50*ms, nil)
			pixel(t, shot(w, nil), 0, 0, c.want.R/2, c.want.G/2, 128, 255)
		})
	}
}
