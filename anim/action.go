package anim

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parapara/parapara/internal/suggest"
)

// An Action is one instruction of a type's program. A program moves a cursor
// through the stored frames, starting at 0, and shows the frames that it
// passes. A move stops before its target, as a slice does, so targets run from
// -1 to the frame amount. The examples here start with the cursor at 0.
type Action struct {
	code int
	args [3]int
}

// PPLAF's codes, and one for restart, which PPLAF lacks.
const (
	opWait             = 100
	opWaitAndIncrement = 101
	opWaitAndDecrement = 102
	opAnimate          = 200
	opAnimateBack      = 201
	opLoop             = 300
	opLoopW            = 301
	opLoopBack         = 302
	opLoopBackW        = 303
	opLoopBackForth    = 304
	opLoopBackForthW   = 305
	opSetFrame         = 400
	opRestart          = -1
)

type op struct {
	name       string
	code, args int
}

var ops = []op{
	{"wait", opWait, 1},
	{"wait_and_increment", opWaitAndIncrement, 1},
	{"wait_and_decrement", opWaitAndDecrement, 1},
	{"animate", opAnimate, 1},
	{"animate_back", opAnimateBack, 1},
	{"loop", opLoop, 2},
	{"loopW", opLoopW, 3},
	{"loop_back", opLoopBack, 2},
	{"loop_backW", opLoopBackW, 3},
	{"loop_back_forth", opLoopBackForth, 2},
	{"loop_back_forthW", opLoopBackForthW, 3},
	{"set_frame", opSetFrame, 1},
	{"restart", opRestart, 0},
}

// Wait holds the picture for n steps. Before the first picture it hides the entity.
func Wait(n int) Action { return Action{opWait, [3]int{n}} }

// WaitAndIncrement is [Wait], while the cursor moves forwards.
func WaitAndIncrement(n int) Action { return Action{opWaitAndIncrement, [3]int{n}} }

// WaitAndDecrement is [Wait], while the cursor moves backwards.
func WaitAndDecrement(n int) Action { return Action{opWaitAndDecrement, [3]int{n}} }

// Animate moves forwards to frame a. Animate(4) shows 0 1 2 3.
func Animate(a int) Action { return Action{opAnimate, [3]int{a}} }

// AnimateBack moves backwards to frame a. From frame 3, AnimateBack(-1) shows 3 2 1 0.
func AnimateBack(a int) Action { return Action{opAnimateBack, [3]int{a}} }

// Loop moves forwards for ever, from b back to a. Loop(2, 5) shows 0 1 2 3 4 2 3 4 …
func Loop(a, b int) Action { return Action{opLoop, [3]int{a, b}} }

// LoopW makes q passes of [Loop]. LoopW(0, 3, 2) shows 0 1 2 0 1 2.
func LoopW(a, b, q int) Action { return Action{opLoopW, [3]int{a, b, q}} }

// LoopBack moves backwards for ever, from a back to b. LoopBack(0, 4) shows 4 3 2 1 4 3 …
func LoopBack(a, b int) Action { return Action{opLoopBack, [3]int{a, b}} }

// LoopBackW makes q passes of [LoopBack]. LoopBackW(0, 3, 2) shows 3 2 1 3 2 1.
func LoopBackW(a, b, q int) Action { return Action{opLoopBackW, [3]int{a, b, q}} }

// LoopBackForth moves to b and back to a for ever. LoopBackForth(0, 3) shows 0 1 2 3 2 1 0 1 …
func LoopBackForth(a, b int) Action { return Action{opLoopBackForth, [3]int{a, b}} }

// LoopBackForthW makes q legs of [LoopBackForth]. LoopBackForthW(0, 3, 2) shows 0 1 2 3 2 1.
func LoopBackForthW(a, b, q int) Action { return Action{opLoopBackForthW, [3]int{a, b, q}} }

// SetFrame puts the cursor and the picture on frame n. It takes no time.
func SetFrame(n int) Action { return Action{opSetFrame, [3]int{n}} }

// Restart goes back to frame 0 and the first action. It takes no time, and must come last.
func Restart() Action { return Action{code: opRestart} }

// ParseAction returns the action with the given name, in any letter case, or
// with the given PPLAF code written in decimal.
func ParseAction(name string, args ...int) (Action, error) {
	names := make([]string, len(ops))
	for i, o := range ops {
		names[i] = o.name
		if !strings.EqualFold(name, o.name) && (name != strconv.Itoa(o.code) || o.code == opRestart) {
			continue
		}
		if len(args) != o.args {
			return Action{}, fmt.Errorf("%s takes %d numbers; got %d", o.name, o.args, len(args))
		}
		a := Action{code: o.code}
		copy(a.args[:], args)
		return a, nil
	}
	return Action{}, fmt.Errorf("unknown action %q; %s", name, suggest.Hint(name, names))
}

func (a Action) op() op {
	for _, o := range ops {
		if o.code == a.code {
			return o
		}
	}
	return op{}
}

// Name returns the action's name in type files, or "" for the zero Action.
func (a Action) Name() string { return a.op().name }

// Args returns the action's numbers.
func (a Action) Args() []int { return a.args[:a.op().args] }

// String returns the name and the numbers, as in "loop 2 5".
func (a Action) String() string {
	s := a.Name()
	for _, n := range a.Args() {
		s += " " + strconv.Itoa(n)
	}
	return s
}

func (a Action) waits() bool { return a.code >= opWait && a.code <= opWaitAndDecrement }

func (a Action) counted() bool {
	return a.code == opLoopW || a.code == opLoopBackW || a.code == opLoopBackForthW
}

// check tests the arguments against a type of the given frames and step size.
func (a Action) check(frames, framesPerStep int) error {
	targets := a.Args()
	switch {
	case a.code == 0:
		return fmt.Errorf("it is the zero Action")
	case a.waits():
		return within("the number of steps", a.args[0], 0, maxCount)
	case a.code == opSetFrame:
		return within("the frame", a.args[0], 0, frames-1)
	case a.counted():
		targets = targets[:2]
		if err := within("the count", a.args[2], 1, maxCount); err != nil {
			return err
		}
	}
	for _, n := range targets {
		if err := within("the target", n, -1, frames); err != nil {
			return err
		}
	}
	if len(targets) == 2 {
		from, to := targets[0], targets[1]
		if a.code == opLoopBack || a.code == opLoopBackW {
			to = stepOf(to, framesPerStep)
		}
		if from >= to {
			return fmt.Errorf("there is nothing to show between %d and %d", from, targets[1])
		}
	}
	return nil
}

// stepOf returns the first frame of the step that holds frame, which may be -1.
func stepOf(frame, framesPerStep int) int {
	return (frame+framesPerStep)/framesPerStep*framesPerStep - framesPerStep
}
