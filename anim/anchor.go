package anim

import (
	"image"
	"strings"
)

// An Anchor is a side or a corner of a frame: "top_left", "top", "top_right", "left",
// "center", "right", "bottom_left", "bottom" or "bottom_right". The default is the centre.
type Anchor string

// In returns where the anchor is, in a frame of some size.
func (a Anchor) In(size image.Point) Point {
	p := Point{float64(size.X) / 2, float64(size.Y) / 2}
	switch {
	case strings.HasSuffix(string(a), "left"):
		p.X = 0
	case strings.HasSuffix(string(a), "right"):
		p.X = float64(size.X)
	}
	switch {
	case strings.HasPrefix(string(a), "top"):
		p.Y = 0
	case strings.HasPrefix(string(a), "bottom"):
		p.Y = float64(size.Y)
	}
	return p
}
