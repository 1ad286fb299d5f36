// Package realart finds other people's art, which tests and benchmarks read and the project does not hold.
package realart

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
)

// EndlessSky returns the images of Debian's endless-sky-data, or those in the
// folder that PARAPARA_ENDLESS_SKY names. Without them the test skips, except in CI.
func EndlessSky(t testing.TB) fs.FS {
	t.Helper()
	dir := endlessSkyFolder()
	_, err := os.Stat(dir)
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	}
	if err != nil {
		t.Skip("this needs Endless Sky's images: ", err)
	}
	return os.DirFS(dir)
}

func endlessSkyFolder() string {
	return cmp.Or(os.Getenv("PARAPARA_ENDLESS_SKY"), "/usr/share/games/endless-sky/images")
}

// Corpus returns the folder that PARAPARA_CORPUS names. Without one the test skips.
func Corpus(t testing.TB) fs.FS {
	t.Helper()
	dir := os.Getenv("PARAPARA_CORPUS")
	if dir == "" {
		t.Skip("PARAPARA_CORPUS names no folder of real files")
	}
	return os.DirFS(dir)
}

// AllOfEndlessSky loads every series of numbered frames among Endless Sky's
// images as a type, and every other image as a still. It returns all their
// clips, and the bytes of their pixels.
func AllOfEndlessSky(t testing.TB) (clips []*anim.Type, bytes int64) {
	t.Helper()
	EndlessSky(t)
	clips, err := LoadEndlessSky(t.Log)
	if err != nil {
		t.Fatal(err)
	}
	for _, clip := range clips {
		bytes += 4 * int64(clip.Size().X*clip.Size().Y*clip.Frames())
	}
	return clips, bytes
}

// LoadEndlessSky is [AllOfEndlessSky] for a program that a test starts. It logs the folders that do not load.
func LoadEndlessSky(log func(...any)) (clips []*anim.Type, err error) {
	images := os.DirFS(endlessSkyFolder())
	folders := map[string]bool{}
	err = fs.WalkDir(images, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".png" {
			folders[path.Dir(name)] = true
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		typ, err := layouts.Load(images, folder)
		if err != nil {
			log(err)
			continue
		}
		clips = append(clips, typ.Clips()...)
	}
	return clips, nil
}
