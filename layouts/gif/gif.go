// Package gif lets package layouts load animated GIFs, with disposal and delays
// as browsers play them. Import it for its side effect, or for its [Recorder].
package gif

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
)

func init() { source.GIF = load }

func load(l *source.Loader, name string) (*source.File, error) {
	data, err := l.Bytes(name)
	if err != nil {
		return nil, err
	}
	f, err := decode(l, name, data)
	return f, source.In(name, err)
}

func decode(l *source.Loader, name string, data []byte) (*source.File, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the GIF is damaged: %w", err)
	}
	size, count := image.Pt(config.Width, config.Height), countImages(data)
	if err := cmp.Or(source.CheckFrameSize(size), source.CheckFrameCount(max(count, 1)), l.SpendPixels(int64(count)*int64(size.X*size.Y))); err != nil {
		return nil, err
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the GIF is damaged: %w", err)
	}

	clip := source.Clip{Name: source.Stem(name), Frames: source.Span(0, len(g.Image))}
	if g.LoopCount != 0 {
		clip.Passes = max(g.LoopCount, 0) + 1 // -1 is once, and n is n more times
	}
	f := &source.File{Spec: anim.Spec{NoTween: true, Filter: anim.Nearest}, Clips: []source.Clip{clip}}
	canvas := image.NewNRGBA(image.Rectangle{Max: size})
	for i, patch := range g.Image {
		frame := &image.NRGBA{Pix: slices.Clone(canvas.Pix), Stride: canvas.Stride, Rect: canvas.Rect}
		paint(frame, patch)
		f.Frames = append(f.Frames, (&source.Sheet{Name: name, Image: frame}).Whole())

		delay := g.Delay[i] // in hundredths of a second; browsers play 0 and 1 as 10
		if delay < 2 {
			delay = 10
		}
		f.Spec.Durations = append(f.Spec.Durations, anim.Time(delay)*10*anim.Millisecond)

		if g.Disposal[i] == gif.DisposalPrevious {
			continue
		}
		for y := patch.Rect.Min.Y; y < patch.Rect.Max.Y; y++ {
			from := canvas.PixOffset(patch.Rect.Min.X, y)
			if row := canvas.Pix[from:][:4*patch.Rect.Dx()]; g.Disposal[i] == gif.DisposalBackground {
				clear(row) // to transparent, not to the background colour
			} else {
				copy(row, frame.Pix[from:])
			}
		}
	}
	return f, nil
}

// paint draws a patch, whose pixels are either opaque or not there.
func paint(dst *image.NRGBA, patch *image.Paletted) {
	var palette [256][4]uint8
	for i, c := range patch.Palette {
		v, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
		palette[i] = [4]uint8{v.R, v.G, v.B, v.A}
	}
	for y := range patch.Rect.Dy() {
		row := dst.Pix[dst.PixOffset(patch.Rect.Min.X, patch.Rect.Min.Y+y):]
		for x, index := range patch.Pix[y*patch.Stride:][:patch.Rect.Dx()] {
			if c := palette[index]; c[3] != 0 {
				*(*[4]uint8)(row[4*x:]) = c
			}
		}
	}
}

// countImages walks the blocks of a GIF89a stream without decoding any, because
// gif.DecodeAll allocates every image before it returns.
func countImages(data []byte) (n int) {
	const screen, descriptor, extension, imageMark = 13, 10, 0x21, 0x2c
	table := func(flags byte) int { return int(flags>>7) * 3 << (1 + flags&7) }
	for i := screen + table(data[10]); i+descriptor < len(data); i++ {
		switch data[i] {
		case extension:
			i += 2
		case imageMark:
			i, n = i+descriptor+table(data[i+descriptor-1])+1, n+1
		default:
			return n
		}
		for i < len(data) && data[i] != 0 {
			i += 1 + int(data[i])
		}
	}
	return n
}
