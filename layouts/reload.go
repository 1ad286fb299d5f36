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
	stamps, tried := map[string]source.Stamp{}, false
	for _, e := range lib.entries {
		if !lib.settled(e, stamps) {
			continue
		}
		l := newLoad(lib.fsys, lib.images)
		t, failure := l.file(e.file)
		if e.seen, e.changed, tried = l.Seen, nil, true; failure != nil {
			err = errors.Join(err, failure)
			continue
		}
		e.typ.Replace(t)
		reloaded = true
	}
	if tried {
		lib.forgetUnusedImages()
	}
	return reloaded, err
}

// settled reports whether e's files have changed, and then stopped changing.
func (lib *Library) settled(e *entry, stamps map[string]source.Stamp) bool {
	var changed map[string]source.Stamp
	for name, was := range e.seen {
		now, ok := stamps[name]
		if !ok {
			now = source.Stat(lib.fsys, name)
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
