package layouts

import (
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
)

// A request is what a user asks of one clip, in a type file or in Go.
type request struct {
	rest      anim.Spec // what is not a key: the name and the file
	inherited []layer   // whose frame numbers count the art's frames
	own       []layer   // whose frame numbers count the picked frames
	asked     draft     // all of those together

	// variations is variation_amount as it was given. That of asked is what the art is divided into.
	variations int

	// complete says that the keys came from a type of the same frames, and so
	// hold the art's facts already.
	complete bool
	// ownPivot says that the pivot is the user's. An atlas's has been placed for each variation.
	ownPivot bool
}

func newRequest(rest anim.Spec, inherited, own []layer) *request {
	r := &request{rest: rest, inherited: inherited, own: own, asked: draft{Spec: rest}}
	r.asked.applyLayers(inherited)
	r.asked.applyLayers(own)
	r.ownPivot = r.asked.Pivot != nil
	r.variations = r.asked.VariationAmount
	r.asked.VariationAmount = variationsInArt(&r.asked.Spec)
	return r
}

// requestInGo returns the request that a Go spec makes.
func requestInGo(spec anim.Spec) *request {
	loaded, wasLoaded := spec.Art.(*loadedArt)
	if wasLoaded {
		spec = loaded.undo(spec)
	}
	given, rest := splitSpec(spec)
	r := newRequest(rest, nil, []layer{given})
	if wasLoaded && loaded.path == spec.Path && loaded.picks.same(&spec) {
		r.complete = true
		r.ownPivot = r.ownPivot && !loaded.importedPivot
	}
	return r
}

// merge makes a clip's spec out of its art and a request. Each of these
// overrides the one before:
//
//  1. what the art says of all its frames, and of the clip that is built on
//  2. the inherited keys
//  3. the clip's own keys
//
// Frame numbers change their meaning between 2 and 3. With "range": [4, 7], an
// imported or inherited marker on frame 5 ends up on frame 1, where the clip's
// own keys would put it too.
func (l *load) merge(set *frameSet, r *request) (anim.Spec, error) {
	if err := checkVariations(len(r.asked.Directions), r.variations); err != nil {
		return anim.Spec{}, err
	}
	picked, err := set.pick(&r.asked)
	if err != nil {
		return anim.Spec{}, err
	}
	set.dropBlankTails(picked, r)
	perVariation := len(picked.frames) / picked.variations

	d := draft{Spec: r.rest}
	if !r.complete {
		set.copyFactsTo(&d.Spec, picked.base)
		if set.Style == anim.Pixel && r.asked.Style == "" {
			d.Filter = anim.Pixelated // known to be right, so a renderer's does not override it
		}
	}
	d.applyLayers(r.inherited)
	if err := l.renumber(&d.Spec, &r.asked.Spec, picked, set.framesPerVariation()); err != nil {
		return anim.Spec{}, err
	}
	d.applyLayers(r.own)
	spec := d.Spec
	if err := checkDirectionsUsed(spec.ByDirection, spec); err != nil {
		return anim.Spec{}, err
	}

	size, frames := arrange(picked.frames, set.Frames, spec.Anchor)
	if r.ownPivot {
		alignVariations(frames, perVariation, spec.Pivot)
	}
	if err := l.moveShapesOntoCanvas(&spec, canvas{frames, perVariation, size.X}); err != nil {
		return anim.Spec{}, err
	}
	if err := l.SpendEntries(entriesIn(&spec, len(frames))); err != nil {
		return anim.Spec{}, err
	}
	for i := range frames {
		cut := set.Frames[picked.frames[i]].cut()
		cut.Premultiplied = cut.Premultiplied || spec.Premultiplied
		frames[i].Cell, err = l.Cell(cut)
		if err != nil {
			return anim.Spec{}, err
		}
	}

	report := l.settleStyle(&spec, set, picked.frames)
	report.Readings = set.readingsOf(picked)
	spec.Clip = picked.clip
	spec.Frames = picked.listed
	spec.FrameSize = size
	spec.FrameAmount = perVariation
	spec.VariationAmount = picked.variations
	spec.Art = &loadedArt{
		Clip:          art.New(frames),
		path:          spec.Path,
		picks:         picks{spec.Clip, slices.Clone(spec.Rows), slices.Clone(spec.Columns), slices.Clone(spec.Frames)},
		skin:          skinOf(&spec),
		asked:         measures{r.asked.FrameSize, r.asked.FrameAmount, r.variations},
		found:         measures{size, perVariation, picked.variations},
		directions:    slices.Clone(spec.Directions),
		mirror:        spec.Mirror,
		imported:      set.grid == nil,
		importedPivot: spec.Pivot != nil && !r.ownPivot,
		noTween:       spec.NoTween,
		report:        report,
	}
	return spec, nil
}

// entriesPerFrame is how many of a load's entries a frame counts as, being that much larger than a marker.
const entriesPerFrame = 4

// entriesIn returns what a clip counts as, towards the load's limit.
func entriesIn(spec *anim.Spec, frames int) int {
	const dataBytesPerEntry = 64
	return entriesPerFrame*frames + len(spec.Actions) + len(spec.Durations) +
		len(spec.Data)/dataBytesPerEntry + countMarkers(spec.Markers) + countMarkers(spec.Windows)
}
