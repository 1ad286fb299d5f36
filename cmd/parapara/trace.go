package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/parapara/parapara/anim"
)

func setUpTrace(flags *flag.FlagSet) work {
	play := playbackFlags(flags)
	ticks := flags.Int("ticks", 60, "the last tick to print")
	speed := flags.Float64("speed", 1, "the speed; a negative one plays backwards")
	withEvents := flags.Bool("events", false, "add @loop, @finished and @MARKER; folded ones end in *COUNT")
	return func(files []string, out io.Writer) error {
		if *ticks < 0 || math.IsNaN(*speed) || math.IsInf(*speed, 0) {
			return wrongCallf("-ticks must not be negative, and -speed must be a number")
		}
		var state anim.State
		state.SetSpeed(*speed)
		if err := play.start(files[0], &state); err != nil {
			return err
		}
		return trace(out, &state, *ticks, *play.tps, *withEvents)
	}
}

// trace prints a line for each tick. A line has the events of the advance that led to it:
//
//	4 2 0 0.6667
//	5 0 1 0.3333 @loop @go
func trace(out io.Writer, state *anim.State, lastTick, tps int, withEvents bool) error {
	buffered := bufio.NewWriter(out)
	var events []anim.Event
	var line []byte
	for tick := 0; tick <= lastTick; tick++ {
		line = strconv.AppendInt(line[:0], int64(tick), 10)
		line = appendPair(line, state)
		if state.Done() {
			line = append(line, " done"...)
		}
		if withEvents {
			for _, e := range events {
				line = appendEvent(line, e)
			}
		}
		line = append(line, '\n')
		if _, err := buffered.Write(line); err != nil {
			return err
		}
		events = events[:0]
		state.Advance(anim.Tick(tick, tps), &events)
	}
	return buffered.Flush()
}

func appendPair(line []byte, state *anim.State) []byte {
	const fadeLevels = 1e4 // four decimal places
	frame, next, fade := state.Pair()
	if frame < 0 {
		return append(line, " - - 0"...)
	}
	line = append(line, ' ')
	line = strconv.AppendInt(line, int64(frame), 10)
	line = append(line, ' ')
	line = strconv.AppendInt(line, int64(next), 10)
	line = append(line, ' ')
	return strconv.AppendFloat(line, math.Round(fade*fadeLevels)/fadeLevels, 'f', -1, 64)
}

func appendEvent(line []byte, e anim.Event) []byte {
	line = append(line, " @"...)
	line = append(line, eventName(e)...)
	if e.Count > 1 {
		line = fmt.Appendf(line, "*%d", e.Count)
	}
	return line
}

func eventName(e anim.Event) string {
	switch e.Kind {
	case anim.Finished:
		return "finished"
	case anim.Looped:
		return "loop"
	default:
		return quoteIfNeeded(e.Marker)
	}
}

// quoteIfNeeded keeps a marker's name to one field of one line.
func quoteIfNeeded(name string) string {
	quoted := strconv.Quote(name)
	hasEscapes := quoted != `"`+name+`"`
	if hasEscapes || strings.Contains(name, " ") {
		return quoted
	}
	return name
}
