package pages

import (
	"image"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/geom"
)

// A Version is one way to have a clip on the GPU: at a mip level, with a kind of
// edges. Only those that are drawn, or preloaded, are sent.
type Version uint8

// Edges says how far beyond its ink a frame is drawn, and what lies there.
type Edges uint8

const (
	// Exact frames end with their ink. They are for the nearest filter.
	Exact Edges = iota
	// Soft frames go half a texel further, in which a filter fades them out.
	Soft
	// Tiling frames are Soft, but for the sides that may meet another frame's.
	// Those end with their ink at full strength, or a seam would show.
	Tiling
	// Outlined frames go a whole texel further, which is room for an effect.
	Outlined

	kindsOfEdges = iota
)

// The mip levels. art.Reduction describes those from 0 on.
const (
	DoubleLevel = -1 // the @2x copy
	LastLevel   = 23 // where the largest frame is one texel
)

// VersionOf returns a version.
func VersionOf(level int, edges Edges) Version {
	return Version((level-DoubleLevel)*kindsOfEdges + int(edges))
}

// Level returns the mip level.
func (v Version) Level() int { return int(v)/kindsOfEdges + DoubleLevel }

func (v Version) edges() Edges { return Edges(v % kindsOfEdges) }

// fitting returns v or, on a GPU whose largest page is too small for that, a coarser level.
func (v Version) fitting(clip *art.Clip) Version {
	level := v.Level()
	if level == DoubleLevel && 2*clip.LargestSide > min(art.MaxSide, LargestSide()) {
		level = 0
	}
	for float64(clip.LargestSide)/art.TexelSide(level) > float64(LargestSide()) {
		level = max(level, 0) + 1
	}
	return VersionOf(level, v.edges())
}

// A layout is how one frame is cut into texels, for one version.
type layout struct {
	art.Reduction
	edges Edges
	bare  bool // it is a field, which is never read outside, and needs no border

	box            image.Rectangle // the texels that it would like on its page
	perUnit        float64         // texels to a unit of the world
	pivotX, pivotY float64         // in texels
}

func layoutOf(clip *art.Clip, i int, v Version) layout {
	frame, shape := clip.Frames[i], clip.Shapes[i]
	level, perUnit := v.Level(), clip.Density
	if level == DoubleLevel {
		frame, shape = frame.Doubled(), shape.Doubled()
		level, perUnit = 0, 2*perUnit
	}
	l := layout{edges: v.edges()}
	l.Reduction = art.Reduction{Cell: frame.Cell, Level: level, At: frame.At}
	l.perUnit = perUnit / l.TexelSide()

	box := shape.Box.Union(frame.Ink())
	if l.edges == Exact || l.edges == Tiling { // so that the two share their tiles
		l.Hard = clip.TilingSides(&frame) & art.SharedSides(box, frame.Ink())
	}
	if level == 0 { // then frames share a tile wherever they are on their canvases
		box = box.Sub(l.At)
		shape.Pivot.X -= float64(l.At.X)
		shape.Pivot.Y -= float64(l.At.Y)
		l.At = image.Point{}
	}
	l.box = l.Texels(box)
	l.pivotX = shape.Pivot.X / l.TexelSide()
	l.pivotY = shape.Pivot.Y / l.TexelSide()
	return l
}

// overlap is how far, in texels, a hard side goes under its neighbour, lest rounding open a crack.
const overlap = 1.0 / 256

// drawn returns the area that is drawn for some texels, in units from the pivot.
func (l *layout) drawn(texels image.Rectangle) geom.Rect {
	if texels.Empty() {
		return geom.Rect{}
	}
	var margin float64
	switch l.edges {
	case Soft, Tiling:
		margin = 0.5
	case Outlined:
		margin = 1
		if l.Level > 0 { // an effect's reads are filtered there, and must stay within the borders
			margin = 0.75
		}
	}
	ink := l.Ink()
	end := func(side art.Sides, texel, inkPixel int, outwards, pivot float64) float32 {
		at := float64(texel) + outwards*margin
		if l.edges == Tiling && l.Hard&side != 0 {
			at = float64(inkPixel)/l.TexelSide() + outwards*overlap
		}
		return float32((at - pivot) / l.perUnit)
	}
	return geom.Rect{
		X0: end(art.Left, texels.Min.X, ink.Min.X, -1, l.pivotX),
		Y0: end(art.Top, texels.Min.Y, ink.Min.Y, -1, l.pivotY),
		X1: end(art.Right, texels.Max.X, ink.Max.X, 1, l.pivotX),
		Y1: end(art.Bottom, texels.Max.Y, ink.Max.Y, 1, l.pivotY),
	}
}
