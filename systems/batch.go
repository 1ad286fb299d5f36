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
const batchQuads = 2048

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
