package lua

import (
	"fmt"
	"reflect"

	"github.com/yuin/gopher-lua/ast"
)

// gopher-lua cannot limit memory, and one instruction can take a gigabyte:
// s..s..s, or t[6e7] = 1. So the program is rewritten to pass each operand of
// those through a function that charges for it. No program can spell these names.
//
//	t[i] = a .. b   becomes   (store)(t)[i] = (text)(a) .. (text)(b)
//	{[k] = v}       becomes   (table)({[(key)(k)] = v})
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

// addCharges rewrites a program in place.
func addCharges(chunk []ast.Stmt) error {
	var r rewriter
	r.walk(reflect.ValueOf(chunk), 0)
	return r.err
}

var exprType = reflect.TypeFor[ast.Expr]()

// walk rewrites all the nodes under v, the innermost first. gopher-lua has no visitor, so it goes by reflection.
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
		if v.IsNil() {
			return
		}
		for i := range v.Elem().NumField() {
			r.walk(v.Elem().Field(i), depth)
		}
	case reflect.Interface:
		node, ok := v.Interface().(ast.PositionHolder)
		if !ok {
			return
		}
		r.nodes++
		if r.nodes > maxNodes || depth > maxDepth {
			r.err = fmt.Errorf("line %d: the program passes the limit of %d terms, or of %d deep", node.Line(), maxNodes, maxDepth)
		}
		r.walk(v.Elem(), depth+1)
		replacement := rewrite(node)
		if replacement != nil && v.Type() == exprType {
			v.Set(reflect.ValueOf(replacement))
		}
	}
}

// rewrite changes a node in place, or returns the expression that replaces it.
func rewrite(node ast.PositionHolder) ast.Expr {
	switch n := node.(type) {
	case *ast.StringConcatOpExpr:
		n.Lhs = call(chargeText, n.Lhs)
		n.Rhs = call(chargeText, n.Rhs)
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

// call returns the expression name(arg), on the lines of arg.
func call(name string, arg ast.Expr) ast.Expr {
	fn := &ast.IdentExpr{Value: name}
	c := &ast.FuncCallExpr{Func: fn, Args: []ast.Expr{arg}, AdjustRet: true}
	for _, n := range []ast.Expr{fn, c} {
		n.SetLine(arg.Line())
		n.SetLastLine(arg.LastLine())
	}
	return c
}
