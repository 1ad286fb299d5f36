package art

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"

	"github.com/parapara/parapara/internal/keys"
)

// MaxSide is the most pixels along one side of a frame.
const MaxSide = keys.MaxSide

// A Cut is a rectangle of a decoded image.
type Cut struct {
	Source        image.Image
	Rect          image.Rectangle
	Rotated       bool // stored a quarter turn clockwise
	Premultiplied bool // the file's colours are already multiplied by alpha
}

// Size returns the upright size.
func (c Cut) Size() image.Point {
	if c.Rotated {
		return image.Pt(c.Rect.Dy(), c.Rect.Dx())
	}
	return c.Rect.Size()
}

// paint writes the cut, upright and with straight alpha, with its corner at a point of dst.
func (c Cut) paint(dst *image.NRGBA, corner image.Point) {
	src := c.straight()
	area := image.Rectangle{corner, corner.Add(c.Size())}.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()]
		u, v := area.Min.X-corner.X, y-corner.Y
		if !c.Rotated {
			copy(row, src.Pix[src.PixOffset(c.Rect.Min.X+u, c.Rect.Min.Y+v):])
			continue
		}
		from := src.PixOffset(c.Rect.Max.X-1-v, c.Rect.Min.Y+u)
		for i := 0; i < len(row); i += 4 {
			*(*[4]byte)(row[i:]) = [4]byte(src.Pix[from:])
			from += src.Stride
		}
	}
}

// straight returns an image with straight alpha that holds the cut.
func (c Cut) straight() *image.NRGBA {
	if src, ok := c.Source.(*image.NRGBA); ok {
		return src
	}
	dst := image.NewNRGBA(c.Rect)
	switch src := c.Source.(type) {
	case *image.Paletted:
		lookUp(dst, src)
	case *image.YCbCr, *image.Gray:
		// They are opaque, and package draw has quick ways only to RGBA.
		draw.Draw(&image.RGBA{Pix: dst.Pix, Stride: dst.Stride, Rect: dst.Rect}, c.Rect, src, c.Rect.Min, draw.Src)
	default:
		draw.Draw(dst, c.Rect, src, c.Rect.Min, draw.Src)
	}
	return dst
}

// lookUp converts each of the palette's colours once, and not once for each pixel.
func lookUp(dst *image.NRGBA, src *image.Paletted) {
	var colours [256]color.NRGBA
	var known [256]bool
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		out := dst.Pix[dst.PixOffset(dst.Rect.Min.X, y):]
		for x, index := range src.Pix[src.PixOffset(dst.Rect.Min.X, y):][:dst.Rect.Dx()] {
			if !known[index] && int(index) < len(src.Palette) {
				colours[index], _ = color.NRGBAModel.Convert(src.Palette[index]).(color.NRGBA)
				known[index] = true
			}
			c := colours[index]
			*(*[4]byte)(out[4*x:]) = [4]byte{c.R, c.G, c.B, c.A}
		}
	}
}

// PaintPremultiplied writes the cut, upright and in the GPU's kind of colour,
// with its corner at a point of dst.
func (c Cut) PaintPremultiplied(dst *image.RGBA, corner image.Point) {
	c = c.asStored()
	c.paint(sameBytes(dst), corner)
	if c.Premultiplied {
		return
	}
	area := image.Rectangle{corner, corner.Add(c.Size())}.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		premultiply(dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()])
	}
}

// asStored returns a cut from which paint copies premultiplied colours as they are.
func (c Cut) asStored() Cut {
	if src, ok := c.Source.(*image.RGBA); ok {
		c.Source = sameBytes(src)
		c.Premultiplied = true
	}
	return c
}

// sameBytes lets paint copy colours that need no converting.
func sameBytes(img *image.RGBA) *image.NRGBA {
	return &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
}

func premultiply(pixels []byte) {
	for i := 0; i+4 <= len(pixels); i += 4 {
		p := pixels[i : i+4 : i+4]
		pixel := binary.LittleEndian.Uint32(p)
		alpha := pixel >> 24
		if alpha == 255 || pixel == 0 {
			continue
		}
		p[0] = uint8((uint32(p[0])*alpha + 127) / 255)
		p[1] = uint8((uint32(p[1])*alpha + 127) / 255)
		p[2] = uint8((uint32(p[2])*alpha + 127) / 255)
	}
}
