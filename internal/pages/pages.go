// Package pages keeps frames on the GPU. All types share the pages, so that they
// draw together however they were loaded.
//
//	art.Clip → a Frame for each of its frames → a tile for each cell → a place on a Page
//
// A clip's frames are sent when they are first asked for. Nothing here refers to
// the clip, so dropping its type frees them.
package pages

import (
	"runtime"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/geom"
)

// A Frame is a frame that is ready to draw. Its areas are measured from its pivot.
type Frame struct {
	Page *Page
	X, Y float32   // where the pivot is on the page
	Ink  geom.Rect // what there is to draw

	// Next is the frame that this one usually fades into, if [Frame.Covers] holds
	// both ways, and InkWithNext is the ink of both. They only save time.
	Next        *Frame
	InkWithNext geom.Rect

	Box geom.Rect // what can be read without meeting another frame
}

// Covers reports whether f can be read wherever other has ink.
func (f *Frame) Covers(other *Frame) bool { return other.Ink.In(f.Box) }

type store struct {
	packer
	tiles map[*art.Cell][]*tile
	clips []*resident // by art.ID.Index
}

var (
	lock sync.Mutex
	all  = store{tiles: map[*art.Cell][]*tile{}}
)

// Lock must be held to call the rest of this package, apart from [Preload] and
// [Plain], and to read a [Frame] or a [Page]. Frames may move while it is not.
func Lock() {
	lock.Lock()
	if all.hasDead {
		all.tidy()
	}
}

// Unlock undoes [Lock].
func Unlock() { lock.Unlock() }

// Count returns the number of pages.
func Count() int { return len(all.pages) }

// A resident is what the GPU has of one clip.
type resident struct {
	id     art.ID
	frames []Frame // nil until all are written
	holds  []hold
	plain  []*ebiten.Image
}

// A hold is one frame's use of a tile.
type hold struct {
	tile  *tile
	frame *Frame
	// Where the pivot is, measured from the tile's corner.
	pivotX, pivotY float64
}

func (s *store) residentOf(clip *art.Clip) *resident {
	index := int(clip.ID.Index)
	for index >= len(s.clips) {
		s.clips = append(s.clips, nil)
	}
	if r := s.clips[index]; r != nil && r.id == clip.ID {
		return r
	}
	r := &resident{id: clip.ID}
	s.clips[index] = r
	runtime.AddCleanup(clip, (*resident).leave, r)
	return r
}

// leave lets go of the tiles of a clip that has been collected.
func (r *resident) leave() {
	lock.Lock()
	defer lock.Unlock()
	for _, h := range r.holds {
		all.dropTile(h.tile)
	}
	if all.clips[r.id.Index] == r {
		all.clips[r.id.Index] = nil
	}
	r.holds = nil
}

// Frames returns a clip's frames, or nil if they have not been sent. It is kept small enough to inline.
func Frames(clip *art.Clip) []Frame {
	if int(clip.ID.Index) < len(all.clips) {
		if r := all.clips[clip.ID.Index]; r != nil && r.id == clip.ID {
			return r.frames
		}
	}
	return nil
}

// Send sends a clip's frames, and returns them.
func Send(clip *art.Clip) []Frame { return all.send(clip, func(work func()) { work() }) }

// An Aside runs work that needs no lock. It may let go of the lock meanwhile.
type Aside func(work func())

func withoutLock(work func()) {
	Unlock()
	defer Lock()
	work()
}

// Preload sends a clip's frames. It holds the lock only for moments, so a game can draw meanwhile.
func Preload(clip *art.Clip) {
	Lock()
	defer Unlock()
	all.send(clip, withoutLock)
	for _, p := range all.pages {
		p.send()
	}
}

func (s *store) send(clip *art.Clip, aside Aside) []Frame {
	r := s.residentOf(clip)
	if r.frames != nil {
		return r.frames
	}
	frames := make([]Frame, len(clip.Frames))
	for i := range frames {
		f, shape := &clip.Frames[i], &clip.Shapes[i]
		t := s.useTile(f.Cell, shape.Box.Sub(f.At))
		corner := t.outer().Min.Add(f.At)
		h := hold{t, &frames[i], shape.Pivot.X - float64(corner.X), shape.Pivot.Y - float64(corner.Y)}
		frames[i].Ink = clip.Ink(i)
		frames[i].Box = geom.RectOf(t.box.Add(f.At), shape.Pivot.X, shape.Pivot.Y, 1)
		h.follow()
		r.holds = append(r.holds, h)
		t.fill(aside)
	}
	for i := range frames {
		f, next := &frames[i], &frames[clip.Shapes[i].Next]
		if f.Covers(next) && next.Covers(f) {
			f.Next = next
			f.InkWithNext = f.Ink.Union(next.Ink)
		}
	}
	r.frames = frames
	runtime.KeepAlive(clip)
	return frames
}

// follow points the frame at where its tile is.
func (h *hold) follow() {
	h.frame.Page = h.tile.page
	h.frame.X = float32(float64(h.tile.corner.X) + h.pivotX)
	h.frame.Y = float32(float64(h.tile.corner.Y) + h.pivotY)
}

// tidy compacts the pages that are mostly dead.
func (s *store) tidy() {
	moved := s.compact()
	if !moved {
		return
	}
	for _, r := range s.clips {
		if r == nil {
			continue
		}
		for i := range r.holds {
			r.holds[i].follow()
		}
	}
}
