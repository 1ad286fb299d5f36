// Package lua lets package layouts load PPLAF's type files, which are Lua
// programs that return a table, and PewPew Live's mesh programs, whose lines it
// draws as frames. Import it for its side effect.
//
// Both run on gopher-lua, with Lua 5.3's operators and literals, PewPew Live's
// fx numbers and most of its fmath. Every number is a float64, and math.random
// always starts from the same seed. A program can require files of the fs.FS, and
// reaches nothing else. Its instructions and memory are limited, and so are
// those of a whole load. Keys that parapara does not know are kept as the type's data.
package lua

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

func init() {
	layouts.RegisterFormat(layouts.Format{Name: "lua", Extensions: []string{".lua"}, DecodeKeys: decodeKeys, Draw: drawMeshes})
}

// decodeKeys runs a type file, and returns its table. For a mesh program it returns nil.
func decodeKeys(file *layouts.File) (*tree.Node, error) {
	ran, err := layouts.ParseOnce(file, run)
	if err != nil {
		return nil, err
	}
	if isMeshProgram(ran) {
		return nil, nil
	}
	value := ran.returned
	if value.Type() != lua.LTTable {
		return nil, fmt.Errorf("it returns %s; a type file must return a table, and a mesh program must set the global \"meshes\"", value.Type())
	}
	root := &tree.Node{File: &tree.File{Name: file.Name()}, Key: "the file"}
	var c converter
	c.fill(root, value, 1)
	if err := root.Err(); err != nil {
		return nil, err
	}
	sortKeys(file, root, true, false, false)
	return root, root.Err()
}

// isMeshProgram tells one from a type file, which may have required one.
func isMeshProgram(ran *result) bool {
	table, ok := ran.returned.(*lua.LTable)
	namesArt := ok && (table.RawGetString(keys.Path.Name) != lua.LNil || table.RawGetString(keys.Clips.Name) != lua.LNil)
	return ran.meshes != lua.LNil && !namesArt
}
