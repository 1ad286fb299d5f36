package main

import (
	"io/fs"
	"os"
	"path/filepath"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
	_ "github.com/parapara/parapara/layouts/aseprite"
	_ "github.com/parapara/parapara/layouts/atlas"
	_ "github.com/parapara/parapara/layouts/lua"
	_ "github.com/parapara/parapara/layouts/tiled"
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
// From /game/level:
//
//	art/a.json      is art/a.json in /game/level
//	../far/a.lua    is far/a.lua in /game, where /dynamic/ is level
func locate(file string) (fs.FS, string, error) {
	current, err := os.Getwd()
	if err != nil {
		return nil, "", err
	}
	file, err = filepath.Abs(file)
	if err != nil {
		return nil, "", err
	}
	if filepath.VolumeName(file) != filepath.VolumeName(current) {
		current = filepath.VolumeName(file) + string(filepath.Separator)
	}
	root, name, err := climbToHold(file, current)
	if err != nil {
		return nil, "", err
	}
	dir, _ := os.DirFS(root).(fs.StatFS)
	if root == current {
		return dir, name, nil
	}
	dynamic, err := filepath.Rel(root, current)
	if err != nil {
		return nil, "", err
	}
	return disk{StatFS: dir, current: filepath.ToSlash(dynamic)}, name, nil
}

// climbToHold goes up from a folder to the first that holds file, and returns that and the file's name in it.
func climbToHold(file, from string) (root, name string, err error) {
	for root = from; ; root = filepath.Dir(root) {
		name, err = filepath.Rel(root, file)
		if err != nil {
			return "", "", err
		}
		atTop := root == filepath.Dir(root)
		if filepath.IsLocal(name) || atTop {
			return root, filepath.ToSlash(name), nil
		}
	}
}

func load(file string) (*anim.Type, error) {
	fsys, name, err := locate(file)
	if err != nil {
		return nil, err
	}
	return layouts.Load(fsys, name)
}

// loadClips returns a file's clips, or only the named one.
func loadClips(file, name string) ([]*anim.Type, error) {
	t, err := load(file)
	if err != nil {
		return nil, err
	}
	if name == "" {
		return t.Clips(), nil
	}
	only, err := t.Clip(name)
	if err != nil {
		return nil, err
	}
	return []*anim.Type{only}, nil
}
