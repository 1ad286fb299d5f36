// Package layouts turns files and images into animation types. It needs no
// display and links no graphics code: frames reach the GPU when they are
// first drawn, or at [Library.PreloadAll].
//
//   - One file of any format: [Load].
//   - A game's whole art, with shared images and hot reload: [Library].
//   - A sheet described in Go: [FromFS], [FromImages].
//   - A format of your own: [RegisterFormat].
//
// JSON type files, PNG images and folders of numbered frames always load. Each
// other format is a package to import for its side effect, as with image.Decode:
//
//	import _ "github.com/parapara/parapara/layouts/aseprite" // .aseprite, .ase, and its JSON
//	import _ "github.com/parapara/parapara/layouts/atlas"    // TexturePacker, Phaser, Pixi, Sparrow
//	import _ "github.com/parapara/parapara/layouts/gif"      // animated GIF
//	import _ "github.com/parapara/parapara/layouts/tiled"    // Tiled tilesets
//	import _ "github.com/parapara/parapara/layouts/lua"      // PPLAF's type files and meshes
//
// Types need no closing. Their memory, on the GPU too, is freed once nothing refers to them.
package layouts

//go:generate go test -run TestTheSchemaIsMadeFromTheKeys -update
