package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/geom"
)

// All that differs between sprites rides in their vertices, since a uniform would
// cost a GPU command for each. A vertex has twelve numbers:
//
//	Dst            the corner on the screen
//	Src            the same corner of the first frame, on its page
//	Custom0, 1     the same corner of the second frame
//	Custom2        2 × code + 0.5 + fade
//	Custom3        the sprite's Param
//	Color          the tint, premultiplied; an alpha of shapeOnly asks for a flash
//
// The code is the filter, plus 64 × the first frame's slot, plus 256 × the
// second's. So a linear sprite, 28% of the way from a frame in slot 0 to one in
// slot 1, has the code 32 + 0 + 256, and a Custom2 of 576.78. The 0.5 keeps a
// fade of 0 clear of the next code down, as a GPU may interpolate even equal
// numbers inexactly. motion.go and cover.go have two more encodings.

// A filter is the side of the square that a sample averages, in 32nds of a texel.
// Each code above linear is linear at one more mip level.
type filter uint8

const (
	nearest filter = 0
	linear  filter = 32
)

func linearAt(level int) filter { return linear + filter(max(level, 0)) }

// shapeOnly is the alpha that draws the sprite's shape in the tint's colour, as light.
const shapeOnly = -1

func slotsCode(firstSlot, secondSlot int) int { return 64*firstSlot + 256*secondSlot }

func packedFade(fade float32, code int) float32 { return float32(2*code) + 0.5 + fade }

// A reading takes a point of a sprite to the place where one frame is sampled.
type reading struct {
	x, y  float32
	scale float32 // 0 reads one place for every point
}

// A quad's corners are top left, top right, bottom left and bottom right. Whole
// vertices would be built and then copied, so these store field by field.
type quad [4]ebiten.Vertex

// An offset is a distance on the screen.
type offset struct{ x, y float32 }

// across returns the offset from the screen's corner to a point u units right of the pivot.
func (sp *sprite) across(u float32) offset { return offset{sp.x + u*sp.ux, sp.y + u*sp.uy} }

// down returns the offset for v units down the sprite.
func (sp *sprite) down(v float32) offset { return offset{v * sp.vx, v * sp.vy} }

func (v *quad) setTop(left, right, down offset) {
	v[0].DstX, v[0].DstY = left.x+down.x, left.y+down.y
	v[1].DstX, v[1].DstY = right.x+down.x, right.y+down.y
}

func (v *quad) setBottom(left, right, down offset) {
	v[2].DstX, v[2].DstY = left.x+down.x, left.y+down.y
	v[3].DstX, v[3].DstY = right.x+down.x, right.y+down.y
}

func (v *quad) setFirst(a geom.Rect) {
	v[0].SrcX, v[0].SrcY = a.X0, a.Y0
	v[1].SrcX, v[1].SrcY = a.X1, a.Y0
	v[2].SrcX, v[2].SrcY = a.X0, a.Y1
	v[3].SrcX, v[3].SrcY = a.X1, a.Y1
}

func (v *quad) setSecond(a geom.Rect) {
	v[0].Custom0, v[0].Custom1 = a.X0, a.Y0
	v[1].Custom0, v[1].Custom1 = a.X1, a.Y0
	v[2].Custom0, v[2].Custom1 = a.X0, a.Y1
	v[3].Custom0, v[3].Custom1 = a.X1, a.Y1
}

func (v *quad) setFade(packed float32) {
	v[0].Custom2, v[1].Custom2 = packed, packed
	v[2].Custom2, v[3].Custom2 = packed, packed
}

func (v *quad) setParam(param float32) {
	v[0].Custom3, v[1].Custom3 = param, param
	v[2].Custom3, v[3].Custom3 = param, param
}

// setTint gives every corner one colour.
func (v *quad) setTint(c rgba) {
	v.setRedGreen(everywhere(c.r, c.g))
	v.setBlueAlpha(everywhere(c.b, c.a))
}

// everywhere returns the area whose corners are all (x, y).
func everywhere(x, y float32) geom.Rect { return geom.Rect{X0: x, Y0: y, X1: x, Y1: y} }

func (v *quad) setRedGreen(a geom.Rect) {
	v[0].ColorR, v[0].ColorG = a.X0, a.Y0
	v[1].ColorR, v[1].ColorG = a.X1, a.Y0
	v[2].ColorR, v[2].ColorG = a.X0, a.Y1
	v[3].ColorR, v[3].ColorG = a.X1, a.Y1
}

func (v *quad) setBlueAlpha(a geom.Rect) {
	v[0].ColorB, v[0].ColorA = a.X0, a.Y0
	v[1].ColorB, v[1].ColorA = a.X1, a.Y0
	v[2].ColorB, v[2].ColorA = a.X0, a.Y1
	v[3].ColorB, v[3].ColorA = a.X1, a.Y1
}

// of returns where an area of the sprite is on the page.
func (r reading) of(area geom.Rect) geom.Rect {
	return geom.Rect{
		X0: r.x + area.X0*r.scale,
		Y0: r.y + area.Y0*r.scale,
		X1: r.x + area.X1*r.scale,
		Y1: r.y + area.Y1*r.scale,
	}
}
