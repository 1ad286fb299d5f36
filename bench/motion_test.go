//go:build !js

package bench

import (
	"fmt"
	"io/fs"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/realart"
)

// loadMotion times loading real frames on one core, with motion and, as its floor, without.
// Finding the fields is the difference.
func loadMotion(b *testing.B) {
	for _, job := range []struct {
		pattern string
		frames  int
	}{
		{"asteroid/iron/*", 60},
		{"ship/void sprite adult-*", 13},
		{"effect/explosion/huge~*", 10},
	} {
		for _, side := range []struct{ impl, file string }{{"parapara", "motion.json"}, {"floor", "dissolve.json"}} {
			b.Run(fmt.Sprintf("load=motion/n=%d/impl=%s", job.frames, side.impl), func(b *testing.B) {
				fsys := framesInAFolder(b, job.pattern)
				fixture.Equal(b, fixture.Load(b, fsys, side.file).Frames(), job.frames)
				cores := runtime.GOMAXPROCS(1)
				defer runtime.GOMAXPROCS(cores)
				perEntity(b, job.frames, func() { fixture.Load(b, fsys, side.file) })
			})
		}
	}
}

// framesInAFolder copies some of Endless Sky's images into memory, beside two type files.
func framesInAFolder(b *testing.B, pattern string) fstest.MapFS {
	images := realart.EndlessSky(b)
	names, err := fs.Glob(images, pattern)
	if err != nil {
		b.Fatal(err)
	}
	fsys := fixture.Files("motion.json", `{"path": "frames", "motion": true}`, "dissolve.json", `{"path": "frames"}`)
	for i, name := range names {
		data, err := fs.ReadFile(images, name)
		if err != nil {
			b.Fatal(err)
		}
		fsys[fmt.Sprintf("frames/f%d.png", i)] = &fstest.MapFile{Data: data}
	}
	return fsys
}
