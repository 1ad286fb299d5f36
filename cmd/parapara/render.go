package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/display"
)

// mostSeconds keeps the time of -tick within an anim.Time.
const mostSeconds = 1_000_000_000

func setUpRender(flags *flag.FlagSet) work {
	play := playbackFlags(flags)
	variation := flags.Int("variation", 0, "the variation, from 0")
	tick := flags.Int("tick", 0, "the tick to draw, or to start a GIF from")
	output := flags.String("o", "", "the .png or .gif to write")
	return func(files []string, _ io.Writer) error {
		s := newStage()
		encode, err := encoderFor(*output, s)
		if err != nil {
			return err
		}
		seconds := *tick / max(*play.tps, 1)
		if *tick < 0 || seconds > mostSeconds {
			return wrongCallf("-tick is %d; it must be from 0, and within %d seconds", *tick, mostSeconds)
		}
		if err := play.start(files[0], s.state); err != nil {
			return err
		}
		clip := s.state.Type()
		if *variation < 0 || *variation >= clip.Variations() {
			return fmt.Errorf("%v: -variation is %d; it must be from 0 to %d", clip, *variation, clip.Variations()-1)
		}
		if sameFile(files[0], *output) {
			return wrongCallf("-o would overwrite %s", files[0])
		}

		s.state.SetVariation(*variation)
		s.size = clip.Size()
		s.advance(timeOfTick(*tick, *play.tps))
		return display.Run(func() (status int) {
			err := save(*output, encode)
			return report(err, os.Stderr)
		})
	}
}

type encoder func(io.Writer) error

func encoderFor(output string, s *stage) (encoder, error) {
	switch strings.ToLower(filepath.Ext(output)) {
	case ".png":
		return s.encodePNG, nil
	case ".gif":
		return s.encodeGIF, nil
	}
	return nil, wrongCallf("-o is %q; it must name a .png or a .gif", output)
}

// save leaves the file alone unless all of it encodes.
func save(file string, encode encoder) error {
	var data bytes.Buffer
	if err := encode(&data); err != nil {
		return err
	}
	return os.WriteFile(file, data.Bytes(), 0o666)
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// timeOfTick is tick/tps seconds, rounded up. Whole seconds are taken first, so
// that nothing overflows: tick 150 at 60 a second is 2 s, and 30/60 of one more.
func timeOfTick(tick, tps int) anim.Time {
	seconds := anim.Time(tick / tps)
	ticksOver := anim.Time(tick % tps)
	return seconds*anim.Second + divideUp(ticksOver*anim.Second, anim.Time(tps))
}

func divideUp(a, b anim.Time) anim.Time { return (a + b - 1) / b }
