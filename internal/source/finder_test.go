package source

import (
	"io/fs"
	"testing"
	"testing/fstest"
	"time"
)

func TestAFolderIsSeenToGainAFile(t *testing.T) {
	then := time.Unix(1000, 0)
	for _, c := range []struct {
		name          string
		before, after time.Time
		mostLooks     int
	}{
		{"with a new time", then, then.Add(time.Second), 1},
		{"with no time", time.Time{}, time.Time{}, 1},
		{"with the same time", then, then, 8},
	} {
		t.Run(c.name, func(t *testing.T) {
			fsys := fstest.MapFS{"d": {Mode: fs.ModeDir, ModTime: c.before}, "d/1.png": {}}
			listings := Listings{}
			look := func() Stamp {
				finder := NewFinder(fsys)
				finder.Listings = listings
				return finder.Stamp("d")
			}
			was := look()
			fsys["d/2.png"] = &fstest.MapFile{}
			fsys["d"].ModTime = c.after
			for range c.mostLooks {
				if look() != was {
					return
				}
			}
			t.Errorf("the stamp is the same after %d looks, want another", c.mostLooks)
		})
	}
}
