// Package aseprite lets package layouts load Aseprite's own files, .aseprite and
// .ase, and the JSON sheets that it exports. Import it for its side effect.
//
// Tags become clips, with their directions and repeats. Slices become hit boxes,
// and attachment points if they have a pivot. A slice called pivot, origin or
// anchor, or one with a pivot that still has its default name, places the sprite.
// A cel's user data names markers, separated by commas. Frames show whole and
// with nearest filtering, unless a type file says otherwise.
package aseprite

import (
	"github.com/parapara/parapara/internal/packed"
	"github.com/parapara/parapara/layouts"
)

func init() {
	layouts.RegisterFormat(layouts.Format{Name: "aseprite", Extensions: []string{".aseprite", ".ase"}, Decode: decodeNative})
	layouts.RegisterFormat(layouts.Format{Name: "aseprite", Extensions: []string{".json", ".jsonc"}, Match: packed.IsAseprite, Decode: decodeJSON})
}
