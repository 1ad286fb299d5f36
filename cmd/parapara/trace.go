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

func setUpTrace(flags *flag.FlagSet) func([]string, io.Writer) error {
	play := playbackFlags(flags)
	ticks := flags.Int("ticks", 60, "the last tick to print")
	speed := flags.Float64("speed", 1, "the speed; a negative one plays backwards")
	withEvents := flags.Bool("events", false, "add @loop, @finished and @MARKER; folded ones end in *COUNT")
	return func(files []string, out io.Writer) error {
		if *ticks < 0 || math.IsNaN(*speed) || math.IsInf(*speed, 0) {
			return wrong("-ticks must not be negative, and -speed must be a number")
		}
		var state anim.State
		state.SetSpeed(*speed)
		if err := play.start(files[0], &state); err != nil {
			return err
		}
		w := bufio.NewWriter(out)
		var events []anim.Event
		var line []byte
		for tick := 0; tick <= *ticks; tick++ {
			line = appendState(strconv.AppendInt(line[:0], int64(tick), 10), &state)
			for i := 0; i < len(events) && *withEvents; i++ {
				line = appendEvent(line, events[i])
			}
			line = append(line, '\n')
			if _, err := w.Write(line); err != nil {
				return err
			}
			events = events[:0]
			state.Advance(anim.Tick(tick, *play.tps), &events)
		}
		return w.Flush()
	}
}

func appendState(line []byte, state *anim.State) []byte {
	if frame, next, fade := state.Pair(); frame < 0 {
		line = append(line, " - - 0"...)
	} else {
		line = strconv.AppendInt(append(line, ' '), int64(frame), 10)
		line = strconv.AppendInt(append(line, ' '), int64(next), 10)
		line = strconv.AppendFloat(append(line, ' '), math.Round(fade*1e4)/1e4, 'f', -1, 64)
	}
	if state.Done() {
		line = append(line, " done"...)
	}
	return line
}

func appendEvent(line []byte, e anim.Event) []byte {
	name := [...]string{anim.Finished: "finished", anim.Looped: "loop", anim.Marked: e.Marker}[e.Kind]
	if quoted := strconv.Quote(name); quoted != `"`+name+`"` || strings.Contains(name, " ") {
		name = quoted
	}
	if line = append(append(line, " @"...), name...); e.Count > 1 {
		line = fmt.Appendf(line, "*%d", e.Count)
	}
	return line
}
