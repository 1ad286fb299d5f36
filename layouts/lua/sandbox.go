package lua

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// The limits on running a file. Steps and memory are counted, so that a file
// passes or fails alike on every machine; the clock is only a backstop.
const (
	maxSource = 256 << 10
	maxSteps  = 1_000_000
	maxMemory = 64 << 20
	maxTime   = 1500 * time.Millisecond

	tableCost = 2048 // gopher-lua sizes a table for 32 entries at its first store
	slotCost  = 64
)

// A sandbox is a Lua state, and the meter on what it may use.
type sandbox struct {
	context.Context // gopher-lua asks for Done before each instruction
	state           *lua.LState
	steps, memory   int
	stopped         chan struct{}
}

func (s *sandbox) Done() <-chan struct{} {
	if s.steps++; s.steps > maxSteps {
		return s.stopped
	}
	return s.Context.Done()
}

func (s *sandbox) Err() error {
	return fmt.Errorf("it does not finish within the limit of %d steps or %v; is there an endless loop?", maxSteps, maxTime)
}

// spend accounts for memory before it is allocated.
func (s *sandbox) spend(bytes float64) {
	if !(bytes <= float64(maxMemory-s.memory)) {
		s.state.RaiseError("it needs more than the limit of %d bytes of memory", maxMemory)
	}
	s.memory += int(max(bytes, 0))
}

// run returns what the program returns.
func run(name string, text []byte, folder string) (lua.LValue, error) {
	if len(text) > maxSource {
		return nil, fmt.Errorf("the program is %d bytes; the limit is %d", len(text), maxSource)
	}
	chunk, err := parse.Parse(bytes.NewReader(text), name)
	if err != nil {
		return nil, err
	}
	if err := meter(chunk); err != nil {
		return nil, err
	}
	proto, err := compile(chunk, name)
	if err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(context.Background(), maxTime)
	defer cancel()
	state := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 200, RegistrySize: 1024, RegistryMaxSize: 1 << 17, RegistryGrowStep: 1 << 13})
	defer state.Close()
	s := &sandbox{Context: ctx, state: state, stopped: make(chan struct{})}
	close(s.stopped)
	s.furnish(folder)
	state.SetContext(s)
	state.Push(state.NewFunctionFromProto(proto))
	if err := state.PCall(0, 1, nil); err != nil {
		if failure := new(lua.ApiError); errors.As(err, &failure) {
			return nil, fmt.Errorf("%.500s", failure.Object.String()) // without the stack trace
		}
		return nil, err
	}
	return state.Get(-1), nil
}
