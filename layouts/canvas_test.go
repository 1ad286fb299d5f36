package layouts_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

// unequal holds frames of 4 × 4, 12 × 12 and 8 × 4 in the folder f, and a type file.
func unequal(typeFile string) fstest.MapFS {
	return fixture.Files("t.json", typeFile, "f/1.png", fixture.Sheet(1, 1, 0), "f/2.png", fixture.Sheet(3, 3, 0), "f/3.png", fixture.Sheet(2, 1, 0))
}

// A place is where a frame's corner, its point "p" and its box "b" are, from the pivot.
type place struct {
	corner, point anim.Point
	box           anim.Rect
}

func placeOf(typ *anim.Type, variation, frame int) place {
	var s anim.State
	s.Play(typ)
	s.SetVariation(variation)
	s.SeekFrame(float64(frame))
	at := fixture.Frames(typ)[variation*typ.Frames()+frame].At
	var p place
	p.corner = anim.Point{X: float64(at.X) - s.Pivot().X, Y: float64(at.Y) - s.Pivot().Y}
	p.point, _ = s.Point("p")
	p.box, _ = s.Box("b")
	return p
}

// checkCorners wants each frame's corner at the given place, with the point
// [0, 0] and the box [1, 2, 3, 4] measured from it, in typ and in a type made from its spec.
func checkCorners(t *testing.T, typ *anim.Type, corners ...anim.Point) {
	t.Helper()
	again, err := anim.New(typ.Spec())
	if err != nil {
		t.Fatal(err)
	}
	for i, corner := range corners {
		want := place{corner, corner, anim.Rect{X: corner.X + 1, Y: corner.Y + 2, W: 3, H: 4}}
		for what, typ := range map[string]*anim.Type{"as loaded": typ, "from its spec": again} {
			got := placeOf(typ, i/typ.Frames(), i%typ.Frames())
			if got != want {
				t.Errorf("frame %d, %s: got %+v, want %+v", i, what, got, want)
			}
		}
	}
}

const (
	shapesForEveryFrame = `"points": {"p": [0, 0]}, "boxes": {"b": [1, 2, 3, 4]}`
	shapesByNumber      = `"points": {"p": {"0": [0, 0], "1": [0, 0], "2": [0, 0]}}, "boxes": {"b": {"0": [1, 2, 3, 4], "1": [1, 2, 3, 4], "2": [1, 2, 3, 4]}}`
)

var (
	centred = []anim.Point{{X: -2, Y: -2}, {X: -6, Y: -6}, {X: -4, Y: -2}}
	pivoted = []anim.Point{{X: -1, Y: -3}, {X: -1, Y: -3}, {X: -1, Y: -3}}
)

func TestShapesMeasureFromTheirOwnFramesCornerWhereverTheyAreWritten(t *testing.T) {
	for where, file := range map[string]string{
		"at the top, over a folder's clips": `{"path": "f", %s}`,
		"at the top, with no clips":         `{"path": "f", "template": 3, %s}`,
		"at the top, above a clip":          `{"path": "f", %s, "clips": {"f": {}}}`,
		"in a clip":                         `{"path": "f", "clips": {"f": {%s}}}`,
	} {
		for _, c := range []struct {
			name, keys string
			want       []anim.Point
		}{
			{"for every frame", shapesForEveryFrame, centred},
			{"by number", shapesByNumber, centred},
			{"with a pivot for every frame", shapesByNumber + `, "pivot": [1, 3]`, pivoted},
			{"with a pivot by number", shapesForEveryFrame + `, "pivot": {"0": [1, 3], "1": [1, 3], "2": [1, 3]}`, pivoted},
			{"with a pivot on one frame", shapesForEveryFrame + `, "pivot": {"2": [1, 3]}`, []anim.Point{centred[0], centred[1], pivoted[2]}},
		} {
			t.Run(where+", "+c.name, func(t *testing.T) {
				checkCorners(t, fixture.Load(t, unequal(fmt.Sprintf(file, c.keys)), "t.json"), c.want...)
			})
		}
	}
}

func TestInheritedShapesMoveOntoEachClipsOwnCanvas(t *testing.T) {
	typ := fixture.Load(t, unequal(`{"path": "f", `+shapesByNumber+`, "clips": {"back": {"frames": [2, 1, 0]}, "small": {"frames": [0, 2]}}}`), "t.json")
	checkCorners(t, typ.MustClip("back"), centred[2], centred[1], centred[0])
	checkCorners(t, typ.MustClip("small"), centred[0], centred[2])
}

func TestShapesInAGoSpecMeasureFromTheirOwnFramesCorner(t *testing.T) {
	spec := anim.Spec{
		Path:   "f",
		Points: map[string]map[int]anim.Point{"p": {anim.EveryFrame: {X: 9, Y: 9}, 0: {}, 1: {}, 2: {}}},
		Boxes:  map[string]map[int]anim.Rect{"b": {anim.EveryFrame: {X: 1, Y: 2, W: 3, H: 4}}},
	}
	// The one spec serves every load, so a load that changed it would fail the next.
	check := func(want []anim.Point) {
		t.Helper()
		typ, err := layouts.FromFS(unequal(""), spec)
		if err != nil {
			t.Fatal(err)
		}
		checkCorners(t, typ, want...)
		blank := func(w, h int) image.Image { return image.NewNRGBA(image.Rect(0, 0, w, h)) }
		typ, err = layouts.FromImages(spec, blank(4, 4), blank(12, 12), blank(8, 4))
		if err != nil {
			t.Fatal(err)
		}
		checkCorners(t, typ, want...)
	}
	check(centred)
	spec.Pivot = map[int]anim.Point{anim.EveryFrame: {X: 1, Y: 3}}
	check(pivoted)
}

func TestVariationsOfUnequalSizeHaveThePivotAtTheSameDistanceFromTheirCorners(t *testing.T) {
	const file = `{"path": "f", "template": 3, "variation_amount": 3, "pivot": %s, ` + shapesForEveryFrame + `}`
	for name, pivot := range map[string]string{"for every frame": `[1, 3]`, "by number": `{"0": [1, 3]}`} {
		t.Run(name, func(t *testing.T) {
			typ := fixture.Load(t, unequal(fmt.Sprintf(file, pivot)), "t.json")
			checkCorners(t, typ, pivoted...)
			for i, p := range fixture.Frames(typ) {
				if p.Canvas.Min != p.At || !p.Canvas.In(image.Rectangle{Max: typ.Size()}) {
					t.Errorf("variation %d covers %v; want it at %v, within the type's size", i, p.Canvas, p.At)
				}
			}
		})
	}
}

func TestVariationsOfUnequalSizeWithNoPivotAreCentred(t *testing.T) {
	typ := fixture.Load(t, unequal(`{"path": "f", "template": 3, "variation_amount": 3}`), "t.json")
	for variation, want := range centred {
		fixture.Equal(t, placeOf(typ, variation, 0).corner, want)
	}
}

func TestAShapeOnAFrameThatAnUnequalClipLacksIsRefused(t *testing.T) {
	fixture.Refused(t, unequal(`{"path": "f", "clips": {"f": {"points": {"p": {"3": [0, 0]}}}}}`), "t.json", `point "p": the frame is 3`)
}

func TestShapesForEveryFrameOfAnUnequalClipCountTowardsTheLimit(t *testing.T) {
	var points []string
	for i := range 1024 {
		points = append(points, fmt.Sprintf(`"p%d": [0, 0]`, i))
	}
	file := fmt.Sprintf(`{"path": "f", "clips": {"f": {"frames": [%s1], "points": {%s}}}}`, strings.Repeat("0, ", 60000), strings.Join(points, ", "))
	fixture.Refused(t, unequal(file), "t.json", "the limit is")
}
