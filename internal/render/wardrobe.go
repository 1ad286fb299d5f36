package render

import (
	"iter"
	"math"
	"unsafe"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/pages"
)

// A wardrobe remembers, for one draw, what skins show for which clips. Finding
// that by name would cost more than drawing the part.
type wardrobe struct {
	slots *[1 << wardrobeBits]garment // nil until some entity has parts
	used  []*garment
}

const wardrobeBits = 10

// A fit stands for a body's clip and its variation. It is never 0.
type fit uint64

// A garment is a skin's art for one variation of a body's clip.
type garment struct {
	skin *anim.Type // nil for the body's own art
	fit  fit        // 0 in a free slot

	clip     *art.Clip // nil if the skin lacks it
	shift    int       // from the body's frame numbers
	alike    bool      // it is sampled and snapped as the body is
	additive uint16    // as in a layer

	version pages.Version // that was last asked for
	frames  []pages.Frame
}

func (g *garment) is(skin *anim.Type, fit fit) bool { return g.skin == skin && g.fit == fit }

func (g *garment) has(v pages.Version) bool { return g.version == v && g.frames != nil }

// open readies the wardrobe for a state that shows a body, and returns their fit.
func (w *wardrobe) open(state *anim.State, body *art.Clip) fit {
	if w.slots == nil {
		w.slots = new([1 << wardrobeBits]garment)
	}
	return fit(body.ID.Index)<<32 | fit(state.VariationIndex()+1)
}

// slot returns where a garment is kept, though another may lie there.
func (w *wardrobe) slot(skin *anim.Type, fit fit) *garment {
	const golden = 0x9e3779b97f4a7c15 // spreads nearby numbers over the slots
	key := uint64(uintptr(unsafe.Pointer(skin)))<<8 + uint64(fit)
	return &w.slots[key*golden>>(64-wardrobeBits)]
}

// find returns a garment, which is good until the next call.
func (w *wardrobe) find(skin *anim.Type, state *anim.State, body *art.Clip) *garment {
	fit := w.open(state, body)
	g := w.slot(skin, fit)
	if g.is(skin, fit) {
		return g
	}
	if g.fit == 0 {
		w.used = append(w.used, g)
	}
	*g = garment{skin: skin, fit: fit, clip: body, alike: true}
	if skin != nil {
		g.clip, g.shift = skinClip(state, skin)
		g.alike = g.clip != nil && sampledAlike(g.clip, body)
	}
	if g.clip != nil {
		g.additive = uint16(g.clip.Additive * math.MaxUint16)
	}
	return g
}

func skinClip(state *anim.State, skin *anim.Type) (clip *art.Clip, shift int) {
	found, shift := state.SkinArt(skin)
	clip, _ = found.(*art.Clip)
	return clip, shift
}

func sampledAlike(a, b *art.Clip) bool {
	return a.OnGrid && b.OnGrid && a.PerTexel == b.PerTexel && a.Sampling == b.Sampling && a.Doubled == b.Doubled && a.Moves == b.Moves
}

func (l *List) forgetParts() {
	for _, g := range l.worn.used {
		*g = garment{}
	}
	l.worn.used = l.worn.used[:0]
	clear(l.layers)
	l.layers = l.layers[:0]
	clear(l.slims)
	l.slims = l.slims[:0]
	clear(l.outfits)
	l.outfits = l.outfits[:0]
}

// reachOfParts is [anim.State.Reach] for what a row wears.
func (l *List) reachOfParts(r *Row) float64 {
	outgoing, _ := r.State.Outgoing()
	return max(l.reachOfSide(r.State, r.Parts), l.reachOfSide(&outgoing, r.Parts))
}

func (l *List) reachOfSide(state *anim.State, parts *components.PartsData) (reach float64) {
	var pose anim.Pose
	state.Pose(&pose)
	body, ok := pose.Art.(*art.Clip)
	if !ok {
		return 0
	}
	widen := func(skin *anim.Type) {
		if g := l.worn.find(skin, state, body); g.clip != nil {
			reach = max(reach, g.clip.Reach())
		}
	}
	widen(parts.Body.Skin)
	for i := range parts.Worn {
		widen(parts.Worn[i].Skin)
	}
	return reach
}

// Shown lists every frame in a state's picture, with its clip: of both sides of
// a cross-fade, and of each part. parts may be nil.
func Shown(state *anim.State, parts *components.PartsData) iter.Seq2[*art.Clip, int] {
	return func(yield func(*art.Clip, int) bool) {
		outgoing, _ := state.Outgoing()
		_ = yieldSide(state, parts, yield) && yieldSide(&outgoing, parts, yield)
	}
}

func yieldSide(state *anim.State, parts *components.PartsData, yield func(*art.Clip, int) bool) (goOn bool) {
	var pose anim.Pose
	state.Pose(&pose)
	body, ok := pose.Art.(*art.Clip)
	if !ok {
		return true
	}
	yieldPair := func(clip *art.Clip, shift int) bool {
		return yield(clip, pose.Frame+shift) && (pose.Fade == 0 || yield(clip, pose.Next+shift))
	}
	if parts == nil {
		return yieldPair(body, 0)
	}
	for _, part := range parts.Worn {
		if clip, shift := skinClip(state, part.Skin); clip != nil && !yieldPair(clip, shift) {
			return false
		}
	}
	if clip, shift := skinClip(state, parts.Body.Skin); clip != nil {
		return yieldPair(clip, shift)
	}
	return yieldPair(body, 0)
}
