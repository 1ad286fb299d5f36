package gif

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"time"
)

// A Recorder makes a looping GIF of a game or an animation. The zero value is
// ready. Each frame gets its own palette, which is exact for up to 255 colours.
type Recorder struct {
	gif   gif.GIF
	last  *image.RGBA
	total time.Duration
	shown int // hundredths of a second that the frames so far account for
}

// Add appends a frame that shows for time d. All frames must be of one size,
// and must not be changed afterwards. Pixels under half opaque become clear.
func (r *Recorder) Add(frame *image.RGBA, d time.Duration) {
	// Browsers slow down a delay under two hundredths, so such a frame is not given one of its own.
	n := len(r.gif.Delay)
	if r.last == nil || r.gif.Delay[n-1] >= 2 && !bytes.Equal(frame.Pix, r.last.Pix) {
		var under *image.RGBA
		if r.last != nil && r.last.Opaque() && frame.Opaque() {
			under, r.gif.Disposal[n-1] = r.last, gif.DisposalNone
		}
		r.gif.Image, r.gif.Disposal = append(r.gif.Image, quantise(frame, under)), append(r.gif.Disposal, gif.DisposalBackground)
		r.gif.Delay, r.last, n = append(r.gif.Delay, 0), frame, n+1
	}
	r.total += d
	now := int(r.total.Round(10*time.Millisecond) / (10 * time.Millisecond))
	r.gif.Delay[n-1], r.shown = min(r.gif.Delay[n-1]+now-r.shown, 1<<16-1), now
}

// Encode writes the GIF.
func (r *Recorder) Encode(w io.Writer) error {
	if n := len(r.gif.Delay); n > 0 {
		r.gif.Delay[n-1] = max(r.gif.Delay[n-1], 2)
	}
	return gif.EncodeAll(w, &r.gif)
}

type rgb [3]uint8

// quantise leaves clear the pixels that are the same in under, which may be nil.
func quantise(frame, under *image.RGBA) *image.Paletted {
	each := func(visit func(i int, c rgb)) {
		w := frame.Rect.Dx()
		for i := range w * frame.Rect.Dy() {
			at := i/w*frame.Stride + i%w*4
			if p := frame.Pix[at : at+4]; p[3] >= 128 && (under == nil || !bytes.Equal(p, under.Pix[at:at+4])) {
				straight := func(v uint8) uint8 { return uint8(min(int(v)*255/int(p[3]), 255)) }
				visit(i, rgb{straight(p[0]), straight(p[1]), straight(p[2])})
			}
		}
	}
	counts := map[rgb]int{}
	each(func(_ int, c rgb) { counts[c]++ })

	out := image.NewPaletted(image.Rectangle{Max: frame.Rect.Size()}, color.Palette{color.RGBA{}})
	index := make(map[rgb]uint8, len(counts))
	for _, b := range medianCut(counts) {
		var sum [3]int
		total := 0
		for _, each := range b.colours {
			c, n := each.rgb, each.pixels
			sum, total, index[c] = [3]int{sum[0] + n*int(c[0]), sum[1] + n*int(c[1]), sum[2] + n*int(c[2])}, total+n, uint8(len(out.Palette))
		}
		out.Palette = append(out.Palette, color.RGBA{uint8(sum[0] / total), uint8(sum[1] / total), uint8(sum[2] / total), 255})
	}
	each(func(i int, c rgb) { out.Pix[i] = index[c] })
	return out
}

// A box is colours that will share a palette entry.
type box struct {
	colours []counted
	axis    int // of its longest side
	loss    int // that side, squared, times the pixels
}

type counted struct {
	rgb
	pixels int
}

func newBox(colours []counted) box {
	b := box{colours: colours}
	for axis := range 3 {
		least, most, pixels := 255, 0, 0
		for _, c := range colours {
			least, most, pixels = min(least, int(c.rgb[axis])), max(most, int(c.rgb[axis])), pixels+c.pixels
		}
		if loss := (most - least) * (most - least) * min(pixels, 1<<15-1); loss > b.loss {
			b.axis, b.loss = axis, loss
		}
	}
	return b
}

// medianCut halves the box that loses most until there are 255, or each is one colour.
func medianCut(counts map[rgb]int) []box {
	if len(counts) == 0 {
		return nil
	}
	all := make([]counted, 0, len(counts))
	for c, n := range counts {
		all = append(all, counted{c, n})
	}
	slices.SortFunc(all, func(a, b counted) int { return bytes.Compare(a.rgb[:], b.rgb[:]) })
	boxes := []box{newBox(all)}
	for len(boxes) < 255 {
		slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.loss, a.loss) })
		b := boxes[0]
		if b.loss == 0 {
			break
		}
		slices.SortFunc(b.colours, func(x, y counted) int { return cmp.Compare(x.rgb[b.axis], y.rgb[b.axis]) })
		half := len(b.colours) / 2
		boxes = append(boxes[1:], newBox(b.colours[:half]), newBox(b.colours[half:]))
	}
	return boxes
}
