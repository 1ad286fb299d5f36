package pages

import (
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/geom"
)

// A Motion is a pair of frames with a field between them.
type Motion struct {
	First, Second *Frame
	Area          geom.Rect // what is drawn, which both frames cover
	Level         int       // that the frames are really at

	// Fields have pages of their own, so that the shader need not ask which page one is on.
	Page  *Page
	Nodes geom.Rect // where Area's corners are on it
}

// FirstOfFields returns the page that most fields are on, or nil.
func FirstOfFields() *Page {
	if len(fields.pages) == 0 {
		return nil
	}
	return fields.pages[0]
}

// MotionWith returns the motion between f and another frame, either way round, or nil.
func (f *Frame) MotionWith(other *Frame) *Motion {
	for link := f.motions; link != nil; link = link.next {
		if link.other == other {
			return link.motion
		}
	}
	return nil
}

// A motionLink is in a list of one frame's motions.
type motionLink struct {
	other  *Frame
	motion *Motion
	next   *motionLink
}

// A fieldHold is one motion's use of a tile.
type fieldHold struct {
	tile   *tile
	motion *Motion
	span   geom.Rect // of the field, from its first node to its last, in the frames' units
}

func (h *fieldHold) follow() {
	nodes, drawn := h.tile.area(), h.motion.Area
	left, top := float32(nodes.Min.X)+0.5, float32(nodes.Min.Y)+0.5
	columnsPerUnit := float32(nodes.Dx()-1) / (h.span.X1 - h.span.X0)
	rowsPerUnit := float32(nodes.Dy()-1) / (h.span.Y1 - h.span.Y0)
	h.motion.Page = h.tile.page
	h.motion.Nodes = geom.Rect{
		X0: left + (drawn.X0-h.span.X0)*columnsPerUnit,
		Y0: top + (drawn.Y0-h.span.Y0)*rowsPerUnit,
		X1: left + (drawn.X1-h.span.X0)*columnsPerUnit,
		Y1: top + (drawn.Y1-h.span.Y0)*rowsPerUnit,
	}
}

// sendMotions sends a clip's fields, and links the frames of one version by them.
func (r *resident) sendMotions(clip *art.Clip, frames []Frame, v Version, aside aside) {
	// A draw goes from a link to its motion, so they lie together.
	linked := make([]struct {
		forth, back motionLink
		motion      Motion
	}, len(clip.Motions))
	for i := range clip.Motions {
		given := &clip.Motions[i]
		first, second := &frames[given.First], &frames[given.Second]

		// The field spans the whole area. At a mip level that is a little larger, and so stretches it.
		area := first.Ink.Union(second.Ink).Union(clip.InUnits(given.First, given.Area))
		area = area.Intersection(first.Box).Intersection(second.Box)
		if !clip.InUnits(given.First, given.Area.Inset(1)).In(area) {
			continue // a tile that is shared with other clips could not be padded
		}
		room := &linked[i]
		m := &room.motion
		drawn := first.Ink.Union(second.Ink).Intersection(area) // what moves in a straight line stays within this
		*m = Motion{First: first, Second: second, Area: drawn, Level: v.Level()}
		t := fields.useTile(&layout{Reduction: art.Reduction{Cell: given.Field}, box: given.Field.Ink, bare: true})
		h := fieldHold{t, m, area}
		h.follow()
		r.fieldHolds = append(r.fieldHolds, h)
		t.fill(aside)
		room.forth = motionLink{second, m, first.motions}
		room.back = motionLink{first, m, second.motions}
		first.motions = &room.forth
		second.motions = &room.back
	}
}
