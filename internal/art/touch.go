package art

import (
	"image"
	"math"
)

// Touches reports whether the i-th frame plainly shows at a point, in units from
// its pivot: whether it is at least a tenth opaque there or, as light, a tenth bright.
func (c *Clip) Touches(i int, u, v float64) bool {
	frame, pivot := &c.Frames[i], c.Shapes[i].Pivot
	x, y := math.Floor(u*c.Density+pivot.X), math.Floor(v*c.Density+pivot.Y)
	ink := frame.Ink()
	inside := x >= float64(ink.Min.X) && x < float64(ink.Max.X) && y >= float64(ink.Min.Y) && y < float64(ink.Max.Y)
	if !inside {
		return false
	}
	pixel := frame.Premultiplied(image.Rect(int(x), int(y), int(x)+1, int(y)+1)).Pix
	const leastStrength = 26
	light := max(pixel[0], pixel[1], pixel[2])
	return light >= leastStrength || float32(pixel[3])*(1-c.Additive) >= leastStrength
}
