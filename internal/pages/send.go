package pages

import (
	"runtime"
	"slices"

	"github.com/parapara/parapara/internal/art"
)

// An aside runs work that needs no lock. It may let go of the lock meanwhile.
type aside func(work func())

func withLock(work func()) { work() }

func withoutLock(work func()) {
	Unlock()
	defer Lock()
	work()
}

// Preload is [Frames] for a caller without the lock. It takes that only for
// moments, so a game can draw meanwhile. It finds the frames their places, and send
// writes them there. A page that grows is copied, so find all the places first.
func Preload(clip *art.Clip, v Version) (send func()) {
	Lock()
	defer Unlock()
	Tidy()
	reserved := reserve(clip, v, withoutLock)
	return func() {
		Lock()
		defer Unlock()
		reserved.send(withoutLock)
		for _, p := range slices.Concat(all.pages, fields.pages) {
			p.send()
		}
	}
}

// A reservation is a version of a clip whose frames have their places.
type reservation struct {
	*resident
	clip    *art.Clip // kept alive, as its collection would free those
	version Version
	frames  []Frame
	tiles   []*tile
}

func (r *reservation) isSent() bool {
	return int(r.version) < len(r.versions) && r.versions[r.version] != nil
}

func reserve(clip *art.Clip, v Version, aside aside) reservation {
	r := reservation{resident: residentOf(clip), clip: clip, version: v}
	if r.isSent() {
		return r
	}
	fitting := v.fitting(clip)
	r.frames = make([]Frame, len(clip.Frames))
	r.tiles = make([]*tile, len(clip.Frames))
	for i := range r.frames {
		var l layout
		aside(func() { l = layoutOf(clip, i, fitting) })
		t := all.useTile(&l)
		r.tiles[i] = t
		r.frames[i] = Frame{Scale: float32(l.perUnit), Ink: l.drawn(l.Texels(l.Ink())), Box: l.drawn(t.box)}
		h := hold{t, &r.frames[i], l.pivotX - float64(t.outer.Min.X), l.pivotY - float64(t.outer.Min.Y)}
		h.follow()
		r.holds = append(r.holds, h)
	}
	return r
}

// send writes the frames to their pages, unless a draw has done so meanwhile, and returns them.
func (r reservation) send(aside aside) []Frame {
	if r.isSent() {
		return r.versions[r.version]
	}
	for i, t := range r.tiles {
		t.fill(aside)
		r.frames[i].pairWith(&r.frames[r.clip.Shapes[i].Next])
	}
	r.sendMotions(r.clip, r.frames, r.version.fitting(r.clip), aside)
	for int(r.version) >= len(r.versions) {
		r.versions = append(r.versions, nil)
	}
	r.versions[r.version] = r.frames
	runtime.KeepAlive(r.clip)
	return r.frames
}
