package lua

import (
	"time"

	"github.com/parapara/parapara/layouts"
)

// The limits on running one program, with all that it requires. Instructions and memory are
// counted, so that a file passes or fails alike on every machine; the clock is only a backstop.
const (
	maxInstructions = 250_000_000
	maxMemoryBytes  = 256 << 20
	maxTime         = 15 * time.Second
)

// maxTailCalls is for one program. Each takes gopher-lua an allocation, and as long as many instructions.
const maxTailCalls = 5_000_000

// programsPerLoad is how many times the instructions, memory and time of one program all the programs of one load may use together.
const programsPerLoad = 4

// usage is an amount of the things that are limited.
type usage struct {
	instructions int
	memoryBytes  int
	time         time.Duration
}

func (u *usage) add(more usage) {
	u.instructions += more.instructions
	u.memoryBytes += more.memoryBytes
	u.time += more.time
}

// allowance returns what the next program may use, in a load that has used u.
func (u *usage) allowance() usage {
	return usage{
		instructions: min(maxInstructions, programsPerLoad*maxInstructions-u.instructions),
		memoryBytes:  min(maxMemoryBytes, programsPerLoad*maxMemoryBytes-u.memoryBytes),
		time:         min(maxTime, programsPerLoad*maxTime-u.time),
	}
}

// loadUsage returns what the programs of a file's load have used so far. A load
// has one File for each path, so the root's can keep that.
func loadUsage(file *layouts.File) (*usage, error) {
	root, err := file.Resolve("/dynamic/")
	if err != nil {
		return nil, err
	}
	return layouts.ParseOnce(root, func(*layouts.File) (*usage, error) { return &usage{}, nil })
}
