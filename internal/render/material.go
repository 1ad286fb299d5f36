package render

import (
	"regexp"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/pages"
)

// A material is all that the quads of one GPU command have in common: a shader,
// whose features also say how vertices are encoded, and its images.
type material struct {
	features features
	effect   *Effect // or nil
	uniforms map[string]any
	pages    [slots]*pages.Page
	fields   *pages.Page // with moves, in the last slot
}

// slots is the number of images that Ebitengine gives a shader.
const slots = 4

// bind returns the slot in which the shader finds a page, or false if all are taken.
func (m *material) bind(page *pages.Page) (slot int, ok bool) {
	frames := m.pages[:]
	if m.features&moves != 0 {
		frames = m.pages[:fieldSlot]
	}
	for slot, bound := range frames {
		if bound == page {
			return slot, true
		}
		if bound == nil {
			m.pages[slot] = page
			m.features |= featuresFor(slot, page)
			return slot, true
		}
	}
	return 0, false
}

func featuresFor(slot int, page *pages.Page) features {
	switch {
	case slot > 1 || page.Borderless:
		return fourPages
	case slot == 1:
		return twoPages
	}
	return 0
}

// hasFreedPage reports whether a page has gone since it was bound.
func (m *material) hasFreedPage() bool {
	for _, p := range m.pages {
		if p != nil && p.Texture == nil {
			return true
		}
	}
	return m.fields != nil && m.fields.Texture == nil
}

// unbind frees the slots.
func (m *material) unbind() {
	m.pages = [slots]*pages.Page{}
	m.fields = nil
}

// draw sends triangles to Ebitengine, which merges them with the last if the material is the same.
func (m *material) draw(dst *ebiten.Image, vertices []ebiten.Vertex, indices []uint32) {
	options := ebiten.DrawTrianglesShaderOptions{Uniforms: m.uniforms}
	for slot, p := range m.pages {
		if p != nil {
			options.Images[slot] = p.Texture
		}
	}
	if m.fields != nil {
		options.Images[fieldSlot] = m.fields.Texture
	}
	dst.DrawTrianglesShader32(vertices, indices, m.shader(), &options)
}

// builtIn holds the shaders without an effect, once they are compiled. The pages' lock guards it.
var builtIn [featureSets]*ebiten.Shader

func (m *material) shader() *ebiten.Shader {
	f := m.features.complete()
	compiled := &builtIn[f]
	if m.effect != nil {
		compiled = &m.effect.shaders[f]
	}
	if *compiled != nil {
		return *compiled
	}
	source := f.source()
	if m.effect != nil {
		source = m.effect.source(f)
	}
	*compiled = mustCompile(source)
	return *compiled
}

// mustCompile cannot fail on an effect either: that has compiled once, and features change no names.
func mustCompile(source string) *ebiten.Shader {
	shader, err := ebiten.NewShader([]byte(source))
	if err != nil {
		panic("parapara: a shader does not compile: " + err.Error())
	}
	return shader
}

// warm draws once with a shader, as Ebitengine puts off compiling it until then.
func warm(shader *ebiten.Shader) {
	triangle := []ebiten.Vertex{{}, {DstX: 2}, {DstY: 2}}
	pages.Sink().DrawTrianglesShader(triangle, []uint16{0, 1, 2}, shader, nil)
}

// An Effect is a game's own Kage code, with a shader for each set of features that it has been drawn with.
type Effect struct {
	kage    string
	shaders [featureSets]*ebiten.Shader
}

var unitDirective = regexp.MustCompile(`(?m)^[ \t]*//kage:unit\s+pixels[ \t\r]*$`)

// NewEffect compiles a program that has the function Effect.
func NewEffect(kage []byte) (*Effect, error) {
	e := &Effect{kage: unitDirective.ReplaceAllString(string(kage), "")} // spriteKage has its own
	shader, err := ebiten.NewShader([]byte(e.source(fades.complete())))
	if err != nil {
		return nil, err
	}
	pages.Lock()
	defer pages.Unlock()
	e.shaders[fades.complete()] = shader
	warm(shader)
	return e, nil
}

// source puts the effect first, so that its errors have its own line numbers.
func (e *Effect) source(f features) string { return e.kage + f.constants(true) + spriteKage }
