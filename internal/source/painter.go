package source

import (
	"image"
	"image/color"
	"slices"

	"github.com/parapara/parapara/internal/art"
)

// A Painter makes copies of images with a palette's colours replaced, one of each.
type Painter struct {
	loader  *Loader
	palette map[color.NRGBA]color.NRGBA
	used    map[color.NRGBA]bool
	copies  map[original]*image.NRGBA
}

type original struct {
	image         image.Image
	premultiplied bool
}

// NewPainter returns a painter whose copies count towards the load's limits.
func (l *Loader) NewPainter(palette map[color.NRGBA]color.NRGBA) *Painter {
	return &Painter{loader: l, palette: palette, used: map[color.NRGBA]bool{}, copies: map[original]*image.NRGBA{}}
}

// Cell returns the cell of a cut, in the palette's colours.
func (p *Painter) Cell(cut art.Cut) (*art.Cell, error) {
	if cut.Rect.Empty() {
		return p.loader.Cell(cut)
	}
	if _, ok := cut.Source.(*image.RGBA); ok {
		cut.Premultiplied = true
	}
	key := original{cut.Source, cut.Premultiplied}
	if p.copies[key] == nil {
		if err := p.loader.SpendImage(cut.Source.Bounds().Size()); err != nil {
			return nil, In("recolouring "+p.loader.NameOf(cut.Source), err)
		}
		p.copies[key] = copyBytes(cut.Source)
		p.paint(p.copies[key].Pix, cut.Premultiplied)
	}
	cut.Source = p.copies[key]
	return p.loader.Cell(cut)
}

// Unused lists the palette's colours that none of the images so far had.
func (p *Painter) Unused() []string {
	var unused []string
	for from := range p.palette {
		if !p.used[from] {
			unused = append(unused, ColourText(from))
		}
	}
	slices.Sort(unused)
	return unused
}

// copyBytes copies an image without rounding, which package draw does where alpha
// is low. The colours of an *image.RGBA stay premultiplied.
func copyBytes(img image.Image) *image.NRGBA {
	area := img.Bounds()
	own := image.NewNRGBA(area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := own.Pix[own.PixOffset(area.Min.X, y):][:own.Stride]
		switch img := img.(type) {
		case *image.NRGBA:
			copy(row, img.Pix[img.PixOffset(area.Min.X, y):])
		case *image.RGBA:
			copy(row, img.Pix[img.PixOffset(area.Min.X, y):])
		default:
			for x := area.Min.X; x < area.Max.X; x++ {
				own.Set(x, y, img.At(x, y))
			}
		}
	}
	return own
}

func (p *Painter) paint(pixels []byte, premultiplied bool) {
	var before, after color.NRGBA // of the last lookup, as most pixels are like their neighbours
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		stored := color.NRGBA{R: pixels[0], G: pixels[1], B: pixels[2], A: pixels[3]}
		if stored.A == 0 {
			continue
		}
		if stored != before {
			before = stored
			after = p.replaceStored(stored, premultiplied)
		}
		*(*[4]byte)(pixels) = [4]byte{after.R, after.G, after.B, after.A}
	}
}

// replaceStored returns the bytes to store in place of a pixel's, which is not clear.
func (p *Painter) replaceStored(stored color.NRGBA, premultiplied bool) color.NRGBA {
	straight := stored
	if premultiplied {
		straight = color.NRGBA{R: over(stored.R, stored.A), G: over(stored.G, stored.A), B: over(stored.B, stored.A), A: stored.A}
	}
	to, ok := p.replace(straight)
	if !ok {
		return stored
	}
	if premultiplied {
		return color.NRGBA{R: times(to.R, to.A), G: times(to.G, to.A), B: times(to.B, to.A), A: to.A}
	}
	return to
}

// replace looks a colour up as it is, and then as if it were opaque. So with
// #ff0000 → #0000ff, the soft edge #ff000080 becomes #0000ff80.
func (p *Painter) replace(from color.NRGBA) (to color.NRGBA, ok bool) {
	to, ok = p.palette[from]
	if !ok {
		alpha := from.A
		from.A = Opaque
		to, ok = p.palette[from]
		to.A = times(to.A, alpha)
	}
	if ok {
		p.used[from] = true
	}
	return to, ok
}

// times and over multiply and divide a channel by an alpha, where 255 stands for 1.
func times(channel, alpha uint8) uint8 {
	return uint8((int(channel)*int(alpha) + Opaque/2) / Opaque)
}

func over(channel, alpha uint8) uint8 {
	return uint8(min(Opaque, (int(channel)*Opaque+int(alpha)/2)/int(alpha)))
}
