package render

import (
	"fmt"
	"strings"
)

//go:generate go test -run TestEveryShaderHasAStaticSource -write

// features are the parts of the shader that a draw needs. They combine freely,
// and a draw pays only for those that it uses: a software rasteriser runs every
// branch, taken or not.
type features uint16

const (
	fades     features = 1 << iota // some sprite mixes two frames
	filters                        // some sprite is not sampled by its nearest texel
	fullSize                       // some sprite is not at a mip level
	tints                          // some sprite has a colour of its own
	twoPages                       // frames lie on more than one page
	fourPages                      // on more than two, or on one without borders
	covers                         // some cross-fade is drawn in place
	moves                          // some pair moves along a field

	featureSets = 1 << iota
)

// featureNames are the constants in spriteKage, in the order of the bits.
var featureNames = []string{"ppFades", "ppFilters", "ppFullSize", "ppTints", "ppTwoPages", "ppFourPages", "ppCovers", "ppMoves"}

// complete adds the features that others build on, and drops any that then means nothing.
func (f features) complete() features {
	if f&fourPages != 0 {
		f |= twoPages
	}
	if f&covers != 0 {
		f |= fades
	}
	if f&moves != 0 {
		f |= fades | filters
	}
	if f&(fades|twoPages) != 0 {
		f |= tints // beside those it costs too little to be worth twice the shaders
	}
	if f&filters == 0 {
		f &^= fullSize // all are nearest
	}
	return f
}

// source returns a shader without an effect. sources.go has each as a constant.
func (f features) source() string { return noEffect + f.constants(false) + spriteKage }

// constants returns the part of a shader that chooses its features.
func (f features) constants(effect bool) string {
	names := []string{"ppEffect"}
	values := []string{fmt.Sprint(effect)}
	for bit, name := range featureNames {
		names = append(names, name)
		values = append(values, fmt.Sprint(f&(1<<bit) != 0))
	}
	return fmt.Sprintf("\nconst %s = %s\n", strings.Join(names, ", "), strings.Join(values, ", "))
}
