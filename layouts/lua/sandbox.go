package lua

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/parapara/parapara/layouts"
)

// The limits on running a file. Instructions and memory are counted, so that a file
// passes or fails alike on every machine; the clock is only a backstop.
const (
	maxInstructions = 100_000_000
	maxMemoryBytes  = 1 << 30
	maxTime         = 30 * time.Second
)

// The sizes of the interpreter's stacks. The value stack grows as it is needed.
const (
	maxCallDepth     = 200
	firstStackValues = 1 << 10
	stackGrowValues  = 1 << 13
	maxStackValues   = 1 << 17
)

// A sandbox is a Lua state, and the count of what it has used.
type sandbox struct {
	context.Context // gopher-lua asks for Done before each instruction
	state           *lua.LState
	instructions    int
	memoryBytes     int
	stopped         chan struct{} // always closed
}

// Done counts an instruction, and stops the program once there have been too many.
func (s *sandbox) Done() <-chan struct{} {
	s.instructions++
	if s.instructions > maxInstructions {
		return s.stopped
	}
	return s.Context.Done()
}

// Err is what gopher-lua reports when Done stops it.
func (s *sandbox) Err() error {
	return fmt.Errorf("it does not finish within the limit of %d instructions or %v; is there an endless loop?", maxInstructions, maxTime)
}

// spend accounts for memory before it is allocated.
func (s *sandbox) spend(bytes float64) {
	fits := bytes <= float64(maxMemoryBytes-s.memoryBytes) // false for NaN too
	if !fits {
		s.state.RaiseError("it needs more than the limit of %d bytes of memory", maxMemoryBytes)
	}
	s.memoryBytes += int(max(bytes, 0))
}

// A result is what a program leaves behind. Either value may be lua.LNil.
type result struct {
	returned lua.LValue
	meshes   lua.LValue // the global of that name
}

// run runs a type file or a mesh program.
func run(file *layouts.File) (*result, error) {
	text, err := file.Text()
	if err != nil {
		return nil, err
	}
	program, err := compile(file.Name(), text)
	if err != nil {
		return nil, errors.New(strings.TrimSpace(err.Error()))
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxTime)
	defer cancel()
	state := lua.NewState(lua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    maxCallDepth,
		RegistrySize:     firstStackValues,
		RegistryGrowStep: stackGrowValues,
		RegistryMaxSize:  maxStackValues,
	})
	defer state.Close()
	s := &sandbox{Context: ctx, state: state, stopped: make(chan struct{})}
	close(s.stopped)
	s.setGlobals(file.Dir())
	state.SetContext(s)

	state.Push(state.NewFunctionFromProto(program))
	if err := state.PCall(0, 1, nil); err != nil {
		return nil, withoutStackTrace(err)
	}
	return &result{returned: state.Get(-1), meshes: state.GetGlobal("meshes")}, nil
}

func withoutStackTrace(err error) error {
	var failure *lua.ApiError
	if errors.As(err, &failure) {
		return fmt.Errorf("%.500s", failure.Object.String())
	}
	return err
}
