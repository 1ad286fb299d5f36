package layouts

import (
	"fmt"
	"image"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/pngchunk"
	"github.com/parapara/parapara/internal/source"
)

// animatedPNGs needs no import, or a game without it would show such a file as a still.
var animatedPNGs = &Format{
	Name:       "apng",
	Extensions: []string{".png", ".apng"},
	Match:      func(f *File) bool { return naming.Ext(f.name) == ".apng" || f.load.IsAnimatedPNG(f.name) },
	Decode:     decodeAPNG,
}

// cutsAPNG reports whether a spec takes an animated PNG's default image as a sheet.
func (l *load) cutsAPNG(spec *anim.Spec) bool {
	if loaded, ok := spec.Art.(*loadedArt); ok && loaded.path == spec.Path && loaded.imported {
		return false // it was loaded as an animation, which filled in the size and the amount
	}
	var none image.Point
	measures := spec.FrameSize != none || spec.Margin != none || spec.Spacing != none
	counts := spec.FrameAmount != 0 || spec.VariationAmount > 1
	picksCells := spec.Rows != nil || spec.Columns != nil
	return (measures || counts || picksCells) && l.isAPNG(spec.Path)
}

func (l *load) isAPNG(name string) bool {
	return animatedPNGs.hasExtensionOf(name) && !l.IsDir(name) && l.file(name).format() == animatedPNGs
}

func decodeAPNG(f *File) (*Sheet, error) {
	if !f.load.IsAnimatedPNG(f.name) { // a still that is named .apng
		img, err := f.Image()
		return &Sheet{Frames: []Frame{{Image: img}}}, err
	}
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	sheet, err := sheetOfAPNG(f, data)
	if err != nil {
		return nil, fmt.Errorf("animated PNG: %w", err)
	}
	return sheet, nil
}

func sheetOfAPNG(f *File, data []byte) (*Sheet, error) {
	animation, err := pngchunk.Parse(data, anim.MaxFrames)
	if err != nil {
		return nil, err
	}
	if err := source.CheckFrameSize(animation.Size); err != nil {
		return nil, err
	}
	count := len(animation.Frames)
	if err := f.SpendPixels(int64(count) * art.Area(animation.Size)); err != nil {
		return nil, err
	}
	images, err := animation.Decode()
	if err != nil {
		return nil, err
	}

	clip := Clip{Name: f.load.typeName(f.name), Frames: source.Span(0, count)}
	if animation.Plays < source.EndlessLoops {
		clip.Passes = int(animation.Plays)
	}
	sheet := &Sheet{Clips: []Clip{clip}}
	for i, frame := range animation.Frames {
		sheet.Frames = append(sheet.Frames, Frame{Image: images[i]})
		sheet.Durations = append(sheet.Durations, durationOfAPNG(frame))
	}
	return sheet, nil
}

// durationOfAPNG converts a delay. One of 0 means as short as the player allows.
func durationOfAPNG(frame pngchunk.Frame) anim.Time {
	if frame.DelayNumerator == 0 {
		return 10 * anim.Millisecond
	}
	return anim.Second * anim.Time(frame.DelayNumerator) / anim.Time(frame.DelayDenominator)
}
