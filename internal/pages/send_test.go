package pages

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/parapara/parapara/internal/art"
)

func TestAPageMayBeCompactedInTheMiddleOfAPreload(t *testing.T) {
	square := func(side int, c color.RGBA) *art.Clip {
		img := image.NewRGBA(image.Rect(0, 0, side, side))
		draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		return clipOf(t, img)
	}
	red, green, v := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, VersionOf(0, Exact)
	dying, staying, arriving := square(1000, red), square(8, red), square(300, green)

	Lock()
	for _, slot := range residents { // so that the pages are this test's own
		if slot.resident != nil {
			slot.resident.dropTiles()
		}
	}
	Frames(dying, v)
	oldPage := Frames(staying, v)[0].Page
	Unlock()
	send := Preload(arriving, v)
	if oldPage.Texture.Bounds().Size() == oldPage.Size() {
		t.Fatal("the page has no room that its texture lacks, which the test needs")
	}

	Lock()
	residentOf(dying).dropTiles()
	Tidy()
	Unlock()
	send()

	Lock()
	defer Unlock()
	for clip, want := range map[*art.Clip]color.RGBA{staying: red, arriving: green} {
		frame := Frames(clip, v)[0]
		if got := frame.Page.Texture.At(int(frame.X), int(frame.Y)); got != want || frame.Page == oldPage {
			t.Errorf("a frame is %v (on the old page: %t), want %v on a new one", got, frame.Page == oldPage, want)
		}
	}
}
