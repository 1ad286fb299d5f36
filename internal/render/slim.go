package render

import (
	"image/color"
	"slices"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/pages"
)

// Most characters show whole frames, of parts that are drawn as the body is and
// lie over it. Their layers differ only in frame and tint, so they are kept
// slim, in half the memory, and take the rest from their sprite.

// A slimLayer is such a layer.
type slimLayer struct {
	frame *pages.Frame
	tint  color.NRGBA
}

// addSlims gives an opaque row's sprite slim layers, and reports whether it could. It
// only reads the wardrobe, so the first wearer of a garment in a draw gets full ones.
func (l *List) addSlims(r *Row, sp *sprite, body *art.Clip, s sampling) bool {
	if r.pose.Fade != 0 && !l.NoTween {
		return false
	}
	fit, facing := l.worn.open(r.State, body), r.State.Facing()
	worn := r.Parts.Worn
	first := len(l.slims)
	l.slims = slices.Grow(l.slims, len(worn)+1)
	slims := l.slims[:cap(l.slims)]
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
			clear(slims[first:added])
			return false
		}
		slims[added] = slimLayer{&g.frames[r.pose.Frame+g.shift], part.Tint}
		allTints |= part.Tint.A
		added++
	}
	if allTints != 0 {
		l.needs |= tints
	}
	l.slims = slims[:added]
	bottom := slims[first].frame
	sp.show(pair{bottom, bottom, 0})
	sp.filter = s.filter
	sp.move(l.screen.alignment(sp, bottom, s))
	sp.firstLayer = uint32(first)
	sp.layers = uint16(added - first)
	sp.slim = true
	return true
}

func (l *List) drawSlims(sp *sprite) {
	slims := l.slims[sp.firstLayer:][:sp.layers]
	over := l.colourOf(sp.colour)
	if l.batch.quads+uint(len(slims)) >= batchQuads {
		l.batch.flush() // between characters, so that usualSlims has room for all
	}
	var room colour
	for _, rest := range slims[l.batch.usualSlims(sp, slims, over):] {
		one := layer{tint: rest.tint}
		sp.first, sp.second = rest.frame, rest.frame
		l.batch.sprite(sp, one.colour(over, &room))
	}
}
