// Package gif lets package layouts load animated GIFs, with disposal and delays
// as browsers play them. Import it for its side effect, or for its [Recorder].
package gif

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts"
)

func init() {
	layouts.RegisterFormat(layouts.Format{Name: "gif", Extensions: []string{".gif"}, Decode: decode})
}

func decode(file *layouts.File) (*layouts.Sheet, error) {
	data, err := file.Bytes()
	if err != nil {
		return nil, err
	}
	size, err := measure(file, data)
	if err != nil {
		return nil, err
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the GIF is damaged: %w", err)
	}

	clip := layouts.Clip{Name: naming.Stem(file.Name()), Frames: source.Span(0, len(g.Image))}
	if g.LoopCount != 0 {
		clip.Passes = max(g.LoopCount, 0) + 1 // -1 is once, and n is n more times
	}
	sheet := &layouts.Sheet{Clips: []layouts.Clip{clip}, Style: anim.Pixel}
	canvas := image.NewNRGBA(image.Rectangle{Max: size}) // what the next patch is painted over
	for i, patch := range g.Image {
		frame := &image.NRGBA{Pix: slices.Clone(canvas.Pix), Stride: canvas.Stride, Rect: canvas.Rect}
		paint(frame, patch)
		dispose(canvas, frame, patch.Rect, g.Disposal[i])
		sheet.Frames = append(sheet.Frames, layouts.Frame{Image: frame})
		sheet.Durations = append(sheet.Durations, durationOf(g.Delay[i]))
	}
	return sheet, nil
}

// measure returns the size of the frames, once they have all passed the limits.
func measure(file *layouts.File, data []byte) (image.Point, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return image.Point{}, fmt.Errorf("the GIF is damaged: %w", err)
	}
	size := image.Pt(config.Width, config.Height)
	if err := source.CheckFrameSize(size); err != nil {
		return size, err
	}
	count := countImages(data)
	if err := source.CheckFrameCount(max(count, 1)); err != nil {
		return size, err
	}
	return size, file.SpendPixels(int64(count) * int64(size.X*size.Y))
}

// durationOf converts a delay. Browsers play 0 and 1 as 10.
func durationOf(hundredths int) anim.Time {
	if hundredths < 2 {
		hundredths = 10
	}
	return anim.Time(hundredths) * 10 * anim.Millisecond
}

// paint draws a patch, whose pixels are either opaque or not there.
func paint(dst *image.NRGBA, patch *image.Paletted) {
	var palette [256][4]uint8
	for i, c := range patch.Palette {
		r, g, b, a := c.RGBA() // which alpha has not changed, where it is opaque
		palette[i] = [4]uint8{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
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

// dispose leaves on the canvas what stays of the area that a frame painted.
func dispose(canvas, frame *image.NRGBA, area image.Rectangle, disposal byte) {
	if disposal == gif.DisposalPrevious {
		return
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		start := canvas.PixOffset(area.Min.X, y)
		row := canvas.Pix[start:][:4*area.Dx()]
		if disposal == gif.DisposalBackground {
			clear(row) // to transparent, not to the background colour
		} else {
			copy(row, frame.Pix[start:])
		}
	}
}

// The layout of a GIF89a stream.
const (
	headerBytes     = 13 // with the logical screen descriptor
	headerFlagsAt   = 10
	descriptorBytes = 10 // of an image; the last is its flags
	extensionMark   = 0x21
	imageMark       = 0x2c
)

// countImages walks the blocks of a stream without decoding any, because
// gif.DecodeAll allocates every image before it returns.
func countImages(data []byte) int {
	count := 0
	at := headerBytes + colourTableBytes(data[headerFlagsAt])
	for at+descriptorBytes < len(data) {
		switch data[at] {
		case extensionMark:
			at += 2 // the mark and a label
		case imageMark:
			count++
			flags := data[at+descriptorBytes-1]
			at += descriptorBytes + colourTableBytes(flags) + 1 // and the LZW code size
		default:
			return count
		}
		at = afterSubBlocks(data, at)
	}
	return count
}

func colourTableBytes(flags byte) int {
	const hasTable, sizeBits = 0x80, 0x07
	if flags&hasTable == 0 {
		return 0
	}
	return 3 << (1 + flags&sizeBits)
}

// afterSubBlocks skips blocks that each begin with their length, up to an empty one.
func afterSubBlocks(data []byte, at int) int {
	for at < len(data) && data[at] != 0 {
		at += 1 + int(data[at])
	}
	return at + 1
}
