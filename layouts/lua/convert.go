package lua

import (
	"cmp"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/parapara/parapara/layouts/tree"
)

// The limits on the table that a file returns. One table or string can appear in it many times.
const (
	maxValues    = 200_000
	maxTextBytes = 16 << 20
)

// slotsPerValue is how many slots of a table's array count as one value. Even empty ones take time to pass.
const slotsPerValue = 64

// A converter copies Lua values into nodes, and counts what it has copied.
type converter struct{ values, textBytes int }

// fill copies a Lua value. A function is nothing that a type can keep, and becomes null.
func (c *converter) fill(n *tree.Node, v lua.LValue, depth int) {
	c.values++
	c.textBytes += len(n.Key)
	switch v := v.(type) {
	case lua.LBool:
		n.Kind = tree.Bool
		if v {
			n.Num = 1
		}
	case lua.LNumber:
		n.Kind = tree.Number
		n.Num = float64(v)
	case lua.LString:
		n.Kind = tree.String
		n.Str = string(v)
		c.textBytes += len(v)
	case *lua.LTable:
		if depth > tree.MaxDepth {
			n.Fail(fmt.Errorf("%.80q is nested %d deep, or holds itself; the limit is %d", n.Key, depth, tree.MaxDepth))
			return
		}
		c.fillTable(n, v, depth)
	}
	if c.values > maxValues || c.textBytes > maxTextBytes {
		n.Fail(fmt.Errorf("the table holds more than the limit of %d values or %d bytes of text", maxValues, maxTextBytes))
	}
}

// fillTable makes a list of a table whose keys are 1, 2, 3 and so on. Any other becomes an object, sorted by key.
func (c *converter) fillTable(n *tree.Node, t *lua.LTable, depth int) {
	type field struct{ key, value lua.LValue }
	var fields []field
	c.values += t.MaxN() / slotsPerValue
	n.Kind = tree.List
	t.ForEach(func(key, value lua.LValue) {
		fields = append(fields, field{key, value})
		if key != lua.LNumber(len(fields)) {
			n.Kind = tree.Object
		}
	})
	if n.Kind == tree.Object {
		slices.SortFunc(fields, func(a, b field) int { return cmp.Compare(a.key.String(), b.key.String()) })
	}
	for _, f := range fields {
		if n.Err() != nil {
			return
		}
		item := tree.Node{File: n.File, Key: n.Key}
		if n.Kind == tree.Object {
			item.Key = f.key.String()
		}
		c.fill(&item, f.value, depth+1)
		n.Items = append(n.Items, item)
	}
}
