package art

import (
	"encoding/binary"
	"image"

	"github.com/parapara/parapara/anim"
)

// The numbers by which pixels are told to be of a style.
const (
	MostPixelAlphas   = 4
	MostPixelColours  = 256
	LeastPixelColours = 3
)

// Counts are what tells a style. They stop at the first that shows painted art.
type Counts struct {
	Colours, Alphas int  // distinct values among the visible pixels; a colour is without its alpha
	Clear           bool // some pixel is not visible
}

// Painted reports whether no further pixels can change the style.
func (c Counts) Painted() bool { return c.Alphas > MostPixelAlphas || c.Colours > MostPixelColours }

// Style returns the style of the pixels that were counted, or "" if they are of neither.
func (c Counts) Style() anim.Style {
	switch {
	case c.Painted():
		return anim.Painted
	case c.Clear && c.Colours >= LeastPixelColours:
		return anim.Pixel
	}
	return ""
}

const slotBits = 10 // so that the table of colours is at most a quarter full

// A Counter counts the pixels of some cuts together. Its zero value has seen none.
type Counter struct {
	Counts
	alphaSeen [256]bool
	colours   [1 << slotBits]uint32 // a hash table of colours made opaque, so that 0 is a free slot
}

// Add counts a cut's pixels, until the art is painted.
func (c *Counter) Add(cut Cut) {
	const bandRows = 64 // an image that needs converting is not converted whole
	cut = cut.asStored()
	visible := uint32(0xff000000)
	if cut.Premultiplied {
		visible = 0xffffffff // with no alpha, colour is still light
	}
	area := cut.Rect
	for top := area.Min.Y; top < area.Max.Y && !c.Painted(); top += bandRows {
		cut.Rect = image.Rect(area.Min.X, top, area.Max.X, min(top+bandRows, area.Max.Y))
		band := cut.straight()
		for y := top; y < cut.Rect.Max.Y && !c.Painted(); y++ {
			c.addRow(band.Pix[band.PixOffset(area.Min.X, y):][:4*area.Dx()], visible)
		}
	}
}

func (c *Counter) addRow(row []byte, visible uint32) {
	var last uint32 // the visible pixel before, which this one often repeats
	for ; len(row) >= 4; row = row[4:] {
		pixel := binary.LittleEndian.Uint32(row)
		if pixel&visible == 0 {
			c.Clear = true
			continue
		}
		if pixel == last {
			continue
		}
		last = pixel
		c.addAlpha(row[3])
		c.addColour(pixel | 0xff000000)
		if c.Painted() {
			return
		}
	}
}

func (c *Counter) addAlpha(alpha uint8) {
	if !c.alphaSeen[alpha] {
		c.alphaSeen[alpha] = true
		c.Alphas++
	}
}

func (c *Counter) addColour(colour uint32) {
	const scatter = 0x9e3779b1 // 2³² over the golden ratio
	slot := colour * scatter >> (32 - slotBits)
	for c.colours[slot] != colour {
		if c.colours[slot] == 0 {
			c.colours[slot] = colour
			c.Colours++
			return
		}
		slot = (slot + 1) % (1 << slotBits)
	}
}
