package systems

import (
	"fmt"

	"github.com/parapara/parapara/internal/render"
)

// An Effect is a game's own Kage code, which runs on every pixel of a
// [RenderSystem]'s sprites after the mix and before the tint. They still draw
// together. Make one with [NewEffect]; the zero value does nothing.
type Effect struct {
	// Uniforms holds the values of the code's uniform variables, as in Ebitengine.
	Uniforms map[string]any

	compiled *render.Effect
}

// NewEffect compiles a Kage program that has, in place of Fragment,
//
//	func Effect(color vec4, src vec2, pair vec4) vec4
//
// which gets the mixed, premultiplied colour and returns the new one. It may
// pass src and pair to two functions: Param(pair) is the sprite's Param, and
// Neighbor(src, pair, offset) is the mixed colour up to one frame pixel away.
// Sprites are drawn one pixel larger all round, which leaves room for an outline.
func NewEffect(kage []byte) (*Effect, error) {
	compiled, err := render.NewEffect(kage)
	if err != nil {
		return nil, fmt.Errorf("systems: compiling the effect, which must have func Effect(color vec4, src vec2, pair vec4) vec4: %w", err)
	}
	return &Effect{Uniforms: map[string]any{}, compiled: compiled}, nil
}
