package keys

import (
	"image"
	"strings"
)

// AnchorIn returns where one of [Pivot]'s words is, in a frame of some size.
func AnchorIn(word string, size image.Point) (x, y float64) {
	x, y = float64(size.X)/2, float64(size.Y)/2
	switch {
	case strings.HasSuffix(word, "left"):
		x = 0
	case strings.HasSuffix(word, "right"):
		x = float64(size.X)
	}
	switch {
	case strings.HasPrefix(word, "top"):
		y = 0
	case strings.HasPrefix(word, "bottom"):
		y = float64(size.Y)
	}
	return x, y
}
