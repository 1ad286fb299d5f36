package systems

import (
	"encoding/binary"
	"unsafe"

	"github.com/parapara/parapara/internal/art"
)

// quad draws an area of a sprite, which mixes two areas of the pages. tween.kage says what a vertex holds.
func (b *batch) quad(sp *sprite, st *style, r, first, second *art.Rect) {
	v := &b.vertices[b.quads%batchQuads]

	leftX, leftY, rightX, rightY := sp.x+r.X0*sp.ux, sp.y+r.X0*sp.uy, sp.x+r.X1*sp.ux, sp.y+r.X1*sp.uy
	topX, topY, bottomX, bottomY := r.Y0*sp.vx, r.Y0*sp.vy, r.Y1*sp.vx, r.Y1*sp.vy
	v[0].DstX, v[0].DstY, v[1].DstX, v[1].DstY = leftX+topX, leftY+topY, rightX+topX, rightY+topY
	v[2].DstX, v[2].DstY, v[3].DstX, v[3].DstY = leftX+bottomX, leftY+bottomY, rightX+bottomX, rightY+bottomY

	corners(&v[0].SrcX, &v[1].SrcX, &v[2].SrcX, &v[3].SrcX, first)
	corners(&v[0].Custom0, &v[1].Custom0, &v[2].Custom0, &v[3].Custom0, second)

	fade, param := sp.fade, st.param
	if st.linear {
		fade += 2
	}
	v[0].Custom2, v[0].Custom3, v[1].Custom2, v[1].Custom3 = fade, param, fade, param
	v[2].Custom2, v[2].Custom3, v[3].Custom2, v[3].Custom3 = fade, param, fade, param
	*four(&v[0].ColorR) = *four(&st.r)
	*four(&v[1].ColorR) = *four(&st.r)
	*four(&v[2].ColorR) = *four(&st.r)
	*four(&v[3].ColorR) = *four(&st.r)
	if b.quads++; b.quads == batchQuads {
		b.flush()
	}
}

// corners writes the corners of r. Each goes to an x, and the y that follows it.
func corners(topLeft, topRight, bottomLeft, bottomRight *float32, r *art.Rect) {
	from, to := *two(&r.X0), *two(&r.X1)
	across := (from ^ to) & firstOfTwo
	*two(topLeft), *two(topRight), *two(bottomLeft), *two(bottomRight) = from, from^across, to^across, to
}

// two and four return neighbouring fields as one value. Go would move and compare them one by one.
func two(first *float32) *uint64     { return (*uint64)(unsafe.Pointer(first)) }
func four(first *float32) *[4]uint32 { return (*[4]uint32)(unsafe.Pointer(first)) }

var firstOfTwo = binary.NativeEndian.Uint64([]byte{255, 255, 255, 255, 0, 0, 0, 0})
