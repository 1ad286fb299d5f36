package lua

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/parapara/parapara/layouts"
)

// The sizes of the interpreter's stacks. The value stack grows as it is needed.
const (
	maxCallDepth     = 200
	firstStackValues = 1 << 10
	stackGrowValues  = 1 << 13
	maxStackValues   = 1 << 17
)

// What work outside the interpreter counts as.
const (
	compileInstructionsPerByte = 20
	requireInstructions        = 200
)

const maxPathBytes = 1024

// A sandbox is a Lua state, and the count of what it has used.
type sandbox struct {
	context.Context // gopher-lua asks for Done before each instruction
	state           *lua.LState
	used, allowed   usage
	tailCalls       int
	outOfTime       atomic.Bool
	stopped         chan struct{} // always closed

	hashed   map[*lua.LTable]bool // the tables whose hash part is paid for
	running  []*layouts.File      // each was required by the one before
	required map[*layouts.File]lua.LValue
}

// Done counts an instruction, and stops the program once there have been too many.
func (s *sandbox) Done() <-chan struct{} {
	s.used.instructions++
	if s.used.instructions > s.allowed.instructions || s.outOfTime.Load() {
		return s.stopped
	}
	return nil // the quickest channel to find empty
}

// Err is what gopher-lua reports when Done stops it.
func (s *sandbox) Err() error {
	switch {
	case s.outOfTime.Load():
		return fmt.Errorf("it does not finish within the limit of %v, or of %v for a whole load", maxTime, programsPerLoad*maxTime)
	case s.allowed.instructions < maxInstructions:
		return fmt.Errorf("the programs of this load pass the limit of %d instructions in all; is there an endless loop?", programsPerLoad*maxInstructions)
	}
	return fmt.Errorf("it does not finish within the limit of %d instructions; is there an endless loop?", maxInstructions)
}

// countTailCall stops a function that calls itself for ever, which uses no stack.
func (s *sandbox) countTailCall(state *lua.LState) int {
	s.tailCalls++
	if s.tailCalls > maxTailCalls {
		state.RaiseError("it passes the limit of %d tail calls; is there an endless loop?", maxTailCalls)
	}
	return 0
}

// spend accounts for memory before it is allocated.
func (s *sandbox) spend(bytes float64) {
	fits := bytes <= float64(s.allowed.memoryBytes-s.used.memoryBytes) // false for NaN too
	if !fits && s.allowed.memoryBytes < maxMemoryBytes {
		s.state.RaiseError("the programs of this load need more than the limit of %d bytes of memory in all", programsPerLoad*maxMemoryBytes)
	}
	if !fits {
		s.state.RaiseError("it needs more than the limit of %d bytes of memory", maxMemoryBytes)
	}
	s.used.memoryBytes += int(max(bytes, 0))
}

// A result is what a program leaves behind. Either value may be lua.LNil.
type result struct {
	returned lua.LValue
	meshes   lua.LValue // the global of that name
}

// run runs a type file or a mesh program.
func run(file *layouts.File) (*result, error) {
	usedByLoad, err := loadUsage(file)
	if err != nil {
		return nil, err
	}
	s := newSandbox(file, usedByLoad.allowance())
	defer s.state.Close()

	start := time.Now()
	timer := time.AfterFunc(s.allowed.time, func() { s.outOfTime.Store(true) })
	defer func() {
		timer.Stop()
		s.used.time = time.Since(start)
		usedByLoad.add(s.used)
	}()

	program, err := s.load(file)
	if err != nil {
		return nil, err
	}
	s.state.Push(program)
	if err := s.state.PCall(0, 1, nil); err != nil {
		return nil, withoutStackTrace(err)
	}
	return &result{returned: s.state.Get(-1), meshes: s.state.GetGlobal("meshes")}, nil
}

func newSandbox(file *layouts.File, allowed usage) *sandbox {
	s := &sandbox{
		Context: context.Background(),
		state: lua.NewState(lua.Options{
			SkipOpenLibs:     true,
			CallStackSize:    maxCallDepth,
			RegistrySize:     firstStackValues,
			RegistryGrowStep: stackGrowValues,
			RegistryMaxSize:  maxStackValues,
		}),
		allowed:  allowed,
		stopped:  make(chan struct{}),
		hashed:   map[*lua.LTable]bool{},
		running:  []*layouts.File{file},
		required: map[*layouts.File]lua.LValue{},
	}
	close(s.stopped)
	s.setGlobals(file.Dir())
	s.state.SetContext(s)
	return s
}

// load reads and compiles a file.
func (s *sandbox) load(file *layouts.File) (*lua.LFunction, error) {
	text, err := file.Text()
	if err != nil {
		return nil, err
	}
	program, err := compile(file.Name(), text)
	if err != nil {
		return nil, errors.New(strings.TrimSpace(err.Error()))
	}
	s.used.instructions += compileInstructionsPerByte * len(text)
	return s.state.NewFunctionFromProto(program), nil
}

func withoutStackTrace(err error) error {
	var failure *lua.ApiError
	if errors.As(err, &failure) {
		return fmt.Errorf("%.500s", failure.Object.String())
	}
	return err
}
