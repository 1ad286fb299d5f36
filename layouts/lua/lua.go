// Package lua lets package layouts load PPLAF's type files, which are Lua
// programs that return a table. Import it for its side effect.
//
// They run as Lua 5.1 on gopher-lua, with no access to files, the environment
// or the process, and within limits on time and memory. Keys that parapara does
// not know are kept as the type's data.
package lua

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

func init() {
	layouts.RegisterFormat(layouts.Format{Name: "lua", Extensions: []string{".lua"}, DecodeKeys: decodeKeys})
}

// decodeKeys runs a type file, and returns its table.
func decodeKeys(file *layouts.File) (*tree.Node, error) {
	ran, err := run(file)
	if err != nil {
		return nil, err
	}
	value := ran.returned
	if value.Type() != lua.LTTable {
		return nil, fmt.Errorf("it returns %s; a type file must return a table", value.Type())
	}
	root := &tree.Node{File: &tree.File{Name: file.Name()}, Key: "the file"}
	var c converter
	c.fill(root, value, 1)
	if err := root.Err(); err != nil {
		return nil, err
	}
	sortKeys(file, root, true, false)
	return root, root.Err()
}
