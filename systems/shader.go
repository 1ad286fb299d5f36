package systems

import (
	_ "embed"
	"fmt"
	"regexp"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed tween.kage
var tweenKage string

const noEffect = "package main\nfunc Effect(color vec4, src vec2, pair vec4) vec4 { return color }"

// A level is how much of the shader a draw needs. Each includes those before it.
// A software rasteriser pays for every branch, taken or not.
type level uint8

const (
	plainLevel level = iota
	fadeLevel
	linearLevel
	pagesLevel
)

var shaders = [...]func() *ebiten.Shader{builtIn(plainLevel), builtIn(fadeLevel), builtIn(linearLevel), builtIn(pagesLevel)}

func builtIn(l level) func() *ebiten.Shader {
	return sync.OnceValue(func() *ebiten.Shader {
		shader, err := compile(noEffect, l)
		if err != nil {
			panic("systems: the built-in shader does not compile: " + err.Error())
		}
		return shader
	})
}

// compile puts the effect first, so that its errors have its own line numbers.
func compile(effect string, l level) (*ebiten.Shader, error) {
	return ebiten.NewShader(fmt.Appendf(nil, "%s\nconst ppFades = %t\nconst ppFilters = %t\nconst ppPages = %t\n%s",
		effect, l >= fadeLevel, l >= linearLevel, l >= pagesLevel, tweenKage))
}

var warmShaders = sync.OnceFunc(func() {
	for _, shader := range shaders {
		warm(shader(), ebiten.NewImage(1, 1))
	}
})

var warmTarget = sync.OnceValue(func() *ebiten.Image { return ebiten.NewImage(1, 1) })

// warm draws once with a shader and an image. Ebitengine puts off compiling
// the one, and uploading the other, until then. The caller holds gpu.
func warm(shader *ebiten.Shader, src *ebiten.Image) {
	warmTarget().DrawTrianglesShader([]ebiten.Vertex{{}, {DstX: 2}, {DstY: 2}}, []uint16{0, 1, 2}, shader,
		&ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{src}})
}

// An Effect is a game's own Kage code, which runs on every pixel of a
// [RenderSystem]'s sprites after the mix and before the tint. They still draw together.
type Effect struct {
	// Uniforms holds the values of the code's uniform variables, as in Ebitengine.
	Uniforms map[string]any

	shader *ebiten.Shader
}

var unitDirective = regexp.MustCompile(`(?m)^[ \t]*//kage:unit\s+pixels[ \t\r]*$`)

// NewEffect compiles a Kage program that has, in place of Fragment,
//
//	func Effect(color vec4, src vec2, pair vec4) vec4
//
// which gets the mixed, premultiplied colour and returns the new one. It may
// pass src and pair to two functions: Param(pair) is the sprite's Param, and
// Neighbor(src, pair, offset) is the mixed colour up to one frame pixel away.
// Sprites are drawn one pixel larger all round, which leaves room for an outline.
func NewEffect(kage []byte) (*Effect, error) {
	shader, err := compile(unitDirective.ReplaceAllString(string(kage), ""), pagesLevel)
	if err != nil {
		return nil, fmt.Errorf("systems: compiling the effect, which must have func Effect(color vec4, src vec2, pair vec4) vec4: %w", err)
	}
	gpu.Lock()
	defer gpu.Unlock()
	warm(shader, ebiten.NewImage(1, 1))
	return &Effect{Uniforms: map[string]any{}, shader: shader}, nil
}
