package anim

import (
	"maps"

	"github.com/parapara/parapara/internal/keys"
)

// Shapes is what may differ by direction. The fields mean what [Spec]'s do.
type Shapes struct {
	Pivot  map[int]Point
	Boxes  map[string]map[int]Rect
	Points map[string]map[int]Point
	Angles map[string]map[int]float64
}

func (s *Spec) commonShapes() Shapes { return Shapes{s.Pivot, s.Boxes, s.Points, s.Angles} }

func (s Shapes) clone() Shapes {
	return Shapes{maps.Clone(s.Pivot), cloneEach(s.Boxes, maps.Clone), cloneEach(s.Points, maps.Clone), cloneEach(s.Angles, maps.Clone)}
}

// under returns s with what top has in place of its own.
func (s Shapes) under(top Shapes) Shapes {
	if top.Pivot != nil {
		s.Pivot = top.Pivot
	}
	return Shapes{s.Pivot, overlaid(s.Boxes, top.Boxes), overlaid(s.Points, top.Points), overlaid(s.Angles, top.Angles)}
}

func overlaid[K comparable, V any](below, above map[K]V) map[K]V {
	if len(above) == 0 {
		return below
	}
	all := maps.Clone(above)
	for name, v := range below {
		if _, ok := all[name]; !ok {
			all[name] = v
		}
	}
	return all
}

// mirrored returns the shapes of a frame's mirror image.
func (s Shapes) mirrored(width float64) Shapes {
	m := s.clone()
	mirrorPoints := func(byFrame map[int]Point) {
		for frame, p := range byFrame {
			byFrame[frame] = Point{width - p.X, p.Y}
		}
	}
	mirrorPoints(m.Pivot)
	for _, byFrame := range m.Points {
		mirrorPoints(byFrame)
	}
	for _, byFrame := range m.Boxes {
		for frame, r := range byFrame {
			byFrame[frame] = Rect{width - r.X - r.W, r.Y, r.W, r.H}
		}
	}
	for _, byFrame := range m.Angles {
		for frame, degrees := range byFrame {
			byFrame[frame] = -degrees
		}
	}
	return m
}

// settleShapes works out each direction's shapes.
func (c *contents) settleShapes() {
	common := c.spec.commonShapes()
	if c.spec.Anchor != "" {
		x, y := keys.AnchorIn(string(c.spec.Anchor), c.spec.FrameSize)
		common.Pivot = overlaid(map[int]Point{EveryFrame: {x, y}}, common.Pivot)
	}
	if c.directions == nil {
		c.shapes = []Shapes{common}
		return
	}
	for variation, d := range c.directions {
		below := common
		if source := c.sourceOf(variation); source != variation {
			below = c.shapes[source].mirrored(float64(c.spec.FrameSize.X))
		}
		c.shapes = append(c.shapes, below.under(c.spec.ByDirection[d]))
	}
}

func (c *contents) shapesOf(variation int) *Shapes { return &c.shapes[min(variation, len(c.shapes)-1)] }

func (s *State) shapes() *Shapes { return s.playing.shapesOf(s.VariationIndex()) }
