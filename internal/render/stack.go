package render

import (
	"math"

	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/pages"
)

// At half opacity, armour drawn over a body would show a quarter of the skin. So
// a sprite's layers are first stacked, opaque, into one frame on a scratch page
// of their own. From there it is a sprite like any other:
//
//	layers of frame 4 → a stack ┐
//	layers of frame 5 → a stack ┴→ a pair → a cross-fade's side, or the sprite

// An outfit is the layers of a sprite that is stacked.
type outfit struct{ to, from outfitSide }

type outfitSide struct {
	span
	frames [2]pages.Frame // on the page of stacks
}

// stacks is the scratch page for them.
type stacks struct {
	scratch
	waiting []stack
}

// A stack is a frame that is yet to be drawn.
type stack struct {
	layers []layer
	fade   float32 // 0 for the layers' first frames, 1 for their second, or between along their motion
	frame  *pages.Frame
}

// chooseStack is chooseParts for a row that has to be one picture.
func (l *List) chooseStack(r *Row, sp *sprite, s sampling) {
	layers := l.addLayers(r, sp, r.State, &r.pose, s)
	finest := finestOf(l.layers[layers.from:layers.to])
	sp.show(pair{finest.first, finest.second, layers.fade})
	sp.x, sp.y = finest.x, finest.y
	sp.filter = finest.filter
	l.stackUp(r, sp, layers, span{})
}

// stackUp gives a sprite an outfit, and its colour.
func (l *List) stackUp(r *Row, sp *sprite, to, from span) {
	l.outfits = append(l.outfits, outfit{to: outfitSide{span: to}, from: outfitSide{span: from}})
	l.extraOf(sp).outfit = uint32(len(l.outfits))
	l.colour(sp, r, 0) // each layer has its own additive
}

// finestOf returns the first layer with the most texels to a unit. A stack has that one's texels.
func finestOf(layers []layer) *layer {
	finest := &layers[0]
	for i := range layers {
		if layers[i].first.Scale > finest.first.Scale {
			finest = &layers[i]
		}
	}
	return finest
}

func (s *stacks) begin() {
	s.scratch.begin()
	s.waiting = s.waiting[:0]
}

func (s *stacks) rest() {
	s.scratch.rest()
	clear(s.waiting)
	s.waiting = s.waiting[:0]
}

// reserveOutfit finds room for a sprite's stacks, and makes those its frames. If there is none, it changes nothing.
func (l *List) reserveOutfit(sp *sprite, e *extra) (ok bool) {
	o := &l.outfits[e.outfit-1]
	to, toOK := l.reserveStacks(&o.to)
	from, fromOK := l.reserveStacks(&o.from)
	switch {
	case !toOK || !fromOK:
		return false
	case e.crossFade.fromShare > 0:
		e.crossFade.to, e.crossFade.from = to, from
	default:
		sp.show(to)
	}
	return true
}

func (l *List) reserveStacks(side *outfitSide) (shown pair, ok bool) {
	layers := l.layers[side.from:side.to]
	if len(layers) == 0 {
		return pair{}, true
	}
	var ink geom.Rect
	moving := false
	for i := range layers {
		p := pair{first: layers[i].first, second: layers[i].second}
		ink = ink.Join(p.ink())
		moving = moving || l.batch.moves && p.first.MotionWith(p.second) != nil
	}
	like := finestOf(layers).first
	first, second := &side.frames[0], &side.frames[1]
	if side.fade == 0 || moving {
		return pair{first, first, 0}, l.stacks.add(stack{layers, side.fade, first}, like, ink)
	}
	ok = l.stacks.add(stack{layers, 0, first}, like, ink) && l.stacks.add(stack{layers, 1, second}, like, ink)
	return pair{first, second, side.fade}, ok
}

func (s *stacks) add(wanted stack, like *pages.Frame, ink geom.Rect) (ok bool) {
	ok = s.room(wanted.frame, like, ink, ink)
	if ok {
		s.waiting = append(s.waiting, wanted)
	}
	return ok
}

func (l *List) drawStacks() {
	if len(l.stacks.waiting) == 0 {
		return
	}
	b := &l.batch
	dst, outer := b.dst, b.material
	l.stacks.drawOn(b, l.needs&filters|fullSize|tints)
	l.bindLayers()
	var room colour
	for _, s := range l.stacks.waiting {
		for i := range s.layers {
			sp := s.spriteOf(&s.layers[i])
			b.sprite(&sp, s.layers[i].colour(&plainColour, &room))
		}
	}
	b.flush()
	b.dst, b.material = dst, outer
}

// spriteOf returns the sprite that draws one layer on the stack's frame.
func (s *stack) spriteOf(one *layer) sprite {
	sp := sprite{x: s.frame.X, y: s.frame.Y, ux: s.frame.Scale, vy: s.frame.Scale}
	switch s.fade {
	case 0:
		sp.show(pair{one.first, one.first, 0})
	case 1:
		sp.show(pair{one.second, one.second, 0})
	default:
		sp.show(pair{one.first, one.second, s.fade})
	}
	copied := sp.fade == 0 && sameTexels(sp.first, s.frame)
	switch {
	case copied:
	case one.filter == nearest:
		sp.move(nudge, nudge)
	default:
		sp.filter = linear
	}
	return sp
}

// sameTexels reports whether two frames' texels coincide, pivot on pivot.
func sameTexels(a, b *pages.Frame) bool {
	apart := func(x, y float32) float64 { return math.Abs(float64(x-y) - math.Round(float64(x-y))) }
	return a.Scale == b.Scale && apart(a.X, b.X)+apart(a.Y, b.Y) < 1.0/256
}
