package lua

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/parapara/parapara/layouts"
)

// require returns what a file returns, or true if that is nothing. The file runs only the first time.
func (s *sandbox) require(state *lua.LState) int {
	path := state.CheckString(1)
	if len(path) > maxPathBytes {
		state.RaiseError("require: the path is %d bytes; the limit is %d", len(path), maxPathBytes)
	}
	s.used.instructions += requireInstructions
	file, err := s.running[len(s.running)-1].Resolve(path)
	if err != nil {
		state.RaiseError("require: %v", err)
	}
	if start := slices.Index(s.running, file); start >= 0 {
		state.RaiseError("require goes round in a ring: %s", describeRing(s.running[start:]))
	}
	if s.required[file] == nil {
		s.required[file] = s.runRequired(file)
	}
	state.Push(s.required[file])
	return 1
}

func (s *sandbox) runRequired(file *layouts.File) lua.LValue {
	program, err := s.load(file)
	if err != nil {
		s.state.RaiseError("require: %v", err)
	}
	s.running = append(s.running, file)
	s.state.Push(program)
	s.state.Call(0, 1)
	s.running = s.running[:len(s.running)-1]
	if value := s.state.Get(-1); value != lua.LNil {
		return value
	}
	return lua.LTrue
}

// describeRing returns, for example, "a.lua -> b.lua -> a.lua".
func describeRing(files []*layouts.File) string {
	var names []string
	for _, file := range files {
		names = append(names, file.Name())
	}
	return strings.Join(append(names, names[0]), " -> ")
}
