package layouts

import (
	"errors"
	"maps"
	"time"

	"github.com/parapara/parapara/internal/source"
)

// pollEvery is how often Reload looks. A file must be the same on two looks
// running, so a save is picked up within twice this.
const pollEvery = 200 * time.Millisecond

// Reload loads again each type whose files have been saved since, and reports
// whether any was. During development, call it on every tick from the game's
// Update, on a library that reads from os.DirFS. Every *anim.Type stays valid,
// and entities keep their place in their clips.
//
// A save that does not load is reported once, and the old animation plays on.
func (lib *Library) Reload() (reloaded bool, err error) {
	if time.Since(lib.lastPoll) < pollEvery {
		return false, nil
	}
	lib.lastPoll = time.Now()
	finder := source.NewFinder(lib.fsys)
	finder.Listings = lib.listings
	clear(lib.stamps)
	tried := false
	var failures []error
	for _, e := range lib.entries {
		// A skin comes after its base, and so follows it in the same poll.
		outdated := e.outdated != nil && e.outdated()
		if !outdated && !e.settled(finder, lib.stamps) {
			continue
		}
		tried = true
		failure := lib.reload(e)
		reloaded = reloaded || failure == nil
		failures = append(failures, failure)
	}
	if tried {
		clear(lib.listings) // the loads have seen newer ones
		lib.forgetUnusedImages()
		lib.indexFilesAgain()
	}
	return reloaded, errors.Join(failures...)
}

// reload loads e again. Whether or not that works, e then watches the files that it took.
func (lib *Library) reload(e *entry) error {
	l := newLoad(lib.fsys, lib.images)
	e.seen = l.Seen // which the load fills
	e.changed = nil
	t, err := e.read(l)
	if err != nil {
		return err
	}
	e.typ.Replace(t)
	return nil
}

// settled reports whether e's files have changed, and then stopped changing.
// stamps holds those that this poll has already taken.
func (e *entry) settled(finder *source.Finder, stamps map[string]source.Stamp) bool {
	var changed map[string]source.Stamp
	for name, was := range e.seen {
		if finder.StillNotOffered(name, was) {
			continue
		}
		now, ok := stamps[name]
		if !ok {
			now = finder.Stamp(name)
			stamps[name] = now
		}
		if now != was {
			if changed == nil {
				changed = map[string]source.Stamp{}
			}
			changed[name] = now
		}
	}
	before := e.changed
	e.changed = changed
	return changed != nil && maps.Equal(changed, before)
}

func (lib *Library) forgetUnusedImages() {
	used := source.Cache{}
	for _, e := range lib.entries {
		for name := range e.seen {
			if image, ok := lib.images[name]; ok {
				used[name] = image
			}
		}
	}
	lib.images = used
}

// indexFilesAgain allows for a reload that found another file, as when a
// folder of frames has been given an animation.json.
func (lib *Library) indexFilesAgain() {
	clear(lib.byFile)
	for _, e := range lib.entries {
		lib.indexFile(e)
	}
}
