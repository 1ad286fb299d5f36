package systems

import (
	"slices"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/art"
)

// pageStride separates the four pages that a draw can read: see tween.kage.
const pageStride = 8192

// batchQuads is how many quads are sent at a time: enough to spread the cost of
// a call, and few enough to stay in cache while Ebitengine passes over them.
const batchQuads = 512

var quadIndices = func() (indices [6 * batchQuads]uint32) {
	for i := range indices {
		indices[i] = uint32(i/6*4) + [...]uint32{0, 1, 2, 1, 3, 2}[i%6]
	}
	return indices
}()

// A batch turns sprites into quads. It sends them a chunk at a time, and
// Ebitengine merges the chunks into one command.
type batch struct {
	vertices [batchQuads][4]ebiten.Vertex
	quads    uint
	pages    [4]*art.Page
	dst      *ebiten.Image
	level    level
	effect   *Effect
	options  ebiten.DrawTrianglesShaderOptions
}

func (b *batch) begin(dst *ebiten.Image, needs level, effect *Effect) {
	b.dst, b.level, b.effect = dst, needs, effect
}

func (b *batch) end() {
	b.flush()
	b.dst, b.effect, b.pages, b.options = nil, nil, [4]*art.Page{}, ebiten.DrawTrianglesShaderOptions{}
}

func (b *batch) flush() {
	if b.quads == 0 {
		return
	}
	for i, p := range b.pages {
		if b.options.Images[i] = nil; p != nil {
			b.options.Images[i] = texture(p)
		}
	}
	var shader *ebiten.Shader
	switch {
	case b.effect != nil:
		shader, b.options.Uniforms = b.effect.shader, b.effect.Uniforms
	case b.pages[1] != nil:
		shader = shaders[pagesLevel]()
	default:
		shader = shaders[b.level]()
	}
	b.dst.DrawTrianglesShader32(unsafe.Slice(&b.vertices[0][0], 4*b.quads), quadIndices[:6*b.quads], shader, &b.options)
	b.quads = 0
}

// bind makes two pages readable, and returns the offsets by which the shader knows them.
func (b *batch) bind(first, second *art.Page) (x1, y1, x2, y2 float32) {
	slot := func(p *art.Page) int {
		i := slices.IndexFunc(b.pages[:], func(bound *art.Page) bool { return bound == p || bound == nil })
		if i >= 0 {
			b.pages[i] = p
		}
		return i
	}
	i, j := slot(first), slot(second)
	if i < 0 || j < 0 {
		b.flush()
		b.pages = [4]*art.Page{}
		i, j = slot(first), slot(second)
	}
	return float32(i&1) * -pageStride, float32(i>>1) * -pageStride, float32(j&1) * -pageStride, float32(j>>1) * -pageStride
}

// draw draws sprites in order.
func (b *batch) draw(sprites []sprite, s *scene) {
	for i := range sprites {
		sp := &sprites[i]
		st := &s.styles[sp.style]
		if st.extra != 0 {
			s.extras[st.extra-1].draw(b, sp, st)
			continue
		}
		// Nearly always the frames have one outline, and are read just where they lie.
		first, second := sp.first, sp.second
		if c1, c2, page := first.Cell, second.Cell, b.pages[0]; c1.Page == page && c2.Page == page && !st.linear && b.effect == nil && *four(&first.Rect.X0) == *four(&second.Rect.X0) {
			b.quad(sp, st, &first.Rect, &c1.Area, &c2.Area)
		} else {
			b.fit(sp, st)
		}
	}
}

// A reading takes a point of a sprite to the place where one frame is sampled.
// A scale of 0 reads the page's blank.
type reading struct{ x, y, scale float32 }

// fit draws any pair of frames.
func (b *batch) fit(sp *sprite, st *style) {
	first, second := sp.first, sp.second
	if second == nil {
		second = first
	}
	c1, c2 := first.Cell, second.Cell
	r1 := reading{c1.Area.X0 - first.Rect.X0, c1.Area.Y0 - first.Rect.Y0, 1}
	r2 := reading{c2.Area.X0 - second.Rect.X0, c2.Area.Y0 - second.Rect.Y0, 1}
	if c1.Page != b.pages[0] || c2.Page != c1.Page {
		x1, y1, x2, y2 := b.bind(c1.Page, c2.Page)
		r1.x, r1.y, r2.x, r2.y = r1.x+x1, r1.y+y1, r2.x+x2, r2.y+y2
	}
	// Linear filtering spreads a frame by half a pixel, and an effect may by a whole one.
	var spread float32
	if b.effect != nil {
		spread = 1
	} else if st.linear {
		spread = 0.5
	}
	switch {
	case sp.second == nil:
		b.piece(sp, st, first.Rect.Grown(spread), r1, blank)
	case first == second || first.Rect == second.Rect:
		b.piece(sp, st, first.Rect.Grown(spread), r1, r2)
	case sp.fade == 0:
		b.piece(sp, st, first.Rect.Grown(spread), r1, r1)
	default:
		b.split(sp, st, first.Rect.Grown(spread), second.Rect.Grown(spread), r1, r2)
	}
}

var blank = reading{art.Blank, art.Blank, 0}

// split draws two frames of different outlines. Their edges cut the area into
// nine; each piece reads only the frames that cover it, and so no neighbour on
// the page. The pieces share their corners, so no seam can open.
func (b *batch) split(sp *sprite, st *style, first, second art.Rect, r1, r2 reading) {
	xs, ys := ordered(first.X0, first.X1, second.X0, second.X1), ordered(first.Y0, first.Y1, second.Y0, second.Y1)
	for row := range 3 {
		for column := range 3 {
			piece := art.Rect{X0: xs[column], Y0: ys[row], X1: xs[column+1], Y1: ys[row+1]}
			if piece.X0 == piece.X1 || piece.Y0 == piece.Y1 {
				continue
			}
			switch in1, in2 := piece.In(first), piece.In(second); {
			case in1 && in2:
				b.piece(sp, st, piece, r1, r2)
			case in1:
				b.piece(sp, st, piece, r1, blank)
			case in2:
				b.piece(sp, st, piece, blank, r2)
			}
		}
	}
}

func (b *batch) piece(sp *sprite, st *style, r art.Rect, first, second reading) {
	b.quad(sp, st, &r, first.over(r), second.over(r))
}

func (r reading) over(area art.Rect) *art.Rect {
	return &art.Rect{X0: r.x + area.X0*r.scale, Y0: r.y + area.Y0*r.scale, X1: r.x + area.X1*r.scale, Y1: r.y + area.Y1*r.scale}
}

// ordered merges a0 ≤ a1 with b0 ≤ b1.
func ordered(a0, a1, b0, b1 float32) [4]float32 {
	if b0 < a0 {
		a0, b0 = b0, a0
	}
	if b1 < a1 {
		a1, b1 = b1, a1
	}
	if a1 < b0 {
		a1, b0 = b0, a1
	}
	return [4]float32{a0, b0, a1, b1}
}

func (b *batch) quad(sp *sprite, st *style, r, first, second *art.Rect) {
	v := &b.vertices[b.quads%batchQuads]

	leftX, leftY, rightX, rightY := sp.x+r.X0*sp.ux, sp.y+r.X0*sp.uy, sp.x+r.X1*sp.ux, sp.y+r.X1*sp.uy
	topX, topY, bottomX, bottomY := r.Y0*sp.vx, r.Y0*sp.vy, r.Y1*sp.vx, r.Y1*sp.vy
	v[0].DstX, v[0].DstY, v[1].DstX, v[1].DstY = leftX+topX, leftY+topY, rightX+topX, rightY+topY
	v[2].DstX, v[2].DstY, v[3].DstX, v[3].DstY = leftX+bottomX, leftY+bottomY, rightX+bottomX, rightY+bottomY

	x0, y0, x1, y1 := first.X0, first.Y0, first.X1, first.Y1
	v[0].SrcX, v[0].SrcY, v[1].SrcX, v[1].SrcY, v[2].SrcX, v[2].SrcY, v[3].SrcX, v[3].SrcY = x0, y0, x1, y0, x0, y1, x1, y1
	x0, y0, x1, y1 = second.X0, second.Y0, second.X1, second.Y1
	v[0].Custom0, v[0].Custom1, v[1].Custom0, v[1].Custom1 = x0, y0, x1, y0
	v[2].Custom0, v[2].Custom1, v[3].Custom0, v[3].Custom1 = x0, y1, x1, y1

	fade, param := sp.fade, st.param
	if st.linear {
		fade += 2
	}
	v[0].Custom2, v[0].Custom3, v[1].Custom2, v[1].Custom3, v[2].Custom2, v[2].Custom3, v[3].Custom2, v[3].Custom3 = fade, param, fade, param, fade, param, fade, param
	*four(&v[0].ColorR) = *four(&st.r)
	*four(&v[1].ColorR) = *four(&st.r)
	*four(&v[2].ColorR) = *four(&st.r)
	*four(&v[3].ColorR) = *four(&st.r)
	if b.quads++; b.quads == batchQuads {
		b.flush()
	}
}

// four returns a field and the three after it as one value, which is moved or compared at once.
func four(first *float32) *[4]uint32 { return (*[4]uint32)(unsafe.Pointer(first)) }
