package lua

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// gopher-lua cannot limit memory, and one instruction can take a gigabyte:
// s..s..s, or t[6e7] = 1. So the program is rewritten to pass each operand of
// those through a function that charges for it. No program can spell these names.
//
//	t[i] = a .. b   becomes   (store)(t)[i] = (text)(a) .. (text)(b)
//	{[k] = v}       becomes   (table)({[(key)(k)] = v})
const (
	chargeText     = "(text)"     // returns its operand
	chargeTable    = "(table)"    // returns the new table
	chargeKey      = "(key)"      // returns a key in a table constructor
	chargeStore    = "(store)"    // returns a stand-in for the table being stored to
	chargeRecord   = "(record)"   // returns the new table, which has keys
	chargeFunction = "(function)" // returns the new function
	chargeTailCall = "(tail call)"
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
func addCharges(chunk *[]ast.Stmt) error {
	var r rewriter
	r.walk(reflect.ValueOf(chunk).Elem(), 0)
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
		if block, ok := v.Interface().([]ast.Stmt); ok {
			v.Set(reflect.ValueOf(chargeStatements(block)))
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
			r.err = fmt.Errorf("%d: the program passes the limit of %d terms, or of %d deep", node.Line(), maxNodes, maxDepth)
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
		charge := chargeTable
		for _, field := range n.Fields {
			if field.Key != nil {
				field.Key = call(chargeKey, field.Key)
				charge = chargeRecord
			}
		}
		return call(charge, n)
	case *ast.FunctionExpr:
		chargeVarargs(n)
		return call(chargeFunction, n)
	case *ast.FuncDefStmt:
		chargeVarargs(n.Func)
	}
	return nil
}

// chargeVarargs charges for arg, the table in which gopher-lua may put a function's further arguments.
func chargeVarargs(function *ast.FunctionExpr) {
	if function.ParList.HasVargs {
		arg := &ast.IdentExpr{Value: "arg"}
		arg.SetLine(function.Line())
		function.Stmts = slices.Insert(function.Stmts, 0, callStatement(chargeRecord, arg))
	}
}

// chargeStatements puts a charge before each statement that defines a function or makes a tail call.
// A local function must not be an operand of its charge, or it could not call itself.
func chargeStatements(block []ast.Stmt) []ast.Stmt {
	var charged []ast.Stmt
	for _, statement := range block {
		_, defines := statement.(*ast.FuncDefStmt)
		if local, ok := statement.(*ast.LocalAssignStmt); ok && len(local.Exprs) == 1 {
			if function := chargedFunction(local.Exprs[0]); function != nil {
				local.Exprs[0] = function
				defines = true
			}
		}
		nothing := &ast.NilExpr{}
		nothing.SetLine(statement.Line())
		if defines {
			charged = append(charged, callStatement(chargeFunction, nothing))
		}
		if isTailCall(statement) {
			charged = append(charged, callStatement(chargeTailCall, nothing))
		}
		charged = append(charged, statement)
	}
	return charged
}

func isTailCall(statement ast.Stmt) bool {
	r, ok := statement.(*ast.ReturnStmt)
	if !ok || len(r.Exprs) != 1 {
		return false
	}
	c, ok := r.Exprs[0].(*ast.FuncCallExpr)
	return ok && !c.AdjustRet
}

// chargedFunction returns f if the expression is (function)(f), and otherwise nil.
func chargedFunction(expression ast.Expr) ast.Expr {
	c, ok := expression.(*ast.FuncCallExpr)
	if !ok {
		return nil
	}
	if name, ok := c.Func.(*ast.IdentExpr); ok && name.Value == chargeFunction {
		return c.Args[0]
	}
	return nil
}

func callStatement(name string, arg ast.Expr) ast.Stmt {
	statement := &ast.FuncCallStmt{Expr: call(name, arg)}
	statement.SetLine(arg.Line())
	return statement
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
