// Package gif lets package layouts load animated GIFs, with disposal and delays
// as browsers play them. Import it for its side effect, or for its [Recorder].
package gif

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/patch"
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
	if g.LoopCount != 0 && g.LoopCount < source.EndlessLoops {
		clip.Passes = max(g.LoopCount, 0) + 1 // -1 is once, and n is n more times
	}
	sheet := &layouts.Sheet{Clips: []layouts.Clip{clip}, Style: anim.Pixel}
	canvas := patch.NewCanvas(size)
	for i, pixels := range g.Image {
		frame := canvas.NewFrame()
		paint(frame, pixels)
		canvas.Dispose(frame, pixels.Rect, disposalOf(g.Disposal[i]))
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
func paint(dst *image.NRGBA, src *image.Paletted) {
	var palette [256][4]uint8
	for i, c := range src.Palette {
		r, g, b, a := c.RGBA() // which alpha has not changed, where it is opaque
		palette[i] = [4]uint8{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
	}
	for y := range src.Rect.Dy() {
		row := dst.Pix[dst.PixOffset(src.Rect.Min.X, src.Rect.Min.Y+y):]
		for x, index := range src.Pix[y*src.Stride:][:src.Rect.Dx()] {
			if c := palette[index]; c[3] != 0 {
				*(*[4]uint8)(row[4*x:]) = c
			}
		}
	}
}

// disposalOf converts a disposal method.
func disposalOf(method byte) patch.Disposal {
	const oldDisposalPrevious = 4 // undefined, but early encoders wrote it and browsers obey it
	switch method {
	case gif.DisposalBackground:
		return patch.Clear
	case gif.DisposalPrevious, oldDisposalPrevious:
		return patch.Restore
	}
	return patch.Keep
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
