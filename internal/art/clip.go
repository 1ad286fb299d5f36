package art

import (
	"fmt"
	"image"
	"iter"
	"math"
	"sync"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/geom"
)

// A Clip is the drawable side of one type.
type Clip struct {
	// For sets all but Frames. What drawing reads comes first, and lies together.
	ID        ID
	Additive  float32
	PerTexel  float32 // units: 1 / Density
	Sampling  Sampling
	Doubled   bool // every frame has an @2x copy
	Smooth    bool // every frame is
	Moves     bool // it has Motions
	OnGrid    bool // every pivot is on a corner of a pixel
	tiles     bool
	tilesOnce sync.Once

	Frames      []Frame // one variation after another
	Painted     bool
	Density     float64 // pixels to a unit
	Size        image.Point
	LargestSide int     // of any frame's ink
	Shapes      []Shape // by frame
	Motions     []Motion
	reach       float64
}

// A Shape is how one type places one of its frames.
type Shape struct {
	Pivot anim.Point

	// Box is the area of the canvas that goes on the GPU: the frame's ink, and
	// clear padding to cover that of the frames which it fades with. Two frames
	// that cover each other's ink are drawn as one quad, and others as up to nine.
	Box image.Rectangle

	// Next is the frame that this one usually fades into, or its own index.
	Next int
}

// Doubled returns the shape of a frame's @2x copy.
func (s *Shape) Doubled() Shape {
	return Shape{Pivot: anim.Point{X: 2 * s.Pivot.X, Y: 2 * s.Pivot.Y}, Box: doubled(s.Box)}
}

// New returns the art of some frames, for a spec. [anim.New] makes it drawable.
func New(frames []Frame) *Clip { return &Clip{Frames: frames} }

// For implements [anim.Art].
func (c *Clip) For(spec anim.Spec, plan anim.ArtPlan) (anim.Art, error) {
	if total := spec.FrameAmount * spec.VariationAmount; total != len(c.Frames) {
		return nil, fmt.Errorf("frame_amount × variation_amount is %d, but there are %d images", total, len(c.Frames))
	}
	frames := c.withMirrors(plan.Mirrors, spec.FrameAmount, spec.FrameSize.X)
	shown := &Clip{
		Frames:   frames,
		Additive: float32(spec.Additive),
		Sampling: SamplingOf(spec.Filter, spec.Style),
		PerTexel: float32(1 / spec.Density),
		Painted:  spec.Style == anim.Painted,
		Density:  spec.Density,
		Doubled:  true,
		Smooth:   true,
		OnGrid:   true,
		Size:     spec.FrameSize,
		Shapes:   make([]Shape, len(frames)),
	}
	shown.takeID()
	farthest := 0.0 // squared
	for i := range shown.Shapes {
		shown.Shapes[i] = Shape{Pivot: plan.Pivot(i), Box: frames[i].Ink(), Next: i}
		shown.note(&frames[i], shown.Shapes[i].Pivot)
		ink := shown.Ink(i)
		x, y := float64(max(-ink.X0, ink.X1)), float64(max(-ink.Y0, ink.Y1))
		farthest = max(farthest, x*x+y*y)
	}
	shown.reach = math.Sqrt(farthest)
	if !spec.NoTween {
		shown.padPairs(plan.Pairs, spec.FrameAmount)
	}
	if spec.Motion && !spec.NoTween {
		if err := shown.findMotions(plan.Pairs, spec.FrameAmount, c.Motions); err != nil {
			return nil, err
		}
	}
	return shown, nil
}

func (c *Clip) note(f *Frame, pivot anim.Point) {
	c.OnGrid = c.OnGrid && pivot.X == math.Floor(pivot.X) && pivot.Y == math.Floor(pivot.Y)
	c.Doubled = c.Doubled && f.Double != nil
	c.Smooth = c.Smooth && f.Cell.Smooth
	c.LargestSide = max(c.LargestSide, f.Cell.Ink.Dx(), f.Cell.Ink.Dy())
}

// Tiles reports whether some frame has TilingSides.
func (c *Clip) Tiles() bool {
	c.tilesOnce.Do(c.findTiles)
	return c.tiles
}

func (c *Clip) findTiles() {
	for i := 0; i < len(c.Frames) && !c.tiles; i++ {
		c.tiles = c.TilingSides(&c.Frames[i]) != 0
	}
}

// TilingSides returns the sides on which a frame may meet another, as tiles do:
// those where its ink reaches its canvas. A painted shape that only touches is no tile.
func (c *Clip) TilingSides(f *Frame) Sides {
	if f.Cell.Ink.Empty() {
		return 0
	}
	sides := SharedSides(f.Ink(), f.Canvas)
	if c.Painted && sides != 0 {
		return sides & f.Cell.Solid()
	}
	return sides
}

// padPairs grows each frame's box to cover the frames that it fades with.
func (c *Clip) padPairs(pairs iter.Seq2[int, int], framesPerVariation int) {
	for frame, next := range pairs {
		for offset := 0; offset < len(c.Frames); offset += framesPerVariation {
			c.padToCover(offset+frame, offset+next)
			c.padToCover(offset+next, offset+frame)
			c.Shapes[offset+frame].Next = offset + next
		}
	}
}

// mostPaddedSide leaves room for a border.
const mostPaddedSide = MaxSide - 8

// padToCover grows the i-th frame's box, if that is cheap in memory.
func (c *Clip) padToCover(i, other int) {
	const (
		mostGrowth   = 1.5
		alwaysPadded = 32 * 32 // pixels
	)
	box := c.Shapes[i].Box.Union(c.inkAsSeenFrom(i, other))
	pixels := float64(Area(box.Size()))
	cheap := pixels <= alwaysPadded || pixels <= mostGrowth*float64(Area(c.Frames[i].Cell.Ink.Size()))
	if cheap && max(box.Dx(), box.Dy()) <= mostPaddedSide {
		c.Shapes[i].Box = box
	}
}

// inkAsSeenFrom returns the area of the i-th frame's canvas that the other's ink covers, pivot on pivot.
func (c *Clip) inkAsSeenFrom(i, other int) image.Rectangle {
	return c.asSeenFrom(i, other, c.Frames[other].Ink())
}

// asSeenFrom is inkAsSeenFrom for any area of the other's canvas.
func (c *Clip) asSeenFrom(i, other int, area image.Rectangle) image.Rectangle {
	own, theirs := c.Shapes[i].Pivot, c.Shapes[other].Pivot
	if own == theirs || area.Empty() {
		return area
	}
	dx, dy := own.X-theirs.X, own.Y-theirs.Y
	return image.Rectangle{
		Min: area.Min.Add(image.Pt(int(math.Floor(dx)), int(math.Floor(dy)))),
		Max: area.Max.Add(image.Pt(int(math.Ceil(dx)), int(math.Ceil(dy)))),
	}
}

// Ink returns what the i-th frame draws, in units from its pivot.
func (c *Clip) Ink(i int) geom.Rect { return c.InUnits(i, c.Frames[i].Ink()) }

// InUnits returns an area of the i-th frame's canvas, in units from its pivot.
func (c *Clip) InUnits(i int, area image.Rectangle) geom.Rect {
	if area.Empty() {
		return geom.Rect{}
	}
	pivot := c.Shapes[i].Pivot
	return geom.Rect{
		X0: float32((float64(area.Min.X) - pivot.X) / c.Density),
		Y0: float32((float64(area.Min.Y) - pivot.Y) / c.Density),
		X1: float32((float64(area.Max.X) - pivot.X) / c.Density),
		Y1: float32((float64(area.Max.Y) - pivot.Y) / c.Density),
	}
}

// Image implements [anim.Art].
func (c *Clip) Image(i int) *image.NRGBA { return c.Frames[i].Image() }

// Origin implements [anim.Art].
func (c *Clip) Origin(i int) (number int, area image.Rectangle) {
	return c.Frames[i].Number, c.Frames[i].Canvas
}

// Reach implements [anim.Art].
func (c *Clip) Reach() float64 { return c.reach }

// Preloader sends a clip to the GPU. Package render sets it as it is linked. In
// a program without that package nothing can be drawn, so nothing needs sending.
var Preloader = func(*Clip) (finish func()) { return func() {} }

// Preload implements [anim.Art].
func (c *Clip) Preload() (finish func()) { return Preloader(c) }
