package lua

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"github.com/parapara/parapara/layouts/lua/internal/lua53"
)

const maxSourceBytes = 256 << 10

// compile returns a program that charges for the memory it takes.
func compile(name string, text []byte) (*lua.FunctionProto, error) {
	if len(text) > maxSourceBytes {
		return nil, fmt.Errorf("%s: the program is %d bytes; the limit is %d", name, len(text), maxSourceBytes)
	}
	source, err := lua53.Translate(name, string(text))
	if err != nil {
		return nil, err
	}
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if err != nil {
		return nil, err
	}
	if err := addCharges(&chunk); err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	return compileChunk(chunk, name)
}

// compileChunk turns gopher-lua's panics on odd programs into errors.
func compileChunk(chunk []ast.Stmt, name string) (program *lua.FunctionProto, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: it cannot be compiled: %v", name, cause)
		}
	}()
	return lua.Compile(chunk, name)
}
