package pngchunk_test

import (
	"bytes"
	"image"
	"image/png"
	"reflect"
	"testing"

	"github.com/parapara/parapara/internal/pngchunk"
	"github.com/parapara/parapara/internal/testing/fixture"
)

func FuzzChunks(f *testing.F) {
	whole := fixture.Patch{Image: image.NewNRGBA(image.Rect(0, 0, 3, 2)), Disposal: 2}
	part := fixture.Patch{Image: &image.NRGBA{Pix: []byte{1, 2, 3, 99}, Stride: 4, Rect: image.Rect(1, 1, 2, 2)}, Disposal: 1, Blend: 1}
	f.Add([]byte(fixture.APNG(0, nil, whole, part)))
	f.Add([]byte(fixture.APNG(2, whole.Image, part, part)))
	f.Add([]byte(fixture.Sheet(1, 1, 0)))
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, file := range [][]byte{file, pngchunk.WithRightCRCs(file)} {
			checkStill(t, file)
			checkAnimation(t, file)
		}
	})
}

const maxFuzzedSide = 128

func checkStill(t *testing.T, file []byte) {
	config, err := png.DecodeConfig(pngchunk.Still(file))
	if err != nil || max(config.Width, config.Height) > maxFuzzedSide {
		return
	}
	got, err := png.Decode(pngchunk.Still(file))
	want, plainErr := png.Decode(bytes.NewReader(file))
	if plainErr == nil && !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v (%v), want what image/png gives: %v", got, err, want)
	}
}

func checkAnimation(t *testing.T, file []byte) {
	if !pngchunk.IsAnimated(bytes.NewReader(file)) {
		return
	}
	animation, err := pngchunk.Parse(file, 16)
	if err != nil || max(animation.Size.X, animation.Size.Y) > maxFuzzedSide {
		return
	}
	frames, _ := animation.Decode()
	for i, frame := range frames {
		if frame.Rect.Size() != animation.Size {
			t.Fatalf("frame %d covers %v, want the size %v", i, frame.Rect, animation.Size)
		}
	}
}
