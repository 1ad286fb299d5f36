package lua

import (
	"fmt"
	"reflect"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// gopher-lua cannot limit memory, and one instruction can take a gigabyte:
// s..s..s, or t[6e7] = 1. So the program is rewritten to pass each operand of
// those through a function that charges for it. No program can spell these names.
const (
	chargeText  = "(text)"  // returns its operand
	chargeTable = "(table)" // returns the new table
	chargeKey   = "(key)"   // returns a key in a table constructor
	chargeStore = "(store)" // returns a stand-in for the table being stored to
)

// Compiling takes time that grows with the square of the constants, and stack with the depth.
const (
	maxNodes = 20_000
	maxDepth = 250
)

type rewriter struct {
	nodes int
	err   error
}

func meter(chunk []ast.Stmt) error {
	var r rewriter
	r.walk(reflect.ValueOf(chunk), 0)
	return r.err
}

var exprType = reflect.TypeFor[ast.Expr]()

func (r *rewriter) walk(v reflect.Value, depth int) {
	if r.err != nil {
		return
	}
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			r.walk(v.Index(i), depth)
		}
	case reflect.Pointer:
		for i := 0; !v.IsNil() && i < v.Elem().NumField(); i++ {
			r.walk(v.Elem().Field(i), depth)
		}
	case reflect.Interface:
		node, ok := v.Interface().(ast.PositionHolder)
		if !ok {
			return
		}
		if r.nodes++; r.nodes > maxNodes || depth > maxDepth {
			r.err = fmt.Errorf("line %d: the program passes the limit of %d terms, or of %d deep", node.Line(), maxNodes, maxDepth)
		}
		r.walk(v.Elem(), depth+1)
		if replacement := rewrite(node); replacement != nil && v.Type() == exprType {
			v.Set(reflect.ValueOf(replacement))
		}
	}
}

// rewrite changes a node in place, or returns the expression that replaces it.
func rewrite(node ast.PositionHolder) ast.Expr {
	switch n := node.(type) {
	case *ast.StringConcatOpExpr:
		n.Lhs, n.Rhs = call(chargeText, n.Lhs), call(chargeText, n.Rhs)
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			if field, ok := target.(*ast.AttrGetExpr); ok {
				field.Object = call(chargeStore, field.Object)
			}
		}
	case *ast.TableExpr:
		for _, field := range n.Fields {
			if field.Key != nil {
				field.Key = call(chargeKey, field.Key)
			}
		}
		return call(chargeTable, n)
	}
	return nil
}

func call(name string, arg ast.Expr) ast.Expr {
	fn := &ast.IdentExpr{Value: name}
	c := &ast.FuncCallExpr{Func: fn, Args: []ast.Expr{arg}, AdjustRet: true}
	for _, n := range []ast.Expr{fn, c} {
		n.SetLine(arg.Line())
		n.SetLastLine(arg.LastLine())
	}
	return c
}

// compile turns gopher-lua's panics on odd programs into errors.
func compile(chunk []ast.Stmt, name string) (proto *lua.FunctionProto, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it cannot be compiled: %v", cause)
		}
	}()
	return lua.Compile(chunk, name)
}

// chargers returns the functions that the rewritten program calls.
func (s *sandbox) chargers() map[string]lua.LGFunction {
	passing := func(cost func(lua.LValue) float64) lua.LGFunction {
		return func(state *lua.LState) int {
			state.SetTop(1)
			s.spend(cost(state.Get(1)))
			return 1
		}
	}
	stores := s.state.SetFuncs(s.state.NewTable(), map[string]lua.LGFunction{"__newindex": func(state *lua.LState) int {
		target, _ := state.CheckUserData(1).Value.(lua.LValue)
		if t, ok := target.(*lua.LTable); ok && t.RawGet(state.Get(2)) == lua.LNil {
			s.spend(slotsUpTo(state.Get(2), t.Len()))
		}
		state.SetTable(target, state.Get(2), state.Get(3))
		return 0
	}})
	return map[string]lua.LGFunction{
		chargeText: passing(func(v lua.LValue) float64 { return float64(len(lua.LVAsString(v))) }),
		chargeKey:  passing(func(v lua.LValue) float64 { return slotsUpTo(v, 0) }),
		chargeTable: passing(func(v lua.LValue) float64 {
			t, _ := v.(*lua.LTable)
			return float64(tableCost + slotCost*t.Len())
		}),
		chargeStore: func(state *lua.LState) int {
			state.Push(&lua.LUserData{Value: state.Get(1), Metatable: stores})
			return 1
		},
	}
}

// slotsUpTo returns the cost of storing at a key. gopher-lua fills a table's
// array all the way up to a whole-number key.
func slotsUpTo(key lua.LValue, length int) float64 {
	if n, ok := key.(lua.LNumber); ok && float64(n) < float64(lua.MaxArrayIndex) && n > lua.LNumber(length) {
		return slotCost * (float64(n) - float64(length))
	}
	return slotCost
}
