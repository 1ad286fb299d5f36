package pngchunk

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"image/png"

	"github.com/parapara/parapara/internal/patch"
)

// Decode returns each frame as it is shown. They all have the animation's size.
func (a *Animation) Decode() ([]*image.NRGBA, error) {
	canvas := patch.NewCanvas(a.Size)
	shown := make([]*image.NRGBA, len(a.Frames))
	var still []byte
	for i, frame := range a.Frames {
		still = a.appendStill(still[:0], frame)
		pixels, err := png.Decode(bytes.NewReader(still))
		if err != nil {
			return nil, fmt.Errorf("frame %d is damaged or cut short: %w", i, err)
		}
		shown[i] = canvas.NewFrame()
		frame.paint(shown[i], toNRGBA(pixels))
		canvas.Dispose(shown[i], frame.area, frame.disposal)
	}
	return shown, nil
}

// appendStill writes a frame's patch as a PNG of its own.
func (a *Animation) appendStill(file []byte, frame Frame) []byte {
	header := bytes.Clone(a.header)
	binary.BigEndian.PutUint32(header, uint32(frame.area.Dx()))
	binary.BigEndian.PutUint32(header[4:], uint32(frame.area.Dy()))
	file = append(file, signature...)
	file = appendChunk(file, "IHDR", header)
	if a.palette != nil {
		file = appendChunk(file, "PLTE", a.palette)
	}
	if a.transparency != nil {
		file = appendChunk(file, "tRNS", a.transparency)
	}
	file = appendChunk(file, "IDAT", frame.compressed)
	return append(file, endChunk...)
}

func toNRGBA(img image.Image) *image.NRGBA {
	if same, ok := img.(*image.NRGBA); ok {
		return same
	}
	converted := image.NewNRGBA(img.Bounds())
	draw.Draw(converted, converted.Rect, img, image.Point{}, draw.Src)
	return converted
}

func (f Frame) paint(dst, pixels *image.NRGBA) {
	for y := range f.area.Dy() {
		from := pixels.Pix[y*pixels.Stride:][:4*f.area.Dx()]
		to := dst.Pix[dst.PixOffset(f.area.Min.X, f.area.Min.Y+y):]
		if !f.blends {
			copy(to, from)
			continue
		}
		for i := 0; i < len(from); i += 4 {
			blendOver((*[4]uint8)(to[i:]), [4]uint8(from[i:]))
		}
	}
}

// blendOver puts one pixel over another. Neither is multiplied by its alpha.
// Half-clear red over opaque blue weighs 128 × 255 against 255 × 127, and gives (128, 0, 127, 255).
func blendOver(under *[4]uint8, over [4]uint8) {
	const alpha, opaque = 3, 255
	switch over[alpha] {
	case 0:
		return
	case opaque:
		*under = over
		return
	}
	overWeight := int(over[alpha]) * opaque
	underWeight := int(under[alpha]) * (opaque - int(over[alpha]))
	total := overWeight + underWeight
	for channel := range alpha {
		sum := int(over[channel])*overWeight + int(under[channel])*underWeight
		under[channel] = uint8((sum + total/2) / total)
	}
	under[alpha] = uint8((total + opaque/2) / opaque)
}
