package render

import (
	"cmp"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/pages"
)

// A crossFade mixes two clips, each of which may be mixing two frames. That is
// four, and a sprite has room for two, so a side that is between frames is first
// drawn into one frame on the scratch page. cover.go has another way, for a few.
type crossFade struct {
	to, from  pair
	fromShare float32 // 0 for no cross-fade

	// Pixel art of another size snaps to other pixels, so the outgoing side has its own offset.
	fromU, fromV float32

	covers bool // it is drawn as cover.go says
}

// chooseCrossFade is the part of chooseFrames for a state that is cross-fading.
func (l *List) chooseCrossFade(r *Row, sp *sprite, to *art.Clip) {
	outgoing, share := r.State.Outgoing()
	var fromPose anim.Pose
	outgoing.Pose(&fromPose)
	from, _ := fromPose.Art.(*art.Clip)
	if to == nil && from == nil {
		sp.show(pair{})
		return
	}
	f := &l.extraOf(sp).crossFade
	f.fromShare = float32(share)
	l.needs |= fades
	l.crossFades++

	// A quad has one filter, so the incoming clip's serves for both.
	s := l.samplingOf(cmp.Or(to, from), sp, r)
	if to != nil {
		f.to = l.sideOf(to, &r.pose, s.version)
	}
	beside := s
	if from != nil {
		beside.version = l.versionBeside(from, sp, r, s)
		f.from = l.sideOf(from, &fromPose, beside.version)
	}
	sp.show(cmp.Or(f.to, f.from))
	if s.snapped && from != nil {
		f.fromU, f.fromV = l.screen.snapApart(sp, f.from.first)
	}
	sp.filter = s.filter
	sp.move(l.screen.alignment(sp, sp.first, s))

	if r.Parts != nil {
		toLayers := l.addLayers(r, sp, r.State, &r.pose, s)
		fromLayers := l.addLayers(r, sp, &outgoing, &fromPose, beside)
		l.stackUp(r, sp, toLayers, fromLayers)
		return
	}
	to, from = cmp.Or(to, from), cmp.Or(from, to)
	l.colour(sp, r, to.Additive+(from.Additive-to.Additive)*f.fromShare)
}

// versionBeside returns a version of a clip that suits another clip's filter.
func (l *List) versionBeside(clip *art.Clip, sp *sprite, r *Row, other sampling) pages.Version {
	own := l.samplingOf(clip, sp, r)
	switch {
	case (own.filter == nearest) == (other.filter == nearest):
		return own.version
	case other.filter == nearest:
		return other.version
	}
	return pages.VersionOf(0, l.edges(pages.Soft))
}

// sideOf is pairOf, at a level at which both sides fit on the scratch page.
func (l *List) sideOf(clip *art.Clip, pose *anim.Pose, version pages.Version) pair {
	const surelySmall = 100 // texels from the pivot
	if clip.Reach()*clip.Density <= surelySmall {
		return l.pairOf(pages.Frames(clip, version), pose)
	}
	mostTexels := float32(pages.LargestSide()/2 - 4*pages.BlankSide)
	for {
		p := l.pairOf(pages.Frames(clip, version), pose)
		ink := p.ink()
		fits := (ink.X1-ink.X0)*p.first.Scale <= mostTexels && (ink.Y1-ink.Y0)*p.first.Scale <= mostTexels
		if fits || p.first == p.second || version.Level() == pages.LastLevel {
			return p
		}
		version = pages.VersionOf(version.Level()+1, l.edges(pages.Soft))
	}
}

// snapApart returns, in the sprite's units, how far another frame snaps from where its own does.
func (s *screen) snapApart(sp *sprite, other *pages.Frame) (u, v float32) {
	ownX, ownY := s.snapOffset(sp, sp.first)
	otherX, otherY := s.snapOffset(sp, other)
	x, y := otherX-ownX, otherY-ownY
	u = (x*sp.ux + y*sp.uy) / (sp.ux*sp.ux + sp.uy*sp.uy)
	v = (x*sp.vx + y*sp.vy) / (sp.vx*sp.vx + sp.vy*sp.vy)
	return u, v
}

// mix returns the two sides as a pair, once each is a single frame. standIn is
// room for the outgoing one, moved, or for a frame without ink, for a side that is not drawn.
func (f *crossFade) mix(standIn *pages.Frame) pair {
	to, from := f.to.first, f.from.first
	switch {
	case to == nil || from == nil:
		*standIn = pages.Frame{Page: cmp.Or(to, from).Page}
		return pair{cmp.Or(to, standIn), cmp.Or(from, standIn), f.fromShare}
	case f.fromU != 0 || f.fromV != 0:
		*standIn = from.Moved(f.fromU, f.fromV)
		return pair{to, standIn, f.fromShare}
	}
	return pair{to, from, f.fromShare}
}
