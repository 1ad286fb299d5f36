package render

import (
	"image/color"
	"slices"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/pages"
)

// Most characters show whole frames, of parts that are drawn as the body is and
// lie over it. Their layers differ only in frame and tint, so they are kept as
// sheets, in half the memory, and take the rest from their sprite.

// A sheet is such a layer.
type sheet struct {
	frame *pages.Frame
	tint  color.NRGBA
}

// addSheets gives an opaque row's sprite sheets, and reports whether it could. It
// only reads the wardrobe, so the first wearer of a garment in a draw gets layers.
func (l *List) addSheets(r *Row, sp *sprite, body *art.Clip, s sampling) bool {
	if r.pose.Fade != 0 && !l.NoTween {
		return false
	}
	fit, facing := l.worn.open(r.State, body), r.State.Facing()
	worn := r.Parts.Worn
	first := len(l.sheets)
	l.sheets = slices.Grow(l.sheets, len(worn)+1)
	sheets := l.sheets[:cap(l.sheets)]
	added, allTints := first, uint8(0)
	for i := -1; i < len(worn); i++ { // the body, and then what it wears
		part := &r.Parts.Body
		if i >= 0 {
			part = &worn[i]
			if part.Skin == nil {
				continue
			}
		}
		g := l.worn.slot(part.Skin, fit)
		if !g.is(part.Skin, fit) || !g.has(s.version) || !g.alike || g.additive != 0 || part.Behind&facing != 0 {
			clear(sheets[first:added])
			return false
		}
		sheets[added] = sheet{&g.frames[r.pose.Frame+g.shift], part.Tint}
		allTints |= part.Tint.A
		added++
	}
	if allTints != 0 {
		l.needs |= tints
	}
	l.sheets = sheets[:added]
	bottom := sheets[first].frame
	sp.show(pair{bottom, bottom, 0})
	sp.filter = s.filter
	sp.move(l.screen.alignment(sp, bottom, s))
	sp.firstLayer = uint32(first)
	sp.layers = uint16(added - first)
	sp.inSheets = true
	return true
}

func (l *List) drawSheets(sp *sprite) {
	sheets := l.sheets[sp.firstLayer:][:sp.layers]
	over := l.colourOf(sp.colour)
	if l.batch.quads+uint(len(sheets)) >= batchQuads {
		l.batch.flush() // between characters, so that usualSheets has room for all
	}
	var room colour
	for _, rest := range sheets[l.batch.usualSheets(sp, sheets, over):] {
		one := layer{tint: rest.tint}
		sp.first, sp.second = rest.frame, rest.frame
		l.batch.sprite(sp, one.colour(over, &room))
	}
}
