package main

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/suggest"
	"github.com/parapara/parapara/layouts"
	_ "github.com/parapara/parapara/layouts/aseprite"
	_ "github.com/parapara/parapara/layouts/atlas"
	_ "github.com/parapara/parapara/layouts/lua"
)

// A disk is a folder that holds both a file and the current folder.
type disk struct {
	fs.StatFS
	current string
}

// DynamicDir tells the loader where PPLAF's /dynamic/ is.
func (d disk) DynamicDir() string { return d.current }

// locate returns a file system that holds file, and its name there. That is the
// current folder or, for a file outside it, the nearest folder above both.
func locate(file string) (fs.FS, string, error) {
	current, err := os.Getwd()
	if err != nil {
		return nil, "", err
	}
	if file, err = filepath.Abs(file); err != nil {
		return nil, "", err
	}
	if filepath.VolumeName(file) != filepath.VolumeName(current) {
		current = filepath.VolumeName(file) + string(filepath.Separator)
	}
	for root := current; ; root = filepath.Dir(root) {
		name, err := filepath.Rel(root, file)
		if err != nil {
			return nil, "", err
		}
		if !filepath.IsLocal(name) && root != filepath.Dir(root) {
			continue
		}
		dir, _ := os.DirFS(root).(fs.StatFS)
		if root == current {
			return dir, filepath.ToSlash(name), nil
		}
		current, err = filepath.Rel(root, current)
		return disk{dir, filepath.ToSlash(current)}, filepath.ToSlash(name), err
	}
}

func load(file string) (*anim.Type, error) {
	fsys, name, err := locate(file)
	if err != nil {
		return nil, err
	}
	return layouts.Load(fsys, name)
}

// playback holds the flags of the verbs that play one clip.
type playback struct {
	clip *string
	tps  *int
	seed *uint64
}

func playbackFlags(flags *flag.FlagSet) playback {
	return playback{
		flags.String("clip", "", "the clip; it may be left out if there is only one"),
		flags.Int("tps", 60, "ticks a second"),
		flags.Uint64("seed", 0, "fixes a random start or variation; 0 leaves them random"),
	}
}

// start loads the clip, and starts it in state.
func (p playback) start(file string, state *anim.State) error {
	const mostTPS = 1_000_000
	if *p.tps < 1 || *p.tps > mostTPS {
		return wrong("-tps is %d; it must be from 1 to %d", *p.tps, mostTPS)
	}
	t, err := load(file)
	if err != nil {
		return err
	}
	if *p.clip != "" {
		if t, err = t.Clip(*p.clip); err != nil {
			return err
		}
	} else if clips := t.Clips(); len(clips) > 1 {
		var names []string
		for _, c := range clips {
			names = append(names, c.Name())
		}
		return wrong("%s has %d clips, so -clip must name one; %s", file, len(clips), suggest.List(names))
	}
	if *p.seed != 0 {
		state.Seed(*p.seed)
	}
	state.Play(t)
	return nil
}
