package main

import (
	"flag"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/suggest"
)

const mostTPS = 1_000_000

// playback holds the flags of the verbs that play one clip.
type playback struct {
	clip *string
	tps  *int
	seed *uint64
}

func playbackFlags(flags *flag.FlagSet) playback {
	return playback{
		clip: flags.String("clip", "", "the clip; it may be left out if there is only one"),
		tps:  flags.Int("tps", 60, "ticks a second"),
		seed: flags.Uint64("seed", 0, "fixes a random start or variation; 0 leaves them random"),
	}
}

// start loads the clip, and starts it in state.
func (p playback) start(file string, state *anim.State) error {
	if *p.tps < 1 || *p.tps > mostTPS {
		return wrongCallf("-tps is %d; it must be from 1 to %d", *p.tps, mostTPS)
	}
	clip, err := p.loadClip(file)
	if err != nil {
		return err
	}
	if *p.seed != 0 {
		state.Seed(*p.seed)
	}
	state.Play(clip)
	return nil
}

func (p playback) loadClip(file string) (*anim.Type, error) {
	t, err := load(file)
	if err != nil {
		return nil, err
	}
	if *p.clip != "" {
		return t.Clip(*p.clip)
	}
	var names []string
	for _, clip := range t.Clips() {
		names = append(names, clip.Name())
	}
	if len(names) > 1 {
		return nil, wrongCallf("%s has %d clips, so -clip must name one; %s", file, len(names), suggest.List(names))
	}
	return t, nil
}
