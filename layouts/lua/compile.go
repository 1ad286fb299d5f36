package lua

import (
	"bytes"
	"fmt"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

const maxSourceBytes = 256 << 10

// compile returns a program that charges for the memory it takes.
func compile(name string, text []byte) (*lua.FunctionProto, error) {
	if len(text) > maxSourceBytes {
		return nil, fmt.Errorf("the program is %d bytes; the limit is %d", len(text), maxSourceBytes)
	}
	chunk, err := parse.Parse(bytes.NewReader(text), name)
	if err != nil {
		return nil, err
	}
	if err := addCharges(chunk); err != nil {
		return nil, err
	}
	return compileChunk(chunk, name)
}

// compileChunk turns gopher-lua's panics on odd programs into errors.
func compileChunk(chunk []ast.Stmt, name string) (program *lua.FunctionProto, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it cannot be compiled: %v", cause)
		}
	}()
	return lua.Compile(chunk, name)
}
