// Package lua lets package layouts load PPLAF's type files, which are Lua
// programs that return a table. Import it for its side effect.
//
// They run as Lua 5.1 on gopher-lua, with no access to files, the environment
// or the process, and within limits on time and memory. Keys that parapara does
// not know are kept as the type's data.
package lua

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/source"
)

// The limits on the table that a file returns. One table or string can appear in it many times.
const (
	maxValues    = 200_000
	maxTextBytes = 16 << 20
)

func init() { source.Lua = load }

func load(l *source.Loader, name string) (*doc.Node, error) {
	text, err := l.Text(name)
	if err != nil {
		return nil, err
	}
	value, err := run(name, text, l.Folder(path.Dir(name)))
	if err != nil {
		if message := strings.TrimSpace(err.Error()); strings.HasPrefix(message, name) {
			return nil, errors.New(message)
		}
		return nil, source.In(name, err)
	}
	if value.Type() != lua.LTTable {
		return nil, fmt.Errorf("%s: it returns %s; a type file must return a table", name, value.Type())
	}
	root := &doc.Node{File: &doc.File{Name: name}, Key: "the file"}
	(&converter{}).fill(root, value, 1)
	return root, root.Err()
}

type converter struct{ values, bytes int }

// fill copies a Lua value. A function is nothing that a type can keep, and becomes null.
func (c *converter) fill(n *doc.Node, v lua.LValue, depth int) {
	c.values, c.bytes = c.values+1, c.bytes+len(n.Key)
	switch v := v.(type) {
	case lua.LBool:
		if n.Kind = doc.Bool; v {
			n.Num = 1
		}
	case lua.LNumber:
		n.Kind, n.Num = doc.Number, float64(v)
	case lua.LString:
		n.Kind, n.Str, c.bytes = doc.String, string(v), c.bytes+len(v)
	case *lua.LTable:
		if depth > doc.MaxDepth {
			n.Fail(fmt.Errorf("%.80q is nested %d deep, or holds itself; the limit is %d", n.Key, depth, doc.MaxDepth))
			return
		}
		c.fillTable(n, v, depth)
	}
	if c.values > maxValues || c.bytes > maxTextBytes {
		n.Fail(fmt.Errorf("the table holds more than the limit of %d values or %d bytes of text", maxValues, maxTextBytes))
	}
}

func (c *converter) fillTable(n *doc.Node, t *lua.LTable, depth int) {
	type pair struct{ key, value lua.LValue }
	var pairs []pair
	n.Kind, c.values = doc.List, c.values+t.MaxN()/64
	t.ForEach(func(key, value lua.LValue) {
		if pairs = append(pairs, pair{key, value}); key != lua.LNumber(len(pairs)) {
			n.Kind = doc.Object
		}
	})
	if n.Kind == doc.Object {
		slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.key.String(), b.key.String()) })
	}
	for i := 0; i < len(pairs) && n.Err() == nil; i++ {
		item := doc.Node{File: n.File, Key: n.Key}
		if n.Kind == doc.Object {
			item.Key = pairs[i].key.String()
		}
		c.fill(&item, pairs[i].value, depth+1)
		n.Items = append(n.Items, item)
	}
}
