package art

import (
	"fmt"
	"image"
	"iter"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/parapara/parapara/internal/motion"
)

// A Motion is how one frame of a clip moves into another. It serves both ways.
type Motion struct {
	First, Second int
	Area          image.Rectangle // of the first frame's canvas, which the field spans
	Field         *Cell           // a motion.Field; nil where no motion explains the pair

	key motionKey
}

// A motionKey is all that a field depends on.
type motionKey struct {
	first, second *Cell
	shift         image.Point // from the first cut's corner to the second's, pivot on pivot
	mostNodes     int
}

const (
	// fieldShare is the most memory that a clip's fields take, as a share of its frames'.
	fieldShare = 1.0 / 8

	// mostMotionPixels bounds the time to find a clip's fields, to under a minute on one core.
	mostMotionPixels = 1 << 28
)

// findMotions gives the clip a motion for each pair that has one. known are those of the clip that it is made from.
func (c *Clip) findMotions(pairs iter.Seq2[int, int], framesPerVariation int, known []Motion) error {
	all, pixels := c.listMotions(pairs, framesPerVariation)
	if pixels > mostMotionPixels {
		return fmt.Errorf("motion: the pairs of frames cover %d pixels; the limit is %d", pixels, mostMotionPixels)
	}
	nodesPerPixel := fieldShare * float64(c.pixels()) / float64(max(pixels, 1))
	for i := range all {
		all[i].key.mostNodes = int(min(nodesPerPixel, 1) * float64(Area(all[i].Area.Size())))
	}
	c.findFields(all, known)
	for _, m := range all {
		if m.Field != nil {
			c.padToCoverMotion(&m)
			c.Moves = true
			c.Motions = append(c.Motions, m)
		}
	}
	return nil
}

func (c *Clip) pixels() (n int64) {
	for i := range c.Frames {
		n += Area(c.Frames[i].Canvas.Size())
	}
	return n
}

// listMotions returns the pairs that may have motion, once each, and the pixels that they cover.
func (c *Clip) listMotions(pairs iter.Seq2[int, int], framesPerVariation int) (all []Motion, pixels int64) {
	listed := map[[2]int]bool{}
	for frame, next := range pairs {
		if listed[[2]int{next, frame}] {
			continue
		}
		listed[[2]int{frame, next}] = true
		for offset := 0; offset < len(c.Frames) && pixels <= mostMotionPixels; offset += framesPerVariation {
			m, ok := c.motionBetween(offset+frame, offset+next)
			if ok {
				all = append(all, m)
				pixels += Area(m.Area.Size())
			}
		}
	}
	return all, pixels
}

// motionBetween returns a motion without its field, unless the frames are blank, the same, or far apart.
func (c *Clip) motionBetween(first, second int) (m Motion, ok bool) {
	a, b := &c.Frames[first], &c.Frames[second]
	m = Motion{First: first, Second: second}
	m.Area = a.Ink().Union(c.inkAsSeenFrom(first, second)).Inset(-motion.Margin)
	m.key = motionKey{first: a.Cell, second: b.Cell, shift: b.At.Add(c.pivotShift(first, second)).Sub(a.At)}

	const mostSpread = 8 // of the area, over the inks'
	inks := Area(a.Ink().Inset(-motion.Margin).Size()) + Area(b.Ink().Inset(-motion.Margin).Size())
	blank := a.Cell.Ink.Empty() || b.Cell.Ink.Empty()
	same := a.Cell == b.Cell && m.key.shift == image.Point{}
	farApart := Area(m.Area.Size()) > mostSpread*inks || max(m.Area.Dx(), m.Area.Dy()) > mostPaddedSide
	return m, !blank && !same && !farApart
}

// pivotShift returns what takes the other frame's canvas to the i-th's, pivot on pivot, to the nearest pixel.
func (c *Clip) pivotShift(i, other int) image.Point {
	own, theirs := c.Shapes[i].Pivot, c.Shapes[other].Pivot
	return image.Pt(int(math.Round(own.X-theirs.X)), int(math.Round(own.Y-theirs.Y)))
}

// findFields finds each different field once, on every core.
func (c *Clip) findFields(all, known []Motion) {
	first := map[motionKey]*Motion{}
	for i := range known {
		first[known[i].key] = &known[i]
	}
	var wanted []*Motion
	for i := range all {
		if m := &all[i]; first[m.key] == nil {
			first[m.key] = m
			wanted = append(wanted, m)
		}
	}
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(wanted)) {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(wanted)); i = taken.Add(1) - 1 {
				wanted[i].Field = c.findField(wanted[i])
			}
		})
	}
	workers.Wait()
	for i := range all {
		all[i].Field = first[all[i].key].Field
	}
}

func (c *Clip) findField(m *Motion) *Cell {
	first, second := c.FramesOver(m.Area, m.First, m.Second)
	field := motion.Find(first, second, m.key.mostNodes)
	if field == nil {
		return nil
	}
	return &Cell{Cut: Cut{Source: field, Rect: field.Rect}, Ink: field.Rect}
}

// FramesOver returns an area of one frame's canvas, and what another frame has there, pivot on pivot.
func (c *Clip) FramesOver(area image.Rectangle, i, other int) (own, theirs *image.RGBA) {
	theirs = c.Frames[other].Premultiplied(area.Sub(c.pivotShift(i, other)))
	theirs.Rect = area
	return c.Frames[i].Premultiplied(area), theirs
}

// padToCoverMotion grows both frames' boxes over the area, since a moved read may be anywhere in it.
func (c *Clip) padToCoverMotion(m *Motion) {
	first, second := &c.Shapes[m.First], &c.Shapes[m.Second]
	first.Box = paddedTo(first.Box, m.Area)
	second.Box = paddedTo(second.Box, c.asSeenFrom(m.Second, m.First, m.Area))
}

func paddedTo(box, area image.Rectangle) image.Rectangle {
	padded := box.Union(area)
	if max(padded.Dx(), padded.Dy()) > mostPaddedSide {
		return box
	}
	return padded
}
