// Package pages keeps frames on the GPU. All types share the pages, so that they
// draw together however they were loaded.
//
//	art.Clip → a Version → a Frame for each of its frames → a tile for each cell → a place on a Page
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

// A Frame is a frame that is ready to draw. Its areas are in units from its pivot,
// and take in its [Edges].
type Frame struct {
	Page  *Page
	X, Y  float32   // where the pivot is on the page
	Scale float32   // texels to a unit
	Ink   geom.Rect // what there is to draw

	// Next is the frame that this one usually fades into, if [Frame.Covers] holds
	// both ways, and InkWithNext is the ink of both. They only save time.
	Next        *Frame
	InkWithNext geom.Rect

	Box geom.Rect // what can be read without meeting another frame

	motions *motionLink
}

// Covers reports whether f can be read wherever other has ink.
func (f *Frame) Covers(other *Frame) bool { return other.Ink.In(f.Box) || other.Ink.Empty() }

// TexelCorner returns the corner of the texel that the pivot is in.
func (f *Frame) TexelCorner() (u, v float32) {
	u, v = float32(int32(f.X))-f.X, float32(int32(f.Y))-f.Y
	if u == 0 && v == 0 { // as in most pixel art; the processor guesses so, and does not wait for the frame
		return 0, 0
	}
	return u / f.Scale, v / f.Scale
}

// Moved returns a frame that draws the same, some units away.
func (f *Frame) Moved(u, v float32) Frame {
	return Frame{Page: f.Page, X: f.X - u*f.Scale, Y: f.Y - v*f.Scale, Scale: f.Scale, Ink: f.Ink.Moved(u, v), Box: f.Box.Moved(u, v)}
}

// A store is some pages, and the tiles on them.
type store struct {
	packer
	tiles map[*art.Cell][]*tile
}

var (
	lock      sync.Mutex
	all       = store{tiles: map[*art.Cell][]*tile{}} // of frames
	fields    = store{tiles: map[*art.Cell][]*tile{}}
	residents []clipSlot // by art.ID.Index
)

// Lock must be held to call the rest of this package, apart from [Preload] and
// [Plain], and to read a [Frame] or a [Page]. Frames may move while it is not.
func Lock() { lock.Lock() }

// Unlock undoes [Lock].
func Unlock() { lock.Unlock() }

// Count returns the number of pages.
func Count() int { return len(all.pages) }

// A resident is what the GPU has of one clip.
type resident struct {
	id         art.ID
	versions   [][]Frame // each is nil until all its frames are written
	holds      []hold
	fieldHolds []fieldHold
	plain      []*ebiten.Image
}

// A clipSlot holds a resident and, so that a draw need not follow that, the version last asked of it.
type clipSlot struct {
	generation uint32
	version    Version
	frames     []Frame
	resident   *resident
}

// A hold is one frame's use of a tile.
type hold struct {
	tile  *tile
	frame *Frame
	// Where the pivot is, measured from the tile's corner.
	pivotX, pivotY float64
}

func residentOf(clip *art.Clip) *resident {
	index := int(clip.ID.Index)
	for index >= len(residents) {
		residents = append(residents, clipSlot{})
	}
	if r := residents[index].resident; r != nil && r.id == clip.ID {
		return r
	}
	r := &resident{id: clip.ID}
	residents[index] = clipSlot{resident: r}
	runtime.AddCleanup(clip, (*resident).leave, r)
	return r
}

// leave lets go of the tiles of a clip that has been collected.
func (r *resident) leave() {
	lock.Lock()
	defer lock.Unlock()
	r.dropTiles()
	if residents[r.id.Index].resident == r {
		residents[r.id.Index] = clipSlot{}
	}
}

func (r *resident) dropTiles() {
	for _, h := range r.holds {
		all.dropTile(h.tile)
	}
	for _, h := range r.fieldHolds {
		fields.dropTile(h.tile)
	}
	r.holds, r.fieldHolds = nil, nil
}

// Recent is [Frames] for the version that was last asked for, and returns nil for any other. It is kept small enough to inline.
func Recent(clip *art.Clip, v Version) []Frame {
	if int(clip.ID.Index) < len(residents) {
		if slot := &residents[clip.ID.Index]; slot.generation == clip.ID.Generation && slot.version == v {
			return slot.frames
		}
	}
	return nil
}

// Frames returns a version of a clip's frames, which it sends if they are not on the GPU yet.
func Frames(clip *art.Clip, v Version) []Frame {
	if frames := Recent(clip, v); frames != nil {
		return frames
	}
	frames := reserve(clip, v, withLock).send(withLock)
	slot := &residents[clip.ID.Index]
	slot.generation = clip.ID.Generation
	slot.version = v
	slot.frames = frames
	return frames
}

func (f *Frame) pairWith(next *Frame) {
	if f.Covers(next) && next.Covers(f) {
		f.Next = next
		f.InkWithNext = f.Ink.Join(next.Ink)
	}
}

// follow points the frame at where its tile is.
func (h *hold) follow() {
	h.frame.Page = h.tile.page
	h.frame.X = float32(float64(h.tile.corner.X) + h.pivotX)
	h.frame.Y = float32(float64(h.tile.corner.Y) + h.pivotY)
}

// Tidy compacts the pages that are mostly dead.
func Tidy() {
	if !all.hasDead && !fields.hasDead {
		return
	}
	framesMoved := all.compact()
	fieldsMoved := fields.compact()
	if !framesMoved && !fieldsMoved {
		return
	}
	for _, slot := range residents {
		r := slot.resident
		if r == nil {
			continue
		}
		for i := range r.holds {
			r.holds[i].follow()
		}
		for i := range r.fieldHolds {
			r.fieldHolds[i].follow()
		}
	}
}
