package viewer

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
)

// twoGreys returns a clip that goes to and fro between two square frames.
func twoGreys(t *testing.T, name string, side, times int) anim.Spec {
	t.Helper()
	dark, light := image.NewGray(image.Rect(0, 0, side, side)), image.NewGray(image.Rect(0, 0, side, side))
	light.Pix[0] = 255
	spec := anim.Spec{Name: name, Template: anim.FilePerPicture, Frames: slices.Repeat([]int{0, 1}, times)}
	clip, err := layouts.FromImages(spec, dark, light)
	if err != nil {
		t.Fatal(err)
	}
	return clip.Spec()
}

func (v *viewer) finishSearch() {
	<-v.search.done
	v.findMotion()
}

func TestAClipPastTheLimitOnMotionStillPlays(t *testing.T) {
	var v viewer
	v.take(loading{clips: []anim.Spec{twoGreys(t, "large", 512, 1000)}})
	v.findMotion()
	v.finishSearch()
	if v.problem != nil || v.state.Type().Name() != "large" || !strings.Contains(v.motionNote(), "the limit is") {
		t.Errorf("%v is up with the problem %v and the note %q, want no problem, and the limit in the note", v.state.Type(), v.problem, v.motionNote())
	}
}

func TestMotionFoundForAnEarlierClipIsDropped(t *testing.T) {
	var v viewer
	v.take(loading{clips: []anim.Spec{twoGreys(t, "first", 8, 1), twoGreys(t, "second", 8, 1)}})
	v.findMotion()
	v.show(1)
	for _, wantMotion := range []bool{false, true} {
		v.finishSearch()
		if up := v.state.Type().Spec(); up.Name != "second" || up.Motion != wantMotion {
			t.Fatalf("%s is up with motion %v, want second with %v", up.Name, up.Motion, wantMotion)
		}
	}
}
