// Package lua lets package layouts load PPLAF's type files, which are Lua
// programs that return a table. Import it for its side effect.
//
// They run as Lua 5.1 on gopher-lua, with no access to files, the environment
// or the process, and within limits on time and memory. Keys that parapara does
// not know are kept as the type's data.
package lua

import (
	"errors"
	"fmt"
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/source"
)

func init() { source.Lua = load }

// load runs a type file, and returns its table.
func load(l *source.Loader, name string) (*doc.Node, error) {
	text, err := l.Text(name)
	if err != nil {
		return nil, err
	}
	value, err := run(name, text, l.Folder(path.Dir(name)))
	if err != nil {
		message := strings.TrimSpace(err.Error())
		if strings.HasPrefix(message, name) {
			return nil, errors.New(message)
		}
		return nil, source.In(name, err)
	}
	if value.Type() != lua.LTTable {
		return nil, fmt.Errorf("%s: it returns %s; a type file must return a table", name, value.Type())
	}
	root := &doc.Node{File: &doc.File{Name: name}, Key: "the file"}
	var c converter
	c.fill(root, value, 1)
	return root, root.Err()
}
